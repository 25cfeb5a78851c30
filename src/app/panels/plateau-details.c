/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-description.h"
#include "plateau-details.h"
#include "plateau-escape.h"
#include "plateau-figure-cell.h"
#include "plateau-panel-style.h"

#define MAX_TEXT_CHARS 10000
/* Kept even with no selection, so that rows do not move between the clicks of a double click. */
#define RESTING_HEIGHT 136

struct _PlateauDetails
{
  GtkWidget parent_instance;

  GtkWidget *scroller;
  GtkWidget *content; /* a box of sections, made anew for each selection */
  PlateauResults *results;
};

G_DEFINE_FINAL_TYPE (PlateauDetails, plateau_details, GTK_TYPE_WIDGET)

static void
add_text (PlateauDetails *self, const char *text, const char *css_class)
{
  g_autofree char *clipped = plateau_clip_text (text, MAX_TEXT_CHARS);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();
  GtkWidget *label;

  if (*text == '\0')
    return;

  /* A hyphen at a line break would read as part of the name. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  label = g_object_new (GTK_TYPE_LABEL, "label", clipped, "xalign", 0.0, "selectable", TRUE, "wrap",
                        TRUE, "wrap-mode", PANGO_WRAP_WORD_CHAR, "attributes", attributes, NULL);
  gtk_widget_add_css_class (label, css_class);
  gtk_box_append (GTK_BOX (self->content), label);
}

static void
add_identity (PlateauDetails *self, const PlateauProfile *profile, guint32 function)
{
  const PlateauModule *module = &profile->modules[profile->functions[function].module];
  g_autofree char *title = plateau_profile_dup_function_title (profile, function);
  g_autofree char *place = plateau_profile_dup_function_place (profile, function);
  g_autofree char *name = plateau_escape_line (plateau_profile_string (profile, module->name));
  g_autofree char *module_line = g_strdup_printf (_ ("Module: %s"), name);

  add_text (self, title, "title");
  if (profile->functions[function].file != 0)
    add_text (self, place, "dim-label");
  if (*name != '\0')
    add_text (self, module_line, "dim-label");
}

static void
attach_heading (GtkGrid *grid, const char *text, int column)
{
  GtkWidget *label = g_object_new (GTK_TYPE_LABEL, "label", text, "xalign", 1.0, NULL);

  gtk_widget_add_css_class (label, "column-title");
  gtk_grid_attach (grid, label, column, 0, 1, 1);
}

static void
attach_figures (GtkGrid *grid,
                int row,
                const char *title,
                const PlateauFigureScale *scale,
                const PlateauFunctionRow *figures)
{
  GtkWidget *self_cell = plateau_figure_cell_new ();
  GtkWidget *total_cell = plateau_figure_cell_new ();

  plateau_figure_cell_set_value (PLATEAU_FIGURE_CELL (self_cell), scale, figures->self);
  plateau_figure_cell_set_value (PLATEAU_FIGURE_CELL (total_cell), scale, figures->total);
  gtk_grid_attach (grid,
                   g_object_new (GTK_TYPE_LABEL, "label", title, "xalign", 0.0, "hexpand", TRUE,
                                 "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                   0, row, 1, 1);
  gtk_grid_attach (grid, self_cell, 1, row, 1, 1);
  gtk_grid_attach (grid, total_cell, 2, row, 1, 1);
}

static void
add_figures (PlateauDetails *self, const PlateauResult *result, const PlateauSelection *selection)
{
  const PlateauFunctionRow *everywhere = &result->rows[selection->function];
  guint32 node = plateau_selection_find_node (selection, &result->tree);
  PlateauFigureScale scale = { result->unit, result->whole, result->whole, 0 };
  PlateauFunctionRow path = { 0 };
  GtkGrid *grid;

  if (everywhere->widest == PLATEAU_NONE)
    {
      add_text (self, _ ("It has no samples for these tracks and this metric."), "line");
      return;
    }

  if (node != PLATEAU_NONE)
    path = (PlateauFunctionRow){ result->tree.nodes[node].self, result->tree.nodes[node].total };
  plateau_figure_scale_fit (&scale, path.self);
  plateau_figure_scale_fit (&scale, path.total);
  plateau_figure_scale_fit (&scale, everywhere->self);
  plateau_figure_scale_fit (&scale, everywhere->total);

  grid = g_object_new (GTK_TYPE_GRID, "row-spacing", 2, "column-spacing", 6, NULL);
  attach_heading (grid, _ ("Self"), 1);
  attach_heading (grid, _ ("Total"), 2);
  if (selection->path != NULL)
    attach_figures (grid, 1, _ ("This call path"), &scale, &path);
  attach_figures (grid, 2, _ ("Everywhere"), &scale, everywhere);
  gtk_box_append (GTK_BOX (self->content), GTK_WIDGET (grid));
}

static void
add_marker (PlateauDetails *self, const PlateauProfile *profile, guint32 marker)
{
  g_autoptr (PlateauDescription) description = plateau_describe_marker (profile, marker);

  add_text (self, description->title, "title");
  add_text (self, description->subtitle, "dim-label");
  for (guint i = 0; i < description->lines->len; i++)
    add_text (self, g_ptr_array_index (description->lines, i), "line");
  add_text (self, description->footer, "dim-label");
}

static void
add_hint (PlateauDetails *self)
{
  GtkWidget *label =
      g_object_new (GTK_TYPE_LABEL, "label", _ ("Select a box or a row to see its details"),
                    "vexpand", TRUE, "wrap", TRUE, "justify", GTK_JUSTIFY_CENTER, NULL);

  gtk_widget_add_css_class (label, "dim-label");
  gtk_box_append (GTK_BOX (self->content), label);
}

static void
refresh (PlateauDetails *self)
{
  const PlateauSelection *selection =
      plateau_view_state_get_selection (plateau_results_get_state (self->results));
  const PlateauProfile *profile = plateau_results_get_profile (self->results);
  const PlateauResult *result = plateau_results_get_result (self->results);
  GtkWidget *child;

  while ((child = gtk_widget_get_first_child (self->content)) != NULL)
    gtk_box_remove (GTK_BOX (self->content), child);

  if (selection->marker != PLATEAU_NONE)
    add_marker (self, profile, selection->marker);
  else if (selection->function == PLATEAU_NONE)
    add_hint (self);
  else
    {
      add_identity (self, profile, selection->function);
      if (result != NULL)
        add_figures (self, result, selection);
    }
}

static void
on_results_changed (PlateauDetails *self, guint what)
{
  if (what & PLATEAU_ANSWER_RESULT)
    refresh (self);
}

static void
on_state_changed (PlateauDetails *self, guint what)
{
  if (!(what & PLATEAU_CHANGE_SELECTION))
    return;

  refresh (self);
  gtk_adjustment_set_value (
      gtk_scrolled_window_get_vadjustment (GTK_SCROLLED_WINDOW (self->scroller)), 0);
}

static GtkSizeRequestMode
plateau_details_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* A scrolled window does not pass its width on when it measures, which wrapped text needs. */
static void
plateau_details_measure (GtkWidget *widget,
                         GtkOrientation orientation,
                         int for_size,
                         int *minimum,
                         int *natural,
                         int *minimum_baseline,
                         int *natural_baseline)
{
  PlateauDetails *self = PLATEAU_DETAILS (widget);
  int wanted = 0;

  gtk_widget_measure (self->scroller, orientation, -1, minimum, NULL, NULL, NULL);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    {
      gtk_widget_measure (self->content, orientation, for_size, NULL, &wanted, NULL, NULL);
      wanted = MAX (wanted, RESTING_HEIGHT);
    }
  *natural = MAX (*minimum, wanted);
}

static void
plateau_details_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  gtk_widget_allocate (PLATEAU_DETAILS (widget)->scroller, width, height, baseline, NULL);
}

