/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"
#include "plateau-timeline-layout.h"

/* The rows of a timeline strip as the user has folded, scrolled and sized them, and what choosing
 * one does. Each change queues a resize or a redraw through @changed. */
typedef struct
{
  PlateauPane *pane;
  void (*changed) (gpointer pane);
  GtkAdjustment *scroll;
  PlateauTimelineOptions options;
  int room;                  /* for the rows, unless they are expanded */
  PlateauTimelinePlan *plan; /* NULL until there are rows */
  gboolean stale;            /* the rows are those of an earlier profile, and take no input */
  guint32 cursor;            /* the keyboard's line, or PLATEAU_NONE */
  guint32 pointed;           /* the line that the pointer or the keyboard went to last, or that */

  /* What the query's tracks come to. */
  guint32 n_idle;
  gboolean narrowed; /* a thread that is not left out as idle is not chosen */
} PlateauTimelineOutline;

void plateau_timeline_outline_init (PlateauTimelineOutline *self,
                                    gpointer pane,
                                    void (*changed) (gpointer pane));
void plateau_timeline_outline_clear (PlateauTimelineOutline *self);
/* @rows may be NULL. */
void plateau_timeline_outline_set_rows (PlateauTimelineOutline *self, PlateauTimelineRows *rows);
/* Call it after changing the options. */
void plateau_timeline_outline_arrange (PlateauTimelineOutline *self);
void plateau_timeline_outline_follow_query (PlateauTimelineOutline *self);

/* The height that the rows ask for. */
int plateau_timeline_outline_get_height (const PlateauTimelineOutline *self);
void plateau_timeline_outline_resize (PlateauTimelineOutline *self, int room);
/* The line at @y in the strip, or PLATEAU_NONE. */
guint32 plateau_timeline_outline_pick (const PlateauTimelineOutline *self, double y);
void plateau_timeline_outline_point (PlateauTimelineOutline *self, guint32 line);
/* Moves the cursor, and scrolls to it. */
void plateau_timeline_outline_move (PlateauTimelineOutline *self, gint64 line);

/* These return FALSE if @line, which may be PLATEAU_NONE, cannot do that. */
gboolean
plateau_timeline_outline_fold (PlateauTimelineOutline *self, guint32 line, gboolean folded);
gboolean plateau_timeline_outline_can_choose (const PlateauTimelineOutline *self, guint32 line);
/* Chooses it alone or, with @toggle, adds or removes it. Choosing it alone once more, or removing
 * the last, chooses all. */
gboolean
plateau_timeline_outline_choose (PlateauTimelineOutline *self, guint32 line, gboolean toggle);
/* All threads, and the idle ones among them only if @idle. */
void plateau_timeline_outline_choose_all (PlateauTimelineOutline *self, gboolean idle);
/* Adds the idle threads to the chosen ones, or leaves them out. */
void plateau_timeline_outline_toggle_idle (PlateauTimelineOutline *self);
