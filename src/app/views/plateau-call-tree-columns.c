/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-call-tree-columns.h"
#include "plateau-change-text.h"
#include "plateau-copy-table.h"

/* Without a limit, the text of a deep tree would grow with the square of its depth. */
#define MAX_COPIED_INDENT 100

#define WIDTH_FOR_SECOND 520
#define WIDTH_FOR_SECOND_CHANGE 600
#define WIDTH_FOR_SIDES 780

typedef struct
{
  PlateauResult *result;
  guint32 *nodes;
  guint n_nodes;
} Copy;

gboolean
plateau_call_tree_has_column (PlateauCallTreeColumn column, gboolean comparing, double width)
{
  if (column < PLATEAU_CALL_TREE_WEIGHT)
    return comparing && width >= WIDTH_FOR_SIDES;
  return column != PLATEAU_CALL_TREE_SECOND
         || width >= (comparing ? WIDTH_FOR_SECOND_CHANGE : WIDTH_FOR_SECOND);
}

const char *
plateau_call_tree_get_title (PlateauCallTreeColumn column, gboolean inverted)
{
  if (column == PLATEAU_CALL_TREE_WEIGHT)
    return inverted ? _ ("Self, by Caller") : _ ("Total");
  if (column == PLATEAU_CALL_TREE_SECOND)
    return inverted ? _ ("Total") : _ ("Self");
  return inverted ? _ ("Function and Its Callers") : _ ("Function");
}

const char *
plateau_call_tree_get_change_title (PlateauCallTreeColumn column, gboolean inverted)
{
  if (column == PLATEAU_CALL_TREE_BEFORE)
    return inverted ? _ ("Self Before") : _ ("Total Before");
  if (column == PLATEAU_CALL_TREE_AFTER)
    return _ ("After");
  if (column == PLATEAU_CALL_TREE_WEIGHT)
    return _ ("Change");
  if (column == PLATEAU_CALL_TREE_SECOND)
    return inverted ? _ ("Total Change") : _ ("Self Change");
  return plateau_call_tree_get_title (column, inverted);
}

const char *
plateau_call_tree_get_hint (PlateauCallTreeColumn column, gboolean inverted)
{
  if (column <= PLATEAU_CALL_TREE_WEIGHT)
    return inverted ? _ ("In the first-level function itself, when reached through these callers")
                    : _ ("On this call path, with all that it calls");
  if (column == PLATEAU_CALL_TREE_SECOND)
    return inverted ? _ ("In the first-level function, with all that it calls")
                    : _ ("On this call path, in the function itself");
  return NULL;
}

gboolean
plateau_call_tree_get_figure (const PlateauResult *result,
                              guint32 node,
                              PlateauCallTreeColumn column,
                              double *value)
{
  const PlateauNode *row = &result->tree.nodes[node];

  /* An inverted node's self is the weight of the stacks that begin there, which nobody asks for. */
  if (column == PLATEAU_CALL_TREE_WEIGHT)
    *value = row->total;
  else
    *value = result->query->invert ? result->rows[row->function].total : row->self;
  return column == PLATEAU_CALL_TREE_WEIGHT || !result->query->invert || row->depth == 1;
}

gboolean
plateau_call_tree_get_change (const PlateauResult *result,
                              guint32 node,
                              PlateauCallTreeColumn column,
                              PlateauDelta *delta,
                              PlateauDelta *total)
{
  const PlateauNode *row = &result->tree.nodes[node];

  *delta = *total = plateau_delta_of_node_total (result, &result->comparison->pair, node);
  if (column != PLATEAU_CALL_TREE_SECOND)
    return TRUE;

  if (result->query->invert)
    *delta = *total = plateau_delta_of_function_total (result, row->function);
  else
    *delta = plateau_delta_of_node_self (result, &result->comparison->pair, node);
  return !result->query->invert || row->depth == 1;
}

