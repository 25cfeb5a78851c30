/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-table-text.h"
#include "plateau-tables.h"
#include "plateau-tree-compact.h"

/* Without a limit, the text of a deep tree would grow with the square of its depth. */
#define MAX_INDENT 100

/* In a narrow list, figures give way to the names. */
#define WIDTH_FOR_SECOND 512
#define WIDTH_FOR_SECOND_CHANGE 592
#define WIDTH_FOR_SIDES 772

#define PATH_TOTAL_HINT N_ ("On this call path, with all that it calls")
#define PATH_SELF_HINT N_ ("On this call path, in the function itself")
#define CALLER_HINT N_ ("In the first-level function itself, when reached through these callers")
#define FIRST_LEVEL_HINT N_ ("In the first-level function, with all that it calls")

static guint32
get_node_index (const PlateauTable *table, guint32 item)
{
  return plateau_table_get_record (table, PlateauOutlineRow, item)->node;
}

static const PlateauNode *
get_node (const PlateauTable *table, guint32 item)
{
  return &table->result->tree.nodes[get_node_index (table, item)];
}

static PlateauCell
get_weight (const PlateauTable *table, guint32 item)
{
  const PlateauResult *result = table->result;
  PlateauDelta total;

  if (result->comparison == NULL)
    return plateau_cell_of_weight (table, get_node (table, item)->total);
  total =
      plateau_delta_of_node_total (result, &result->comparison->pair, get_node_index (table, item));
  return plateau_cell_of_change (table, total, total);
}

static PlateauCell
get_self (const PlateauTable *table, guint32 item)
{
  const PlateauResult *result = table->result;
  PlateauCell cell = get_weight (table, item);

  if (result->comparison == NULL)
    cell.value = get_node (table, item)->self;
  else
    cell.delta = plateau_delta_of_node_self (result, &result->comparison->pair,
                                             get_node_index (table, item));
  return cell;
}

/* An inverted node's self is the weight of the stacks that begin there, which is of no use. The
 * first level shows its function's total instead. */
static PlateauCell
get_function_total (const PlateauTable *table, guint32 item)
{
  const PlateauNode *node = get_node (table, item);
  PlateauDelta total;

  if (node->depth != 1U + table->result->tree.rooted)
    return (PlateauCell){ .empty = TRUE };
  if (table->result->comparison == NULL)
    return plateau_cell_of_weight (table, table->result->rows[node->function].total);
  total = plateau_delta_of_function_total (table->result, node->function);
  return plateau_cell_of_change (table, total, total);
}

static PlateauCell
get_self_if_any (const PlateauTable *table, guint32 item)
{
  PlateauCell cell = get_self (table, item);

  cell.empty = cell.delta.before == 0 && cell.delta.after == 0;
  return cell;
}

/* A copy of one profile's tree has its figures as they read, also in CSV. */
static PlateauCell
spell (const PlateauTable *table, PlateauCell cell, gboolean share)
{
  cell.text = share ? plateau_format_percent (cell.value, table->whole)
                    : plateau_format_value_beside (cell.value, cell.unit, table->whole);
  return cell;
}

#define DEFINE_SPELLED(get)                                                                        \
  static PlateauCell get##_text (const PlateauTable *table, guint32 item)                          \
  {                                                                                                \
    return spell (table, get (table, item), FALSE);                                                \
  }                                                                                                \
  static PlateauCell get##_share (const PlateauTable *table, guint32 item)                         \
  {                                                                                                \
    return spell (table, get (table, item), TRUE);                                                 \
  }

DEFINE_SPELLED (get_weight)
DEFINE_SPELLED (get_function_total)

static PlateauCell
get_function (const PlateauTable *table, guint32 item)
{
  guint32 function = get_node (table, item)->function;

  if (function != PLATEAU_FOLDED)
    return (PlateauCell){ .index = function };
  return (PlateauCell){ .index = PLATEAU_NONE,
                        .text = plateau_compact_dup_title (table->profile, &table->result->tree,
                                                           get_node_index (table, item)) };
}

static PlateauCell
get_row_name (const PlateauTable *table, guint32 item)
{
  PlateauCell cell = get_function (table, item);

  if (cell.index == PLATEAU_NONE)
    cell.tooltip =
        g_strdup (_ ("Folded library frames. Double-click or press Enter to open them."));
  return cell;
}

