/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>
#include <unistd.h>

#include "plateau-cli-arguments.h"
#include "plateau-cli-commands.h"
#include "plateau-cli-gate.h"
#include "plateau-cli-output.h"
#include "plateau-cli-query.h"
#include "plateau-cli-result.h"
#include "plateau-query-text.h"

G_DEFINE_QUARK (plateau_cli_regression, plateau_cli_regression)

typedef struct
{
  const PlateauResult *result;
  const PlateauMatches *matches; /* NULL without a search */
  const guint32 *functions;
  guint n_functions;
  guint n_rows;
  const char *threshold;  /* as given; NULL without a gate */
  const GArray *culprits; /* likewise */
} Report;

/* "new", "gone" or NULL. */
static const char *
get_status (const PlateauResult *result, guint32 function)
{
  if (!plateau_comparison_has_function (result, PLATEAU_BEFORE, function))
    return NC_ ("change", "new");
  if (!plateau_comparison_has_function (result, PLATEAU_AFTER, function))
    return NC_ ("change", "gone");
  return NULL;
}

static guint
count_culprits (const Report *report)
{
  return report->culprits != NULL ? report->culprits->len : 0;
}

static void
write_function (PlateauCliJson *json, const PlateauResult *result, guint32 function)
{
  PlateauDelta self = plateau_delta_of_function_self (result, function);
  PlateauDelta total = plateau_delta_of_function_total (result, function);
  const char *status = get_status (result, function);

  plateau_cli_json_begin_object (json, NULL);
  plateau_cli_json_function (json, result->profile, function);
  plateau_cli_json_number (json, "self_before", self.before);
  plateau_cli_json_number (json, "self_after", self.after);
  plateau_cli_json_number (json, "total_before", total.before);
  plateau_cli_json_number (json, "total_after", total.after);
  plateau_cli_json_boolean (json, "significant", self.significant);
  plateau_cli_json_boolean (json, "total_significant", total.significant);
  plateau_cli_json_string (json, "status", status != NULL ? status : "both");
  plateau_cli_json_end_object (json);
}

static void
write_culprit (PlateauCliJson *json, const PlateauResult *result, const PlateauCliCulprit *culprit)
{
  const char *state = plateau_cli_culprit_get_state (culprit);

  plateau_cli_json_begin_object (json, culprit->function == PLATEAU_NONE ? "total_growth" : NULL);
  if (culprit->function != PLATEAU_NONE)
    plateau_cli_json_function (json, result->profile, culprit->function);
  plateau_cli_json_number (json, "growth", culprit->growth);
  if (state != NULL)
    {
      plateau_cli_json_string (json, "state", state);
      plateau_cli_json_number (json, "running", culprit->running);
      plateau_cli_json_number (json, "waiting", culprit->growth - culprit->running);
    }
  plateau_cli_json_end_object (json);
}

static void
write_gate (PlateauCliJson *json, const Report *report)
{
  const PlateauCliCulprit *culprits = (const PlateauCliCulprit *)report->culprits->data;
  guint i = 0;

  if (report->culprits->len > 0 && culprits[0].function == PLATEAU_NONE)
    write_culprit (json, report->result, &culprits[i++]);
  plateau_cli_json_begin_array (json, "culprits");
  for (; i < report->culprits->len; i++)
    write_culprit (json, report->result, &culprits[i]);
  plateau_cli_json_end_array (json);
}

static void
write_json (const Report *report)
{
  const PlateauResult *result = report->result;
  PlateauDelta whole = plateau_delta_of_whole (result);
  PlateauCliJson json = { 0 };

  plateau_cli_json_begin_object (&json, NULL);
  plateau_cli_json_metric (&json, result);
  plateau_cli_json_number (&json, "before", whole.before);
  plateau_cli_json_number (&json, "after", whole.after);
  plateau_cli_json_boolean (&json, "significant", whole.significant);
  plateau_cli_json_number (&json, "scale", result->comparison->scale);
  plateau_cli_json_boolean (&json, "estimated", result->profile->estimated);
  plateau_cli_json_boolean (&json, "partial", result->profile->partial);
  plateau_cli_json_boolean (&json, "regression", count_culprits (report) > 0);
  if (report->culprits != NULL)
    write_gate (&json, report);
  if (report->matches != NULL)
    {
      plateau_cli_json_number (&json, "matched_before", report->matches->change.before);
      plateau_cli_json_number (&json, "matched_after", report->matches->change.after);
    }

  plateau_cli_json_begin_array (&json, "functions");
  for (guint i = 0; i < report->n_rows; i++)
    write_function (&json, result, report->functions[i]);
  plateau_cli_json_end_array (&json);
  plateau_cli_json_end_object (&json);
}

