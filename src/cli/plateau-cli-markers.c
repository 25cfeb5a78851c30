/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-cli-arguments.h"
#include "plateau-cli-commands.h"
#include "plateau-cli-json.h"
#include "plateau-cli-output.h"
#include "plateau-cli-query.h"
#include "plateau-marker-groups.h"
#include "plateau-marker-list.h"
#include "plateau-query-text.h"

#define START_RESOLUTION 1e3 /* nanoseconds */

static GArray *
list_markers (const PlateauCliQuery *query)
{
  GArray *markers = plateau_list_markers (query->result, NULL, NULL);
  guint n_kept = 0;

  if (query->matches == NULL)
    return markers;

  for (guint i = 0; i < markers->len; i++)
    {
      guint32 marker = g_array_index (markers, guint32, i);

      if (query->matches->marker_matches[marker])
        g_array_index (markers, guint32, n_kept++) = marker;
    }
  return g_array_set_size (markers, n_kept);
}

static void
write_field (PlateauCliJson *json, const PlateauProfile *profile, const PlateauField *field)
{
  const char *key = plateau_profile_string (profile, field->key);

  if (field->type == PLATEAU_FIELD_STRING)
    plateau_cli_json_string (json, key, plateau_profile_string (profile, field->text));
  else if (field->type == PLATEAU_FIELD_JSON)
    plateau_cli_json_raw (json, key, plateau_profile_string (profile, field->text));
  else if (field->type == PLATEAU_FIELD_BOOLEAN)
    plateau_cli_json_boolean (json, key, field->number != 0);
  else
    plateau_cli_json_number (json, key, field->number);
}

static void
write_marker (PlateauCliJson *json, const PlateauProfile *profile, const PlateauMarker *marker)
{
  plateau_cli_json_begin_object (json, NULL);
  plateau_cli_json_string (json, "name", plateau_profile_string (profile, marker->name));
  plateau_cli_json_string (json, "label", plateau_profile_string (profile, marker->label));
  plateau_cli_json_integer (json, "track", marker->track);
  plateau_cli_json_integer (json, "start", marker->start);
  plateau_cli_json_integer (json, "duration", marker->end - marker->start);
  if (marker->flags & PLATEAU_MARKER_INCOMPLETE)
    plateau_cli_json_boolean (json, "incomplete", TRUE);

  plateau_cli_json_begin_object (json, "data");
  for (guint32 i = 0; i < marker->n_fields; i++)
    write_field (json, profile, &profile->fields[marker->first_field + i]);
  plateau_cli_json_end_object (json);
  plateau_cli_json_end_object (json);
}

static void
write_json (const PlateauProfile *profile, const GArray *markers, guint n_rows)
{
  PlateauCliJson json = { 0 };

  plateau_cli_json_begin_object (&json, NULL);
  plateau_cli_json_boolean (&json, "partial", profile->partial);
  plateau_cli_json_begin_array (&json, "markers");
  for (guint i = 0; i < n_rows; i++)
    write_marker (&json, profile, &profile->markers[g_array_index (markers, guint32, i)]);
  plateau_cli_json_end_array (&json);
  plateau_cli_json_end_object (&json);
}

static char *
format_duration (const PlateauMarker *marker)
{
  g_autofree char *duration = NULL;

  if (marker->flags & PLATEAU_MARKER_INSTANT)
    return g_strdup ("");

  duration = plateau_format_value ((double)(marker->end - marker->start), PLATEAU_UNIT_NANOSECONDS);
  return g_strconcat (marker->flags & PLATEAU_MARKER_INCOMPLETE ? "≥" : "", duration, NULL);
}

static void
print_table (const PlateauProfile *profile, const GArray *markers, guint n_rows)
{
  g_autoptr (PlateauTextTable) table = plateau_text_table_new ();

  plateau_text_table_add_column (table, _ ("Start"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Duration"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Track"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Name"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Label"), PLATEAU_ALIGN_LEFT);

  for (guint i = 0; i < n_rows; i++)
    {
      const PlateauMarker *marker = &profile->markers[g_array_index (markers, guint32, i)];

      plateau_text_table_take_cell (table,
                                    plateau_format_time ((double)marker->start, START_RESOLUTION));
      plateau_text_table_take_cell (table, format_duration (marker));
      plateau_text_table_take_cell (table, g_strdup_printf ("%u", marker->track));
      plateau_text_table_add_cell (table, plateau_profile_string (profile, marker->name));
      plateau_text_table_add_cell (table, plateau_profile_string (profile, marker->label));
    }
  plateau_cli_print_table (table, NULL, markers->len - n_rows);
}