static PlateauCell
get_folded (const PlateauTable *table, guint32 item)
{
  guint32 count = plateau_tree_count_folded (&table->result->tree, get_node_index (table, item));

  return (PlateauCell){ .empty = count == 0, .integer = count };
}

static PlateauCell
get_inlined (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .empty = !table->result->tree.nodes[get_node_index (table, item)].inlined,
                        .integer = TRUE };
}

/* A tip's self weight is not its function's, so its row says so, also where the location has no
 * room. */
static PlateauCell
get_explained_self (const PlateauTable *table, guint32 item)
{
  PlateauCell cell = get_self (table, item);

  if (get_node (table, item)->function != PLATEAU_FOLDED && !get_folded (table, item).empty)
    cell.tooltip = g_strdup (_ ("Includes the library frames that it calls, which are folded"));
  return cell;
}

DEFINE_SPELLED (get_explained_self)

static PlateauCell
get_location (const PlateauTable *table, guint32 item)
{
  PlateauCell cell = { .index = get_node (table, item)->function };
  guint count = (guint)get_folded (table, item).integer;

  cell.empty = cell.index == PLATEAU_FOLDED;
  if (count == 0 && get_node (table, item)->inlined)
    cell.text = g_strdup (_ ("inlined"));
  if (cell.empty || count == 0)
    return cell;
  cell.text = g_strdup_printf (
      table->result->query->invert
          ? g_dngettext (GETTEXT_PACKAGE, "%u caller folded", "%u callers folded", count)
          : g_dngettext (GETTEXT_PACKAGE, "self includes %u folded frame",
                         "self includes %u folded frames", count),
      count);
  return cell;
}

static PlateauCell
get_depth (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .integer = get_node (table, item)->depth };
}

static PlateauCell
get_level (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .integer = get_node (table, item)->depth - 1 };
}

/* A terminal has no column of depths, so where the indent stops it gives the number. */
static PlateauCell
indent_name (const PlateauTable *table, guint32 item, PlateauShow where)
{
  g_auto (PlateauCell) cell = get_function (table, item);
  g_autofree char *title = plateau_table_format_cell (table, PLATEAU_CELL_FUNCTION, &cell, where);
  guint32 level = get_node (table, item)->depth - 1;
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%*s", 2 * (int)MIN (level, MAX_INDENT), "");
  if (level > MAX_INDENT && where == PLATEAU_SHOW_TERMINAL)
    g_string_append_printf (text, "%u: ", level);
  g_string_append_printf (text, cell.index == PLATEAU_NONE ? "(%s)" : "%s", title);
  return (PlateauCell){ .text = g_string_free (text, FALSE) };
}

static PlateauCell
get_copied_name (const PlateauTable *table, guint32 item)
{
  return indent_name (table, item, PLATEAU_SHOW_COPY);
}

static PlateauCell
get_printed_name (const PlateauTable *table, guint32 item)
{
  return indent_name (table, item, PLATEAU_SHOW_TERMINAL);
}

static PlateauRowStyle
get_style (const PlateauTable *table, guint32 item)
{
  const PlateauOutlineRow *row = plateau_table_get_record (table, PlateauOutlineRow, item);

  return (PlateauRowStyle){ get_node (table, item)->depth, row->expandable, row->expanded,
                            .node = row->node };
}

#define WINDOW PLATEAU_SHOW_WINDOW
#define COPY PLATEAU_SHOW_COPY
#define TERMINAL PLATEAU_SHOW_TERMINAL
#define SHOWN (WINDOW | TERMINAL)
#define JSON PLATEAU_SHOW_JSON

/* clang-format off */
#define NAME_COLUMNS(title)                                                                        \
  { title, PLATEAU_CELL_FUNCTION, get_row_name, WINDOW },                                          \
  { N_ ("Depth"), PLATEAU_CELL_NUMBER, get_depth, COPY },                                          \
  { title, PLATEAU_CELL_TEXT, get_copied_name, COPY },                                             \
  { title, PLATEAU_CELL_TEXT, get_printed_name, TERMINAL },                                        \
  { N_ ("Location"), PLATEAU_CELL_LOCATION, get_location, SHOWN | COPY },                          \
  { NULL }

