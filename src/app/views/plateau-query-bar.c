/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"
#include "plateau-filter-popover.h"
#include "plateau-query-bar.h"
#include "plateau-track-chooser.h"
#include "plateau-track-groups.h"
#include "plateau-widgets.h"
#include "plateau-wrap-layout.h"

struct _PlateauQueryBar
{
  GtkWidget parent_instance;

  GtkMenuButton *tracks_button;
  GtkLabel *tracks_label;
  GtkMenuButton *metric_button;
  GtkLabel *metric_label;
  GtkWidget *order_button;
  GtkLabel *order_label;
  GtkWidget *state_buttons;
  GtkWidget *markers_button;
  GtkMenuButton *filter_button;
  GMenuModel *unit_menu;
  GtkSpinner *spinner;
  GtkWidget *reset_button;
  GtkWidget *mine_button;
  GtkWidget *history_buttons;

  PlateauAnalysis *analysis;
};

G_DEFINE_FINAL_TYPE (PlateauQueryBar, plateau_query_bar, GTK_TYPE_WIDGET)

static void
update (PlateauQueryBar *self)
{
  const PlateauProfile *profile = plateau_analysis_get_profile (self->analysis);
  PlateauViewState *state = plateau_analysis_get_state (self->analysis);
  const PlateauQuery *query = plateau_view_state_get_query (state);
  guint32 metric = plateau_query_find_metric (query, profile);
  PlateauView view = plateau_view_state_get_view (state);
  g_autofree char *tracks = plateau_track_groups_describe (query, profile);
  g_autofree char *title =
      plateau_escape_line (plateau_profile_string (profile, profile->metrics[metric].title));

  plateau_label_set_text (
      self->tracks_label,
      query->tracks == NULL || query->tracks->len == profile->n_tracks ? _ ("All Tracks") : tracks);
  if (query->count_unit == PLATEAU_UNIT_COUNT)
    plateau_label_set_text (self->metric_label, title);
  else
    plateau_label_set_text (self->metric_label,
                            query->count_unit == PLATEAU_UNIT_BYTES ? _ ("Bytes") : _ ("Time"));
  /* The call tree has the one order. */
  gtk_label_set_text (self->order_label,
                      query->order == PLATEAU_SORT_BY_NAME && plateau_views[view]->draw != NULL
                          ? _ ("By Name")
                          : _ ("Heaviest First"));
  gtk_widget_set_visible (self->order_button, plateau_views[view]->axis != PLATEAU_AXIS_TIME);
  gtk_widget_set_visible (self->markers_button,
                          plateau_views[view]->needs_chart && profile->n_markers > 0);
  gtk_widget_set_visible (self->state_buttons,
                          profile->metrics[metric].clock == PLATEAU_CLOCK_SPLIT);
  gtk_widget_set_visible (self->reset_button, plateau_views[view]->draw != NULL);
}

static GMenuModel *
create_metric_menu (PlateauQueryBar *self, const PlateauProfile *profile)
{
  GMenu *menu = g_menu_new ();

  for (guint32 i = 0; i < profile->n_metrics; i++)
    {
      g_autofree char *label =
          plateau_escape_menu_label (plateau_profile_string (profile, profile->metrics[i].title));

      if (plateau_profile_can_compare (profile, i))
        plateau_menu_append_choice (menu, label, "win.metric",
                                    plateau_profile_string (profile, profile->metrics[i].name));
      else
        {
          /* Translators: a metric that only one of two compared profiles has. */
          g_autofree char *excuse = g_strdup_printf (_ ("%s (One Side Only)"), label);

          /* An item whose action does not exist is greyed. */
          g_menu_append (menu, excuse, "win.no-such-metric");
        }
    }

  /* Only where the file itself says nothing about its counts. */
  if (profile->n_metrics == 1 && profile->metrics[0].unit == PLATEAU_UNIT_COUNT)
    g_menu_append_section (menu, NULL, self->unit_menu);
  return G_MENU_MODEL (menu);
}

static void
plateau_query_bar_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), PLATEAU_TYPE_QUERY_BAR);
  /* That takes only the children that are bound to members. */
  plateau_widget_unparent_children (GTK_WIDGET (object));
  g_clear_object (&PLATEAU_QUERY_BAR (object)->analysis);
  G_OBJECT_CLASS (plateau_query_bar_parent_class)->dispose (object);
}

static void
plateau_query_bar_class_init (PlateauQueryBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_query_bar_dispose;
  gtk_widget_class_set_layout_manager_type (widget_class, PLATEAU_TYPE_WRAP_LAYOUT);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-query-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, tracks_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, tracks_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, metric_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, metric_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, order_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, order_label);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, state_buttons);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, markers_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, filter_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, unit_menu);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, spinner);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, reset_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, mine_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauQueryBar, history_buttons);
}

static void
plateau_query_bar_init (PlateauQueryBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

GtkWidget *
plateau_query_bar_new (PlateauAnalysis *analysis)
{
  PlateauQueryBar *self = g_object_new (PLATEAU_TYPE_QUERY_BAR, NULL);
  const PlateauProfile *profile = plateau_analysis_get_profile (analysis);
  g_autoptr (GMenuModel) metrics = create_metric_menu (self, profile);

  self->analysis = g_object_ref (analysis);
  gtk_menu_button_set_menu_model (self->metric_button, metrics);
  gtk_menu_button_set_popover (self->tracks_button, plateau_track_chooser_new (analysis));
  gtk_menu_button_set_popover (self->filter_button,
                               plateau_filter_popover_new (plateau_analysis_get_state (analysis)));
  gtk_widget_set_visible (GTK_WIDGET (self->tracks_button),
                          profile->n_tracks
                              > (plateau_profile_is_comparison (profile) ? PLATEAU_N_SIDES : 1));

  g_object_bind_property (analysis, "busy", self->spinner, "spinning", G_BINDING_SYNC_CREATE);
  g_signal_connect_object (plateau_analysis_get_state (analysis), "changed", G_CALLBACK (update),
                           self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
