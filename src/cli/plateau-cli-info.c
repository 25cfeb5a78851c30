/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-cli-arguments.h"
#include "plateau-cli-commands.h"
#include "plateau-cli-files.h"
#include "plateau-cli-json.h"
#include "plateau-cli-output.h"

static double
sum_metric (const PlateauProfile *profile, guint32 metric)
{
  double total = 0;

  for (guint32 i = 0; i < profile->n_tracks; i++)
    total += plateau_profile_get_track_total (profile, i, metric);
  return total;
}

/* The samples behind the default metric. One row may stand for many; an exact metric has only its
 * rows to count. */
static double
count_samples (const PlateauProfile *profile, guint32 track)
{
  guint32 counter = profile->metrics[profile->default_metric].counted_by;
  const PlateauSamples *samples;
  const double *values;
  guint32 count = 0;

  if (counter != PLATEAU_NONE)
    return plateau_profile_get_track_total (profile, track, counter);

  /* The rows of an estimate were never recorded. */
  if (profile->estimated)
    return 0;

  samples = plateau_profile_get_samples (profile, track, profile->default_metric, &values);
  for (guint32 i = 0; samples != NULL && i < samples->n_rows; i++)
    count += samples->stack[i] != PLATEAU_NONE;
  return count;
}

static void
write_metrics (PlateauCliJson *json, const PlateauProfile *profile)
{
  plateau_cli_json_begin_array (json, "metrics");
  for (guint32 i = 0; i < profile->n_metrics; i++)
    {
      const PlateauMetric *metric = &profile->metrics[i];

      plateau_cli_json_begin_object (json, NULL);
      plateau_cli_json_string (json, "name", plateau_profile_string (profile, metric->name));
      plateau_cli_json_string (json, "unit", plateau_unit_get_id (metric->unit));
      plateau_cli_json_number (json, "total", sum_metric (profile, i));
      plateau_cli_json_boolean (json, "default", i == profile->default_metric);
      plateau_cli_json_end_object (json);
    }
  plateau_cli_json_end_array (json);
}

static void
write_tracks (PlateauCliJson *json, const PlateauProfile *profile)
{
  plateau_cli_json_begin_array (json, "tracks");
  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      const PlateauTrack *track = &profile->tracks[i];

      plateau_cli_json_begin_object (json, NULL);
      plateau_cli_json_integer (json, "id", i);
      plateau_cli_json_string (json, "name", plateau_profile_string (profile, track->name));
      plateau_cli_json_string (json, "process", plateau_profile_string (profile, track->process));
      plateau_cli_json_integer (json, "run", track->run);
      plateau_cli_json_string (json, "file", profile->runs[track->run].name);
      plateau_cli_json_number (json, "samples", count_samples (profile, i));
      plateau_cli_json_end_object (json);
    }
  plateau_cli_json_end_array (json);
}

static void
write_json (const PlateauProfile *profile)
{
  PlateauCliJson json = { 0 };

  plateau_cli_json_begin_object (&json, NULL);
  plateau_cli_json_string (&json, "format", profile->format);
  plateau_cli_json_integer (&json, "markers", profile->n_markers);
  plateau_cli_json_boolean (&json, "estimated", profile->estimated);
  plateau_cli_json_boolean (&json, "partial", profile->partial);
  if (profile->has_times)
    plateau_cli_json_integer (&json, "duration", profile->duration);

  plateau_cli_json_begin_array (&json, "warnings");
  for (char **warning = profile->warnings; *warning != NULL; warning++)
    plateau_cli_json_string (&json, NULL, *warning);
  plateau_cli_json_end_array (&json);

  write_metrics (&json, profile);
  write_tracks (&json, profile);
  plateau_cli_json_end_object (&json);
}

static void
add_fact (PlateauTextTable *table, const char *title, char *value)
{
  plateau_text_table_add_cell (table, title);
  plateau_text_table_take_cell (table, value);
}

static void
print_facts (const PlateauProfile *profile)
{
  g_autoptr (PlateauTextTable) table = plateau_text_table_new ();
  g_autofree char *title = plateau_profile_dup_title (profile);

  plateau_text_table_add_column (table, _ ("File"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, title, PLATEAU_ALIGN_LEFT);
  add_fact (table, _ ("Format"), g_strdup (profile->format));
  if (profile->producer != NULL && *profile->producer != '\0')
    add_fact (table, _ ("Producer"), g_strdup (profile->producer));
  if (profile->has_times)
    add_fact (table, _ ("Duration"),
              plateau_format_value ((double)profile->duration, PLATEAU_UNIT_NANOSECONDS));
  add_fact (table, _ ("Functions"),
            plateau_format_value (profile->n_functions, PLATEAU_UNIT_COUNT));
  add_fact (table, _ ("Markers"), plateau_format_value (profile->n_markers, PLATEAU_UNIT_COUNT));
  if (profile->estimated)
    add_fact (table, _ ("Stacks"), g_strdup (_ ("estimated, not recorded")));
  if (profile->partial)
    add_fact (table, _ ("Samples"), g_strdup (_ ("partial: a file ends early")));
  plateau_cli_print_table (table, NULL, 0);
}

static void
print_metrics (const PlateauProfile *profile)
{
  g_autoptr (PlateauTextTable) table = plateau_text_table_new ();

  plateau_text_table_add_column (table, _ ("Metric"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Total"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, "", PLATEAU_ALIGN_LEFT);
  for (guint32 i = 0; i < profile->n_metrics; i++)
    {
      const PlateauMetric *metric = &profile->metrics[i];

      plateau_text_table_add_cell (table, plateau_profile_string (profile, metric->name));
      plateau_text_table_take_cell (table,
                                    plateau_format_value (sum_metric (profile, i), metric->unit));
      plateau_text_table_add_cell (table, i == profile->default_metric ? _ ("(default)") : "");
    }
  plateau_cli_print_table (table, NULL, 0);
}

static void
print_tracks (const PlateauProfile *profile)
{
  g_autoptr (PlateauTextTable) table = plateau_text_table_new ();

  plateau_text_table_add_column (table, _ ("Track"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Samples"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Name"), PLATEAU_ALIGN_LEFT);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      plateau_text_table_take_cell (table, g_strdup_printf ("%u", i));
      plateau_text_table_take_cell (
          table, plateau_format_value (count_samples (profile, i), PLATEAU_UNIT_COUNT));
      plateau_text_table_take_cell (table, plateau_profile_dup_track_title (profile, i));
    }
  plateau_cli_print_table (table, NULL, 0);
}

gboolean
plateau_cli_info (GOptionContext *context, char ***args, GError **error)
{
  g_autoptr (PlateauProfile) profile = NULL;
  gboolean json = FALSE;
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON") },
    { NULL },
  };

  g_option_context_add_main_entries (context, entries, GETTEXT_PACKAGE);
  if (!plateau_cli_parse (context, args, error))
    return FALSE;

  profile = plateau_cli_load (*args, error);
  if (profile == NULL)
    return FALSE;

  plateau_cli_tell_warnings (profile);
  if (json)
    {
      write_json (profile);
      return TRUE;
    }

  print_facts (profile);
  plateau_cli_write ("\n");
  print_metrics (profile);
  plateau_cli_write ("\n");
  print_tracks (profile);
  return TRUE;
}
