/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-details-listing.h"
#include "plateau-details-parts.h"
#include "plateau-escape.h"
#include "plateau-figure-cell.h"
#include "plateau-panel-style.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

#define CONTEXT_LINES 1
#define MAX_LINE_CHARS 300

enum
{
  COLUMN_SELF,
  COLUMN_TOTAL,
  COLUMN_NUMBER,
  COLUMN_TEXT,
};

typedef struct
{
  guint32 number;
  const PlateauLine *weights; /* NULL for context */
  char *text;                 /* NULL if it is not known */
} Row;

static void
clear_row (gpointer row)
{
  g_free (((Row *)row)->text);
}

static char *
dup_text (const PlateauSourceText *source, guint32 number)
{
  g_autofree char *line = source != NULL ? plateau_source_text_dup_line (source, number) : NULL;
  g_autofree char *clipped = line != NULL ? plateau_clip_text (line, MAX_LINE_CHARS) : NULL;

  return clipped != NULL ? plateau_escape_line (g_strdelimit (clipped, "\t", ' ')) : NULL;
}

static GArray *
list_rows (const GArray *lines, const PlateauSourceText *source)
{
  GArray *rows = g_array_new (FALSE, FALSE, sizeof (Row));
  gint64 n_lines = source != NULL ? source->ends->len : 0;
  gint64 next = 0;

  g_array_set_clear_func (rows, clear_row);
  for (guint i = 0; i < lines->len; i++)
    {
      const PlateauLine *line = &g_array_index (lines, PlateauLine, i);
      gint64 at = line->line;
      gint64 context = at > 0 && at <= n_lines ? CONTEXT_LINES : 0;
      gint64 last = MAX (at, MIN (at + context, n_lines));

      if (i + 1 < lines->len)
        last = MIN (last, (gint64)line[1].line - 1);
      for (next = MAX (next, MAX (at - context, MIN (at, 1))); next <= last; next++)
        {
          Row row = { (guint32)next, next == at ? line : NULL, dup_text (source, (guint32)next) };

          g_array_append_val (rows, row);
        }
    }
  return rows;
}

/* The card is too narrow for indentation that all lines share. */
static gsize
measure_indent (const GArray *rows)
{
  gsize indent = G_MAXSIZE;

  for (guint i = 0; i < rows->len; i++)
    {
      const char *text = g_array_index (rows, Row, i).text;

      if (text != NULL && text[strspn (text, " ")] != '\0')
        indent = MIN (indent, strspn (text, " "));
    }
  return indent;
}

static GtkWidget *
create_figure (const PlateauResult *result, guint32 function, double value)
{
  g_autofree char *text = plateau_format_value_beside (value, result->unit, result->whole);
  double whole = fabs (result->rows[function].total);
  GtkWidget *cell = plateau_figure_cell_new ();

  plateau_figure_cell_set_text (PLATEAU_FIGURE_CELL (cell), value != 0 ? text : "", -1,
                                whole > 0 ? fabs (value) / whole : 0);
  gtk_widget_set_hexpand (gtk_widget_get_first_child (cell), TRUE);
  gtk_widget_set_hexpand (cell, FALSE);
  gtk_widget_set_valign (cell, GTK_ALIGN_START);
  return cell;
}

static void
attach_text (GtkGrid *grid, int y, const Row *row, gsize indent)
{
  g_autofree char *digits = g_strdup_printf ("%u", row->number);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  const char *text = row->text != NULL ? row->text + MIN (indent, strlen (row->text)) : "";
  GtkWidget *number = g_object_new (GTK_TYPE_LABEL, "label", row->number > 0 ? digits : "?",
                                    "xalign", 1.0, "yalign", 0.0, NULL);
  GtkWidget *code;

  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  code = g_object_new (GTK_TYPE_LABEL, "label", row->number > 0 ? text : _ ("No line recorded"),
                       "xalign", 0.0, "yalign", 0.0, "hexpand", TRUE, "attributes", attributes,
                       "max-width-chars", 1, NULL);
  if (row->weights != NULL)
    g_object_set (code, "wrap", TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
  else
    {
      gtk_label_set_ellipsize (GTK_LABEL (code), PANGO_ELLIPSIZE_END);
      plateau_tooltip_set (code, text);
      gtk_widget_add_css_class (code, "dim-label");
    }
  gtk_widget_add_css_class (number, "line-number");
  gtk_widget_add_css_class (code, "code");
  gtk_grid_attach (grid, number, COLUMN_NUMBER, y, 1, 1);
  gtk_grid_attach (grid, code, COLUMN_TEXT, y, 1, 1);
}

GtkWidget *
plateau_details_listing_new (const PlateauResult *result,
                             guint32 function,
                             const GArray *lines,
                             const PlateauSourceText *source)
{
  g_autoptr (GArray) rows = list_rows (lines, source);
  GtkGrid *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 6, NULL);
  gsize indent = measure_indent (rows);
  int y = 1;

  gtk_grid_attach (grid, plateau_details_heading_new (_ ("Self"), 1), COLUMN_SELF, 0, 1, 1);
  gtk_grid_attach (grid, plateau_details_heading_new (_ ("Total"), 1), COLUMN_TOTAL, 0, 1, 1);
  gtk_grid_attach (grid, plateau_details_heading_new (_ ("Line"), 1), COLUMN_NUMBER, 0, 1, 1);
  for (guint i = 0; i < rows->len; i++, y++)
    {
      const Row *row = &g_array_index (rows, Row, i);

      if (source != NULL && i > 0 && row[-1].number + 1 != row->number)
        gtk_grid_attach (grid, gtk_separator_new (GTK_ORIENTATION_HORIZONTAL), COLUMN_NUMBER, y++,
                         2, 1);
      if (row->weights != NULL)
        {
          gtk_grid_attach (grid, create_figure (result, function, row->weights->self), COLUMN_SELF,
                           y, 1, 1);
          gtk_grid_attach (grid, create_figure (result, function, row->weights->total),
                           COLUMN_TOTAL, y, 1, 1);
        }
      attach_text (grid, y, row, indent);
    }
  return GTK_WIDGET (grid);
}
