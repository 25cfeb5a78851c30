/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <adwaita.h>

#include "plateau-call-tree.h"
#include "plateau-canvas-input.h"
#include "plateau-chip-bar.h"
#include "plateau-comparison-bar.h"
#include "plateau-escape.h"
#include "plateau-explorer.h"
#include "plateau-fixed-width.h"
#include "plateau-query-bar.h"
#include "plateau-settings.h"
#include "plateau-status-bar.h"
#include "plateau-timeline-strip.h"
#include "plateau-view-preferences.h"
#include "plateau-warning-bar.h"
#include "plateau-widgets.h"

/* The panel, which grows with the size of text, folds away in a window narrower than the two. */
#define GRAPH_WIDTH 720
#define PANEL_WIDTH 400

struct _PlateauExplorer
{
  GtkWidget parent_instance;

  AdwFlap *flap;
  GtkBox *column;
  GtkStack *views;
  GtkScrolledWindow *scroller;
  AdwStatusPage *notice;

  PlateauAnalysis *analysis;
  PlateauCanvas *canvas;
  GtkWidget *call_tree;
  PlateauSidePanel *panel;
};

static guint changed_signal;

G_DEFINE_FINAL_TYPE (PlateauExplorer, plateau_explorer, GTK_TYPE_WIDGET)

static void
emit_changed (PlateauExplorer *self)
{
  g_signal_emit (self, changed_signal, 0);
}

static gboolean
is_tree_view (PlateauExplorer *self)
{
  return plateau_view_state_get_view (plateau_explorer_get_state (self)) == PLATEAU_VIEW_TREE;
}

static void
show_page (PlateauExplorer *self, GtkWidget *page)
{
  gboolean had_focus = gtk_widget_get_focus_child (GTK_WIDGET (self->views)) != NULL;

  if (page == gtk_stack_get_visible_child (self->views))
    return;

  gtk_stack_set_visible_child (self->views, page);
  if (had_focus)
    gtk_widget_grab_focus (GTK_WIDGET (self));
}

static void
update_view (PlateauExplorer *self)
{
  const GError *error = plateau_analysis_get_error (self->analysis);
  const char *reason = error != NULL ? error->message : NULL;
  PlateauResult *result = plateau_analysis_get_result (self->analysis);
  GtkWidget *page = is_tree_view (self) ? self->call_tree : GTK_WIDGET (self->scroller);
  PlateauPicture picture;

  if (plateau_analysis_get_picture (self->analysis, &picture)
      || (is_tree_view (self) && result != NULL))
    reason = plateau_picture_get_empty_reason (&picture);
  else if (error == NULL)
    return;

  if (reason != NULL)
    {
      g_autofree char *markup = plateau_clip_markup (reason);

      adw_status_page_set_description (self->notice, markup);
    }
  show_page (self, reason != NULL ? GTK_WIDGET (self->notice) : page);
}

static void
on_changed (PlateauExplorer *self)
{
  update_view (self);
  emit_changed (self);
}

/* A flap divides its speed by its width, which is 0 before the first layout. Unmapped, it jumps. */
static void
reveal_panel (PlateauExplorer *self, gboolean shown)
{
  GtkWidget *flap = GTK_WIDGET (self->flap);
  gboolean jump = gtk_widget_get_mapped (flap) && shown != adw_flap_get_reveal_flap (self->flap)
                  && adw_swipeable_get_distance (ADW_SWIPEABLE (flap)) <= 0;

  if (jump)
    gtk_widget_unmap (flap);
  adw_flap_set_reveal_flap (self->flap, shown);
  if (jump)
    gtk_widget_map (flap);
}

static void
on_folded (PlateauExplorer *self)
{
  reveal_panel (self, !adw_flap_get_folded (self->flap)
                          && g_settings_get_boolean (plateau_settings_get (), "side-panel"));
}

static void
on_search_stopped (PlateauExplorer *self)
{
  if (adw_flap_get_folded (self->flap))
    reveal_panel (self, FALSE);
  gtk_widget_grab_focus (GTK_WIDGET (self));
}

static gboolean
plateau_explorer_grab_focus (GtkWidget *widget)
{
  PlateauExplorer *self = PLATEAU_EXPLORER (widget);
  GtkWidget *page = gtk_stack_get_visible_child (self->views);

  /* The notice takes it too, to hand it on to the view that comes next. */
  return gtk_widget_grab_focus (page == GTK_WIDGET (self->scroller) ? GTK_WIDGET (self->canvas)
                                                                    : page);
}