static void
add_figure (PlateauTextTable *table,
            const PlateauResult *result,
            guint32 node,
            PlateauCallTreeColumn column)
{
  double value;
  gboolean shown = plateau_call_tree_get_figure (result, node, column, &value);

  plateau_text_table_take_cell (
      table,
      shown ? plateau_format_value_beside (value, result->unit, result->whole) : g_strdup (""));
  plateau_text_table_take_cell (table, shown ? plateau_format_percent (value, result->whole)
                                             : g_strdup (""));
}

static void
add_change (PlateauTextTable *table,
            const PlateauResult *result,
            guint32 node,
            PlateauCallTreeColumn column)
{
  PlateauDelta delta;
  PlateauDelta total;

  if (plateau_call_tree_get_change (result, node, column, &delta, &total))
    plateau_add_change_cells (table, &delta, &total, result->unit,
                              plateau_change_get_whole (result));
  else
    for (guint i = 0; i < PLATEAU_N_CHANGE_COLUMNS; i++)
      plateau_text_table_add_cell (table, "");
}

static void
add_row (PlateauTextTable *table, const PlateauResult *result, guint32 node)
{
  const PlateauNode *row = &result->tree.nodes[node];
  g_autofree char *title = plateau_profile_dup_function_title (result->profile, row->function);
  int indent = (int)MIN (row->depth - 1, MAX_COPIED_INDENT);

  for (guint i = PLATEAU_CALL_TREE_WEIGHT; i < PLATEAU_CALL_TREE_N_FIGURES; i++)
    (result->comparison != NULL ? add_change : add_figure) (table, result, node, i);
  plateau_text_table_take_cell (table, g_strdup_printf ("%u", row->depth));
  plateau_text_table_take_cell (table, g_strdup_printf ("%*s%s", 2 * indent, "", title));
  plateau_text_table_take_cell (
      table, plateau_profile_dup_function_place (result->profile, row->function));
}

static PlateauTextTable *
make_table (gpointer data)
{
  const Copy *copy = data;
  gboolean inverted = copy->result->query->invert;
  PlateauTextTable *table = plateau_text_table_new ();

  for (guint i = PLATEAU_CALL_TREE_WEIGHT; i < PLATEAU_CALL_TREE_N_FIGURES; i++)
    {
      if (copy->result->comparison != NULL)
        {
          plateau_add_change_columns (table, plateau_call_tree_get_title (i, inverted),
                                      copy->result->query->normalize);
          continue;
        }
      plateau_text_table_add_column (table, plateau_call_tree_get_title (i, inverted),
                                     PLATEAU_ALIGN_RIGHT);
      plateau_text_table_add_column (table, "%", PLATEAU_ALIGN_RIGHT);
    }
  plateau_text_table_add_column (table, _ ("Depth"), PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (
      table, plateau_call_tree_get_title (PLATEAU_CALL_TREE_NAME, inverted), PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_column (table, _ ("Location"), PLATEAU_ALIGN_LEFT);

  for (guint i = 0; i < copy->n_nodes; i++)
    add_row (table, copy->result, copy->nodes[i]);
  return table;
}

static void
copy_free (gpointer data)
{
  Copy *copy = data;

  plateau_result_unref (copy->result);
  g_free (copy->nodes);
  g_free (copy);
}

void
plateau_call_tree_copy (gpointer widget, const PlateauOutline *outline, const char *style)
{
  guint n_rows = plateau_outline_get_n_rows (outline);
  Copy *copy;

  if (n_rows == 0)
    return;

  copy = g_new (Copy, 1);
  *copy = (Copy){ plateau_result_ref (plateau_outline_get_result (outline)),
                  g_new (guint32, n_rows), n_rows };
  for (guint i = 0; i < n_rows; i++)
    copy->nodes[i] = plateau_outline_get_row (outline, i).node;
  plateau_copy_table (widget, style, make_table, copy, copy_free);
}
