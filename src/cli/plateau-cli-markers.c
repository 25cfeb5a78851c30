/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-cli-commands.h"
#include "plateau-cli-output.h"
#include "plateau-cli-query.h"
#include "plateau-cli-result.h"
#include "plateau-error.h"
#include "plateau-marker-list.h"
#include "plateau-query-text.h"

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

/* JSON always has the fields. */
static PlateauTable *
make_table (const PlateauCliQuery *query, gboolean grouped, gboolean fields)
{
  g_autoptr (GArray) markers = list_markers (query);

  if (grouped)
    return plateau_marker_group_table_new (query->result, markers);
  if (fields && !query->json)
    return plateau_marker_field_table_new (query->result, g_steal_pointer (&markers));
  return plateau_marker_table_new (query->result, g_steal_pointer (&markers));
}

static void
print_answer (const PlateauCliQuery *query, gboolean grouped, gboolean fields)
{
  g_autoptr (PlateauTable) all = make_table (query, grouped, fields);
  g_autoptr (PlateauTable) table = plateau_table_limit (all, query->limit);

  if (query->json)
    {
      PlateauJsonWriter json = plateau_cli_json_begin ();

      plateau_json_write_boolean (&json, "partial", table->profile->partial);
      plateau_json_write_table (&json, grouped ? "groups" : "markers", table);
      plateau_json_end (&json);
    }
  else if (table->rows->len == 0)
    plateau_cli_print ("%s\n", _ ("No markers."));
  else
    {
      print_heading (query->result);
      plateau_cli_print_table (table, plateau_cli_find_largest (table));
    }
}

gboolean
plateau_cli_markers (GOptionContext *context, char ***args, GError **error)
{
  g_auto (PlateauCliQuery) query = { 0 };
  gboolean grouped = FALSE;
  gboolean fields = FALSE;
  const GOptionEntry entries[] = {
    { "group", 0, 0, G_OPTION_ARG_NONE, &grouped,
      N_ ("Join markers that differ only in numbers and quoted strings") },
    { "fields", 0, 0, G_OPTION_ARG_NONE, &fields, N_ ("Show each marker’s fields") },
    { NULL },
  };

  if (!plateau_cli_query_parse (&query, context, entries, PLATEAU_CLI_SEARCH | PLATEAU_CLI_LIST,
                                args, error))
    return FALSE;
  if (grouped && fields)
    {
      g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE,
                           _ ("A group has no fields: use --group or --fields, not both"));
      return FALSE;
    }
  if (!plateau_cli_query_run (&query, *args, error))
    return FALSE;

  print_answer (&query, grouped, fields);
  return TRUE;
}
