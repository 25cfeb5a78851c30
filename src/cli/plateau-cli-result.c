/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-result.h"

#include <glib/gi18n-lib.h>

#include "plateau-cli-output.h"
#include "plateau-escape.h"
#include "plateau-query-text.h"
#include "plateau-query-warnings.h"

char *
plateau_cli_dup_heading (const PlateauResult *result)
{
  g_autofree char *metric = plateau_escape_line (plateau_result_get_metric_name (result));
  g_autofree char *tracks = plateau_query_describe_tracks (result->query, result->profile);
  g_autofree char *total = plateau_result_describe_total (result);
  g_autofree char *query = plateau_query_describe (result->query, result->profile);

  return g_strdup_printf ("%s · %s · %s%s%s", tracks, metric, total, *query != '\0' ? " · " : "",
                          query);
}

void
plateau_cli_print_heading (const PlateauResult *result)
{
  g_autofree char *heading = plateau_cli_dup_heading (result);

  plateau_cli_print ("%s\n", heading);
  if (result->profile->estimated)
    plateau_cli_print ("%s\n", _ ("The stacks are estimated, not recorded."));
}

double
plateau_cli_find_largest (const PlateauTable *table)
{
  double largest = 0;

  for (const PlateauTableColumn *column = table->columns; column->get != NULL; column++)
    for (guint i = 0; column->shows & PLATEAU_SHOW_TERMINAL && column->type >= PLATEAU_CELL_FIGURE
                      && i < table->rows->len;
         i++)
      {
        g_auto (PlateauCell) cell = column->get (table, plateau_table_get_item (table, i));

        if (cell.unit != PLATEAU_UNIT_COUNT)
          largest = fmax (fmax (largest, fabs (cell.value)),
                          fmax (fabs (cell.delta.before), fabs (cell.delta.after)));
      }
  return largest;
}

/* A row takes the color of its first change. */
static PlateauCliStyle
choose_style (const PlateauTable *table, guint row)
{
  for (const PlateauTableColumn *column = table->columns; column->get != NULL; column++)
    if (column->type == PLATEAU_CELL_CHANGE && column->shows & PLATEAU_SHOW_TERMINAL)
      {
        g_auto (PlateauCell) cell = column->get (table, plateau_table_get_item (table, row));

        if (!cell.delta.significant)
          break;
        return cell.delta.after > cell.delta.before ? PLATEAU_CLI_GROWN : PLATEAU_CLI_SHRUNK;
      }
  return PLATEAU_CLI_PLAIN;
}

void
plateau_cli_print_table (const PlateauTable *table, double largest)
{
  g_autofree char *text = plateau_table_to_terminal (table, largest, PLATEAU_TABLE_PLAIN);
  g_autofree char *count = plateau_format_value (table->n_omitted, PLATEAU_UNIT_COUNT);
  guint row = 0;

  for (char *line = text, *end; (end = strchr (line, '\n')) != NULL; line = end + 1)
    {
      *end = '\0';
      plateau_cli_print_line (line == text ? PLATEAU_CLI_HEADING : choose_style (table, row++),
                              line);
    }
  if (table->n_omitted > 0)
    plateau_cli_print (g_dngettext (GETTEXT_PACKAGE, "%s more row; --limit 0 shows all.\n",
                                    "%s more rows; --limit 0 shows all.\n", table->n_omitted),
                       count);
}

void
plateau_cli_print_text (gboolean markdown, const char *prefix, char *text, const char *suffix)
{
  g_autofree char *escaped = markdown ? plateau_escape_markdown (text) : NULL;

  if (markdown)
    plateau_cli_print ("%s%s%s\n", prefix, escaped, suffix);
  else
    plateau_cli_print ("%s\n", text);
  g_free (text);
}

void
plateau_cli_print_report_heading (const PlateauResult *result,
                                  const char *matched,
                                  gboolean markdown)
{
  g_auto (GStrv) warnings = plateau_query_list_warnings (result->query, result->profile, TRUE);

  plateau_cli_print_text (markdown, "### ", plateau_profile_dup_title (result->profile), "\n");
  plateau_cli_print_text (markdown, "", plateau_cli_dup_heading (result), "");
  if (matched != NULL)
    plateau_cli_print_text (markdown, "\n", g_strdup_printf (_ ("Matched: %s"), matched), "");
  /* Markdown repeats the warnings, as a pull request's reader does not see standard error. */
  for (char **warning = warnings; markdown && *warning != NULL; warning++)
    plateau_cli_print_text (TRUE, "\n> ", g_strdup (*warning), "");
  plateau_cli_write ("\n");
}

void
plateau_cli_print_functions (const PlateauTable *table, gboolean markdown)
{
  double largest = plateau_cli_find_largest (table);
  g_autofree char *count = plateau_format_value (table->n_omitted, PLATEAU_UNIT_COUNT);
  g_autofree char *text = NULL;

  if (!markdown)
    {
      plateau_cli_print_table (table, largest);
      return;
    }
  text = plateau_table_to_terminal (table, largest, PLATEAU_TABLE_MARKDOWN);
  plateau_cli_write (text);
  if (table->n_omitted > 0 && plateau_table_find_column (table, "name")->type == PLATEAU_CELL_TEXT)
    plateau_cli_print (g_dngettext (GETTEXT_PACKAGE, "\n%s more row is not shown.\n",
                                    "\n%s more rows are not shown.\n", table->n_omitted),
                       count);
  else if (table->n_omitted > 0)
    plateau_cli_print (g_dngettext (GETTEXT_PACKAGE, "\n%s more function is not shown.\n",
                                    "\n%s more functions are not shown.\n", table->n_omitted),
                       count);
}

PlateauJsonWriter
plateau_cli_json_begin (void)
{
  PlateauJsonWriter json = { PLATEAU_JSON_LINES, .stream = stdout };

  plateau_json_begin_object (&json, NULL);
  return json;
}

void
plateau_cli_json_metric (PlateauJsonWriter *json, const PlateauResult *result)
{
  plateau_json_write_string (json, "metric", plateau_result_get_metric_name (result));
  plateau_json_write_string (json, "unit", plateau_unit_get_id (result->unit));
}

void
plateau_cli_json_caveats (PlateauJsonWriter *json, const PlateauProfile *profile)
{
  plateau_json_write_boolean (json, "estimated", profile->estimated);
  plateau_json_write_boolean (json, "partial", profile->partial);
}
