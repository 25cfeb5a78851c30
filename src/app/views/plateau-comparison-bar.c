/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-comparison-bar.h"
#include "plateau-delta.h"
#include "plateau-layouts.h"
#include "plateau-widgets.h"

struct _PlateauComparisonBar
{
  PlateauPane parent_instance;

  GtkLabel *before;
  GtkLabel *after;
  GtkLabel *change;
  GtkWidget *pairing_button;
  GtkLabel *pairing_label;
};

G_DEFINE_FINAL_TYPE (PlateauComparisonBar, plateau_comparison_bar, PLATEAU_TYPE_PANE)

static void
show_side (PlateauComparisonBar *self, const PlateauQuery *query, PlateauSide side)
{
  GtkLabel *label = side == PLATEAU_BEFORE ? self->before : self->after;
  g_autofree char *title = plateau_profile_dup_side_title (plateau_pane_get_profile (self),
                                                           plateau_query_map_side (query, side));
  g_autofree char *tooltip =
      g_strdup_printf (side == PLATEAU_BEFORE ? _ ("Before: %s") : _ ("After: %s"), title);

  plateau_label_set_text (label, title);
  plateau_widget_set_tooltip (label, tooltip);
}

static char *
describe_change (const PlateauResult *result, const PlateauDelta *delta)
{
  g_autofree char *change = plateau_delta_format_change (delta, result->unit);
  g_autofree char *percent = plateau_delta_format_percent (delta);

  if (result->comparison->scale != 1)
    {
      g_autofree char *scale = plateau_format_percent (result->comparison->scale, 1);

      /* Translators: %s is a percentage. */
      return g_strdup_printf (_ ("Before scaled to %s"), scale);
    }
  if (delta->before == delta->after)
    return g_strdup (_ ("Same total"));
  return g_strdup_printf ("%s%s (%s)", delta->significant ? "" : "≈ ", change, percent);
}

static void
update (PlateauComparisonBar *self)
{
  static const char *const pairings[] = { N_ ("Difference"), N_ ("Side by Side"),
                                          N_ ("Equal Widths") };
  PlateauViewState *state = plateau_pane_get_state (self);
  const PlateauResult *result = plateau_pane_get_result (self);
  /* The names go with the figures, which may lag behind the state. */
  const PlateauQuery *query = result != NULL ? result->query : plateau_view_state_get_query (state);
  PlateauDelta delta = result != NULL ? plateau_delta_of_whole (result) : (PlateauDelta){ 0 };
  g_autofree char *text = result != NULL ? describe_change (result, &delta) : NULL;
  g_autofree char *tooltip = result != NULL ? plateau_result_describe_total (result) : NULL;

  show_side (self, query, PLATEAU_BEFORE);
  show_side (self, query, PLATEAU_AFTER);
  gtk_label_set_label (self->pairing_label,
                       _ (pairings[plateau_view_state_get_look (state).pairing]));
  gtk_label_set_label (self->change, text);
  plateau_widget_set_tooltip (self->change, tooltip);
  plateau_widget_set_class (self->change, "grew", delta.significant && delta.after > delta.before);
  plateau_widget_set_class (self->change, "shrank",
                            delta.significant && delta.after < delta.before);
  plateau_widget_set_class (self->change, "dim-label", !delta.significant);
  gtk_widget_set_visible (self->pairing_button,
                          plateau_view_state_get_view (state) == PLATEAU_VIEW_FLAME);
}

static void
plateau_comparison_bar_changed (PlateauPane *pane, guint what)
{
  gboolean comparing = plateau_profile_is_comparison (plateau_pane_get_profile (pane));

  gtk_widget_set_visible (GTK_WIDGET (pane), comparing);
  if (comparing)
    update (PLATEAU_COMPARISON_BAR (pane));
}

static void
plateau_comparison_bar_class_init (PlateauComparisonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  PLATEAU_PANE_CLASS (klass)->changed = plateau_comparison_bar_changed;
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-comparison-bar.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauComparisonBar, before);
  gtk_widget_class_bind_template_child (widget_class, PlateauComparisonBar, after);
  gtk_widget_class_bind_template_child (widget_class, PlateauComparisonBar, change);
  gtk_widget_class_bind_template_child (widget_class, PlateauComparisonBar, pairing_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauComparisonBar, pairing_label);
}

static void
plateau_comparison_bar_init (PlateauComparisonBar *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  gtk_widget_set_layout_manager (GTK_WIDGET (self), plateau_wrap_layout_new ());
}