static char *
format_change (const PlateauDelta *delta, PlateauUnit unit, double largest)
{
  double change = delta->after - delta->before;
  g_autofree char *size = plateau_format_value_beside (fabs (change), unit, largest);

  if (change == 0)
    return g_strdup ("0");
  return g_strconcat (delta->significant ? "" : "≈", change > 0 ? "+" : "−", size, NULL);
}

static void
add_row (PlateauTextTable *table, const PlateauResult *result, guint32 function, double largest)
{
  PlateauDelta self = plateau_delta_of_function_self (result, function);
  PlateauDelta total = plateau_delta_of_function_total (result, function);
  const char *status = get_status (result, function);

  plateau_text_table_add_figure (table, self.before, result->unit, largest);
  plateau_text_table_add_figure (table, self.after, result->unit, largest);
  plateau_text_table_take_cell (table, format_change (&self, result->unit, largest));
  if (status != NULL)
    plateau_text_table_add_cell (table, g_dpgettext2 (GETTEXT_PACKAGE, "change", status));
  else
    plateau_text_table_take_cell (table, self.before != 0 ? plateau_delta_format_percent (&self)
                                                          : g_strdup (""));
  plateau_text_table_take_cell (table, format_change (&total, result->unit, largest));
  plateau_text_table_take_cell (table,
                                plateau_profile_dup_function_cell (result->profile, function));
  plateau_text_table_take_cell (table,
                                plateau_profile_dup_function_place (result->profile, function));
}

