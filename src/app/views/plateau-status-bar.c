/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>

#include "plateau-palette.h"
#include "plateau-status-bar.h"
#include "plateau-widgets.h"

#define N_IN_BAR 5
#define N_IN_LIST 200

struct _PlateauStatusBar
{
  GtkWidget parent_instance;

  GtkLabel *total;
  GtkBox *legend;
  GtkWidget *more_button;
  GtkBox *all;

  PlateauResults *results;
  GArray *entries;
};

G_DEFINE_FINAL_TYPE (PlateauStatusBar, plateau_status_bar, GTK_TYPE_WIDGET)

static GtkWidget *
create_entry (PlateauColor color, const char *title, const char *figure)
{
  GtkBox *box = GTK_BOX (gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 5));

  gtk_box_append (box, plateau_swatch_new (color));
  gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", title, "ellipsize",
                                     PANGO_ELLIPSIZE_END, "max-width-chars", 18, "xalign", 0.0,
                                     "hexpand", figure != NULL, NULL));
  if (figure != NULL)
    gtk_box_append (box, g_object_new (GTK_TYPE_LABEL, "label", figure, "css-classes",
                                       (const char *[]){ "dim-label", "numeric", NULL }, NULL));
  return GTK_WIDGET (box);
}

static void
list_all (PlateauStatusBar *self)
{
  const PlateauResult *result = plateau_results_get_result (self->results);

  plateau_box_empty (self->all);
  for (guint i = 0; self->entries != NULL && i < MIN (self->entries->len, N_IN_LIST); i++)
    {
      const PlateauLegendEntry *entry = &g_array_index (self->entries, PlateauLegendEntry, i);
      g_autofree char *share = plateau_format_percent (entry->total, result->whole);

      gtk_box_append (self->all, create_entry (entry->color, entry->title, share));
    }
}

static void
update (PlateauStatusBar *self)
{
  const PlateauResult *result = plateau_results_get_result (self->results);
  PlateauView view = plateau_view_state_get_view (plateau_results_get_state (self->results));
  gboolean dark = adw_style_manager_get_dark (adw_style_manager_get_default ());
  g_autofree char *total = result != NULL ? plateau_result_describe_total (result) : NULL;

  gtk_label_set_text (self->total, total != NULL ? total : "");

  g_clear_pointer (&self->entries, g_array_unref);
  if (result != NULL && view != PLATEAU_VIEW_MARKERS)
    self->entries = plateau_legend_new (result, dark);

  plateau_box_empty (self->legend);
  if (plateau_results_get_matches (self->results) != NULL)
    gtk_box_append (self->legend,
                    create_entry (plateau_palette_get_match_color (dark), _ ("matches"), NULL));
  for (guint i = 0; self->entries != NULL && i < MIN (self->entries->len, N_IN_BAR); i++)
    {
      const PlateauLegendEntry *entry = &g_array_index (self->entries, PlateauLegendEntry, i);

      gtk_box_append (self->legend, create_entry (entry->color, entry->title, NULL));
    }
  gtk_widget_set_sensitive (self->more_button, self->entries != NULL && self->entries->len > 0);
}

static void
on_state_changed (PlateauStatusBar *self, guint what)
{
  if (what & PLATEAU_CHANGE_VIEW)
    update (self);
}

static void
plateau_status_bar_dispose (GObject *object)
{
  PlateauStatusBar *self = PLATEAU_STATUS_BAR (object);

  gtk_widget_dispose_template (GTK_WIDGET (self), PLATEAU_TYPE_STATUS_BAR);
  g_clear_pointer (&self->entries, g_array_unref);
  g_clear_object (&self->results);
  G_OBJECT_CLASS (plateau_status_bar_parent_class)->dispose (object);
}

static void
plateau_status_bar_class_init (PlateauStatusBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_status_bar_dispose;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-status-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauStatusBar, total);
  gtk_widget_class_bind_template_child (widget_class, PlateauStatusBar, legend);
  gtk_widget_class_bind_template_child (widget_class, PlateauStatusBar, more_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauStatusBar, all);
  gtk_widget_class_bind_template_callback (widget_class, list_all);
}

static void
plateau_status_bar_init (PlateauStatusBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
plateau_status_bar_new (PlateauResults *results)
{
  PlateauStatusBar *self = g_object_new (PLATEAU_TYPE_STATUS_BAR, NULL);

  self->results = g_object_ref (results);
  g_signal_connect_object (results, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (plateau_results_get_state (results), "changed",
                           G_CALLBACK (on_state_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
