/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-list-cell.h"
#include "plateau-table-text.h"
#include "plateau-widgets.h"

#define MAX_NAME_CHARS 120
#define MAX_TOOLTIP_CHARS 1000

/* Counts of cycles or instructions in full would leave no room for the names beside them. All of
 * a table share one prefix. */
char *
plateau_list_format_value (const PlateauTable *table, double value, PlateauUnit unit)
{
  static const char prefixes[] = "MGTPE";
  g_autofree char *number = NULL;
  double factor = 1e6;
  guint prefix = 0;

  if (unit != PLATEAU_UNIT_COUNT || unit != table->unit || fabs (table->largest) < 1e8
      || value == 0)
    return plateau_format_value_beside (value, unit, table->largest);

  for (; fabs (table->largest) / factor >= 1e5 && prefixes[prefix + 1] != '\0'; prefix++)
    factor *= 1000;
  value /= factor;
  number = plateau_format_value (fabs (value) >= 100 ? round (value) : value, unit);
  /* Translators: a count and an SI prefix, as in "5.20 G". */
  return g_strdup_printf (C_ ("count", "%s %c"), number, prefixes[prefix]);
}

static char *
dup_line (const char *text)
{
  g_autofree char *clipped = plateau_clip_text (text != NULL ? text : "", PLATEAU_LINE_CHARS);

  return plateau_escape_line (clipped);
}

/* Names and paths are told apart by their ends. Frees @text. */
static char *
keep_tail (char *text)
{
  g_autofree char *whole = text;

  return plateau_clip_start (whole, MAX_NAME_CHARS);
}

static char *
join_tooltip (const char *title, const char *subtitle)
{
  g_autofree char *first = plateau_clip_text (title, MAX_TOOLTIP_CHARS);
  g_autofree char *second = plateau_clip_text (subtitle, MAX_TOOLTIP_CHARS);

  return g_strconcat (first, "\n", second, NULL);
}

static char *
dup_function_tooltip (const PlateauProfile *profile, guint32 function)
{
  g_autofree char *brief = keep_tail (plateau_profile_dup_function_cell (profile, function));
  g_autofree char *place = keep_tail (plateau_profile_dup_function_place (profile, function));
  g_autofree char *title = plateau_profile_dup_function_title (profile, function);
  g_autofree char *whole = plateau_clip_start (title, MAX_TOOLTIP_CHARS);

  return g_strjoin ("\n", brief, place, !g_str_equal (brief, whole) ? whole : NULL, NULL);
}

static void
show_function (PlateauListCell *shown, const PlateauResult *result, guint32 function)
{
  guint32 node = function < result->profile->n_functions ? result->upright->rows[function].widest
                                                         : PLATEAU_NONE;
  guint16 category = node != PLATEAU_NONE ? result->upright->tree.nodes[node].category : 0;

  shown->index = function;
  shown->text = keep_tail (
      plateau_profile_dup_function_short (result->profile, function, PLATEAU_NAME_PLAIN));
  shown->briefs = g_new0 (char *, PLATEAU_N_NAME_FORMS);
  for (PlateauNameForm form = PLATEAU_NAME_CLASS; form < PLATEAU_N_NAME_FORMS; form++)
    shown->briefs[form - PLATEAU_NAME_CLASS] =
        keep_tail (plateau_profile_dup_function_short (result->profile, function, form));
  shown->tooltip = dup_function_tooltip (result->profile, function);
  shown->has_dot = TRUE;
  shown->dot =
      plateau_palette_get_function_color (result, function, category, plateau_style_is_dark ());
}

static void
show_marker (PlateauListCell *shown, const PlateauProfile *profile, const PlateauCell *cell)
{
  const char *name = plateau_profile_string (profile, profile->markers[cell->index].name);
  g_autofree char *title = plateau_escape_line (name);

  shown->text = dup_line (name);
  shown->note = profile->n_tracks > 1 ? dup_line (cell->text) : NULL;
  shown->tooltip = join_tooltip (title, cell->text != NULL ? cell->text : "");
  shown->has_dot = TRUE;
  shown->dot = plateau_palette_get_marker_color (profile, cell->index, plateau_style_is_dark ());
}

