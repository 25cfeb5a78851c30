/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-query-warnings.h"

#include "plateau-intervals.h"

static gboolean
is_about_query (const PlateauWarningScope *scope,
                const PlateauQuery *query,
                guint32 metric,
                gboolean with_markers)
{
  switch (scope->subject)
    {
    case PLATEAU_ABOUT_SAMPLES:
      return (scope->metrics & plateau_metric_bit (metric)) != 0;
    case PLATEAU_ABOUT_MARKERS:
      return with_markers || query->during != PLATEAU_DURING_ALWAYS;
    case PLATEAU_ABOUT_TIMES:
      return plateau_query_limits_time (query);
    case PLATEAU_ABOUT_NOTHING:
      return FALSE;
    case PLATEAU_ABOUT_ANYTHING:
      break;
    }
  return TRUE;
}

char **
plateau_query_list_warnings (const PlateauQuery *query,
                             const PlateauProfile *profile,
                             gboolean with_markers)
{
  g_autofree guint8 *chosen_runs = g_new0 (guint8, profile->n_runs);
  g_autofree guint8 *wanted = g_new0 (guint8, (gsize)profile->n_warning_rows + 1);
  guint32 metric = plateau_query_find_metric (query, profile);

  for (guint32 track = 0; track < profile->n_tracks; track++)
    chosen_runs[profile->tracks[track].run] |= plateau_query_has_track (query, track) ? 1 : 0;

  for (guint32 i = 0; i < profile->n_warning_rows; i++)
    {
      const PlateauWarning *warning = &profile->warning_rows[i];

      wanted[i] =
          is_about_query (&warning->scope, query, metric, with_markers)
          && (warning->run == PLATEAU_NONE || chosen_runs[warning->run])
          && (!warning->scope.one_track || plateau_query_has_track (query, warning->scope.track));
    }
  return plateau_profile_describe_warnings (profile, wanted);
}
