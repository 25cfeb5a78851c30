/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-selection-tables.h"

/* In a narrower list, a percentage would cut the rows' titles short. */
#define PERCENT_WIDTH 440

typedef struct
{
  const char *title;
  PlateauCell first; /* self, or the change in a comparison */
  PlateauCell second;
} FigureRow;

static PlateauCell
get_figure_title (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .text =
                            g_strdup (plateau_table_get_record (table, FigureRow, item)->title) };
}

static PlateauCell
get_first_figure (const PlateauTable *table, guint32 item)
{
  return plateau_table_get_record (table, FigureRow, item)->first;
}

static PlateauCell
get_second_figure (const PlateauTable *table, guint32 item)
{
  return plateau_table_get_record (table, FigureRow, item)->second;
}

static void
add_weights (GArray *rows, const char *title, PlateauUnit unit, double self, double total)
{
  FigureRow row = { title, { .value = self, .unit = unit }, { .value = total, .unit = unit } };

  g_array_append_val (rows, row);
}

static void
add_change (
    GArray *rows, const char *title, PlateauUnit unit, PlateauDelta delta, PlateauDelta total)
{
  FigureRow row = { title, { .delta = delta, .total = total, .unit = unit } };

  g_array_append_val (rows, row);
}

/* An inverted node's own weight is that of the stacks that begin there, and a tip's is that of all
 * the frames that it folds. */
static gboolean
has_self (const PlateauResult *result, guint32 node)
{
  return !result->query->invert
         && (node == PLATEAU_NONE || plateau_tree_count_folded (&result->tree, node) == 0);
}

static void
add_changes (GArray *rows, const PlateauResult *result, guint32 function, guint32 node)
{
  const PlateauTreePair *pair = &result->comparison->pair;
  PlateauDelta total;

  if (node != PLATEAU_NONE)
    {
      total = plateau_delta_of_node_total (result, pair, node);
      if (has_self (result, node))
        add_change (rows, _ ("This path, self"), result->unit,
                    plateau_delta_of_node_self (result, pair, node), total);
      add_change (rows, _ ("This path, total"), result->unit, total, total);
    }
  total = plateau_delta_of_function_total (result, function);
  add_change (rows, node != PLATEAU_NONE ? _ ("Everywhere, self") : _ ("Self"), result->unit,
              plateau_delta_of_function_self (result, function), total);
  add_change (rows, node != PLATEAU_NONE ? _ ("Everywhere, total") : _ ("Total"), result->unit,
              total, total);
}

PlateauTable *
plateau_figure_table_new (PlateauResult *result, guint32 function, gboolean has_path, guint32 node)
{
  static const PlateauTableColumn columns[] = {
    { NULL, PLATEAU_CELL_TEXT, get_figure_title, PLATEAU_SHOW_WINDOW },
    { N_ ("Self"), PLATEAU_CELL_WEIGHT, get_first_figure, PLATEAU_SHOW_WINDOW },
    { N_ ("Total"), PLATEAU_CELL_WEIGHT, get_second_figure, PLATEAU_SHOW_WINDOW },
    { NULL },
  };
  static const PlateauTableColumn change_columns[] = {
    { NULL, PLATEAU_CELL_TEXT, get_figure_title, PLATEAU_SHOW_WINDOW },
    { N_ ("Before"), PLATEAU_CELL_BEFORE, get_first_figure, PLATEAU_SHOW_WINDOW },
    { N_ ("After"), PLATEAU_CELL_AFTER, get_first_figure, PLATEAU_SHOW_WINDOW },
    { N_ ("Change"), PLATEAU_CELL_CHANGE, get_first_figure,
      PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_BARE },
    { N_ ("%"), PLATEAU_CELL_RELATIVE, get_first_figure, PLATEAU_SHOW_WINDOW,
      .min_width = PERCENT_WIDTH },
    { NULL },
  };
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (FigureRow));
  PlateauNode path = node != PLATEAU_NONE ? result->tree.nodes[node] : (PlateauNode){ 0 };
  PlateauTable *table;

  if (result->comparison != NULL)
    add_changes (rows, result, function, node);
  else
    {
      if (node != PLATEAU_NONE || (has_path && !result->query->invert))
        {
          add_weights (rows, _ ("This call path"), result->unit, path.self, path.total);
          g_array_index (rows, FigureRow, 0).first.empty = !has_self (result, node);
        }
      add_weights (rows, _ ("Everywhere"), result->unit, result->rows[function].self,
                   result->rows[function].total);
    }
  table =
      plateau_table_new (result->comparison != NULL ? change_columns : columns, result, rows, NULL);
  table->full_bar = table->largest;
  return table;
}

static PlateauCell
get_call_weight (const PlateauTable *table, guint32 item)
{
  const PlateauCall *call = &plateau_table_get_record (table, PlateauCallRow, item)->call;

  return table->result->comparison != NULL
             ? plateau_cell_of_change (table, call->change, call->change)
             : plateau_cell_of_weight (table, call->total);
}

static PlateauCell
get_call_name (const PlateauTable *table, guint32 item)
{
  guint32 function = plateau_table_get_record (table, PlateauCallRow, item)->call.function;

  return (PlateauCell){ .index = function,
                        .text =
                            function == PLATEAU_NONE ? g_strdup (_ ("Not from your code")) : NULL };
}

