/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-text-table.h"

#include <math.h>

#include "plateau-escape.h"

#define GAP 2
#define MAX_COLUMN_WIDTH 72

typedef struct
{
  const char *symbol; /* of its unit, maybe empty; NULL if the cell is text */
  double value;
} Figure;

struct _PlateauTextTable
{
  GArray *aligns;   /* PlateauAlign, per column */
  GPtrArray *cells; /* row by row, the titles first */
  GArray *figures;  /* Figure, per cell */
};

PlateauTextTable *
plateau_text_table_new (void)
{
  PlateauTextTable *table = g_new (PlateauTextTable, 1);

  table->aligns = g_array_new (FALSE, FALSE, sizeof (PlateauAlign));
  table->cells = g_ptr_array_new_with_free_func (g_free);
  table->figures = g_array_new (FALSE, TRUE, sizeof (Figure));
  return table;
}

void
plateau_text_table_free (PlateauTextTable *table)
{
  g_array_unref (table->aligns);
  g_ptr_array_unref (table->cells);
  g_array_unref (table->figures);
  g_free (table);
}

void
plateau_text_table_add_column (PlateauTextTable *table, const char *title, PlateauAlign align)
{
  g_return_if_fail (table->cells->len == table->aligns->len);

  g_array_append_val (table->aligns, align);
  plateau_text_table_add_cell (table, title);
}

void
plateau_text_table_add_cell (PlateauTextTable *table, const char *text)
{
  plateau_text_table_take_cell (table, g_strdup (text));
}

void
plateau_text_table_take_cell (PlateauTextTable *table, char *text)
{
  g_ptr_array_add (table->cells, text);
  g_array_set_size (table->figures, table->cells->len);
}

static void
take_figure (PlateauTextTable *table, char *text, double value, const char *symbol)
{
  plateau_text_table_take_cell (table, text);
  g_array_index (table->figures, Figure, table->cells->len - 1) = (Figure){ symbol, value };
}

void
plateau_text_table_add_figure (PlateauTextTable *table,
                               double value,
                               PlateauUnit unit,
                               double largest)
{
  static const char *const symbols[] = {
    [PLATEAU_UNIT_COUNT] = "", [PLATEAU_UNIT_NANOSECONDS] = "ns", [PLATEAU_UNIT_BYTES] = "B"
  };

  take_figure (table, plateau_format_value_beside (value, unit, largest), value, symbols[unit]);
}

void
plateau_text_table_add_percent (PlateauTextTable *table, double part, double whole)
{
  take_figure (table, plateau_format_percent (part, whole), whole != 0 ? part * 100 / whole : 0,
               "%");
}

static gsize
measure (const char *line)
{
  gsize width = 0;

  for (const char *p = line; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c < 0x80)
        width++;
      else if (!g_unichar_iszerowidth (c))
        width += g_unichar_iswide (c) ? 2 : 1;
    }
  return width;
}

/* Spaces are owed until text follows them, so no line ends in any. */
static void
append_row (GString *out, const GArray *aligns, const gsize *widths, char *const *lines)
{
  gsize owed = 0;

  for (guint i = 0; i < aligns->len; i++)
    {
      gsize slack = widths[i] - MIN (widths[i], measure (lines[i]));
      gsize before = g_array_index (aligns, PlateauAlign, i) == PLATEAU_ALIGN_RIGHT ? slack : 0;

      for (owed += before; owed > 0 && lines[i][0] != '\0'; owed--)
        g_string_append_c (out, ' ');
      g_string_append (out, lines[i]);
      owed += slack - before + GAP;
    }
  g_string_append_c (out, '\n');
}