static void
plateau_details_dispose (GObject *object)
{
  PlateauDetails *self = PLATEAU_DETAILS (object);

  g_clear_pointer (&self->scroller, gtk_widget_unparent);
  g_clear_object (&self->results);

  G_OBJECT_CLASS (plateau_details_parent_class)->dispose (object);
}

static void
plateau_details_class_init (PlateauDetailsClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_details_dispose;
  widget_class->get_request_mode = plateau_details_get_request_mode;
  widget_class->measure = plateau_details_measure;
  widget_class->size_allocate = plateau_details_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "details");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
plateau_details_init (PlateauDetails *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkWidget *viewport;

  self->content = gtk_box_new (GTK_ORIENTATION_VERTICAL, 2);
  viewport =
      g_object_new (GTK_TYPE_VIEWPORT, "child", self->content, "scroll-to-focus", TRUE, NULL);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                                 GTK_POLICY_NEVER, NULL);
  gtk_widget_set_parent (self->scroller, widget);
  gtk_widget_set_overflow (widget, GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (widget, "card");
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Details of the Selection"), -1);
}

GtkWidget *
plateau_details_new (PlateauResults *results)
{
  PlateauDetails *self = g_object_new (PLATEAU_TYPE_DETAILS, NULL);

  self->results = g_object_ref (results);
  g_signal_connect_object (results, "changed", G_CALLBACK (on_results_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (plateau_results_get_state (results), "changed",
                           G_CALLBACK (on_state_changed), self, G_CONNECT_SWAPPED);
  refresh (self);
  return GTK_WIDGET (self);
}
