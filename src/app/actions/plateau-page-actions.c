/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-action-table.h"
#include "plateau-clipboard.h"
#include "plateau-export-action.h"
#include "plateau-page-actions.h"
#include "plateau-query-actions.h"
#include "plateau-selected.h"
#include "plateau-view-preferences.h"
#include "plateau-widgets.h"

#define ZOOM_STEP 1.6

static PlateauCamera *
get_camera (gpointer window)
{
  return plateau_canvas_get_camera (
      plateau_explorer_get_canvas (plateau_action_get_explorer (window)));
}

/* The callers view needs a function, and the heaviest is the likeliest start. */
static void
ensure_function (PlateauAnalysis *analysis)
{
  PlateauViewState *state = plateau_analysis_get_state (analysis);
  const PlateauResult *result = plateau_analysis_get_result (analysis);

  if (plateau_view_state_get_selection (state)->function == PLATEAU_NONE && result != NULL
      && result->n_functions > 0)
    plateau_view_state_select_function (state, result->functions[0]);
}

static void
change_view (GSimpleAction *action, GVariant *value, gpointer window)
{
  int view = plateau_find_id (plateau_view_ids, g_variant_get_string (value, NULL));

  if (view < 0 || plateau_action_get_explorer (window) == NULL)
    return;

  if (view == PLATEAU_VIEW_SANDWICH)
    ensure_function (plateau_action_get_analysis (window));
  plateau_view_state_set_view (plateau_action_get_state (window), view);
  plateau_view_preferences_remember (action, value);
  gtk_widget_grab_focus (GTK_WIDGET (plateau_action_get_explorer (window)));
}

static void
show_callers (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_action_group_activate_action (window, "view",
                                  g_variant_new_string (plateau_view_ids[PLATEAU_VIEW_SANDWICH]));
}

static void
change_look (GSimpleAction *action, GVariant *value, gpointer window)
{
  PlateauLook look;

  if (plateau_action_get_explorer (window) == NULL)
    return;

  look = plateau_view_state_get_look (plateau_action_get_state (window));
  if (plateau_action_is (action, "top-down"))
    look.top_down = g_variant_get_boolean (value);
  else
    look.chart_markers = g_variant_get_boolean (value);
  plateau_view_state_set_look (plateau_action_get_state (window), look);
  plateau_view_preferences_remember (action, value);
}

static void
change_pairing (GSimpleAction *action, GVariant *value, gpointer window)
{
  int pairing = plateau_find_id (plateau_pairing_ids, g_variant_get_string (value, NULL));
  PlateauLook look;

  if (pairing < 0 || !g_action_get_enabled (G_ACTION (action)))
    return;

  look = plateau_view_state_get_look (plateau_action_get_state (window));
  look.pairing = pairing;
  plateau_view_state_set_look (plateau_action_get_state (window), look);
  plateau_view_preferences_remember (action, value);
}

static void
change_side_panel (GSimpleAction *action, GVariant *value, gpointer window)
{
  if (plateau_action_get_explorer (window) != NULL)
    plateau_explorer_set_panel_shown (plateau_action_get_explorer (window),
                                      g_variant_get_boolean (value));
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  PlateauExplorer *explorer = plateau_action_get_explorer (window);

  plateau_explorer_set_panel_shown (explorer, TRUE);
  plateau_side_panel_start_search (plateau_explorer_get_panel (explorer));
}

static void
step_search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_side_panel_step_search (plateau_explorer_get_panel (plateau_action_get_explorer (window)),
                                  plateau_action_is (action, "next-match"));
}

static void
travel (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_view_state_travel (plateau_action_get_state (window),
                             plateau_action_is (action, "forward"));
}

static void
zoom (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  const PlateauViewport *viewport = plateau_camera_get_target (get_camera (window));

  if (viewport != NULL)
    plateau_camera_zoom (get_camera (window),
                         plateau_action_is (action, "zoom-in") ? ZOOM_STEP : 1 / ZOOM_STEP,
                         viewport->width / 2.0, TRUE);
}

static void
reset_zoom (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_camera_reset (get_camera (window));
}

