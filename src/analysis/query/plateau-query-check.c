/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-intervals.h"
#include "plateau-query-check.h"
#include "plateau-suggestions.h"

void
plateau_set_usage_error (GError **error, const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list arguments;

  va_start (arguments, format);
  line = plateau_escape_line_vprintf (format, arguments);
  va_end (arguments);
  g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE, line);
}

static guint32
resolve_metric (const PlateauQuery *query, const PlateauProfile *profile, GError **error)
{
  g_autofree const char **names = NULL;
  g_autofree char *choices = NULL;
  guint32 metric = plateau_query_find_metric (query, profile);

  if (metric != PLATEAU_NONE)
    return metric;

  names = g_new0 (const char *, profile->n_metrics + 1);
  for (guint32 i = 0; i < profile->n_metrics; i++)
    names[i] = plateau_profile_string (profile, profile->metrics[i].name);
  choices = g_strjoinv (", ", (char **)names);
  plateau_set_usage_error (error, _ ("There is no metric “%s”. This profile has: %s"),
                           query->metric, choices);
  if (error != NULL)
    plateau_suggest (&(*error)->message, query->metric, names);
  return PLATEAU_NONE;
}

static gboolean
check_tracks (const PlateauProfile *profile, const GArray *tracks, GError **error)
{
  for (guint i = 0; tracks != NULL && i < tracks->len; i++)
    if (g_array_index (tracks, guint32, i) >= profile->n_tracks)
      {
        plateau_set_usage_error (
            error, _ ("There is no track %u. This profile’s tracks are numbered 0 to %u"),
            g_array_index (tracks, guint32, i), profile->n_tracks - 1);
        return FALSE;
      }
  return TRUE;
}

/* Tracks that have only markers count as timed. */
static gboolean
has_times (const PlateauQuery *query, const PlateauProfile *profile, guint32 metric)
{
  gboolean has_samples = FALSE;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      const double *values;
      const PlateauSamples *table = plateau_profile_get_samples (profile, track, metric, &values);

      if (table == NULL || !plateau_query_has_track (query, track))
        continue;
      if (table->order == PLATEAU_ORDER_TIME)
        return TRUE;
      has_samples = TRUE;
    }
  return !has_samples && profile->has_times;
}

static gboolean
check_weighing (const PlateauQuery *query,
                const PlateauProfile *profile,
                guint32 metric,
                GError **error)
{
  const PlateauMetric *entry = &profile->metrics[metric];
  const char *name = plateau_profile_string (profile, entry->name);
  gboolean converted = query->count_unit != PLATEAU_UNIT_COUNT;

  if (converted && entry->unit != PLATEAU_UNIT_COUNT)
    plateau_set_usage_error (
        error, _ ("The metric “%s” has a unit already. Only a count can be given one"), name);
  else if (converted && !(query->count_factor > 0 && isfinite (query->count_factor)))
    plateau_set_usage_error (error, _ ("One count must be worth more than nothing"));
  else if (plateau_query_limits_time (query) && !has_times (query, profile, metric))
    plateau_set_usage_error (
        error, _ ("The samples of “%s” have no times, so a range or a marker cannot select any"),
        name);
  else if (query->has_range && query->range_end < query->range_start)
    plateau_set_usage_error (error, _ ("The range ends before it starts"));
  else if (query->during >= PLATEAU_DURING_MARKER && query->during_marker >= profile->n_markers)
    plateau_set_usage_error (error, _ ("The chosen marker is not in this profile"));
  else if (query->state >= PLATEAU_STATE_WAITING && entry->clock == PLATEAU_CLOCK_CPU
           && profile->metrics[profile->opening_metric].opens)
    plateau_set_usage_error (
        error, _ ("The metric “%s” only covers time on a CPU. Waiting is in “%s”"), name,
        plateau_profile_string (profile, profile->metrics[profile->opening_metric].name));
  else if (query->state >= PLATEAU_STATE_WAITING && entry->clock == PLATEAU_CLOCK_CPU)
    plateau_set_usage_error (
        error, _ ("The metric “%s” only covers time on a CPU: waiting was not recorded"), name);
  else if (query->state != PLATEAU_STATE_ANY && entry->clock != PLATEAU_CLOCK_CPU
           && entry->clock != PLATEAU_CLOCK_SPLIT)
    plateau_set_usage_error (error, _ ("The metric “%s” does not tell running from waiting"), name);
  else if (query->state > PLATEAU_STATE_WAITING && !entry->tells_runnable)
    plateau_set_usage_error (error,
                             _ ("The metric “%s” does not tell runnable from blocked. Its states "
                                "are running and waiting"),
                             name);
  else
    return TRUE;
  return FALSE;
}

guint32
plateau_query_check (const PlateauQuery *query, const PlateauProfile *profile, GError **error)
{
  guint32 metric = resolve_metric (query, profile, error);

  if (metric == PLATEAU_NONE || !check_tracks (profile, query->tracks, error)
      || !check_weighing (query, profile, metric, error))
    return PLATEAU_NONE;
  return metric;
}
