/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-opening.h"

#include "plateau-query-check.h"
#include "plateau-weights.h"

static void
leave_out_idle (PlateauQuery *query, const PlateauProfile *profile, GArray *idle)
{
  g_autoptr (GArray) busy = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 track = 0; track < profile->n_tracks; track++)
    g_array_append_val (profile->tracks[track].is_idle ? idle : busy, track);
  if (idle->len > 0)
    query->tracks = g_steal_pointer (&busy);
}

static gboolean
is_mostly_runnable (const PlateauQuery *query,
                    const PlateauProfile *profile,
                    guint32 metric,
                    GCancellable *cancellable)
{
  g_autoptr (PlateauIntervals) intervals = plateau_intervals_new (profile, query);
  double total = 0;
  double running = 0;
  double runnable = 0;

  for (guint32 track = 0; track < profile->n_tracks && !g_cancellable_is_cancelled (cancellable);
       track++)
    {
      PlateauTrackWeights weights;

      if (!plateau_track_weights_init (&weights, profile, query, metric, intervals, track))
        continue;
      for (guint32 row = weights.first_row; row < weights.end_row; row++)
        if (weights.table->stack[row] != PLATEAU_NONE)
          {
            double value = plateau_track_weights_weigh (&weights, row).value;

            total += value;
            running += value * plateau_state_get_share (weights.table, row, PLATEAU_STATE_RUNNING);
            runnable +=
                value * plateau_state_get_share (weights.table, row, PLATEAU_STATE_RUNNABLE);
          }
    }
  /* With no running time at all, that choice would show nothing. */
  return runnable > total / 2 && running > 0;
}

void
plateau_opening_choose_metric (PlateauQuery *query, const PlateauProfile *profile)
{
  if (query->metric == NULL && query->count_unit == PLATEAU_UNIT_COUNT
      && profile->opening_metric != profile->default_metric)
    query->metric =
        g_strdup (plateau_profile_string (profile, profile->metrics[profile->opening_metric].name));
}

GArray *
plateau_opening_choose (PlateauQuery *query,
                        const PlateauProfile *profile,
                        GCancellable *cancellable)
{
  GArray *idle = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 metric;

  plateau_opening_choose_metric (query, profile);
  metric = plateau_query_check (query, profile, NULL);
  if (metric == PLATEAU_NONE || !plateau_state_is_offered (profile, metric, PLATEAU_STATE_RUNNING))
    return idle;

  if (query->tracks == NULL)
    leave_out_idle (query, profile, idle);
  /* Wall time beside CPU time was recorded for the sake of its waiting. */
  if (query->state == PLATEAU_STATE_ANY && !profile->metrics[metric].opens
      && plateau_state_is_offered (profile, metric, PLATEAU_STATE_RUNNABLE)
      && is_mostly_runnable (query, profile, metric, cancellable))
    query->state = PLATEAU_STATE_RUNNING;
  return idle;
}

void
plateau_query_add_busy_tracks (PlateauQuery *query, const PlateauProfile *profile)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 track = 0; track < profile->n_tracks; track++)
    if (!profile->tracks[track].is_idle || plateau_query_has_track (query, track))
      g_array_append_val (tracks, track);
  g_clear_pointer (&query->tracks, g_array_unref);
  if (tracks->len < profile->n_tracks)
    query->tracks = g_steal_pointer (&tracks);
}

guint32
plateau_query_count_idle_left_out (const PlateauQuery *query, const PlateauProfile *profile)
{
  guint32 n_idle = 0;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    if (plateau_query_has_track (query, track) == profile->tracks[track].is_idle)
      return 0;
    else
      n_idle += profile->tracks[track].is_idle;
  return n_idle;
}

guint32
plateau_profile_count_busy_tracks (const PlateauProfile *profile)
{
  guint32 n_busy = 0;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    n_busy += !profile->tracks[track].is_idle
              && plateau_profile_get_track_total (profile, track, profile->opening_metric) != 0;
  return n_busy;
}
