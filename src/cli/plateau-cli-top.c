/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-cli-arguments.h"
#include "plateau-cli-commands.h"
#include "plateau-cli-output.h"
#include "plateau-cli-query.h"
#include "plateau-cli-result.h"
#include "plateau-matcher.h"

static void
write_json (const PlateauCliQuery *query, PlateauGrouping grouping, const PlateauTable *table)
{
  const PlateauResult *result = query->result;
  PlateauJsonWriter json = plateau_cli_json_begin ();

  plateau_cli_json_metric (&json, result);
  plateau_json_write_number (&json, "total", result->total);
  plateau_json_write_number (&json, "hidden", result->hidden);
  plateau_cli_json_caveats (&json, result->profile);
  if (query->matches != NULL)
    plateau_json_write_number (&json, "matched", query->matches->total);
  if (grouping != PLATEAU_BY_FUNCTION)
    plateau_json_write_string (&json, "group_by", plateau_grouping_ids[grouping]);
  plateau_json_write_table (&json, "functions", table);
  plateau_json_end (&json);
}

static void
print_text (const PlateauCliQuery *query, const PlateauTable *table)
{
  const PlateauResult *result = query->result;
  g_autofree char *matched = NULL;

  if (query->matches != NULL)
    {
      g_autofree char *value = plateau_format_value (query->matches->total, result->unit);
      g_autofree char *percent = plateau_format_percent (query->matches->total, result->whole);

      matched = g_strdup_printf ("%s (%s)", value, percent);
    }
  if (query->markdown)
    plateau_cli_print_report_heading (result, matched, TRUE);
  else
    {
      plateau_cli_print_heading (result);
      if (matched != NULL)
        plateau_cli_print_text (FALSE, "", g_strdup_printf (_ ("Matched: %s"), matched), "");
      plateau_cli_write ("\n");
    }
  plateau_cli_print_functions (table, query->markdown);
}

/* A search keeps the groups whose own name it finds, so the functions' matches are dropped. */
static PlateauTable *
list_groups (PlateauCliQuery *query, PlateauGrouping grouping, GError **error)
{
  g_autoptr (PlateauMatches) matches = g_steal_pointer (&query->matches);
  g_autoptr (GArray) groups = plateau_list_groups (query->result, grouping, NULL, error);
  g_autoptr (PlateauMatcher) matcher = NULL;
  guint n_kept = 0;

  if (groups == NULL)
    return NULL;
  if (matches != NULL)
    {
      matcher = plateau_matcher_new (query->result->profile, matches->text,
                                     matches->regex ? PLATEAU_MATCH_REGEX : 0, NULL, error);
      if (matcher == NULL)
        return NULL;
      for (guint i = 0; i < groups->len; i++)
        {
          PlateauGroup group = g_array_index (groups, PlateauGroup, i);

          if (grouping == PLATEAU_BY_LINE ? matches->function_matches[group.function]
                                          : plateau_matcher_test_string (matcher, group.name))
            g_array_index (groups, PlateauGroup, n_kept++) = group;
        }
      g_array_set_size (groups, n_kept);
      if (!plateau_matcher_check (matcher, error))
        return NULL;
    }
  return plateau_group_table_new (query->result, grouping, g_steal_pointer (&groups), 0);
}

gboolean
plateau_cli_top (GOptionContext *context, char ***args, GError **error)
{
  static const char *const sorts[] = { "self", "total", NULL };
  g_auto (PlateauCliQuery) query = { .tables_only = TRUE, .samples_only = TRUE };
  g_autoptr (PlateauTable) all = NULL;
  g_autoptr (PlateauTable) sorted = NULL;
  g_autoptr (PlateauTable) table = NULL;
  char *sort_name = NULL;
  char *group_by = NULL;
  const GOptionEntry entries[] = {
    { "sort", 0, 0, G_OPTION_ARG_STRING, &sort_name, N_ ("Order by this weight (default: self)"),
      "self|total" },
    { "group-by", 0, 0, G_OPTION_ARG_STRING, &group_by,
      N_ ("Make a row of each of these (default: function)"),
      "function|process|track|module|file|line" },
    { NULL },
  };
  PlateauGrouping grouping;
  guint sort;

  if (!plateau_cli_query_parse (&query, context, entries,
                                PLATEAU_CLI_SEARCH | PLATEAU_CLI_LIST | PLATEAU_CLI_MARKDOWN, args,
                                error)
      || !plateau_cli_choose ("--sort", sort_name, sorts, &sort, error)
      || !plateau_cli_choose_grouping (group_by, plateau_grouping_ids, &grouping, error)
      || !plateau_cli_query_run (&query, *args, error))
    return FALSE;

  all = grouping == PLATEAU_BY_FUNCTION ? plateau_cli_query_list_functions (&query)
                                        : list_groups (&query, grouping, error);
  if (all == NULL)
    return FALSE;
  /* The functions come by self weight. */
  if (sort != 0 || grouping != PLATEAU_BY_FUNCTION)
    sorted =
        plateau_table_sort (all, plateau_table_find_column (all, sorts[sort]), PLATEAU_DESCENDING);
  table = plateau_table_limit (sorted != NULL ? sorted : all, query.limit);
  if (query.json)
    write_json (&query, grouping, table);
  else
    print_text (&query, table);
  return TRUE;
}