static void
write_groups (const PlateauProfile *profile, const GArray *groups, guint n_rows)
{
  PlateauCliJson json = { 0 };

  plateau_cli_json_begin_object (&json, NULL);
  plateau_cli_json_boolean (&json, "partial", profile->partial);
  plateau_cli_json_begin_array (&json, "groups");
  for (guint i = 0; i < n_rows; i++)
    {
      const PlateauMarkerGroup *group = &g_array_index (groups, PlateauMarkerGroup, i);
      const PlateauMarker *marker = &profile->markers[group->longest];

      plateau_cli_json_begin_object (&json, NULL);
      plateau_cli_json_string (&json, "name", plateau_profile_string (profile, marker->name));
      plateau_cli_json_string (&json, "label", plateau_profile_string (profile, marker->group));
      plateau_cli_json_integer (&json, "count", group->count);
      plateau_cli_json_integer (&json, "total", group->total);
      plateau_cli_json_integer (&json, "max", group->max);
      plateau_cli_json_end_object (&json);
    }
  plateau_cli_json_end_array (&json);
  plateau_cli_json_end_object (&json);
}

static void
print_groups (const PlateauProfile *profile, const GArray *groups, guint n_rows)
{
  g_autoptr (PlateauTextTable) table = plateau_text_table_new ();
  double largest = (double)g_array_index (groups, PlateauMarkerGroup, 0).total;

  plateau_text_table_add_column (table, _ ("Count"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Total"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Longest"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Name"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Label"), PLATEAU_ALIGN_LEFT);

  for (guint i = 0; i < n_rows; i++)
    {
      const PlateauMarkerGroup *group = &g_array_index (groups, PlateauMarkerGroup, i);
      const PlateauMarker *marker = &profile->markers[group->longest];

      plateau_text_table_add_figure (table, group->count, PLATEAU_UNIT_COUNT, 0);
      plateau_text_table_add_figure (table, (double)group->total, PLATEAU_UNIT_NANOSECONDS,
                                     largest);
      plateau_text_table_add_figure (table, (double)group->max, PLATEAU_UNIT_NANOSECONDS, largest);
      plateau_text_table_add_cell (table, plateau_profile_string (profile, marker->name));
      plateau_text_table_add_cell (table, plateau_profile_string (profile, marker->group));
    }
  plateau_cli_print_table (table, NULL, groups->len - n_rows);
}

/* Names only the parts of the query that choose markers. */
static void
print_heading (const PlateauResult *result)
{
  g_autofree char *tracks = plateau_query_describe_tracks (result->query, result->profile);
  g_autofree char *range = plateau_query_describe_range (result->query);
  g_autofree char *during = plateau_query_describe_during (result->query, result->profile);

  plateau_cli_write (tracks);
  if (range != NULL)
    plateau_cli_print (" · %s", range);
  if (during != NULL)
    plateau_cli_print (" · %s", during);
  plateau_cli_write ("\n\n");
}

static void
print_answer (const PlateauCliQuery *query, const PlateauCliList *list, gboolean grouped)
{
  const PlateauProfile *profile = query->result->profile;
  g_autoptr (GArray) markers = list_markers (query);
  g_autoptr (GArray) rows =
      grouped ? plateau_group_markers (profile, markers) : g_array_ref (markers);
  guint n_rows = MIN (rows->len, list->limit);

  if (list->json)
    (grouped ? write_groups : write_json) (profile, rows, n_rows);
  else if (rows->len == 0)
    plateau_cli_print ("%s\n", _ ("No markers."));
  else
    {
      print_heading (query->result);
      (grouped ? print_groups : print_table) (profile, rows, n_rows);
    }
}

gboolean
plateau_cli_markers (GOptionContext *context, char ***args, GError **error)
{
  g_auto (PlateauCliQuery) query = { 0 };
  g_auto (PlateauCliList) list = { 0 };
  gboolean grouped = FALSE;
  const GOptionEntry entries[] = {
    { "group", 0, 0, G_OPTION_ARG_NONE, &grouped,
      N_ ("Join markers that differ only in numbers and quoted strings") },
    { NULL },
  };

  plateau_cli_query_add_options (&query, context, entries);
  plateau_cli_query_add_search (&query, context);
  plateau_cli_list_add_options (&list, context);
  if (!plateau_cli_parse (context, args, error) || !plateau_cli_list_check (&list, error)
      || !plateau_cli_query_run (&query, *args, error))
    return FALSE;

  print_answer (&query, &list, grouped);
  return TRUE;
}
