/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <math.h>

#include "plateau-layouts.h"
#include "plateau-panel-handle.h"
#include "plateau-settings.h"
#include "plateau-widgets.h"

#define WIDTH_KEY "side-panel-width"
/* The panel's widths are for text of the usual size, and grow with it. */
#define MIN_WIDTH 300
#define USUAL_WIDTH 400
#define MAX_WIDTH 800
/* The panel folds away where the graph would have less than its width. Widening the panel lowers
 * that, as far as the minimum. */
#define GRAPH_WIDTH 720
#define MIN_GRAPH_WIDTH 480
#define KEY_STEP 20

struct _PlateauPanelHandle
{
  GtkWidget parent_instance;

  AdwFlap *flap;
  int width;
};

G_DEFINE_FINAL_TYPE (PlateauPanelHandle, plateau_panel_handle, GTK_TYPE_WIDGET)

static void
set_width (PlateauPanelHandle *self, int width)
{
  double scale = plateau_style_get_text_scale ();
  int extra;

  self->width = CLAMP (width, MIN_WIDTH, MAX_WIDTH);
  extra = (int)(self->width * scale) - (int)(USUAL_WIDTH * scale);
  plateau_bin_set_natural_width (adw_flap_get_flap (self->flap), (int)(self->width * scale));
  plateau_bin_set_natural_width (adw_flap_get_content (self->flap),
                                 CLAMP (GRAPH_WIDTH - extra, MIN_GRAPH_WIDTH, GRAPH_WIDTH));
  gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_VALUE_MIN,
                                  (double)MIN_WIDTH, GTK_ACCESSIBLE_PROPERTY_VALUE_MAX,
                                  (double)MAX_WIDTH, GTK_ACCESSIBLE_PROPERTY_VALUE_NOW,
                                  (double)self->width, -1);
}

static void
load_width (PlateauPanelHandle *self)
{
  set_width (self, g_settings_get_int (plateau_settings_get (), WIDTH_KEY));
}

static void
save_width (PlateauPanelHandle *self)
{
  g_settings_set_int (plateau_settings_get (), WIDTH_KEY, self->width);
}

/* Stops short of the width at which the panel would fold away. */
static void
move_edge (PlateauPanelHandle *self, int width_on_screen, double dx)
{
  gboolean mirrored = gtk_widget_get_direction (GTK_WIDGET (self)) == GTK_TEXT_DIR_RTL;
  int room = gtk_widget_get_width (GTK_WIDGET (self->flap)) - MIN_GRAPH_WIDTH
             - gtk_widget_get_allocated_width (adw_flap_get_separator (self->flap));
  double width = round (width_on_screen + (mirrored ? dx : -dx));

  set_width (self, (int)(MIN (width, room) / plateau_style_get_text_scale ()));
}

/* The handle moves with the drag, so @dx counts from where the edge is now. */
static void
on_drag_update (PlateauPanelHandle *self, double dx)
{
  move_edge (self, gtk_widget_get_width (adw_flap_get_flap (self->flap)), dx);
}

static void
on_move (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauPanelHandle *self = PLATEAU_PANEL_HANDLE (widget);
  int width;

  gtk_widget_measure (adw_flap_get_flap (self->flap), GTK_ORIENTATION_HORIZONTAL, -1, NULL, &width,
                      NULL, NULL);
  move_edge (self, width, g_variant_get_int32 (parameter));
  save_width (self);
}

static void
on_reset (GtkWidget *widget, const char *name, GVariant *parameter)
{
  g_settings_reset (plateau_settings_get (), WIDTH_KEY);
}

static void
on_released (GtkWidget *widget, int n_presses)
{
  if (n_presses == 2)
    on_reset (widget, NULL, NULL);
}

static void
plateau_panel_handle_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (plateau_panel_handle_parent_class)->system_setting_changed (widget, setting);
  load_width (PLATEAU_PANEL_HANDLE (widget));
}

static void
plateau_panel_handle_class_init (PlateauPanelHandleClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  widget_class->system_setting_changed = plateau_panel_handle_system_setting_changed;
  gtk_widget_class_set_css_name (widget_class, "panelhandle");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_SEPARATOR);
  gtk_widget_class_install_action (widget_class, "handle.move", "i", on_move);
  gtk_widget_class_install_action (widget_class, "handle.reset", NULL, on_reset);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Left, 0, "handle.move", "i",
                                       -KEY_STEP);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Right, 0, "handle.move", "i",
                                       KEY_STEP);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Home, 0, "handle.reset", NULL);
}

static void
plateau_panel_handle_init (PlateauPanelHandle *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkGesture *drag = gtk_gesture_drag_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_cursor_from_name (widget, "col-resize");
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (save_width), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (drag));
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));
}

void
plateau_panel_handle_attach (PlateauPanelHandle *self, AdwFlap *flap)
{
  self->flap = flap;
  g_object_bind_property (flap, "folded", self, "visible",
                          G_BINDING_SYNC_CREATE | G_BINDING_INVERT_BOOLEAN);
  g_signal_connect_object (plateau_settings_get (), "changed::" WIDTH_KEY, G_CALLBACK (load_width),
                           self, G_CONNECT_SWAPPED);
  load_width (self);
}
