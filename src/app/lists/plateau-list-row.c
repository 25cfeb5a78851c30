/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-list-paint.h"
#include "plateau-list-row.h"
#include "plateau-speech.h"
#include "plateau-tooltip.h"
#include "plateau-widgets.h"

G_DEFINE_FINAL_TYPE (PlateauListRow, plateau_list_row, GTK_TYPE_WIDGET)

static PlateauListCell
get_cell (PlateauListRow *self, const PlateauListColumn *c)
{
  const PlateauTable *table = self->layout->table;

  return plateau_list_cell_new (table, c->column, plateau_table_get_item (table, self->position));
}

static double
measure_from_start (PlateauListRow *self, double x)
{
  gboolean rtl = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;

  return rtl ? self->layout->width - x : x;
}

static void
plateau_list_row_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlateauListRow *self = PLATEAU_LIST_ROW (widget);

  plateau_list_paint_row (self->layout, self->position, self->indent, widget, snapshot);
}

/* GTK does not know that this widget's drawing depends on its colour and state. */
static void
plateau_list_row_css_changed (GtkWidget *widget, GtkCssStyleChange *change)
{
  GTK_WIDGET_CLASS (plateau_list_row_parent_class)->css_changed (widget, change);
  gtk_widget_queue_draw (widget);
}

static gboolean
plateau_list_row_query_tooltip (
    GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  PlateauListRow *self = PLATEAU_LIST_ROW (widget);
  gboolean below = y > self->layout->line_height + 2 * self->layout->style.row_padding;
  double start = keyboard ? self->layout->name.x : measure_from_start (self, x);

  if (!keyboard && start >= self->layout->name.x && start < self->layout->name.x + self->indent)
    return FALSE;

  plateau_list_layout_foreach (self->layout, c)
    if (below && !keyboard ? c->place == PLATEAU_PLACE_BELOW
                           : start >= c->x && start < c->x + c->width)
      {
        g_auto (PlateauListCell) cell = get_cell (self, c);
        g_autofree char *text = plateau_tooltip_wrap (cell.tooltip != NULL ? cell.tooltip : "");

        gtk_tooltip_set_text (tooltip, text);
        if (*text != '\0')
          return TRUE;
      }
  return FALSE;
}

static void
plateau_list_row_class_init (PlateauListRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->snapshot = plateau_list_row_snapshot;
  widget_class->css_changed = plateau_list_row_css_changed;
  widget_class->query_tooltip = plateau_list_row_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "listrow");
  /* Orca would count list items, and give the number on screen as the size of the list. */
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ROW);
}

static void
plateau_list_row_init (PlateauListRow *self)
{
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_has_tooltip (GTK_WIDGET (self), TRUE);
}

GtkWidget *
plateau_list_row_new (const PlateauListLayout *layout, guint position)
{
  PlateauListRow *self = g_object_new (PLATEAU_TYPE_LIST_ROW, NULL);

  self->layout = layout;
  self->position = position;
  plateau_list_row_update (self);
  return GTK_WIDGET (self);
}

static void
append_words (GString *words, const char *title, const char *text)
{
  if (*text == '\0')
    return;

  if (words->len > 0)
    g_string_append (words, ", ");
  if (title != NULL)
    /* Translators: a screen reader says a column's title and its cell, as in "Self: 5 ms". */
    g_string_append_printf (words, C_ ("cell", "%s: %s"), _ (title), text);
  else
    g_string_append (words, text);
}

static void
append_cell (GString *words, PlateauListRow *self, const PlateauListColumn *c)
{
  g_auto (PlateauListCell) cell = get_cell (self, c);

  append_words (words, c->column->title, cell.text);
  append_words (words, NULL, cell.note != NULL ? cell.note : "");
}

char *
plateau_list_row_describe (PlateauListRow *self)
{
  PlateauRowStyle style = plateau_list_layout_get_row_style (self->layout, self->position);
  GString *words = g_string_new (style.section);

  if (style.n_more > 0)
    {
      g_autofree char *more = plateau_list_describe_more (style.n_more);

      append_words (words, NULL, more);
      return g_string_free (words, FALSE);
    }

  /* The name comes first, so that a listener can skip the rest. */
  plateau_list_layout_foreach (self->layout, c)
    if (c->place == PLATEAU_PLACE_NAME)
      append_cell (words, self, c);
  plateau_list_layout_foreach (self->layout, c)
    if (c->place != PLATEAU_PLACE_NAME)
      append_cell (words, self, c);
  if (style.depth > 0)
    {
      g_autofree char *depth = g_strdup_printf ("%u", style.depth);

      append_words (words, N_ ("Depth"), depth);
    }
  return g_string_free (words, FALSE);
}

void
plateau_list_row_update (PlateauListRow *self)
{
  PlateauRowStyle style = plateau_list_layout_get_row_style (self->layout, self->position);
  g_autofree char *words = plateau_list_row_describe (self);
  GtkAccessible *accessible = GTK_ACCESSIBLE (self);
  /* Translators: for a screen reader: a row's cells, its place and the number of rows. */
  g_autofree char *name = g_strdup_printf (_ ("%s, row %u of %u"), words, self->position + 1,
                                           plateau_list_layout_get_n_rows (self->layout));

  /* Orca ignores a row's new name. */
  if (gtk_widget_is_focus (GTK_WIDGET (self))
      && g_strcmp0 (words, g_object_get_data (G_OBJECT (self), "words")) != 0)
    plateau_announce (self, PLATEAU_TOPIC_FOCUS, name);
  g_object_set_data_full (G_OBJECT (self), "words", g_strdup (words), g_free);
  plateau_widget_set_name (self, name);
  gtk_accessible_update_relation (accessible, GTK_ACCESSIBLE_RELATION_POS_IN_SET,
                                  (int)self->position + 1, GTK_ACCESSIBLE_RELATION_SET_SIZE,
                                  (int)plateau_list_layout_get_n_rows (self->layout), -1);
  if (style.expandable)
    gtk_accessible_update_state (accessible, GTK_ACCESSIBLE_STATE_EXPANDED, style.expanded, -1);
  else
    gtk_accessible_reset_state (accessible, GTK_ACCESSIBLE_STATE_EXPANDED);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

void
plateau_list_row_set_selected (PlateauListRow *self, gboolean selected)
{
  GtkWidget *widget = GTK_WIDGET (self);

  if (selected == ((gtk_widget_get_state_flags (widget) & GTK_STATE_FLAG_SELECTED) != 0))
    return;

  if (selected)
    gtk_widget_set_state_flags (widget, GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (widget, GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
}

gboolean
plateau_list_row_is_on_expander (PlateauListRow *self, double x)
{
  double offset = measure_from_start (self, x) - self->layout->name.x - self->indent;

  return plateau_list_layout_get_row_style (self->layout, self->position).expandable && offset >= 0
         && offset < PLATEAU_EXPANDER_WIDTH;
}
