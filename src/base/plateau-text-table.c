/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-text-table.h"

#include "plateau-escape.h"

#define GAP 2
#define MAX_COLUMN_WIDTH 72

struct _PlateauTextTable
{
  GArray *aligns;   /* PlateauAlign, per column */
  GPtrArray *cells; /* row by row, the titles first */
};

PlateauTextTable *
plateau_text_table_new (void)
{
  PlateauTextTable *table = g_new (PlateauTextTable, 1);

  table->aligns = g_array_new (FALSE, FALSE, sizeof (PlateauAlign));
  table->cells = g_ptr_array_new_with_free_func (g_free);
  return table;
}

void
plateau_text_table_free (PlateauTextTable *table)
{
  g_array_unref (table->aligns);
  g_ptr_array_unref (table->cells);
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
  g_autofree gsize *widths = g_new0 (gsize, n_columns);
  g_auto (GStrv) lines = g_new0 (char *, (gsize)table->cells->len + 1);
  GString *out;

  g_return_val_if_fail (n_columns > 0 && table->cells->len % n_columns == 0, NULL);

  for (guint i = 0; i < table->cells->len; i++)
    {
      gsize width;

      lines[i] = plateau_escape_line (g_ptr_array_index (table->cells, i));
      width = measure (lines[i]);
      if (width <= MAX_COLUMN_WIDTH)
        widths[i % n_columns] = MAX (widths[i % n_columns], width);
    }

  out = g_string_new (NULL);
  for (guint i = 0; i < table->cells->len; i += n_columns)
    append_row (out, table->aligns, widths, lines + i);
  return g_string_free (out, FALSE);
}