/* Sets @has_noise if a row has a change that is within noise. */
static PlateauTextTable *
make_table (const Report *report, gboolean *has_noise)
{
  PlateauTextTable *table = plateau_text_table_new ();
  double largest = 0;

  plateau_text_table_add_column (table, _ ("Self Before"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Self After"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Change"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, "%", PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Total Change"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Function"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Location"), PLATEAU_ALIGN_LEFT);

  for (guint i = 0; i < report->n_rows; i++)
    {
      PlateauDelta self = plateau_delta_of_function_self (report->result, report->functions[i]);
      PlateauDelta total = plateau_delta_of_function_total (report->result, report->functions[i]);

      largest = fmax (largest, fmax (fabs (total.before), fabs (total.after)));
      *has_noise |= (self.before != self.after && !self.significant)
                    || (total.before != total.after && !total.significant);
    }
  for (guint i = 0; i < report->n_rows; i++)
    add_row (table, report->result, report->functions[i], largest);
  return table;
}

/* Takes @text. */
static void
print_line (gboolean markdown, const char *prefix, char *text, const char *suffix)
{
  g_autoptr (GString) line = g_string_new (markdown ? prefix : "");

  if (markdown)
    plateau_append_markdown_text (line, text);
  else
    g_string_append (line, text);
  plateau_cli_print ("%s%s\n", line->str, markdown ? suffix : "");
  g_free (text);
}

static void
print_heading (const Report *report, gboolean markdown)
{
  const PlateauResult *result = report->result;

  print_line (markdown, "### ", plateau_profile_dup_title (result->profile), "\n");
  print_line (markdown, "", plateau_cli_dup_heading (result), "");
  if (report->matches != NULL)
    {
      g_autofree char *change = plateau_delta_describe (&report->matches->change, result->unit);

      print_line (markdown, "\n", g_strdup_printf (_ ("Matched: %s"), change), "");
    }
  /* Whoever reads the pull request does not see standard error. */
  for (char **warning = result->profile->warnings; markdown && *warning != NULL; warning++)
    print_line (TRUE, "\n> ", g_strdup (*warning), "");
  plateau_cli_write ("\n");
}

static void
print_gate (const Report *report, gboolean markdown)
{
  if (report->culprits->len == 0)
    print_line (markdown, "**", g_strdup_printf (_ ("No regression above %s"), report->threshold),
                "**");
  else
    print_line (markdown, "**", g_strdup_printf (_ ("Regression above %s:"), report->threshold),
                "**\n");

  for (guint i = 0; i < report->culprits->len; i++)
    {
      const PlateauCliCulprit *culprit = &g_array_index (report->culprits, PlateauCliCulprit, i);

      plateau_cli_write (markdown ? "- " : "  ");
      print_line (markdown, "", plateau_cli_culprit_describe (culprit, report->result), "");
    }
  plateau_cli_write ("\n");
}

static PlateauCliStyle *
choose_styles (const Report *report)
{
  PlateauCliStyle *styles = g_new0 (PlateauCliStyle, report->n_rows);

  for (guint i = 0; i < report->n_rows; i++)
    {
      PlateauDelta self = plateau_delta_of_function_self (report->result, report->functions[i]);

      if (self.significant)
        styles[i] = self.after > self.before ? PLATEAU_CLI_GROWN : PLATEAU_CLI_SHRUNK;
    }
  return styles;
}

static void
print_report (const Report *report, gboolean markdown)
{
  gboolean has_noise = FALSE;
  g_autoptr (PlateauTextTable) table = make_table (report, &has_noise);
  guint n_omitted = report->n_functions - report->n_rows;

  print_heading (report, markdown);
  if (report->culprits != NULL)
    print_gate (report, markdown);

  if (markdown)
    {
      g_autofree char *text = plateau_text_table_to_markdown (table);
      g_autofree char *count = plateau_format_value (n_omitted, PLATEAU_UNIT_COUNT);

      plateau_cli_write (text);
      if (n_omitted > 0)
        plateau_cli_print (g_dngettext (GETTEXT_PACKAGE, "\n%s more function is not shown.\n",
                                        "\n%s more functions are not shown.\n", n_omitted),
                           count);
    }
  else
    {
      g_autofree PlateauCliStyle *styles = choose_styles (report);

      plateau_cli_print_table (table, styles, n_omitted);
    }
  if (has_noise)
    print_line (markdown, "\n", g_strdup (_ ("≈ marks a change that is within sampling noise.")),
                "");
}

/* The report may be going to a file, and a failed job's log should still say why. */
static gboolean
refuse_regression (const Report *report, GError **error)
{
  for (guint i = 0; !isatty (STDOUT_FILENO) && i < report->culprits->len; i++)
    {
      g_autofree char *line = plateau_cli_culprit_describe (
          &g_array_index (report->culprits, PlateauCliCulprit, i), report->result);

      plateau_cli_tell_error (line);
    }
  g_set_error (error, PLATEAU_CLI_REGRESSION, 0, _ ("There is a regression above %s"),
               report->threshold);
  return FALSE;
}

static gboolean
check_options (char **paths, gboolean json, gboolean markdown, GError **error)
{
  if (g_strv_length (paths) > 2)
    return plateau_cli_usage_error (
        error, _ ("Give two profiles, BEFORE and AFTER. For several runs, give their folder"));
  if (json && markdown)
    return plateau_cli_usage_error (error, _ ("Choose either --json or --markdown"));
  return TRUE;
}

gboolean
plateau_cli_diff (GOptionContext *context, char ***args, GError **error)
{
  g_auto (PlateauCliQuery) query = { .compare = TRUE };
  g_auto (PlateauCliList) list = { 0 };
  g_autoptr (GArray) functions = NULL;
  g_autoptr (GArray) culprits = NULL;
  g_autofree char *threshold = NULL;
  gboolean markdown = FALSE;
  const GOptionEntry entries[] = {
    { "fail-above", 0, 0, G_OPTION_ARG_STRING, &threshold,
      N_ ("Exit with 3 if something grew by more than this share of the total"), "5%" },
    { "markdown", 0, 0, G_OPTION_ARG_NONE, &markdown, N_ ("Print Markdown") },
    { NULL },
  };
  double share = 0;
  Report report;

  plateau_cli_query_add_options (&query, context, entries);
  plateau_cli_query_add_search (&query, context);
  plateau_cli_query_add_normalize (&query, context);
  plateau_cli_list_add_options (&list, context);
  if (!plateau_cli_parse (context, args, error) || !plateau_cli_list_check (&list, error)
      || !check_options (*args, list.json, markdown, error)
      || (threshold != NULL && !plateau_cli_parse_share ("--fail-above", threshold, &share, error)))
    return FALSE;

  if ((*args)[1] != NULL)
    query.baseline = g_strdup ((*args)[0]);
  if (!plateau_cli_query_run (&query, *args + (query.baseline != NULL), error))
    return FALSE;
  if (threshold != NULL)
    {
      culprits = plateau_cli_gate_find_culprits (query.result, share, error);
      if (culprits == NULL)
        return FALSE;
    }

  functions = plateau_cli_query_list_functions (&query);
  report = (Report){ .result = query.result,
                     .matches = query.matches,
                     .functions = (const guint32 *)functions->data,
                     .n_functions = functions->len,
                     .n_rows = MIN (functions->len, list.limit),
                     .threshold = threshold,
                     .culprits = culprits };
  if (list.json)
    write_json (&report);
  else
    print_report (&report, markdown);
  return count_culprits (&report) == 0
         || (plateau_cli_flush (error) && refuse_regression (&report, error));
}
