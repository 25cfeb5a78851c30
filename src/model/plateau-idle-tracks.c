/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-idle-tracks.h"

#include <math.h>

#include "plateau-map.h"

/* The share of an idle thread's time that may go on anything else, such as starting up. */
#define MOST_ELSEWHERE 0.01
/* The share of a run's running time that may be left out with its idle threads. */
#define MOST_RUNNING 0.05

/* A sample's function and the stack that called it. Its frame may differ with the state. */
static guint64
get_place (const PlateauProfile *profile, guint32 stack)
{
  return PLATEAU_PAIR (profile->stacks[stack].parent,
                       profile->frames[profile->stacks[stack].frame].function);
}

static double
get_weight (const PlateauSamples *table, const double *values, guint32 row)
{
  if (table->stack[row] == PLATEAU_NONE)
    return 0;
  return values != NULL ? fabs (values[row]) : 1;
}

/* Finds the place that has most of the weight by a majority vote. FALSE as soon as more than @slack
 * is known to be elsewhere or running, so a busy thread costs few rows. */
static gboolean
find_place (const PlateauProfile *profile,
            const PlateauSamples *table,
            const double *values,
            double slack,
            guint64 *place)
{
  double lead = 0;

  for (guint32 row = 0; row < table->n_rows && slack >= 0; row++)
    {
      double weight = get_weight (table, values, row);
      double waiting = weight * (1 - (double)table->running[row]);

      slack -= weight - waiting;
      if (waiting == 0)
        continue;
      if (get_place (profile, table->stack[row]) == *place)
        lead += waiting;
      else
        {
          slack -= MIN (lead, waiting);
          if (waiting > lead)
            *place = get_place (profile, table->stack[row]);
          lead = fabs (lead - waiting);
        }
    }
  return slack >= 0;
}

static gboolean
waits_in_one_place (const PlateauProfile *profile, guint32 track)
{
  const double *values;
  const PlateauSamples *table =
      plateau_profile_get_samples (profile, track, profile->opening_metric, &values);
  double total = plateau_profile_get_track_total (profile, track, profile->opening_metric);
  double elsewhere = 0;
  double blocked = 0;
  guint64 place = 0;

  if (table == NULL || table->running == NULL || total <= 0
      || !find_place (profile, table, values, MOST_ELSEWHERE * total, &place))
    return FALSE;

  for (guint32 row = 0; row < table->n_rows; row++)
    {
      double weight = get_weight (table, values, row);
      double waiting = weight * (1 - (double)table->running[row]);

      if (waiting == 0 || get_place (profile, table->stack[row]) != place)
        waiting = 0;
      elsewhere += weight - waiting;
      blocked += table->blocked != NULL ? waiting * (double)table->blocked[row] : waiting;
    }
  /* A thread that is mostly runnable is starved, not idle. */
  return elsewhere <= MOST_ELSEWHERE * total && blocked > total / 2;
}

/* Stops adding once the sum has reached @enough. */
static double
sum_running (const PlateauProfile *profile, guint32 track, double enough)
{
  const double *values;
  const PlateauSamples *table =
      plateau_profile_get_samples (profile, track, profile->opening_metric, &values);
  double sum = 0;

  for (guint32 row = 0; table != NULL && row < table->n_rows && sum < enough; row++)
    sum += get_weight (table, values, row)
           * (table->running != NULL ? (double)table->running[row] : 1);
  return sum;
}

/* Judges the tracks of one run, from @first up to @end. */
static void
mark_run (PlateauProfile *profile, guint32 first, guint32 end)
{
  PlateauTrack *tracks = profile->tracks;
  gboolean has_busy = FALSE;
  double idle_running = 0;
  double missing;

  for (guint32 i = first; i < end; i++)
    {
      tracks[i].is_idle = waits_in_one_place (profile, i);
      if (tracks[i].is_idle)
        idle_running += sum_running (profile, i, INFINITY);
      else
        has_busy |= plateau_profile_get_track_total (profile, i, profile->opening_metric) != 0;
    }

  /* The many workers of a quiet pool each run very little, and yet may do all the work. */
  missing = idle_running / MOST_RUNNING - idle_running;
  for (guint32 i = first; i < end; i++)
    if (!tracks[i].is_idle)
      missing -= sum_running (profile, i, missing);
  for (guint32 i = first; i < end; i++)
    if (tracks[i].is_idle
        && (!has_busy || (missing > 0 && sum_running (profile, i, G_MINDOUBLE) > 0)))
      tracks[i].is_idle = FALSE;
}

/* Threads of different runs are the same if their names are, ids aside, and they have the same
 * place among their run's namesakes. */
static void
make_runs_agree (PlateauProfile *profile)
{
  g_autoptr (PlateauStrings) names = plateau_strings_new (NULL);
  g_autoptr (GString) name = g_string_new (NULL);
  g_autofree guint64 *threads = g_new0 (guint64, (gsize)profile->n_tracks + 1);
  g_auto (PlateauMap) counts = PLATEAU_MAP (NULL);
  g_auto (PlateauMap) busy = PLATEAU_MAP (NULL);

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const PlateauTrack *track = &profile->tracks[i];
      guint32 id;
      guint32 place;

      g_string_truncate (name, 0);
      for (const char *c = plateau_profile_string (profile, track->name); *c != '\0'; c++)
        if (!g_ascii_isdigit (*c))
          g_string_append_c (name, *c);
      id = plateau_strings_intern (names, name->str, -1);
      place = plateau_map_intern (&counts, PLATEAU_PAIR (track->run, id), 0);
      plateau_map_set (&counts, PLATEAU_PAIR (track->run, id), place + 1);
      threads[i] = PLATEAU_PAIR (id, place);
      if (!track->is_idle
          && plateau_profile_get_track_total (profile, i, profile->opening_metric) != 0)
        plateau_map_set (&busy, threads[i], TRUE);
    }
  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (plateau_map_intern (&busy, threads[i], FALSE))
      profile->tracks[i].is_idle = FALSE;
}

void
plateau_profile_mark_idle_tracks (PlateauProfile *profile)
{
  guint32 first = 0;

  if (profile->n_tracks < 2
      || profile->metrics[profile->opening_metric].clock != PLATEAU_CLOCK_SPLIT)
    return;

  for (guint32 end = 1; end <= profile->n_tracks; end++)
    if (end == profile->n_tracks || profile->tracks[end].run != profile->tracks[first].run)
      {
        mark_run (profile, first, end);
        first = end;
      }
  if (profile->n_runs > 1)
    make_runs_agree (profile);
}
