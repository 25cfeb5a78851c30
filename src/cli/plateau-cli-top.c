/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-cli-arguments.h"
#include "plateau-cli-commands.h"
#include "plateau-cli-json.h"
#include "plateau-cli-output.h"
#include "plateau-cli-query.h"
#include "plateau-cli-result.h"

enum
{
  SORT_SELF,
  SORT_TOTAL,
};

static int
compare_totals (gconstpointer a, gconstpointer b, gpointer user_data)
{
  const PlateauFunctionRow *rows = user_data;
  double left = fabs (rows[*(const guint32 *)a].total);
  double right = fabs (rows[*(const guint32 *)b].total);

  return (left < right) - (left > right);
}

static void
write_function (PlateauCliJson *json, const PlateauResult *result, guint32 index)
{
  plateau_cli_json_begin_object (json, NULL);
  plateau_cli_json_function (json, result->profile, index);
  plateau_cli_json_number (json, "self", result->rows[index].self);
  plateau_cli_json_number (json, "total", result->rows[index].total);
  plateau_cli_json_end_object (json);
}

static void
write_json (const PlateauCliQuery *query, const GArray *functions, guint n_rows)
{
  const PlateauResult *result = query->result;
  PlateauCliJson json = { 0 };

  plateau_cli_json_begin_object (&json, NULL);
  plateau_cli_json_metric (&json, result);
  plateau_cli_json_number (&json, "total", result->total);
  plateau_cli_json_number (&json, "hidden", result->hidden);
  plateau_cli_json_boolean (&json, "estimated", result->profile->estimated);
  plateau_cli_json_boolean (&json, "partial", result->profile->partial);
  if (query->matches != NULL)
    plateau_cli_json_number (&json, "matched", query->matches->total);

  plateau_cli_json_begin_array (&json, "functions");
  for (guint i = 0; i < n_rows; i++)
    write_function (&json, result, g_array_index (functions, guint32, i));
  plateau_cli_json_end_array (&json);
  plateau_cli_json_end_object (&json);
}

static void
print_heading (const PlateauCliQuery *query)
{
  const PlateauResult *result = query->result;

  plateau_cli_print_heading (result);
  if (query->matches != NULL)
    {
      g_autofree char *value = plateau_format_value (query->matches->total, result->unit);
      g_autofree char *percent = plateau_format_percent (query->matches->total, result->whole);

      plateau_cli_print (_ ("Matched: %s (%s)\n"), value, percent);
    }
  plateau_cli_write ("\n");
}

static void
add_figure (PlateauTextTable *table, const PlateauResult *result, double value, double largest)
{
  plateau_text_table_add_figure (table, value, result->unit, largest);
  plateau_text_table_add_percent (table, value, result->whole);
}

static void
print_table (const PlateauResult *result, const GArray *functions, guint n_rows)
{
  g_autoptr (PlateauTextTable) table = plateau_text_table_new ();
  double largest = 0;

  plateau_text_table_add_column (table, _ ("Self"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, "%", PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Total"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, "%", PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Function"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Location"), PLATEAU_ALIGN_LEFT);

  for (guint i = 0; i < n_rows; i++)
    largest = fmax (largest, fabs (result->rows[g_array_index (functions, guint32, i)].total));

  for (guint i = 0; i < n_rows; i++)
    {
      guint32 function = g_array_index (functions, guint32, i);

      add_figure (table, result, result->rows[function].self, largest);
      add_figure (table, result, result->rows[function].total, largest);
      plateau_text_table_take_cell (table,
                                    plateau_profile_dup_function_cell (result->profile, function));
      plateau_text_table_take_cell (table,
                                    plateau_profile_dup_function_place (result->profile, function));
    }
  plateau_cli_print_table (table, NULL, functions->len - n_rows);
}

gboolean
plateau_cli_top (GOptionContext *context, char ***args, GError **error)
{
  static const char *const sorts[] = { [SORT_SELF] = "self", [SORT_TOTAL] = "total", NULL };
  g_auto (PlateauCliQuery) query = { .tables_only = TRUE };
  g_auto (PlateauCliList) list = { 0 };
  g_autoptr (GArray) functions = NULL;
  g_autofree char *sort_name = NULL;
  const GOptionEntry entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_STRING, &sort_name, N_ ("Order by this weight (default: self)"),
      "self|total" },
    { NULL },
  };
  guint n_rows;
  guint sort;

  plateau_cli_query_add_options (&query, context, entries);
  plateau_cli_query_add_search (&query, context);
  plateau_cli_list_add_options (&list, context);
  if (!plateau_cli_parse (context, args, error) || !plateau_cli_list_check (&list, error)
      || !plateau_cli_choose ("--sort", sort_name, sorts, &sort, error)
      || !plateau_cli_query_run (&query, *args, error))
    return FALSE;

  functions = plateau_cli_query_list_functions (&query);
  /* The sort is stable, so equal totals stay in order of self. */
  if (sort == SORT_TOTAL)
    g_array_sort_with_data (functions, compare_totals, query.result->rows);
  n_rows = MIN (functions->len, list.limit);
  if (list.json)
    write_json (&query, functions, n_rows);
  else
    {
      print_heading (&query);
      print_table (query.result, functions, n_rows);
    }
  return TRUE;
}
