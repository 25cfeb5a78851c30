/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-change-origin.h"
#include "plateau-escape.h"
#include "plateau-tables.h"

/* Each origin takes a pass over the tree. */
#define MAX_ORIGINS 10
#define MAX_NAME_CHARS 120

static char *
dup_brief_name (const PlateauTable *table, guint32 function)
{
  g_autofree char *brief =
      plateau_profile_dup_function_short (table->profile, function, PLATEAU_NAME_CLASS);

  return plateau_clip_start (brief, MAX_NAME_CHARS);
}

static PlateauCell
get_function (const PlateauTable *table, guint32 function)
{
  return (PlateauCell){ .index = function };
}

static PlateauCell
get_self (const PlateauTable *table, guint32 function)
{
  return plateau_cell_of_weight (table, table->result->rows[function].self);
}

static PlateauCell
get_total (const PlateauTable *table, guint32 function)
{
  return plateau_cell_of_weight (table, table->result->rows[function].total);
}

static PlateauCell
get_inlined (const PlateauTable *table, guint32 function)
{
  return (PlateauCell){ .empty = !table->result->rows[function].inlined, .integer = TRUE };
}

static PlateauCell
get_location (const PlateauTable *table, guint32 function)
{
  return (PlateauCell){ .index = function,
                        .text = table->result->rows[function].inlined ? g_strdup (_ ("inlined"))
                                                                      : NULL };
}

static const PlateauTableColumn function_columns[] = {
  { NULL, PLATEAU_CELL_FUNCTION, get_function, PLATEAU_SHOW_JSON },
  { NULL, PLATEAU_CELL_BOOLEAN, get_inlined, PLATEAU_SHOW_JSON, "inlined" },
  { N_ ("Self"), PLATEAU_CELL_WEIGHT, get_self, PLATEAU_SHOW_ALL, "self", PLATEAU_DESCENDING },
  { N_ ("Total"), PLATEAU_CELL_WEIGHT, get_total, PLATEAU_SHOW_ALL, "total", PLATEAU_DESCENDING },
  { N_ ("Function"), PLATEAU_CELL_FUNCTION, get_function, PLATEAU_SHOW_TEXT | PLATEAU_SHOW_WINDOW,
    "name", PLATEAU_ASCENDING },
  { N_ ("Location"), PLATEAU_CELL_LOCATION, get_location, PLATEAU_SHOW_TERMINAL },
  { N_ ("Location"), PLATEAU_CELL_LOCATION, get_function, PLATEAU_SHOW_COPY },
  { NULL },
};

static PlateauCell
get_self_change (const PlateauTable *table, guint32 function)
{
  return plateau_cell_of_change (table, plateau_delta_of_function_self (table->result, function),
                                 plateau_delta_of_function_total (table->result, function));
}

static PlateauCell
get_total_change (const PlateauTable *table, guint32 function)
{
  PlateauDelta total = plateau_delta_of_function_total (table->result, function);

  return plateau_cell_of_change (table, total, total);
}

/* JSON has had the sums over the runs since its first release. */
static PlateauCell
sum_runs (const PlateauTable *table, PlateauCell cell)
{
  cell.delta.before =
      plateau_comparison_sum_runs (table->result, PLATEAU_BEFORE, cell.delta.before);
  cell.delta.after = plateau_comparison_sum_runs (table->result, PLATEAU_AFTER, cell.delta.after);
  return cell;
}

static PlateauCell
get_self_sums (const PlateauTable *table, guint32 function)
{
  return sum_runs (table, get_self_change (table, function));
}

static PlateauCell
get_total_sums (const PlateauTable *table, guint32 function)
{
  return sum_runs (table, get_total_change (table, function));
}

static PlateauCell
get_self_significant (const PlateauTable *table, guint32 function)
{
  return (PlateauCell){ .integer = get_self_change (table, function).delta.significant };
}

static PlateauCell
get_total_significant (const PlateauTable *table, guint32 function)
{
  return (PlateauCell){ .integer = get_total_change (table, function).delta.significant };
}