/* A change within noise follows a "≈", and has no bar. */
static void
show_change (PlateauListCell *shown, const PlateauTable *table, const PlateauCell *cell)
{
  double size = plateau_delta_get_size (&cell->delta);
  g_autofree char *amount = plateau_list_format_value (table, size, cell->unit);
  const char *sign = cell->delta.after > cell->delta.before ? "+" : "−";

  shown->text =
      size != 0 ? g_strconcat (shown->noise ? "≈ " : "", sign, amount, NULL) : g_strdup (amount);
  shown->tooltip = plateau_delta_describe (&cell->delta, cell->unit);
  shown->size = shown->noise ? 0 : size;
}

static void
show_sides (PlateauListCell *shown, const PlateauTable *table, const PlateauCell *cell)
{
  g_autofree char *before = plateau_list_format_value (table, cell->delta.before, cell->unit);
  g_autofree char *after = plateau_list_format_value (table, cell->delta.after, cell->unit);

  shown->text = dup_line (cell->text);
  shown->note = g_strdup_printf ("%s → %s", before, after);
}

PlateauListCell
plateau_list_cell_new (const PlateauTable *table, const PlateauTableColumn *column, guint32 item)
{
  g_auto (PlateauCell) cell = column->get (table, item);
  PlateauListCell shown = { .size = fabs (cell.value), .index = PLATEAU_NONE };
  PlateauCellType type = column->type;

  if (cell.empty)
    return (PlateauListCell){ .text = g_strdup (""), .index = PLATEAU_NONE };

  if (type == PLATEAU_CELL_CHANGE || type == PLATEAU_CELL_RELATIVE || type == PLATEAU_CELL_SIDES)
    {
      shown.noise = !cell.delta.significant;
      shown.trend = shown.noise ? 0 : (cell.delta.after > cell.delta.before) * 2 - 1;
      shown.one_sided = (cell.total.before == 0) != (cell.total.after == 0);
    }

  if (type == PLATEAU_CELL_FUNCTION && cell.index != PLATEAU_NONE)
    show_function (&shown, table->result, cell.index);
  else if (type == PLATEAU_CELL_MARKER)
    show_marker (&shown, table->profile, &cell);
  else if (type == PLATEAU_CELL_CHANGE)
    show_change (&shown, table, &cell);
  else if (type == PLATEAU_CELL_SIDES)
    show_sides (&shown, table, &cell);
  else if (type == PLATEAU_CELL_WEIGHT || type == PLATEAU_CELL_FIGURE)
    shown.text = plateau_list_format_value (table, cell.value, cell.unit);
  else if (type == PLATEAU_CELL_BEFORE || type == PLATEAU_CELL_AFTER)
    shown.text = plateau_list_format_value (
        table, type == PLATEAU_CELL_BEFORE ? cell.delta.before : cell.delta.after, cell.unit);
  else if (type == PLATEAU_CELL_LOCATION)
    shown.text = keep_tail (plateau_table_format_cell (table, type, &cell, PLATEAU_SHOW_WINDOW));
  else
    {
      g_autofree char *text = plateau_table_format_cell (table, type, &cell, PLATEAU_SHOW_WINDOW);

      shown.text = dup_line (text);
      if (column->title != NULL && (column->shows & PLATEAU_SHOW_BELOW))
        shown.tooltip = plateau_clip_text (text, PLATEAU_PARAGRAPH_CHARS);
    }

  if (type == PLATEAU_CELL_WEIGHT)
    shown.note = plateau_format_percent (cell.value, table->whole);
  else if (type == PLATEAU_CELL_CHANGE && !(column->shows & PLATEAU_SHOW_BARE))
    shown.note = plateau_change_format_share (&cell.delta, &cell.total);
  else if (type == PLATEAU_CELL_LABEL)
    shown.index = cell.index;
  else if (type == PLATEAU_CELL_TIME)
    shown.size = 0;

  if (shown.tooltip == NULL && cell.tooltip != NULL)
    shown.tooltip = plateau_clip_text (cell.tooltip, PLATEAU_PARAGRAPH_CHARS);
  return shown;
}

void
plateau_list_cell_clear (PlateauListCell *cell)
{
  g_free (cell->text);
  g_strfreev (cell->briefs);
  g_free (cell->note);
  g_free (cell->tooltip);
}
