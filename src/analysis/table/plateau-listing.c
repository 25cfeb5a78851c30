/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"
#include "plateau-listing.h"
#include "plateau-table-text.h"

static PlateauCell
get_cell (const PlateauListing *self, const PlateauTableColumn *column, guint32 row)
{
  return column->get (self->table, plateau_table_get_item (self->table, row));
}

static int
compare_heat (gconstpointer a, gconstpointer b, gpointer heat)
{
  double left = g_array_index ((GArray *)heat, double, *(const guint32 *)a);
  double right = g_array_index ((GArray *)heat, double, *(const guint32 *)b);

  return (left < right) - (left > right);
}

static void
measure_row (PlateauListing *self, guint32 row)
{
  double heat = 0;

  for (guint i = 0; i < self->gutter->len; i++)
    {
      const PlateauTableColumn *column = self->gutter->pdata[i];
      g_auto (PlateauCell) cell = get_cell (self, column, row);
      g_autofree char *text = plateau_listing_dup_cell (self, row, i);

      if (column->type == PLATEAU_CELL_FIGURE && !cell.empty)
        heat = fmax (heat, fabs (cell.value));
      if (g_utf8_strlen (text, -1) > g_utf8_strlen (self->widest->pdata[i], -1))
        {
          g_free (self->widest->pdata[i]);
          self->widest->pdata[i] = g_steal_pointer (&text);
        }
    }
  g_array_append_val (self->heat, heat);
  if (heat > 0)
    g_array_append_val (self->hot, row);
}

PlateauListing *
plateau_listing_new (PlateauTable *table)
{
  PlateauListing *self = g_new (PlateauListing, 1);
  const PlateauTableColumn *code = table->columns;
  GString *text = g_string_new (NULL);

  self->table = plateau_table_ref (table);
  self->gutter = g_ptr_array_new ();
  self->widest = g_ptr_array_new_with_free_func (g_free);
  self->heat = g_array_new (FALSE, FALSE, sizeof (double));
  self->hot = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (; code->type != PLATEAU_CELL_CODE; code++)
    if (code->shows & PLATEAU_SHOW_WINDOW)
      {
        g_ptr_array_add (self->gutter, (gpointer)code);
        g_ptr_array_add (self->widest, g_strdup (""));
      }

  for (guint32 row = 0; row < table->rows->len; row++)
    {
      g_auto (PlateauCell) cell = get_cell (self, code, row);
      g_autofree char *clipped =
          plateau_clip_text (cell.text != NULL ? cell.text : "", PLATEAU_LINE_CHARS);
      /* A stray line break would put every later figure beside the wrong line. */
      g_autofree char *line = plateau_escape_line (clipped);

      g_string_append (text, row > 0 ? "\n" : "");
      g_string_append (text, line);
      measure_row (self, row);
    }
  self->text = g_string_free (text, FALSE);

  g_array_sort_with_data (self->hot, compare_heat, self->heat);
  for (guint i = self->hot->len; i-- > 0;)
    g_array_index (self->heat, double, g_array_index (self->hot, guint32, i)) /=
        g_array_index (self->heat, double, g_array_index (self->hot, guint32, 0));
  return self;
}

void
plateau_listing_free (PlateauListing *self)
{
  if (self == NULL)
    return;
  plateau_table_unref (self->table);
  g_free (self->text);
  g_ptr_array_unref (self->gutter);
  g_ptr_array_unref (self->widest);
  g_array_unref (self->heat);
  g_array_unref (self->hot);
  g_free (self);
}

char *
plateau_listing_dup_cell (const PlateauListing *self, guint32 row, guint column)
{
  const PlateauTableColumn *c = self->gutter->pdata[column];
  g_auto (PlateauCell) cell = get_cell (self, c, row);

  return cell.empty ? g_strdup ("")
                    : plateau_table_format_cell (self->table, c->type, &cell, PLATEAU_SHOW_WINDOW);
}

char *
plateau_listing_describe (const PlateauListing *self, guint32 row)
{
  GString *words = g_string_new (NULL);

  for (guint i = self->gutter->len; i-- > 0;)
    {
      const PlateauTableColumn *column = self->gutter->pdata[i];
      g_autofree char *text = plateau_listing_dup_cell (self, row, i);

      if (*text != '\0' && column->title != NULL)
        g_string_append_printf (words, "%s%s: %s", words->len > 0 ? ", " : "", _ (column->title),
                                text);
    }
  return g_string_free (words, FALSE);
}

guint32
plateau_listing_get_line (const PlateauListing *self, guint32 row)
{
  for (const PlateauTableColumn *column = self->table->columns; column->get != NULL; column++)
    if (column->type == PLATEAU_CELL_NUMBER)
      {
        g_auto (PlateauCell) cell = get_cell (self, column, row);

        return (guint32)cell.integer;
      }
  return 0;
}

guint32
plateau_listing_find_line (const PlateauListing *self, guint32 line)
{
  for (guint32 row = 0; row < self->table->rows->len; row++)
    if (plateau_listing_get_line (self, row) == line)
      return row;
  return PLATEAU_NONE;
}

guint32
plateau_listing_step (const PlateauListing *self, guint32 row, gboolean lighter)
{
  guint n = self->hot->len;

  for (guint i = 0; i < n; i++)
    if (g_array_index (self->hot, guint32, i) == row)
      return g_array_index (self->hot, guint32, (i + (lighter ? 1 : n - 1)) % n);
  return n > 0 ? g_array_index (self->hot, guint32, 0) : PLATEAU_NONE;
}