static PlateauCell
get_status (const PlateauTable *table, guint32 function)
{
  const char *status = "both";

  if (!plateau_comparison_has_function (table->result, PLATEAU_BEFORE, function))
    status = "new";
  else if (!plateau_comparison_has_function (table->result, PLATEAU_AFTER, function))
    status = "gone";
  return (PlateauCell){ .text = g_strdup (status) };
}

/* The records are the origins of the result's first functions. */
static PlateauCell
get_self_sides (const PlateauTable *table, guint32 function)
{
  PlateauCell cell = get_self_change (table, function);

  for (guint i = 0; i < table->records->len; i++)
    {
      const PlateauCall *origin = plateau_table_get_record (table, PlateauCall, i);
      g_autofree char *name = NULL;
      g_autofree char *change = NULL;

      if (table->result->functions[i] != function || origin->function == PLATEAU_NONE)
        continue;
      name = dup_brief_name (table, origin->function);
      change = plateau_delta_describe (&origin->change, cell.unit);
      /* Translators: %s is the caller that most of a change comes from. */
      cell.text = g_strdup_printf (_ ("via %s"), name);
      cell.tooltip =
          g_strdup_printf (_ ("The change comes mainly from calls under %s:\n%s"), name, change);
      break;
    }
  return cell;
}

/* clang-format off */
#define CHANGE_COLUMNS(get, get_sides) {                                                           \
  { N_ ("Change"), PLATEAU_CELL_CHANGE, get, PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_BARE, "change",    \
    PLATEAU_DESCENDING },                                                                          \
  { N_ ("%"), PLATEAU_CELL_RELATIVE, get, PLATEAU_SHOW_WINDOW, "relative", PLATEAU_DESCENDING },   \
  { NULL, PLATEAU_CELL_FUNCTION, get_function, PLATEAU_SHOW_JSON },                                \
  { N_ ("Self"), PLATEAU_CELL_CHANGE, get_self_change, PLATEAU_SHOW_COPY },                        \
  { N_ ("Total"), PLATEAU_CELL_CHANGE, get_total_change, PLATEAU_SHOW_COPY },                      \
  { NULL, PLATEAU_CELL_BOOLEAN, get_inlined, PLATEAU_SHOW_JSON, "inlined" },                       \
  { NULL, PLATEAU_CELL_BEFORE, get_self_sums, PLATEAU_SHOW_JSON, "self_before" },                  \
  { NULL, PLATEAU_CELL_AFTER, get_self_sums, PLATEAU_SHOW_JSON, "self_after" },                    \
  { NULL, PLATEAU_CELL_BEFORE, get_total_sums, PLATEAU_SHOW_JSON, "total_before" },                \
  { NULL, PLATEAU_CELL_AFTER, get_total_sums, PLATEAU_SHOW_JSON, "total_after" },                  \
  { NULL, PLATEAU_CELL_BEFORE, get_self_change, PLATEAU_SHOW_JSON, "self_before_per_run" },        \
  { NULL, PLATEAU_CELL_AFTER, get_self_change, PLATEAU_SHOW_JSON, "self_after_per_run" },          \
  { NULL, PLATEAU_CELL_BEFORE, get_total_change, PLATEAU_SHOW_JSON, "total_before_per_run" },      \
  { NULL, PLATEAU_CELL_AFTER, get_total_change, PLATEAU_SHOW_JSON, "total_after_per_run" },        \
  { NULL, PLATEAU_CELL_BOOLEAN, get_self_significant, PLATEAU_SHOW_JSON, "significant" },          \
  { NULL, PLATEAU_CELL_BOOLEAN, get_total_significant, PLATEAU_SHOW_JSON, "total_significant" },   \
  { NULL, PLATEAU_CELL_TEXT, get_status, PLATEAU_SHOW_JSON, "status" },                            \
  { N_ ("Self Before"), PLATEAU_CELL_BEFORE, get_self_change, PLATEAU_SHOW_TERMINAL },             \
  { N_ ("Self After"), PLATEAU_CELL_AFTER, get_self_change, PLATEAU_SHOW_TERMINAL },               \
  { N_ ("Change"), PLATEAU_CELL_CHANGE, get_self_change, PLATEAU_SHOW_TERMINAL },                  \
  { N_ ("%"), PLATEAU_CELL_RELATIVE, get_self_change, PLATEAU_SHOW_TERMINAL },                     \
  { N_ ("Total Change"), PLATEAU_CELL_CHANGE, get_total_change, PLATEAU_SHOW_TERMINAL },           \
  { N_ ("Function"), PLATEAU_CELL_FUNCTION, get_function,                                          \
    PLATEAU_SHOW_TEXT | PLATEAU_SHOW_WINDOW, "name", PLATEAU_ASCENDING },                          \
  { N_ ("Location"), PLATEAU_CELL_LOCATION, get_function, PLATEAU_SHOW_TEXT },                     \
  { N_ ("Before"), PLATEAU_CELL_BEFORE, get, PLATEAU_SHOW_HEADING, "before", PLATEAU_DESCENDING }, \
  { N_ ("After"), PLATEAU_CELL_AFTER, get, PLATEAU_SHOW_HEADING, "after", PLATEAU_DESCENDING },    \
  { NULL, PLATEAU_CELL_SIDES, get_sides, PLATEAU_SHOW_BELOW },                                     \
  { NULL },                                                                                        \
}
/* clang-format on */

