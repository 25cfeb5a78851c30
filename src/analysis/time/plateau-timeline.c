/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-timeline.h"

#include <math.h>

#include "plateau-column.h"
#include "plateau-states.h"

#define ROWS_PER_CHECK 65536
/* Stands for all GC pauses among the markers' names. */
#define GC_KIND PLATEAU_NONE

static double
get_place (const PlateauTimeline *self, gint64 time)
{
  return (double)time * self->n_columns / (double)self->duration;
}

guint
plateau_timeline_get_column (const PlateauTimeline *self, gint64 time)
{
  double place = get_place (self, time);

  return (guint)CLAMP (place, 0, self->n_columns - 1);
}

static gboolean
is_idle (const PlateauProfile *profile, guint32 stack)
{
  guint16 category = profile->frames[profile->stacks[stack].frame].category;

  return category != 0 && profile->categories[category].kind == PLATEAU_CATEGORY_IDLE;
}

static void
add_sample (const PlateauTimeline *self,
            PlateauActivity *activity,
            const PlateauSamples *table,
            guint32 row,
            double weight)
{
  double running = self->has_states ? plateau_state_get_share (table, row, PLATEAU_STATE_RUNNING)
                                    : !is_idle (self->profile, table->stack[row]);
  double runnable =
      self->has_states ? plateau_state_get_share (table, row, PLATEAU_STATE_RUNNABLE) : 0;
  double blocked =
      self->has_states ? plateau_state_get_share (table, row, PLATEAU_STATE_BLOCKED) : 1 - running;
  gint64 end = table->start[row] + table->duration[row];
  double from = get_place (self, table->start[row]);
  double to = get_place (self, end);
  guint first = plateau_timeline_get_column (self, table->start[row]);
  guint last = plateau_timeline_get_column (self, end);

  for (guint i = first; i <= last; i++)
    {
      double share = first == last ? 1 : (MIN (to, i + 1) - MAX (from, i)) / (to - from);

      activity->columns[i][PLATEAU_SERIES_RUNNING] += weight * share * running;
      activity->columns[i][PLATEAU_SERIES_RUNNABLE] += weight * share * runnable;
      activity->columns[i][PLATEAU_SERIES_BLOCKED] += weight * share * blocked;
    }
}

/* FALSE if the track's samples have no times. */
static gboolean
add_track (const PlateauTimeline *self,
           PlateauActivity *activity,
           guint32 track,
           GCancellable *cancellable)
{
  const PlateauSamples *table = NULL;
  const double *values = NULL;

  if (self->metric != PLATEAU_NONE)
    table = plateau_profile_get_samples (self->profile, track, self->metric, &values);
  if (table == NULL || table->n_rows == 0)
    return TRUE;
  if (table->order != PLATEAU_ORDER_TIME)
    return FALSE;

  for (guint32 row = 0; row < table->n_rows; row++)
    {
      if (row % ROWS_PER_CHECK == 0 && g_cancellable_is_cancelled (cancellable))
        break;
      if (table->stack[row] != PLATEAU_NONE)
        add_sample (self, activity, table, row, values != NULL ? fabs (values[row]) : 1);
    }
  return TRUE;
}

static PlateauActivity *
create_activity (const PlateauTimeline *self)
{
  return g_malloc0 (sizeof (PlateauActivity)
                    + sizeof (double) * PLATEAU_N_SERIES * self->n_columns);
}

double
plateau_activity_get_sum (const PlateauActivity *activity, guint column)
{
  double sum = 0;

  for (guint series = 0; series < PLATEAU_N_SERIES; series++)
    sum += activity->columns[column][series];
  return sum;
}

static void
find_peak (const PlateauTimeline *self, PlateauActivity *activity)
{
  for (guint i = 0; i < self->n_columns; i++)
    activity->peak = fmax (activity->peak, plateau_activity_get_sum (activity, i));
}

PlateauActivity *
plateau_timeline_weigh_tracks (const PlateauTimeline *self,
                               const GArray *tracks,
                               GCancellable *cancellable)
{
  PlateauActivity *activity = create_activity (self);

  for (guint i = 0; i < tracks->len; i++)
    add_track (self, activity, g_array_index (tracks, guint32, i), cancellable);
  find_peak (self, activity);
  return activity;
}

void
plateau_timeline_sum_track (const PlateauTimeline *self,
                            guint32 track,
                            double sums[PLATEAU_N_SERIES],
                            GCancellable *cancellable)
{
  PlateauTimeline whole = *self;
  g_autofree PlateauActivity *activity = NULL;

  whole.n_columns = 1;
  activity = create_activity (&whole);
  add_track (&whole, activity, track, cancellable);
  memcpy (sums, activity->columns[0], sizeof activity->columns[0]);
}

float *
plateau_timeline_cover (const PlateauTimeline *self,
                        const PlateauIntervals *intervals,
                        const GArray *tracks)
{
  float *shares = g_new0 (float, self->n_columns);

  for (guint t = 0; t < tracks->len; t++)
    {
      PlateauIntervalList list =
          plateau_intervals_get (intervals, g_array_index (tracks, guint32, t));

      for (const PlateauInterval *item = list.items; item < list.items + list.n_items; item++)
        {
          double from = get_place (self, item->start);
          double to = get_place (self, item->end);
          guint last = plateau_timeline_get_column (self, item->end);

          for (guint i = plateau_timeline_get_column (self, item->start); i <= last; i++)
            shares[i] =
                (float)fmin ((double)shares[i] + fmax (MIN (to, i + 1) - MAX (from, i), 0), 1);
        }
    }
  return shares;
}