static void
plateau_explorer_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), PLATEAU_TYPE_EXPLORER);
  g_clear_object (&PLATEAU_EXPLORER (object)->analysis);
  G_OBJECT_CLASS (plateau_explorer_parent_class)->dispose (object);
}

static void
plateau_explorer_class_init (PlateauExplorerClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_explorer_dispose;
  widget_class->grab_focus = plateau_explorer_grab_focus;

  changed_signal = g_signal_new ("changed", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                 NULL, NULL, G_TYPE_NONE, 0);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-explorer.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauExplorer, flap);
  gtk_widget_class_bind_template_child (widget_class, PlateauExplorer, column);
  gtk_widget_class_bind_template_child (widget_class, PlateauExplorer, views);
  gtk_widget_class_bind_template_child (widget_class, PlateauExplorer, scroller);
  gtk_widget_class_bind_template_child (widget_class, PlateauExplorer, notice);
  gtk_widget_class_bind_template_callback (widget_class, emit_changed);
  gtk_widget_class_bind_template_callback (widget_class, on_folded);
}

/* The style sheets cannot ask for this themselves on every libadwaita. */
static void
follow_contrast (PlateauExplorer *self)
{
  plateau_widget_set_class (self, "high-contrast",
                            adw_style_manager_get_high_contrast (adw_style_manager_get_default ()));
}

static void
plateau_explorer_init (PlateauExplorer *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
  g_signal_connect_object (adw_style_manager_get_default (), "notify::high-contrast",
                           G_CALLBACK (follow_contrast), self, G_CONNECT_SWAPPED);
  follow_contrast (self);
}

static void
add_graph (PlateauExplorer *self, const PlateauProfile *profile)
{
  g_autoptr (GtkWidget) column = g_object_ref (GTK_WIDGET (self->column));

  self->canvas = PLATEAU_CANVAS (plateau_canvas_new (self->analysis));
  plateau_canvas_add_input (self->canvas);
  gtk_scrolled_window_set_child (self->scroller, GTK_WIDGET (self->canvas));
  self->call_tree = g_object_new (PLATEAU_TYPE_CALL_TREE, "analysis", self->analysis, NULL);
  gtk_stack_add_child (self->views, self->call_tree);

  gtk_box_prepend (self->column, plateau_chip_bar_new (self->analysis));
  gtk_box_prepend (self->column, plateau_query_bar_new (self->analysis));
  gtk_box_prepend (self->column,
                   g_object_new (PLATEAU_TYPE_TIMELINE_STRIP, "analysis", self->analysis, NULL));
  if (plateau_profile_is_comparison (profile))
    gtk_box_prepend (self->column, plateau_comparison_bar_new (self->analysis));
  if (profile->warnings[0] != NULL)
    gtk_box_prepend (self->column, plateau_warning_bar_new (profile->warnings));
  gtk_box_append (self->column, plateau_status_bar_new (self->analysis));

  adw_flap_set_content (self->flap, NULL);
  adw_flap_set_content (self->flap, plateau_fixed_width_new (column, GRAPH_WIDTH, FALSE));
  /* It gets all spare room even so. If it asked for that, the panel would get only its minimum. */
  gtk_widget_set_hexpand (adw_flap_get_content (self->flap), FALSE);
}

static void
add_panel (PlateauExplorer *self)
{
  GtkWidget *holder;

  self->panel = g_object_new (PLATEAU_TYPE_SIDE_PANEL, "analysis", self->analysis, NULL);
  holder = plateau_fixed_width_new (GTK_WIDGET (self->panel), PANEL_WIDTH, TRUE);
  gtk_widget_set_hexpand (holder, FALSE);
  gtk_widget_add_css_class (holder, "background");
  adw_flap_set_flap (self->flap, holder);
  on_folded (self);
}

static void
follow_ownership (PlateauViewState *state)
{
  g_auto (GStrv) own = g_settings_get_strv (plateau_settings_get (), "own-modules");
  g_auto (GStrv) foreign = g_settings_get_strv (plateau_settings_get (), "foreign-modules");

  plateau_view_state_set_ownership (state, own, foreign);
}

static PlateauViewState *
create_state (const PlateauProfile *profile, const char *unit)
{
  PlateauViewState *state = plateau_view_state_new ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  if (unit != NULL && profile->metrics[profile->default_metric].unit == PLATEAU_UNIT_COUNT)
    plateau_unit_parse (unit, &query->count_unit, &query->count_factor);
  plateau_view_state_set_query (state, query);
  plateau_view_preferences_apply (state, profile);
  plateau_view_state_forget_history (state);
  if (profile->n_stacks == 0)
    plateau_view_state_set_view (state, PLATEAU_VIEW_MARKERS);
  return state;
}