static const PlateauTableColumn self_change_columns[] =
    CHANGE_COLUMNS (get_self_change, get_self_sides);
static const PlateauTableColumn total_change_columns[] =
    CHANGE_COLUMNS (get_total_change, get_total_change);

PlateauTable *
plateau_function_table_new (PlateauResult *result,
                            const guint32 *functions,
                            guint n_functions,
                            guint flags,
                            GCancellable *cancellable)
{
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (guint32), n_functions);
  guint n_origins =
      flags & PLATEAU_FUNCTIONS_WITH_ORIGINS ? MIN (result->n_functions, MAX_ORIGINS) : 0;
  GArray *origins;

  g_array_append_vals (rows, functions, n_functions);
  if (result->comparison == NULL)
    return plateau_table_new (function_columns, result, NULL, rows);
  if (flags & PLATEAU_FUNCTIONS_BY_TOTAL)
    return plateau_table_new (total_change_columns, result, NULL, rows);

  origins = g_array_new (FALSE, FALSE, sizeof (PlateauCall));
  for (guint i = 0; i < n_origins && !g_cancellable_is_cancelled (cancellable); i++)
    {
      PlateauCall origin = plateau_find_change_origin (result, result->functions[i]);

      g_array_append_val (origins, origin);
    }
  return plateau_table_new (self_change_columns, result, origins, rows);
}

static PlateauCell
get_call_weight (const PlateauTable *table, guint32 item)
{
  return plateau_cell_of_weight (table, plateau_table_get_record (table, PlateauCall, item)->total);
}

static PlateauCell
get_call_function (const PlateauTable *table, guint32 item)
{
  PlateauCell cell = { .index = plateau_table_get_record (table, PlateauCall, item)->function };

  if (cell.index == PLATEAU_NONE)
    cell.text = g_strdup (_ ("(no caller in your code)"));
  return cell;
}

PlateauTable *
plateau_call_table_new (PlateauResult *result, GArray *calls)
{
  static const PlateauTableColumn columns[] = {
    { NULL, PLATEAU_CELL_FUNCTION, get_call_function, PLATEAU_SHOW_JSON },
    { N_ ("Total"), PLATEAU_CELL_WEIGHT, get_call_weight, PLATEAU_SHOW_TEXT | PLATEAU_SHOW_JSON,
      "total" },
    { N_ ("Function"), PLATEAU_CELL_FUNCTION, get_call_function, PLATEAU_SHOW_TEXT },
    { N_ ("Location"), PLATEAU_CELL_LOCATION, get_call_function, PLATEAU_SHOW_TEXT },
    { NULL },
  };

  return plateau_table_new (columns, result, calls, NULL);
}
