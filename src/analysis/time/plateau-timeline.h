/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-intervals.h"

/* The whole of a profile's time, cut into columns of equal length. Of a query, only the metric and
 * the tracks matter. */

/* Activity is split into series by state. Without states, all is running but what the profiler
 * calls idle, which is blocked. */
enum
{
  PLATEAU_SERIES_RUNNING,
  PLATEAU_SERIES_RUNNABLE,
  PLATEAU_SERIES_BLOCKED,
  PLATEAU_N_SERIES,
};

#define PLATEAU_MAX_TICK_ROWS 3

/* Negative weights count by their size. */
typedef struct
{
  double peak; /* the sum of the heaviest column */
  double columns[][PLATEAU_N_SERIES];
} PlateauActivity;

/* The markers of one name, or all GC pauses. */
typedef struct
{
  gboolean gc;
  guint32 name;    /* string; 0 for GC pauses */
  guint32 marker;  /* one of them */
  guint32 *starts; /* per column: how many start in it */
  guint8 *covered; /* per column: whether any reaches into it */
  guint32 peak;    /* the highest of starts */
} PlateauTicks;

/* A counter's lowest and highest level; NaN before its first point. */
typedef struct
{
  double low;
  double high;
} PlateauLevel;

typedef struct
{
  PlateauProfile *profile;
  guint32 metric; /* PLATEAU_NONE if the profile lacks it */
  guint n_columns;
  gint64 duration; /* at least 1 */
  gboolean has_states;
  gboolean timed; /* FALSE if some of the chosen samples have no times */

  PlateauActivity *activity;                 /* of the chosen tracks */
  PlateauTicks ticks[PLATEAU_MAX_TICK_ROWS]; /* a comparison has none */
  guint n_ticks;
  PlateauLevel **levels; /* per counter: one for each column, then one for all of them */
} PlateauTimeline;

/* Never changed once made, so any thread may read it. Incomplete if cancelled. */
PlateauTimeline *plateau_timeline_new (PlateauProfile *profile,
                                       const PlateauQuery *query,
                                       guint n_columns,
                                       GCancellable *cancellable);
PlateauTimeline *plateau_timeline_ref (PlateauTimeline *self);
void plateau_timeline_unref (PlateauTimeline *self);
/* The activity of @tracks together, chosen or not, for g_free(). */
PlateauActivity *plateau_timeline_weigh_tracks (const PlateauTimeline *self,
                                                const GArray *tracks,
                                                GCancellable *cancellable);
/* The same for one track, over all columns. */
void plateau_timeline_sum_track (const PlateauTimeline *self,
                                 guint32 track,
                                 double sums[PLATEAU_N_SERIES],
                                 GCancellable *cancellable);
/* Per column, the share of it that the intervals of @tracks cover: their sum, up to 1. */
float *plateau_timeline_cover (const PlateauTimeline *self,
                               const PlateauIntervals *intervals,
                               const GArray *tracks);
/* A time outside the profile is in the nearest column. */
guint plateau_timeline_get_column (const PlateauTimeline *self, gint64 time);
double plateau_activity_get_sum (const PlateauActivity *activity, guint column);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTimeline, plateau_timeline_unref)
