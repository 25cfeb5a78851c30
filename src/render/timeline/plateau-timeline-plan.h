/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-timeline-rows.h"

/* Which rows of the timeline are shown, and where. Lengths are logical pixels. */

/* The height that the rows get unless the user changes it. Fifty threads fit. */
#define PLATEAU_TIMELINE_ROOM 186

typedef struct
{
  GHashTable *toggled; /* the keys of the rows that are not folded as they start; may be NULL */
  gboolean idle;       /* the idle threads are shown */
  gboolean collapsed;  /* one row stands for all threads */
  gboolean named;      /* no row is too thin for its name */
  int room;            /* threads get thinner to fit in this */
  double text_scale;
} PlateauTimelineOptions;

typedef struct
{
  guint32 row;
  gboolean folded;
  int y;
  int height;
} PlateauTimelineLine;

typedef struct
{
  PlateauTimelineRows *rows;
  PlateauTimelineLine *lines; /* one at least */
  guint32 n_lines;
  int height;        /* may exceed the room */
  int named_height;  /* the least that holds a name */
  gboolean squeezed; /* some lines are thinner than that, or beyond the room */
} PlateauTimelinePlan;

PlateauTimelinePlan *plateau_timeline_plan_new (PlateauTimelineRows *rows,
                                                const PlateauTimelineOptions *options);
void plateau_timeline_plan_free (PlateauTimelinePlan *self);
/* The index of the line at @y, or of the nearest. */
guint32 plateau_timeline_plan_find (const PlateauTimelinePlan *self, double y);
/* The rows (guint32) from @top to @bottom, and those of @spare more lines on either side. */
GArray *plateau_timeline_plan_list (const PlateauTimelinePlan *self,
                                    double top,
                                    double bottom,
                                    guint32 spare);

static inline const PlateauTimelineRow *
plateau_timeline_plan_get_row (const PlateauTimelinePlan *self, guint32 line)
{
  return &self->rows->items[self->lines[line].row];
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTimelinePlan, plateau_timeline_plan_free)