static gboolean
has_tick (const PlateauMarker *marker, const guint8 *chosen)
{
  return chosen[marker->track] && !(marker->flags & PLATEAU_MARKER_STATE);
}

static guint32
get_kind (const PlateauMarker *marker)
{
  return marker->flags & PLATEAU_MARKER_GC_PAUSE ? GC_KIND : marker->name;
}

static void
add_tick_row (PlateauTimeline *self, const guint8 *chosen, guint32 kind)
{
  PlateauTicks *ticks = &self->ticks[self->n_ticks++];
  guint reached = 0;

  ticks->gc = kind == GC_KIND;
  ticks->name = ticks->gc ? 0 : kind;
  ticks->starts = g_new0 (guint32, self->n_columns);
  ticks->covered = g_new0 (guint8, self->n_columns);
  for (guint32 i = 0; i < self->profile->n_markers; i++)
    {
      const PlateauMarker *marker = &self->profile->markers[i];
      guint first;
      guint last;

      if (get_kind (marker) != kind || !has_tick (marker, chosen))
        continue;
      first = plateau_timeline_get_column (self, marker->start);
      last = plateau_timeline_get_column (self, MAX (marker->start, marker->end - 1));
      ticks->marker = i;
      ticks->starts[first]++;
      ticks->peak = MAX (ticks->peak, ticks->starts[first]);
      /* Markers are sorted by start, so no column is visited twice. */
      for (reached = MAX (reached, first); reached <= last; reached++)
        ticks->covered[reached] = TRUE;
    }
}

/* Adds rows for the commonest marker names, and one for GC pauses if there are any. */
static void
add_ticks (PlateauTimeline *self, const guint8 *chosen)
{
  const PlateauProfile *profile = self->profile;
  g_autofree guint32 *uses = NULL;
  guint32 last_name = 0;
  guint gc_rows = 0;

  for (guint32 i = 0; i < profile->n_markers; i++)
    last_name = MAX (last_name, profile->markers[i].name);
  uses = g_new0 (guint32, (gsize)last_name + 1);
  for (guint32 i = 0; i < profile->n_markers; i++)
    {
      if (!has_tick (&profile->markers[i], chosen))
        continue;
      if (get_kind (&profile->markers[i]) == GC_KIND)
        gc_rows = 1;
      else
        uses[profile->markers[i].name]++;
    }

  while (self->n_ticks + gc_rows < PLATEAU_MAX_TICK_ROWS)
    {
      guint32 best = 0;

      for (guint32 name = 1; name <= last_name; name++)
        if (uses[name] > uses[best])
          best = name;
      if (uses[best] == 0)
        break;
      uses[best] = 0;
      add_tick_row (self, chosen, best);
    }
  if (gc_rows > 0)
    add_tick_row (self, chosen, GC_KIND);
}

/* A counter keeps its value until its next point. */
static PlateauLevel *
measure_counter (const PlateauTimeline *self, const PlateauCounter *counter)
{
  PlateauLevel *levels = g_new (PlateauLevel, self->n_columns + 1);
  PlateauLevel all = { NAN, NAN };
  double held = NAN;
  guint32 point = 0;

  for (guint i = 0; i < self->n_columns; i++)
    {
      PlateauLevel level = { held, held };

      while (point < counter->n_points
             && plateau_timeline_get_column (self, counter->time[point]) <= i)
        {
          held = counter->value[point++];
          level = (PlateauLevel){ fmin (level.low, held), fmax (level.high, held) };
        }
      levels[i] = level;
      all = (PlateauLevel){ fmin (all.low, level.low), fmax (all.high, level.high) };
    }
  levels[self->n_columns] = all;
  return levels;
}

PlateauTimeline *
plateau_timeline_new (PlateauProfile *profile,
                      const PlateauQuery *query,
                      guint n_columns,
                      GCancellable *cancellable)
{
  PlateauTimeline *self = g_atomic_rc_box_new0 (PlateauTimeline);
  g_autofree guint8 *chosen = g_new0 (guint8, profile->n_tracks + 1);

  self->profile = g_object_ref (profile);
  self->metric = plateau_query_find_metric (query, profile);
  self->n_columns = MAX (n_columns, 1);
  self->duration = MAX (profile->duration, 1);
  self->timed = profile->has_times;
  self->has_states = self->metric != PLATEAU_NONE
                     && plateau_state_is_offered (profile, self->metric, PLATEAU_STATE_RUNNING);

  self->activity = create_activity (self);
  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      chosen[track] = plateau_query_has_track (query, track) ? 1 : 0;
      if (chosen[track] && !add_track (self, self->activity, track, cancellable))
        self->timed = FALSE;
    }
  find_peak (self, self->activity);
  if (!plateau_profile_is_comparison (profile))
    add_ticks (self, chosen);

  self->levels = g_new0 (PlateauLevel *, profile->n_counters + 1);
  for (guint32 i = 0; i < profile->n_counters; i++)
    self->levels[i] = measure_counter (self, &profile->counters[i]);
  return self;
}

PlateauTimeline *
plateau_timeline_ref (PlateauTimeline *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_timeline (gpointer data)
{
  PlateauTimeline *self = data;

  for (guint i = 0; i < self->n_ticks; i++)
    {
      g_free (self->ticks[i].starts);
      g_free (self->ticks[i].covered);
    }
  for (guint32 i = 0; i < self->profile->n_counters; i++)
    g_free (self->levels[i]);
  g_free ((gpointer)self->levels);
  g_free (self->activity);
  g_object_unref (self->profile);
}

void
plateau_timeline_unref (PlateauTimeline *self)
{
  g_atomic_rc_box_release_full (self, clear_timeline);
}
