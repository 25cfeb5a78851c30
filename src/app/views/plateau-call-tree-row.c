/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <adwaita.h>

#include "plateau-call-tree-row.h"
#include "plateau-fit-layout.h"
#include "plateau-name-cell.h"
#include "plateau-widgets.h"

#define MIN_PLACE_CHARS 14
#define MAX_PLACE_CHARS 120

struct _PlateauCallTreeRow
{
  GtkWidget parent_instance;

  GtkWidget *figures[PLATEAU_CALL_TREE_N_FIGURES];
  GtkWidget *expander;
  GtkWidget *name;
  GtkWidget *place;
  guint32 function;
};

G_DEFINE_FINAL_TYPE (PlateauCallTreeRow, plateau_call_tree_row, GTK_TYPE_WIDGET)

static void
plateau_call_tree_row_dispose (GObject *object)
{
  plateau_widget_unparent_children (GTK_WIDGET (object));

  G_OBJECT_CLASS (plateau_call_tree_row_parent_class)->dispose (object);
}

static void
plateau_call_tree_row_class_init (PlateauCallTreeRowClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_call_tree_row_dispose;
  gtk_widget_class_set_css_name (widget_class, "callrow");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_ROW);
}

static GtkWidget *
add_cell (PlateauCallTreeRow *self, GtkWidget *cell, const char *css_class)
{
  gtk_widget_add_css_class (cell, css_class);
  gtk_widget_set_parent (cell, GTK_WIDGET (self));
  return cell;
}

static void
plateau_call_tree_row_init (PlateauCallTreeRow *self)
{
  for (guint i = 0; i < PLATEAU_CALL_TREE_N_FIGURES; i++)
    {
      self->figures[i] = add_cell (self, plateau_figure_cell_new (), "figure");
      /* Keeps the figure at the end of a column that its heading widens. */
      gtk_widget_set_hexpand (gtk_widget_get_first_child (self->figures[i]), TRUE);
      gtk_widget_set_hexpand (self->figures[i], FALSE);
    }
  self->expander = add_cell (
      self,
      g_object_new (GTK_TYPE_IMAGE, "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL),
      "expander");
  self->name = add_cell (self, plateau_name_cell_new (), "name");
  self->place = g_object_new (GTK_TYPE_LABEL, "xalign", 1.0, "width-chars", MIN_PLACE_CHARS,
                              "ellipsize", PANGO_ELLIPSIZE_START, NULL);
  gtk_widget_set_layout_manager (
      add_cell (self, g_object_new (ADW_TYPE_BIN, "child", self->place, "hexpand", TRUE, NULL),
                "place"),
      g_object_new (PLATEAU_TYPE_FIT_LAYOUT, NULL));
}

GtkWidget *
plateau_call_tree_row_new (GtkSizeGroup *const *columns)
{
  PlateauCallTreeRow *self = g_object_new (PLATEAU_TYPE_CALL_TREE_ROW, NULL);

  for (guint i = 0; i < PLATEAU_CALL_TREE_N_FIGURES; i++)
    gtk_size_group_add_widget (columns[i], self->figures[i]);
  return GTK_WIDGET (self);
}

static void
show_place (PlateauCallTreeRow *self, const PlateauProfile *profile)
{
  g_autofree char *place = plateau_profile_dup_function_place (profile, self->function);
  glong excess = g_utf8_strlen (place, -1) - MAX_PLACE_CHARS;

  gtk_label_set_label (GTK_LABEL (self->place), g_utf8_offset_to_pointer (place, MAX (excess, 0)));
}

static void
show_expander (PlateauCallTreeRow *self, PlateauOutlineRow row)
{
  const char *icon = row.expanded ? "pan-down-symbolic" : "pan-end-symbolic";

  gtk_image_set_from_icon_name (GTK_IMAGE (self->expander), row.expandable ? icon : NULL);
  if (row.expandable)
    gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED, row.expanded,
                                 -1);
  else
    gtk_accessible_reset_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_EXPANDED);
}

