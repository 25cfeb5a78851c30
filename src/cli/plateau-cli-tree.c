/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-budget.h"
#include "plateau-cli-arguments.h"
#include "plateau-cli-commands.h"
#include "plateau-cli-output.h"
#include "plateau-cli-query.h"
#include "plateau-cli-result.h"

/* Text is laid out whole, to align its columns. JSON is streamed. */
#define BYTES_PER_TEXT_ROW 1024

static void
write_json (const PlateauResult *result, const PlateauTable *table)
{
  PlateauJsonWriter json = plateau_cli_json_begin ();

  plateau_cli_json_metric (&json, result);
  plateau_json_write_number (&json, "total", result->total);
  plateau_json_write_number (&json, "hidden", result->hidden);
  plateau_cli_json_caveats (&json, result->profile);
  plateau_json_write_table (&json, "nodes", table);
  plateau_json_end (&json);
}

static gboolean
print_text (const PlateauResult *result, const PlateauTable *table, GError **error)
{
  guint n_left_out = result->tree.n_nodes - 1 - table->rows->len;
  g_autofree char *count = plateau_format_value (n_left_out, PLATEAU_UNIT_COUNT);

  if (!plateau_budget_require ((guint64)table->rows->len * BYTES_PER_TEXT_ROW, error))
    return FALSE;

  plateau_cli_print_heading (result);
  plateau_cli_write ("\n");
  plateau_cli_print_table (table, plateau_cli_find_largest (table));
  if (n_left_out > 0)
    plateau_cli_print (g_dngettext (GETTEXT_PACKAGE, "%s more row; --min-width 0%% shows all.\n",
                                    "%s more rows; --min-width 0%% shows all.\n", n_left_out),
                       count);
  return TRUE;
}

gboolean
plateau_cli_tree (GOptionContext *context, char ***args, GError **error)
{
  g_auto (PlateauCliQuery) query = { 0 };
  g_autoptr (PlateauOutline) outline = plateau_outline_new ();
  g_autoptr (PlateauTable) table = NULL;
  char *min_width = NULL;
  const GOptionEntry entries[] = {
    { "min-width", 0, 0, G_OPTION_ARG_STRING, &min_width,
      N_ ("Leave out rows under this share of the whole (default: 1%)"), "1%" },
    { NULL },
  };

  if (!plateau_cli_query_parse (&query, context, entries,
                                PLATEAU_CLI_COMPACT | PLATEAU_CLI_ROOTS | PLATEAU_CLI_JSON, args,
                                error)
      || !plateau_cli_parse_share ("--min-width", min_width != NULL ? min_width : "1%",
                                   &query.query->min_share, error)
      || !plateau_cli_query_run (&query, *args, error))
    return FALSE;

  plateau_outline_set_result (outline, query.result);
  plateau_outline_expand_all (outline);
  table = plateau_tree_table_new (outline);
  if (!query.json)
    return print_text (query.result, table, error);
  write_json (query.result, table);
  return TRUE;
}
