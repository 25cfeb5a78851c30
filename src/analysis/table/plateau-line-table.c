/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"
#include "plateau-line-table.h"

#define TAB_WIDTH 8
#define MAX_LINE_CHARS 300
/* Four figures leave no room for the code in a narrower list. */
#define SELF_SIDES_WIDTH 800
#define SELF_WIDTH 500

typedef struct
{
  PlateauLine line; /* of context, only the number */
  char *text;       /* NULL if it is not known */
  PlateauRowStyle style;
  gboolean is_instruction;
  guint64 address;
} Row;

static void
clear_row (gpointer row)
{
  g_free (((Row *)row)->text);
}

static char *
dup_text (const PlateauLineTexts *source, guint32 number)
{
  g_autofree char *line = source != NULL ? source->dup_line (source->data, number) : NULL;
  g_autofree char *clipped = line != NULL ? plateau_clip_text (line, MAX_LINE_CHARS) : NULL;
  g_autoptr (GString) spaced = g_string_new (NULL);

  if (clipped == NULL)
    return NULL;
  for (const char *c = clipped; *c != '\0'; c++)
    if (*c == '\t')
      g_string_append_printf (spaced, "%*s",
                              TAB_WIDTH - (int)g_utf8_strlen (spaced->str, -1) % TAB_WIDTH, "");
    else
      g_string_append_c (spaced, *c);
  return plateau_escape_line (spaced->str);
}

static GArray *
list_rows (const GArray *lines, const PlateauLineTexts *source)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));
  gint64 n_lines = source != NULL ? source->n_lines : 0;
  gint64 next = 0;

  g_array_set_clear_func (rows, clear_row);
  for (guint i = 0; i < lines->len; i++)
    {
      const PlateauLine *line = &g_array_index (lines, PlateauLine, i);
      gint64 at = line->line;
      gint64 context = at > 0 && at <= n_lines ? source->context : 0;
      gint64 last = MAX (at, MIN (at + context, n_lines));

      if (i + 1 < lines->len)
        last = MIN (last, (gint64)line[1].line - 1);
      for (next = MAX (next, MAX (at - context, MIN (at, 1))); next <= last; next++)
        {
          Row row = { next == at ? *line : (PlateauLine){ (guint32)next },
                      dup_text (source, (guint32)next) };

          row.style.context = next != at;
          row.style.first = source != NULL && rows->len > 0
                            && g_array_index (rows, Row, rows->len - 1).line.line + 1 != next;
          g_array_append_val (rows, row);
        }
    }
  return rows;
}

static PlateauCell
get_figure (const PlateauTable *table, double value)
{
  return value != 0 ? plateau_cell_of_weight (table, value) : (PlateauCell){ .empty = TRUE };
}

static PlateauCell
get_self (const PlateauTable *table, guint32 item)
{
  return get_figure (table, plateau_table_get_record (table, Row, item)->line.self);
}

static PlateauCell
get_total (const PlateauTable *table, guint32 item)
{
  return get_figure (table, plateau_table_get_record (table, Row, item)->line.total);
}

static PlateauCell
get_self_before (const PlateauTable *table, guint32 item)
{
  return get_figure (table, plateau_table_get_record (table, Row, item)->line.self_before);
}

static PlateauCell
get_total_before (const PlateauTable *table, guint32 item)
{
  return get_figure (table, plateau_table_get_record (table, Row, item)->line.total_before);
}

static PlateauCell
get_number (const PlateauTable *table, guint32 item)
{
  guint32 number = plateau_table_get_record (table, Row, item)->line.line;

  return (PlateauCell){ .empty = number == 0, .integer = number };
}

static PlateauCell
get_text (const PlateauTable *table, guint32 item)
{
  const Row *row = plateau_table_get_record (table, Row, item);

  return (PlateauCell){ .text = g_strdup (row->line.line > 0 ? row->text : _ ("No line recorded")),
                        .tooltip = row->style.context ? g_strdup (row->text) : NULL };
}

static PlateauRowStyle
get_style (const PlateauTable *table, guint32 item)
{
  return plateau_table_get_record (table, Row, item)->style;
}

static double
get_largest_total (const PlateauResult *result, guint32 function)
{
  PlateauDelta total = { .after = result->rows[function].total };

  if (result->comparison != NULL)
    total = plateau_delta_of_function_total (result, function);
  return fmax (fabs (total.before), fabs (total.after));
}

