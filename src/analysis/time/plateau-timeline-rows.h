/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-timeline.h"
#include "plateau-track-groups.h"

/* Every row that the timeline can show, as a tree in reading order. Threads are grouped by side,
 * process, like name and name, and are busiest first; idle ones follow all others. A group that
 * would hold just one thread, or all that its parent holds, is left out. */

typedef enum
{
  PLATEAU_TIMELINE_SUM, /* the chosen tracks together; always the first row */
  PLATEAU_TIMELINE_THREAD,
  PLATEAU_TIMELINE_GROUP,
  PLATEAU_TIMELINE_MARKERS,
  PLATEAU_TIMELINE_COUNTER,
  PLATEAU_TIMELINE_COUNTERS, /* the heading of many counters */
} PlateauTimelineRowKind;

typedef struct
{
  PlateauTimelineRowKind kind;
  guint depth;
  char *title; /* one printable line, which leaves out what the rows above it say */
  char *key;   /* of a row that folds: names it in another metric or after a reload; else NULL */
  gboolean starts_folded;
  gboolean idle;
  gboolean in_crowd; /* one of many threads with one parent */
  guint32 counter;
  PlateauTrackGroup *group; /* of a thread or a group; else NULL */
  double sums[PLATEAU_N_SERIES];
} PlateauTimelineRow;

typedef struct
{
  PlateauTimelineRow *items;
  guint32 n_items;
  guint32 n_threads; /* a track without timed samples has no row */
  guint32 busiest;   /* the row of a thread, or PLATEAU_NONE */
  gboolean compared;
} PlateauTimelineRows;

/* Of @query, only `swap` matters, and of @timeline only its profile and metric. Never changed once
 * made. Blocks, and is incomplete if cancelled. */
PlateauTimelineRows *plateau_timeline_rows_new (const PlateauTimeline *timeline,
                                                const PlateauQuery *query,
                                                GCancellable *cancellable);
PlateauTimelineRows *plateau_timeline_rows_ref (PlateauTimelineRows *self);
void plateau_timeline_rows_unref (PlateauTimelineRows *self);

static inline gboolean
plateau_timeline_row_is_side (const PlateauTimelineRow *row)
{
  return row->group != NULL && row->group->grouping == PLATEAU_TRACKS_BY_SIDE;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTimelineRows, plateau_timeline_rows_unref)
