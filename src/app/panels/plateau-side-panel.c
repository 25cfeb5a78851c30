/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-details.h"
#include "plateau-function-list.h"
#include "plateau-hot-spot-page.h"
#include "plateau-marker-page.h"
#include "plateau-search-page.h"
#include "plateau-side-panel.h"
#include "plateau-widgets.h"

#define MAX_DETAILS_SHARE 0.45

struct _PlateauSidePanel
{
  GtkWidget parent_instance;

  GtkWidget *lists; /* the switcher over its stack */
  GtkStack *stack;
  GtkWidget *search_page;
  GtkWidget *details;
};

static guint search_stopped_signal;

G_DEFINE_FINAL_TYPE (PlateauSidePanel, plateau_side_panel, GTK_TYPE_WIDGET)

/* Asks for no more than it needs, so that no name or label can widen the panel. */
static void
plateau_side_panel_measure (GtkWidget *widget,
                            GtkOrientation orientation,
                            int for_size,
                            int *minimum,
                            int *natural,
                            int *minimum_baseline,
                            int *natural_baseline)
{
  PlateauSidePanel *self = PLATEAU_SIDE_PANEL (widget);
  int lists = plateau_widget_get_minimum (self->lists, orientation, -1);
  int details = plateau_widget_get_minimum (self->details, orientation, -1);

  *minimum = orientation == GTK_ORIENTATION_VERTICAL ? lists + details : MAX (lists, details);
  *natural = *minimum;
}

static void
plateau_side_panel_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlateauSidePanel *self = PLATEAU_SIDE_PANEL (widget);
  int room =
      MIN ((int)(height * MAX_DETAILS_SHARE),
           height - plateau_widget_get_minimum (self->lists, GTK_ORIENTATION_VERTICAL, width));
  int minimum;
  int natural;
  int details;

  gtk_widget_measure (self->details, GTK_ORIENTATION_VERTICAL, width, &minimum, &natural, NULL,
                      NULL);
  details = MAX (minimum, MIN (natural, room));
  gtk_widget_size_allocate (self->lists, &(GtkAllocation){ 0, 0, width, height - details }, -1);
  gtk_widget_size_allocate (self->details, &(GtkAllocation){ 0, height - details, width, details },
                            -1);
}

static void
plateau_side_panel_dispose (GObject *object)
{
  PlateauSidePanel *self = PLATEAU_SIDE_PANEL (object);

  g_clear_pointer (&self->lists, gtk_widget_unparent);
  g_clear_pointer (&self->details, gtk_widget_unparent);

  G_OBJECT_CLASS (plateau_side_panel_parent_class)->dispose (object);
}

static void
plateau_side_panel_class_init (PlateauSidePanelClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_side_panel_dispose;
  widget_class->measure = plateau_side_panel_measure;
  widget_class->size_allocate = plateau_side_panel_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "sidepanel");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  search_stopped_signal = g_signal_new ("search-stopped", G_TYPE_FROM_CLASS (klass),
                                        G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static void
plateau_side_panel_init (PlateauSidePanel *self)
{
  GtkWidget *switcher;

  self->stack = g_object_new (GTK_TYPE_STACK, "vexpand", TRUE, "hhomogeneous", FALSE,
                              "vhomogeneous", FALSE, NULL);
  switcher = g_object_new (GTK_TYPE_STACK_SWITCHER, "stack", self->stack, "halign",
                           GTK_ALIGN_CENTER, NULL);
  gtk_widget_remove_css_class (switcher, "linked");

  self->lists = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  gtk_box_append (GTK_BOX (self->lists), switcher);
  gtk_box_append (GTK_BOX (self->lists), GTK_WIDGET (self->stack));
  gtk_widget_set_parent (self->lists, GTK_WIDGET (self));

  /* Or the entries' wish to expand would take room from the graph. */
  gtk_widget_set_hexpand (GTK_WIDGET (self), FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("Side Panel"), -1);
}

static void
on_search_stopped (PlateauSidePanel *self)
{
  g_signal_emit (self, search_stopped_signal, 0);
}

GtkWidget *
plateau_side_panel_new (PlateauAnalysis *analysis)
{
  PlateauSidePanel *self = g_object_new (PLATEAU_TYPE_SIDE_PANEL, NULL);

  self->search_page = plateau_search_page_new (analysis);
  g_signal_connect_swapped (self->search_page, "stopped", G_CALLBACK (on_search_stopped), self);

  gtk_stack_add_titled (self->stack, plateau_function_list_new (analysis, PLATEAU_FUNCTIONS_ALL),
                        "functions", _ ("Functions"));
  gtk_stack_add_titled (self->stack, plateau_hot_spot_page_new (analysis), "hot-spots",
                        _ ("Hot Spots"));
  gtk_stack_add_titled (self->stack, self->search_page, "search", _ ("Search"));
  gtk_stack_add_titled (self->stack, plateau_marker_page_new (analysis), "markers", _ ("Markers"));

  self->details = plateau_details_new (analysis);
  gtk_widget_set_parent (self->details, GTK_WIDGET (self));
  return GTK_WIDGET (self);
}

void
plateau_side_panel_show_page_of (PlateauSidePanel *self, PlateauSidePanel *other)
{
  const char *name = gtk_stack_get_visible_child_name (other->stack);

  if (name != NULL && gtk_stack_get_child_by_name (self->stack, name) != NULL)
    gtk_stack_set_visible_child_name (self->stack, name);
}

void
plateau_side_panel_start_search (PlateauSidePanel *self)
{
  gtk_stack_set_visible_child (self->stack, self->search_page);
  plateau_search_page_start (PLATEAU_SEARCH_PAGE (self->search_page));
}

void
plateau_side_panel_step_search (PlateauSidePanel *self, gboolean forward)
{
  plateau_search_page_step (PLATEAU_SEARCH_PAGE (self->search_page), forward);
}