static void
copy_text (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gboolean stack = plateau_action_is (action, "copy-stack");
  g_autofree char *text = stack ? plateau_selected_dup_stack (plateau_action_get_analysis (window))
                                : plateau_selected_dup_name (plateau_action_get_analysis (window));

  if (text == NULL)
    return;

  plateau_clipboard_set_text (text);
  plateau_widget_show_toast (plateau_window_get_page (window),
                             stack ? _ ("Stack copied") : _ ("Name copied"));
}

static const GActionEntry profile_actions[] = {
  { "view", NULL, "s", "'flame'", change_view },
  { "top-down", NULL, NULL, "false", change_look },
  { "chart-markers", NULL, NULL, "false", change_look },
  { "side-panel", NULL, NULL, "true", change_side_panel },
  { "show-callers", show_callers },
  { "search", search },
  { "next-match", step_search },
  { "previous-match", step_search },
};

static const GActionEntry picture_actions[] = {
  { "zoom-in", zoom },
};

/* Each of these has its own condition. */
static const GActionEntry other_actions[] = {
  { "zoom-out", zoom },
  { "reset-zoom", reset_zoom },
  { "back", travel },
  { "forward", travel },
  { "copy-name", copy_text },
  { "copy-stack", copy_text },
  { "pairing", NULL, "s", "'difference'", change_pairing },
};

void
plateau_page_actions_add (PlateauWindow *window)
{
  GActionMap *map = G_ACTION_MAP (window);

  g_action_map_add_action_entries (map, profile_actions, G_N_ELEMENTS (profile_actions), window);
  g_action_map_add_action_entries (map, picture_actions, G_N_ELEMENTS (picture_actions), window);
  g_action_map_add_action_entries (map, other_actions, G_N_ELEMENTS (other_actions), window);
  plateau_query_actions_add (window);
  plateau_export_actions_add (window);
}

static void
read_tab (PlateauWindow *window, PlateauExplorer *explorer)
{
  PlateauViewState *state = plateau_explorer_get_state (explorer);
  const PlateauSelection *selection = plateau_view_state_get_selection (state);
  PlateauLook look = plateau_view_state_get_look (state);
  gboolean comparing = plateau_profile_is_comparison (
      plateau_analysis_get_profile (plateau_explorer_get_analysis (explorer)));
  gboolean zoomed = plateau_camera_is_zoomed (get_camera (window));

  plateau_action_enable (window, "zoom-out", zoomed);
  plateau_action_enable (window, "reset-zoom", zoomed);
  plateau_action_enable (window, "pairing", comparing);
  plateau_action_enable (window, "back", plateau_view_state_can_travel (state, FALSE));
  plateau_action_enable (window, "forward", plateau_view_state_can_travel (state, TRUE));
  plateau_action_enable (window, "copy-name",
                         selection->function != PLATEAU_NONE || selection->marker != PLATEAU_NONE);
  plateau_action_enable (window, "copy-stack",
                         plateau_selected_has_stack (plateau_explorer_get_analysis (explorer)));

  plateau_action_set_state (
      window, "view", g_variant_new_string (plateau_view_ids[plateau_view_state_get_view (state)]));
  plateau_action_set_state (window, "pairing",
                            g_variant_new_string (plateau_pairing_ids[look.pairing]));
  plateau_action_set_state (window, "top-down", g_variant_new_boolean (look.top_down));
  plateau_action_set_state (window, "chart-markers", g_variant_new_boolean (look.chart_markers));
  plateau_action_set_state (window, "side-panel",
                            g_variant_new_boolean (plateau_explorer_get_panel_shown (explorer)));
}

void
plateau_page_actions_update (PlateauWindow *window)
{
  PlateauExplorer *explorer = plateau_action_get_explorer (window);

  plateau_action_enable_all (window, profile_actions, G_N_ELEMENTS (profile_actions),
                             explorer != NULL);
  plateau_action_enable_all (window, picture_actions, G_N_ELEMENTS (picture_actions),
                             explorer != NULL
                                 && plateau_camera_get_target (get_camera (window)) != NULL);
  if (explorer != NULL)
    read_tab (window, explorer);
  else
    plateau_action_enable_all (window, other_actions, G_N_ELEMENTS (other_actions), FALSE);
  plateau_query_actions_update (window);
  plateau_export_actions_update (window);
}