static void
show_figure (PlateauFigureCell *cell,
             const PlateauResult *result,
             const PlateauFigureScale *scale,
             guint32 node,
             PlateauCallTreeColumn column)
{
  double value;

  if (plateau_call_tree_get_figure (result, node, column, &value))
    plateau_figure_cell_set_value (cell, scale, value);
  else
    plateau_figure_cell_set_text (cell, "", scale->chars, 0);
  /* Most rows have no self weight; the few that do should stand out. */
  plateau_widget_set_class (cell, "zero", value == 0);
}

static void
show_change (PlateauFigureCell *cell,
             const PlateauResult *result,
             const PlateauFigureScale *scale,
             guint32 node,
             PlateauCallTreeColumn column)
{
  PlateauDelta delta;
  PlateauDelta total;
  gboolean shown = plateau_call_tree_get_change (result, node, column, &delta, &total);

  if (column < PLATEAU_CALL_TREE_WEIGHT)
    {
      g_autofree char *text = plateau_figure_scale_format (
          scale, column == PLATEAU_CALL_TREE_BEFORE ? delta.before : delta.after);

      plateau_figure_cell_set_text (cell, text, scale->chars, 0);
    }
  else if (shown && (delta.before != 0 || delta.after != 0))
    plateau_figure_cell_set_change (cell, scale, &delta,
                                    column == PLATEAU_CALL_TREE_WEIGHT ? &total : NULL);
  else
    {
      plateau_figure_cell_set_text (cell, "", scale->chars, 0);
      gtk_widget_set_tooltip_text (GTK_WIDGET (cell), NULL);
    }
}

void
plateau_call_tree_row_set_node (PlateauCallTreeRow *self,
                                const PlateauResult *result,
                                const PlateauFigureScale *scale,
                                PlateauOutlineRow row)
{
  const PlateauNode *node = &result->tree.nodes[row.node];
  g_autofree char *title = plateau_profile_dup_function_title (result->profile, node->function);

  self->function = node->function;
  for (guint i = 0; i < PLATEAU_CALL_TREE_N_FIGURES; i++)
    {
      if (result->comparison != NULL)
        show_change (PLATEAU_FIGURE_CELL (self->figures[i]), result, scale, row.node, i);
      else if (i >= PLATEAU_CALL_TREE_WEIGHT)
        show_figure (PLATEAU_FIGURE_CELL (self->figures[i]), result, scale, row.node, i);
    }
  show_expander (self, row);
  plateau_name_cell_set_function (PLATEAU_NAME_CELL (self->name), result, node->function);
  show_place (self, result->profile);
  plateau_widget_set_name (self, title);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LEVEL,
                                  (int)node->depth, -1);
}

void
plateau_call_tree_row_set_matches (PlateauCallTreeRow *self, const PlateauMatches *matches)
{
  plateau_widget_set_class (self, "match",
                            matches != NULL && matches->function_matches[self->function]);
  plateau_widget_set_class (self, "no-match",
                            matches != NULL && !matches->function_matches[self->function]);
}

void
plateau_call_tree_row_set_selected (PlateauCallTreeRow *self, gboolean selected)
{
  if (selected)
    gtk_widget_set_state_flags (GTK_WIDGET (self), GTK_STATE_FLAG_SELECTED, FALSE);
  else
    gtk_widget_unset_state_flags (GTK_WIDGET (self), GTK_STATE_FLAG_SELECTED);
  gtk_accessible_update_state (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_STATE_SELECTED, selected, -1);
}

void
plateau_call_tree_row_set_indent (PlateauCallTreeRow *self, int indent)
{
  if (gtk_widget_get_margin_start (self->expander) != indent)
    gtk_widget_set_margin_start (self->expander, indent);
}

int
plateau_call_tree_row_measure_figures (PlateauCallTreeRow *self)
{
  int sum = 0;

  for (guint i = 0; i < PLATEAU_CALL_TREE_N_FIGURES; i++)
    {
      int width;

      gtk_widget_measure (self->figures[i], GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width, NULL,
                          NULL);
      sum += width;
    }
  return sum;
}

gboolean
plateau_call_tree_row_is_expander (GtkWidget *widget)
{
  return widget != NULL && gtk_widget_has_css_class (widget, "expander");
}