#define JSON_COLUMNS                                                                               \
  { NULL, PLATEAU_CELL_FUNCTION, get_function, JSON },                                             \
  { NULL, PLATEAU_CELL_NUMBER, get_level, JSON, "depth" },                                         \
  { NULL, PLATEAU_CELL_FIGURE, get_self, JSON, "self" },                                           \
  { NULL, PLATEAU_CELL_FIGURE, get_weight, JSON, "total" },                                        \
  { NULL, PLATEAU_CELL_BOOLEAN, get_inlined, JSON, "inlined" },                                    \
  { NULL, PLATEAU_CELL_NUMBER, get_folded, JSON, "folded" }

#define WEIGHT_COLUMNS(title, get, text, width)                                                    \
  { title, PLATEAU_CELL_WEIGHT, get, SHOWN, .hint = (text), width },                               \
  { title, PLATEAU_CELL_NUMBER, get##_text, COPY },                                                \
  { N_ ("%"), PLATEAU_CELL_NUMBER, get##_share, COPY }

#define SIDE_COLUMNS(title, text)                                                                  \
  { title, PLATEAU_CELL_BEFORE, get_weight, WINDOW, .hint = (text), WIDTH_FOR_SIDES },             \
  { N_ ("After"), PLATEAU_CELL_AFTER, get_weight, WINDOW, .hint = (text), WIDTH_FOR_SIDES },       \
  { N_ ("Change"), PLATEAU_CELL_CHANGE, get_weight, WINDOW, .hint = (text) }
/* clang-format on */

static const PlateauTableColumn upright_columns[] = {
  JSON_COLUMNS,
  WEIGHT_COLUMNS (N_ ("Total"), get_weight, PATH_TOTAL_HINT, 0),
  WEIGHT_COLUMNS (N_ ("Self"), get_explained_self, PATH_SELF_HINT, WIDTH_FOR_SECOND),
  NAME_COLUMNS (N_ ("Function")),
};

static const PlateauTableColumn inverted_columns[] = {
  JSON_COLUMNS,
  WEIGHT_COLUMNS (N_ ("Self, by Caller"), get_weight, CALLER_HINT, 0),
  WEIGHT_COLUMNS (N_ ("Total"), get_function_total, FIRST_LEVEL_HINT, WIDTH_FOR_SECOND),
  NAME_COLUMNS (N_ ("Function and Its Callers")),
};

static const PlateauTableColumn upright_change_columns[] = {
  SIDE_COLUMNS (N_ ("Total Before"), PATH_TOTAL_HINT),
  { N_ ("Self Change"), PLATEAU_CELL_CHANGE, get_self_if_any, WINDOW | PLATEAU_SHOW_BARE,
    .hint = PATH_SELF_HINT, WIDTH_FOR_SECOND_CHANGE },
  { N_ ("Total"), PLATEAU_CELL_CHANGE, get_weight, COPY },
  { N_ ("Self"), PLATEAU_CELL_CHANGE, get_self, COPY },
  NAME_COLUMNS (N_ ("Function")),
};

static const PlateauTableColumn inverted_change_columns[] = {
  SIDE_COLUMNS (N_ ("Self Before"), CALLER_HINT),
  { N_ ("Total Change"), PLATEAU_CELL_CHANGE, get_function_total, WINDOW | PLATEAU_SHOW_BARE,
    .hint = FIRST_LEVEL_HINT, WIDTH_FOR_SECOND_CHANGE },
  { N_ ("Self, by Caller"), PLATEAU_CELL_CHANGE, get_weight, COPY },
  { N_ ("Total"), PLATEAU_CELL_CHANGE, get_function_total, COPY },
  NAME_COLUMNS (N_ ("Function and Its Callers")),
};

PlateauTable *
plateau_tree_table_new (const PlateauOutline *outline)
{
  static const PlateauTableColumn *const columns[2][2] = {
    { upright_columns, inverted_columns },
    { upright_change_columns, inverted_change_columns },
  };
  PlateauResult *result = plateau_outline_get_result (outline);
  PlateauTable *table =
      plateau_table_new (columns[result->comparison != NULL][result->query->invert != FALSE],
                         result, plateau_outline_dup_rows (outline), NULL);

  table->get_style = get_style;
  table->full_bar = table->largest;
  return table;
}
