/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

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
  PlateauResult *result;
  const guint32 *functions;
  guint n_functions;
  const char *name; /* as it was asked for */
  double self;
  double total;
  guint limit;
} Answer;

typedef GArray *
CallLister (const PlateauResult *result, const guint32 *functions, guint n_functions);

static PlateauTable *
list_calls (const Answer *answer, CallLister *list, gboolean only_functions)
{
  GArray *calls = list (answer->result, answer->functions, answer->n_functions);
  g_autoptr (PlateauTable) all = NULL;

  for (guint i = calls->len; only_functions && i-- > 0;)
    if (g_array_index (calls, PlateauCall, i).function == PLATEAU_NONE)
      g_array_remove_index (calls, i);
  all = plateau_call_table_new (answer->result, calls);
  return plateau_table_limit (all, answer->limit);
}

static void
write_calls (PlateauJsonWriter *json, const char *key, const Answer *answer, CallLister *list)
{
  g_autoptr (PlateauTable) table = list_calls (answer, list, TRUE);

  plateau_json_write_table (json, key, table);
}

static void
write_json (const Answer *answer)
{
  const PlateauProfile *profile = answer->result->profile;
  const char *name = plateau_profile_get_function_name (profile, answer->functions[0]);
  PlateauJsonWriter json = plateau_cli_json_begin ();

  plateau_json_write_string (&json, "function", answer->n_functions > 1 ? answer->name : name);
  plateau_json_write_string (&json, "label",
                             plateau_profile_get_function_label (profile, answer->functions[0]));
  plateau_cli_json_metric (&json, answer->result);
  plateau_json_write_number (&json, "self", answer->self);
  plateau_json_write_number (&json, "total", answer->total);
  plateau_cli_json_caveats (&json, profile);
  write_calls (&json, "callers", answer, plateau_list_callers);
  write_calls (&json, "callees", answer, plateau_list_callees);
  write_calls (&json, "own_callers", answer, plateau_list_own_callers);
  plateau_json_end (&json);
}

static void
print_calls (const char *title, const Answer *answer, CallLister *list)
{
  g_autoptr (PlateauTable) table = list_calls (answer, list, FALSE);

  plateau_cli_write ("\n");
  plateau_cli_print_line (PLATEAU_CLI_HEADING, title);
  if (table->rows->len == 0)
    plateau_cli_print ("%s\n", _ ("None."));
  else
    plateau_cli_print_table (table, fabs (answer->total));
}

static void
print_text (const Answer *answer)
{
  const PlateauResult *result = answer->result;
  const char *label = plateau_profile_get_function_label (result->profile, answer->functions[0]);
  g_autofree char *name = plateau_escape_line (answer->n_functions > 1 ? answer->name : label);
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
  print_calls (_ ("Callers"), answer, plateau_list_callers);
  print_calls (_ ("Nearest callers in your code"), answer, plateau_list_own_callers);
  print_calls (_ ("Callees"), answer, plateau_list_callees);
}

gboolean
plateau_cli_callers (GOptionContext *context, char ***args, GError **error)
{
  g_auto (PlateauCliQuery) query = { .samples_only = TRUE };
  Answer answer;
  g_autoptr (GArray) functions = NULL;
  char *argument = NULL;
  g_autofree char *name = NULL;
  const GOptionEntry entries[] = {
    { "function", 0, 0, G_OPTION_ARG_FILENAME, &argument,
      N_ ("The function’s name, whole or as “top” shows it; required"), N_ ("NAME") },
    { NULL },
  };

  if (!plateau_cli_query_parse (&query, context, entries, PLATEAU_CLI_LIST, args, error))
    return FALSE;
  if (argument == NULL)
    return plateau_cli_usage_error (error, _ ("Name the function with --function"));
  if (!plateau_cli_query_run (&query, *args, error))
    return FALSE;

  name = plateau_cli_decode (argument);
  functions = plateau_cli_find_functions (query.result, name, error);
  if (functions == NULL)
    return FALSE;

  answer = (Answer){ query.result, (guint32 *)functions->data, functions->len, name,
                     .limit = query.limit };
  for (guint i = 0; i < answer.n_functions; i++)
    answer.self += query.result->rows[answer.functions[i]].self;
  answer.total = plateau_weigh_functions (query.result, answer.functions, answer.n_functions);
  (query.json ? write_json : print_text) (&answer);
  return TRUE;
}