static PlateauExplorer *
create (PlateauProfile *profile, PlateauViewState *state)
{
  PlateauExplorer *self = g_object_new (PLATEAU_TYPE_EXPLORER, NULL);

  follow_ownership (state);
  g_signal_connect_object (plateau_settings_get (), "changed::own-modules",
                           G_CALLBACK (follow_ownership), state, G_CONNECT_SWAPPED);
  g_signal_connect_object (plateau_settings_get (), "changed::foreign-modules",
                           G_CALLBACK (follow_ownership), state, G_CONNECT_SWAPPED);

  self->analysis = plateau_analysis_new (profile, state);
  add_graph (self, profile);
  add_panel (self);

  g_signal_connect_object (self->analysis, "changed", G_CALLBACK (on_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "changed", G_CALLBACK (on_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (plateau_canvas_get_camera (self->canvas), "moved",
                           G_CALLBACK (emit_changed), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (self->panel, "search-stopped", G_CALLBACK (on_search_stopped), self,
                           G_CONNECT_SWAPPED);
  return self;
}

GtkWidget *
plateau_explorer_new (PlateauProfile *profile, const char *unit)
{
  g_autoptr (PlateauViewState) state = create_state (profile, unit);

  return GTK_WIDGET (create (profile, state));
}

GtkWidget *
plateau_explorer_new_translated (PlateauProfile *profile, PlateauExplorer *other)
{
  g_autoptr (GVariant) saved =
      plateau_viewpoint_save (plateau_view_state_get_viewpoint (plateau_explorer_get_state (other)),
                              plateau_analysis_get_profile (other->analysis));
  g_autoptr (PlateauViewpoint) point = plateau_viewpoint_restore (saved, profile);
  g_autoptr (PlateauViewState) state = plateau_view_state_new ();
  PlateauExplorer *self;

  plateau_view_state_exchange (state, point);
  self = create (profile, state);
  reveal_panel (self, plateau_explorer_get_panel_shown (other));
  return GTK_WIDGET (self);
}

/* What stands under @root where @widget does under @other_root, or NULL. */
static GtkWidget *
find_counterpart (GtkWidget *root, GtkWidget *other_root, GtkWidget *widget)
{
  while (other_root != widget)
    {
      root = gtk_widget_get_first_child (root);
      other_root = gtk_widget_get_first_child (other_root);
      while (root != NULL && other_root != widget && !gtk_widget_is_ancestor (widget, other_root))
        {
          root = gtk_widget_get_next_sibling (root);
          other_root = gtk_widget_get_next_sibling (other_root);
        }
      if (root == NULL || G_OBJECT_TYPE (root) != G_OBJECT_TYPE (other_root))
        return NULL;
    }
  return root;
}

/* Someone who is typing must stay in the entry: in the graph, letters are commands. */
void
plateau_explorer_take_focus (PlateauExplorer *self, PlateauExplorer *other, GtkWidget *focus)
{
  GtkWidget *text = NULL;

  if (GTK_IS_TEXT (focus) && gtk_widget_is_ancestor (focus, GTK_WIDGET (other->panel)))
    text = find_counterpart (GTK_WIDGET (self->panel), GTK_WIDGET (other->panel), focus);
  if (text == NULL)
    {
      gtk_widget_grab_focus (GTK_WIDGET (self));
      return;
    }

  gtk_editable_set_text (GTK_EDITABLE (text), gtk_editable_get_text (GTK_EDITABLE (focus)));
  gtk_text_grab_focus_without_selecting (GTK_TEXT (text));
  gtk_editable_set_position (GTK_EDITABLE (text), gtk_editable_get_position (GTK_EDITABLE (focus)));
}

PlateauAnalysis *
plateau_explorer_get_analysis (PlateauExplorer *self)
{
  return self->analysis;
}

PlateauViewState *
plateau_explorer_get_state (PlateauExplorer *self)
{
  return plateau_analysis_get_state (self->analysis);
}

PlateauCanvas *
plateau_explorer_get_canvas (PlateauExplorer *self)
{
  return self->canvas;
}

PlateauSidePanel *
plateau_explorer_get_panel (PlateauExplorer *self)
{
  return self->panel;
}

gboolean
plateau_explorer_get_panel_shown (PlateauExplorer *self)
{
  return adw_flap_get_reveal_flap (self->flap);
}

void
plateau_explorer_set_panel_shown (PlateauExplorer *self, gboolean shown)
{
  if (!adw_flap_get_folded (self->flap))
    g_settings_set_boolean (plateau_settings_get (), "side-panel", shown);
  reveal_panel (self, shown);
}