PlateauTable *
plateau_line_table_new (PlateauResult *result,
                        guint32 function,
                        const GArray *lines,
                        const PlateauLineTexts *source)
{
  static const PlateauTableColumn columns[] = {
    { N_ ("Self"), PLATEAU_CELL_FIGURE, get_self, PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_TERMINAL,
      .min_width = SELF_WIDTH },
    { N_ ("Total"), PLATEAU_CELL_FIGURE, get_total, PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_TERMINAL },
    { N_ ("Line"), PLATEAU_CELL_NUMBER, get_number, PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_TERMINAL },
    { NULL, PLATEAU_CELL_CODE, get_text, PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_TERMINAL },
    { NULL },
  };
  /* No change is worked out: after an edit, one number may be another line on each side. */
  static const PlateauTableColumn side_columns[] = {
    { N_ ("Self Before"), PLATEAU_CELL_FIGURE, get_self_before, PLATEAU_SHOW_WINDOW,
      .min_width = SELF_SIDES_WIDTH },
    { N_ ("Self After"), PLATEAU_CELL_FIGURE, get_self, PLATEAU_SHOW_WINDOW,
      .min_width = SELF_SIDES_WIDTH },
    { N_ ("Before"), PLATEAU_CELL_FIGURE, get_total_before, PLATEAU_SHOW_WINDOW },
    { N_ ("After"), PLATEAU_CELL_FIGURE, get_total, PLATEAU_SHOW_WINDOW },
    { N_ ("Line"), PLATEAU_CELL_NUMBER, get_number, PLATEAU_SHOW_WINDOW },
    { NULL, PLATEAU_CELL_CODE, get_text, PLATEAU_SHOW_WINDOW },
    { NULL },
  };
  PlateauTable *table = plateau_table_new (result->comparison != NULL ? side_columns : columns,
                                           result, list_rows (lines, source), NULL);

  table->get_style = get_style;
  table->full_bar = get_largest_total (result, function);
  return table;
}

static void
clear_code_row (gpointer row)
{
  g_free (((PlateauCodeRow *)row)->text);
  g_free (((PlateauCodeRow *)row)->symbol);
}

GArray *
plateau_code_rows_new (void)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (PlateauCodeRow));

  g_array_set_clear_func (rows, clear_code_row);
  return rows;
}

static PlateauCell
get_address (const PlateauTable *table, guint32 item)
{
  const Row *row = plateau_table_get_record (table, Row, item);

  if (!row->is_instruction)
    return (PlateauCell){ .empty = TRUE };
  return (PlateauCell){ .text = g_strdup_printf ("%" G_GINT64_MODIFIER "x", row->address) };
}

static PlateauCell
get_code (const PlateauTable *table, guint32 item)
{
  const Row *row = plateau_table_get_record (table, Row, item);

  return (PlateauCell){ .text = g_strconcat (row->is_instruction ? "  " : "", row->text, NULL) };
}

PlateauTable *
plateau_code_table_new (PlateauResult *result, guint32 function, const GArray *code)
{
  enum
  {
    SHOWS = PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_TERMINAL
  };
  static const PlateauTableColumn columns[] = {
    { N_ ("Self"), PLATEAU_CELL_FIGURE, get_self, SHOWS, .min_width = SELF_WIDTH },
    { N_ ("Total"), PLATEAU_CELL_FIGURE, get_total, SHOWS },
    { N_ ("Line"), PLATEAU_CELL_NUMBER, get_number, SHOWS, .min_width = SELF_WIDTH },
    { N_ ("Address"), PLATEAU_CELL_NUMBER, get_address, SHOWS },
    { NULL, PLATEAU_CELL_CODE, get_code, SHOWS },
    { NULL },
  };
  static const PlateauTableColumn side_columns[] = {
    { N_ ("Self Before"), PLATEAU_CELL_FIGURE, get_self_before, SHOWS,
      .min_width = SELF_SIDES_WIDTH },
    { N_ ("Self After"), PLATEAU_CELL_FIGURE, get_self, SHOWS, .min_width = SELF_SIDES_WIDTH },
    { N_ ("Before"), PLATEAU_CELL_FIGURE, get_total_before, SHOWS },
    { N_ ("After"), PLATEAU_CELL_FIGURE, get_total, SHOWS },
    { N_ ("Line"), PLATEAU_CELL_NUMBER, get_number, SHOWS, .min_width = SELF_SIDES_WIDTH },
    { N_ ("Address"), PLATEAU_CELL_NUMBER, get_address, SHOWS, .min_width = SELF_WIDTH },
    { NULL, PLATEAU_CELL_CODE, get_code, SHOWS },
    { NULL },
  };
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (Row), code->len);
  PlateauTable *table;

  g_array_set_clear_func (rows, clear_row);
  for (guint i = 0; i < code->len; i++)
    {
      const PlateauCodeRow *from = &g_array_index (code, PlateauCodeRow, i);
      Row row = { from->line,
                  g_strdup (from->text),
                  { .first = from->after_gap && i > 0 },
                  from->kind == PLATEAU_CODE_INSTRUCTION,
                  from->address };

      g_array_append_val (rows, row);
    }
  table =
      plateau_table_new (result->comparison != NULL ? side_columns : columns, result, rows, NULL);
  table->get_style = get_style;
  table->full_bar = get_largest_total (result, function);
  return table;
}