static PlateauRowStyle
get_call_style (const PlateauTable *table, guint32 item)
{
  static const char *const titles[] = { N_ ("From your code"), N_ ("Called by"), N_ ("Calls") };
  const PlateauCallRow *row = plateau_table_get_record (table, PlateauCallRow, item);

  return (
      PlateauRowStyle){ .section = _ (titles[row->section]), row->first, .n_more = row->n_more };
}

static void
add_section (GArray *rows, PlateauCallSection section, const GArray *calls, guint limit)
{
  for (guint i = 0; i < MIN (calls->len, limit + 1); i++)
    {
      PlateauCallRow row = { g_array_index (calls, PlateauCall, i), section, i == 0 };

      /* A last call is shown rather than offered, which takes as much room. */
      if (i == limit && calls->len > limit + 1)
        row.n_more = calls->len - limit;
      g_array_append_val (rows, row);
    }
}

PlateauTable *
plateau_neighbor_table_new (PlateauResult *result, guint32 function, const guint *limits)
{
  static const PlateauTableColumn columns[2][4] = {
    { { N_ ("Total"), PLATEAU_CELL_WEIGHT, get_call_weight, PLATEAU_SHOW_WINDOW },
      { NULL, PLATEAU_CELL_FUNCTION, get_call_name, PLATEAU_SHOW_WINDOW } },
    { { N_ ("Change"), PLATEAU_CELL_CHANGE, get_call_weight, PLATEAU_SHOW_WINDOW },
      { NULL, PLATEAU_CELL_FUNCTION, get_call_name, PLATEAU_SHOW_WINDOW },
      { NULL, PLATEAU_CELL_SIDES, get_call_weight, PLATEAU_SHOW_BELOW } },
  };
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (PlateauCallRow));
  g_autoptr (GArray) callers = plateau_list_callers (result, &function, 1);
  g_autoptr (GArray) callees = plateau_list_callees (result, &function, 1);
  PlateauTable *table;

  if (!result->own_modules[result->profile->functions[function].module])
    {
      g_autoptr (GArray) own = plateau_list_own_callers (result, &function, 1);

      if (own->len != 1 || g_array_index (own, PlateauCall, 0).function != PLATEAU_NONE)
        add_section (rows, PLATEAU_CALLS_OWN, own, limits[PLATEAU_CALLS_OWN]);
    }
  add_section (rows, PLATEAU_CALLS_CALLERS, callers, limits[PLATEAU_CALLS_CALLERS]);
  add_section (rows, PLATEAU_CALLS_CALLEES, callees, limits[PLATEAU_CALLS_CALLEES]);

  table = plateau_table_new (columns[result->comparison != NULL], result, rows, NULL);
  table->get_style = get_call_style;
  table->full_bar = table->largest;
  return table;
}

static const PlateauFrame *
get_frame (const PlateauTable *table, guint32 stack)
{
  return &table->profile->frames[table->profile->stacks[stack].frame];
}

/* The file and the line that was running. */
static char *
dup_frame_place (const PlateauProfile *profile, const PlateauFrame *frame)
{
  const char *file = plateau_profile_string (profile, profile->functions[frame->function].file);

  return *file != '\0' && frame->line != 0 ? g_strdup_printf ("%s:%u", file, frame->line)
                                           : g_strdup (file);
}

static PlateauCell
get_frame_name (const PlateauTable *table, guint32 stack)
{
  PlateauCell cell = { .empty = stack == PLATEAU_NONE };
  g_autofree char *place = NULL;

  if (cell.empty)
    return cell;

  place = dup_frame_place (table->profile, get_frame (table, stack));
  cell.text =
      plateau_profile_dup_function_title (table->profile, get_frame (table, stack)->function);
  cell.tooltip = g_strconcat (cell.text, "\n", place, NULL);
  return cell;
}

static PlateauCell
get_frame_file (const PlateauTable *table, guint32 stack)
{
  g_autofree char *place = dup_frame_place (table->profile, get_frame (table, stack));
  const char *slash = strrchr (place, '/');

  return (PlateauCell){ .text = g_strdup (slash != NULL ? slash + 1 : place) };
}

static PlateauRowStyle
get_frame_style (const PlateauTable *table, guint32 stack)
{
  return (PlateauRowStyle){ .section = _ ("Caused by"),
                            .first = stack == plateau_table_get_item (table, 0),
                            .n_more = stack == PLATEAU_NONE ? table->n_omitted : 0 };
}

PlateauTable *
plateau_cause_table_new (PlateauResult *result, guint32 stack, guint limit)
{
  static const PlateauTableColumn columns[] = {
    { NULL, PLATEAU_CELL_TEXT, get_frame_name, PLATEAU_SHOW_WINDOW },
    { NULL, PLATEAU_CELL_TEXT, get_frame_file, PLATEAU_SHOW_WINDOW },
    { NULL },
  };
  PlateauTable *table =
      plateau_table_new (columns, result, NULL, g_array_new (FALSE, FALSE, sizeof (guint32)));

  table->get_style = get_frame_style;
  for (; stack != PLATEAU_NONE; stack = table->profile->stacks[stack].parent)
    if (table->rows->len < limit)
      g_array_append_val (table->rows, stack);
    else
      table->n_omitted++;
  if (table->n_omitted > 0)
    g_array_append_val (table->rows, stack);
  return table;
}
