/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-list-layout.h"
#include "plateau-widgets.h"

#define MIN_FIGURE_CHARS 4
#define RELATIVE_CHARS 7 /* "−47.5%", whose signs are wider than digits */
#define SIGN_CHARS 3     /* "≈ +" */
#define FIGURE_PADDING 5
/* The room for "57.8%" and for "−47.5%", in digits of the row's font. */
#define PERCENT_DIGITS 5.2
#define RELATIVE_DIGITS 6.0

static PlateauListPlace
find_place (const PlateauTableColumn *column, gboolean has_name)
{
  if (column->shows & PLATEAU_SHOW_BELOW)
    return PLATEAU_PLACE_BELOW;
  if (column->shows & PLATEAU_SHOW_HEADING)
    return PLATEAU_PLACE_HEADING;
  if (column->type >= PLATEAU_CELL_NUMBER)
    return PLATEAU_PLACE_FIGURE;
  return has_name ? PLATEAU_PLACE_NOTE : PLATEAU_PLACE_NAME;
}

static void
measure_figures (PlateauListColumn *c, const PlateauTable *table)
{
  g_auto (PlateauCell) first = c->column->get (table, plateau_table_get_item (table, 0));
  PlateauCellType type = c->column->type;
  double largest = table->full_bar;
  g_autofree char *text = NULL;

  if (largest == 0)
    {
      PlateauRange range = plateau_table_measure (table, c->column);

      largest = fmax (range.highest, -range.lowest);
      c->full_bar = type == PLATEAU_CELL_WEIGHT ? table->whole : largest;
    }
  text = plateau_list_format_value (table, largest, first.empty ? table->result->unit : first.unit);
  if (type == PLATEAU_CELL_RELATIVE)
    c->chars = RELATIVE_CHARS;
  else
    c->chars = (int)g_utf8_strlen (text, -1) + (type == PLATEAU_CELL_CHANGE ? SIGN_CHARS : 0);
}

GArray *
plateau_list_columns_new (const PlateauTable *table)
{
  GArray *columns = g_array_new (TRUE, TRUE, sizeof (PlateauListColumn));
  gboolean has_name = FALSE;

  for (guint i = 0; table != NULL && table->columns[i].get != NULL; i++)
    {
      PlateauListColumn c = { &table->columns[i], find_place (&table->columns[i], has_name),
                              table->full_bar };

      if (!(c.column->shows & (PLATEAU_SHOW_WINDOW | PLATEAU_SHOW_BELOW | PLATEAU_SHOW_HEADING)))
        continue;
      if (c.place == PLATEAU_PLACE_FIGURE && table->rows->len > 0)
        measure_figures (&c, table);
      has_name |= c.place == PLATEAU_PLACE_NAME;
      g_array_append_val (columns, c);
    }
  return columns;
}

gboolean
plateau_list_layout_fit (PlateauListLayout *layout, guint position)
{
  guint32 item = plateau_table_get_item (layout->table, position);
  gboolean grew = FALSE;

  plateau_list_layout_foreach (layout, c)
    if (c->place == PLATEAU_PLACE_FIGURE)
      {
        g_auto (PlateauListCell) cell = plateau_list_cell_new (layout->table, c->column, item);
        int chars = (int)g_utf8_strlen (cell.text, -1);

        grew |= chars > c->chars;
        c->chars = MAX (c->chars, chars);
      }
  return grew;
}

static void
size_figure (PlateauListColumn *c, double digit)
{
  PlateauCellType type = c->column->type;
  /* One more, as the letters of a unit may be wider than digits. */
  int chars = type == PLATEAU_CELL_NUMBER ? c->chars : MAX (c->chars, MIN_FIGURE_CHARS) + 1;

  c->note_width = 0;
  if (type == PLATEAU_CELL_WEIGHT)
    c->note_width = (int)ceil (PERCENT_DIGITS * digit);
  else if (type == PLATEAU_CELL_CHANGE && !(c->column->shows & PLATEAU_SHOW_BARE))
    c->note_width = (int)ceil (RELATIVE_DIGITS * digit);
  c->width = (int)ceil (chars * digit) + c->note_width + FIGURE_PADDING;
  /* A long heading may widen its column, but not at any cost to the names. */
  c->width = CLAMP (c->heading_width, c->width, c->width * 2);
}

void
plateau_list_layout_arrange (PlateauListLayout *layout, GtkWidget *widget, int width)
{
  g_autoptr (PangoLayout) digits = gtk_widget_create_pango_layout (widget, "0000000000");
  int spacing = layout->style.column_spacing;
  int x = layout->style.embedded ? 4 : spacing / 2;
  int spare = width - 2 * x;
  int ten_digits;

  pango_layout_get_pixel_size (digits, &ten_digits, &layout->line_height);
  layout->baseline = PANGO_PIXELS (pango_layout_get_baseline (digits));
  layout->width = width;

  plateau_list_layout_foreach (layout, c)
    {
      c->width = 0;
      if (c->place != PLATEAU_PLACE_FIGURE
          || (c->column->min_width > 0
              && width < c->column->min_width * plateau_style_get_text_scale ()))
        continue;
      size_figure (c, ten_digits / 10.0);
      spare -= c->width + spacing;
    }
  plateau_list_layout_foreach (layout, c)
    {
      c->x = x;
      if (c->place == PLATEAU_PLACE_NAME)
        {
          c->width = MAX (spare, 1);
          layout->name = *c;
        }
      x += c->width > 0 ? c->width + spacing : 0;
    }
}

guint
plateau_list_layout_get_n_rows (const PlateauListLayout *layout)
{
  return layout->table != NULL ? layout->table->rows->len : 0;
}

PlateauRowStyle
plateau_list_layout_get_row_style (const PlateauListLayout *layout, guint position)
{
  const PlateauTable *table = layout->table;

  if (table->get_style == NULL)
    return (PlateauRowStyle){ 0 };
  return table->get_style (table, plateau_table_get_item (table, position));
}
