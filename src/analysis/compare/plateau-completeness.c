/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-completeness.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"

/* Why a track is left out of the comparison, if it is. A run has the highest of its tracks'. */
typedef enum
{
  NOT_CHOSEN,
  NO_METRIC,
  NO_SAMPLES,
  NO_TIMES,
  COUNTED,
} Standing;

static Standing
get_standing (const PlateauResult *result, guint32 track)
{
  const double *values;
  const PlateauSamples *table =
      plateau_profile_get_samples (result->profile, track, result->metric, &values);

  if (!plateau_query_has_track (result->query, track))
    return NOT_CHOSEN;
  if (table == NULL)
    return NO_METRIC;

  for (guint32 row = 0; row < table->n_rows; row++)
    if (table->stack[row] != PLATEAU_NONE)
      return plateau_query_limits_time (result->query) && table->order != PLATEAU_ORDER_TIME
                 ? NO_TIMES
                 : COUNTED;
  return NO_SAMPLES;
}

static gboolean
refuse_run (const char *name, Standing standing, GError **error)
{
  const char *const causes[] = {
    [NOT_CHOSEN] = _ ("It has none of the chosen tracks"),
    [NO_METRIC] = _ ("It lacks the metric that is compared"),
    [NO_SAMPLES] = _ ("It has no samples"),
    [NO_TIMES] = _ ("It has no times for a range or a marker to apply to"),
  };

  g_set_error (
      error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED,
      _ ("%s: This run is left out, so --fail-above cannot tell whether anything grew. %s"), name,
      causes[standing]);
  return FALSE;
}

gboolean
plateau_comparison_check_complete (const PlateauResult *result, GError **error)
{
  const PlateauProfile *profile = result->profile;
  guint n_runs = profile->n_runs;
  g_autofree Standing *standings = g_new0 (Standing, n_runs);
  guint n_unchosen[PLATEAU_N_SIDES] = { 0 };

  if (profile->partial)
    {
      g_set_error_literal (
          error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED,
          _ ("A file ends early, so --fail-above cannot tell whether anything grew"));
      return FALSE;
    }
  if (profile->empty_run != NULL)
    return refuse_run (profile->empty_run, NO_SAMPLES, error);

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      Standing standing = get_standing (result, track);
      guint32 run = profile->tracks[track].run;

      standings[run] = MAX (standings[run], standing);
    }
  for (guint run = 0; run < n_runs; run++)
    n_unchosen[profile->runs[run].side] += standings[run] == NOT_CHOSEN;

  /* --track may pick some of the runs, as long as both sides lose as many. */
  for (guint run = 0; run < n_runs; run++)
    {
      gboolean is_after = profile->runs[run].side == PLATEAU_AFTER;

      if (standings[run] == NOT_CHOSEN ? n_unchosen[is_after] > n_unchosen[!is_after]
                                       : standings[run] != COUNTED)
        return refuse_run (profile->runs[run].name, standings[run], error);
    }
  return TRUE;
}