char *
plateau_text_table_to_text (const PlateauTextTable *table)
{
  guint n_columns = table->aligns->len;
  guint n_cells = table->cells->len;
  g_autofree gsize *widths = g_new0 (gsize, n_columns);
  g_auto (GStrv) lines = g_new0 (char *, (gsize)n_cells + 1);
  GString *out;

  g_return_val_if_fail (n_columns > 0 && n_cells % n_columns == 0, NULL);

  for (guint i = 0; i < n_cells; i++)
    {
      gsize width;

      lines[i] = plateau_escape_line (g_ptr_array_index (table->cells, i));
      width = measure (lines[i]);
      if (width <= MAX_COLUMN_WIDTH)
        widths[i % n_columns] = MAX (widths[i % n_columns], width);
    }

  out = g_string_new (NULL);
  for (guint i = 0; i + n_columns <= n_cells; i += n_columns)
    append_row (out, table->aligns, widths, lines + i);
  return g_string_free (out, FALSE);
}

static void
append_csv_text (GString *out, const char *text)
{
  g_autofree char *line = plateau_escape_line (text);
  char first = line[strspn (line, " ")];
  gboolean formula = first != '\0' && strchr ("=+-@", first) != NULL;
  /* Some spreadsheets split at semicolons. */
  gboolean quoted = formula || strpbrk (line, "\",;") != NULL;

  if (quoted)
    g_string_append (out, formula ? "\"'" : "\"");
  for (const char *p = line; *p != '\0'; p++)
    {
      if (*p == '"')
        g_string_append_c (out, '"');
      g_string_append_c (out, *p);
    }
  if (quoted)
    g_string_append_c (out, '"');
}

static void
append_csv_number (GString *out, double value)
{
  char digits[G_ASCII_DTOSTR_BUF_SIZE];
  const char *format = value == floor (value) ? "%.17g" : "%.15g";

  if (isfinite (value))
    g_string_append (out, g_ascii_formatd (digits, sizeof digits, format, value == 0 ? 0 : value));
}

static char *
dup_csv_title (const PlateauTextTable *table, guint column)
{
  const char *title = g_ptr_array_index (table->cells, column);

  for (guint i = column; i < table->cells->len; i += table->aligns->len)
    {
      const char *symbol = g_array_index (table->figures, Figure, i).symbol;

      if (symbol != NULL && *symbol != '\0' && !g_str_equal (symbol, title))
        return g_strdup_printf ("%s (%s)", title, symbol);
    }
  return g_strdup (title);
}

char *
plateau_text_table_to_csv (const PlateauTextTable *table)
{
  guint n_columns = table->aligns->len;
  GString *out;

  g_return_val_if_fail (n_columns > 0 && table->cells->len % n_columns == 0, NULL);

  out = g_string_new (NULL);
  for (guint i = 0; i < table->cells->len; i++)
    {
      const Figure *figure = &g_array_index (table->figures, Figure, i);
      g_autofree char *title = i < n_columns ? dup_csv_title (table, i) : NULL;

      if (figure->symbol != NULL)
        append_csv_number (out, figure->value);
      else
        append_csv_text (out, title != NULL ? title : g_ptr_array_index (table->cells, i));
      g_string_append_c (out, (i + 1) % n_columns == 0 ? '\n' : ',');
    }
  return g_string_free (out, FALSE);
}

void
plateau_append_markdown_text (GString *out, const char *text)
{
  g_autofree char *escaped = plateau_escape_markdown (text);

  g_string_append (out, escaped);
}

static void
append_markdown_rule (GString *out, const GArray *aligns)
{
  for (guint i = 0; i < aligns->len; i++)
    g_string_append (
        out, g_array_index (aligns, PlateauAlign, i) == PLATEAU_ALIGN_RIGHT ? "| ---: " : "| --- ");
  g_string_append (out, "|\n");
}

char *
plateau_text_table_to_markdown (const PlateauTextTable *table)
{
  guint n_columns = table->aligns->len;
  GString *out;

  g_return_val_if_fail (n_columns > 0 && table->cells->len % n_columns == 0, NULL);

  out = g_string_new (NULL);
  for (guint i = 0; i < table->cells->len; i++)
    {
      g_string_append (out, "| ");
      plateau_append_markdown_text (out, g_ptr_array_index (table->cells, i));
      g_string_append (out, (i + 1) % n_columns == 0 ? " |\n" : " ");
      if (i + 1 == n_columns)
        append_markdown_rule (out, table->aligns);
    }
  return g_string_free (out, FALSE);
}
