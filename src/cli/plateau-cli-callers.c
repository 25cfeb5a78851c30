/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-callers.h"
#include "plateau-cli-arguments.h"
#include "plateau-cli-commands.h"
#include "plateau-cli-names.h"
#include "plateau-cli-output.h"
#include "plateau-cli-query.h"
#include "plateau-cli-result.h"
#include "plateau-escape.h"

/* About all the functions of one name. */
typedef struct
{
  const PlateauResult *result;
  const char *name;
  const char *label;
  guint n_functions;
  double self;
  double total;
  GArray *callers;
  GArray *callees;
  GArray *own_callers;
} Answer;

static void
answer_clear (Answer *answer)
{
  g_clear_pointer (&answer->callers, g_array_unref);
  g_clear_pointer (&answer->callees, g_array_unref);
  g_clear_pointer (&answer->own_callers, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Answer, answer_clear)

static void
answer_init (Answer *answer,
             const PlateauResult *result,
             const GArray *namesakes,
             const char *asked)
{
  const guint32 *functions = &g_array_index (namesakes, guint32, 0);

  answer->result = result;
  answer->name = namesakes->len > 1
                     ? asked
                     : plateau_profile_get_function_name (result->profile, functions[0]);
  answer->label = namesakes->len > 1
                      ? asked
                      : plateau_profile_get_function_label (result->profile, functions[0]);
  answer->n_functions = namesakes->len;
  for (guint i = 0; i < namesakes->len; i++)
    answer->self += result->rows[functions[i]].self;
  answer->total = plateau_weigh_functions (result, functions, namesakes->len);
  answer->callers = plateau_list_callers (result, functions, namesakes->len);
  answer->callees = plateau_list_callees (result, functions, namesakes->len);
  answer->own_callers = plateau_list_own_callers_of_all (result, functions, namesakes->len);
}

static void
write_calls (PlateauCliJson *json,
             const char *key,
             const PlateauProfile *profile,
             const GArray *calls,
             guint limit)
{
  plateau_cli_json_begin_array (json, key);
  for (guint i = 0; i < calls->len && limit > 0; i++)
    {
      const PlateauCall *call = &g_array_index (calls, PlateauCall, i);

      if (call->function == PLATEAU_NONE)
        continue;
      plateau_cli_json_begin_object (json, NULL);
      plateau_cli_json_function (json, profile, call->function);
      plateau_cli_json_number (json, "total", call->total);
      plateau_cli_json_end_object (json);
      limit--;
    }
  plateau_cli_json_end_array (json);
}

static void
write_json (const Answer *answer, guint limit)
{
  const PlateauProfile *profile = answer->result->profile;
  PlateauCliJson json = { 0 };

  plateau_cli_json_begin_object (&json, NULL);
  plateau_cli_json_string (&json, "function", answer->name);
  plateau_cli_json_metric (&json, answer->result);
  plateau_cli_json_number (&json, "self", answer->self);
  plateau_cli_json_number (&json, "total", answer->total);
  plateau_cli_json_boolean (&json, "estimated", profile->estimated);
  plateau_cli_json_boolean (&json, "partial", profile->partial);
  write_calls (&json, "callers", profile, answer->callers, limit);
  write_calls (&json, "callees", profile, answer->callees, limit);
  write_calls (&json, "own_callers", profile, answer->own_callers, limit);
  plateau_cli_json_end_object (&json);
}

static void
print_calls (const Answer *answer, const char *title, const GArray *calls, guint limit)
{
  const PlateauResult *result = answer->result;
  g_autoptr (PlateauTextTable) table = plateau_text_table_new ();
  guint n_rows = MIN (calls->len, limit);

  plateau_cli_write ("\n");
  plateau_cli_print_line (PLATEAU_CLI_HEADING, title);
  if (calls->len == 0)
    {
      plateau_cli_print ("%s\n", _ ("None."));
      return;
    }

  plateau_text_table_add_column (table, _ ("Total"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, "%", PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, _ ("Function"), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Location"), PLATEAU_ALIGN_LEFT);
  for (guint i = 0; i < n_rows; i++)
    {
      const PlateauCall *call = &g_array_index (calls, PlateauCall, i);
      gboolean known = call->function != PLATEAU_NONE;

      plateau_text_table_add_figure (table, call->total, result->unit, fabs (answer->total));
      plateau_text_table_add_percent (table, call->total, result->whole);
      plateau_text_table_take_cell (
          table, known ? plateau_profile_dup_function_cell (result->profile, call->function)
                       : g_strdup (_ ("(no caller in your code)")));
      plateau_text_table_take_cell (
          table, known ? plateau_profile_dup_function_place (result->profile, call->function)
                       : g_strdup (""));
    }
  plateau_cli_print_table (table, NULL, calls->len - n_rows);
}

static void
print_text (const Answer *answer, guint limit)
{
  const PlateauResult *result = answer->result;
  g_autofree char *name = plateau_escape_line (answer->label);
  g_autofree char *total = plateau_format_value (answer->total, result->unit);
  g_autofree char *percent = plateau_format_percent (answer->total, result->whole);
  g_autofree char *self = plateau_format_value_beside (answer->self, result->unit, answer->total);

  plateau_cli_print_heading (result);
  plateau_cli_print (_ ("%s: total %s (%s), self %s\n"), name, total, percent, self);
  if (answer->n_functions > 1)
    plateau_cli_print (g_dngettext (GETTEXT_PACKAGE, "%u function has this name.\n",
                                    "%u functions have this name; they are taken together.\n",
                                    answer->n_functions),
                       answer->n_functions);
  print_calls (answer, _ ("Callers"), answer->callers, limit);
  print_calls (answer, _ ("Nearest callers in your code"), answer->own_callers, limit);
  print_calls (answer, _ ("Callees"), answer->callees, limit);
}

gboolean
plateau_cli_callers (GOptionContext *context, char ***args, GError **error)
{
  g_auto (PlateauCliQuery) query = { 0 };
  g_auto (PlateauCliList) list = { 0 };
  g_auto (Answer) answer = { 0 };
  g_autoptr (GArray) functions = NULL;
  g_autofree char *argument = NULL;
  g_autofree char *name = NULL;
  const GOptionEntry entries[] = {
    { "function", 0, 0, G_OPTION_ARG_FILENAME, &argument,
      N_ ("The function’s name, whole or as “top” shows it; required"), N_ ("NAME") },
    { NULL },
  };

  plateau_cli_query_add_options (&query, context, entries);
  plateau_cli_list_add_options (&list, context);
  if (!plateau_cli_parse (context, args, error) || !plateau_cli_list_check (&list, error))
    return FALSE;
  if (argument == NULL)
    return plateau_cli_usage_error (error, _ ("Name the function with --function"));
  if (!plateau_cli_query_run (&query, *args, error))
    return FALSE;

  name = plateau_cli_decode (argument);
  functions = plateau_cli_find_functions (query.result, name, error);
  if (functions == NULL)
    return FALSE;

  answer_init (&answer, query.result, functions, name);
  if (list.json)
    write_json (&answer, list.limit);
  else
    print_text (&answer, list.limit);
  return TRUE;
}
