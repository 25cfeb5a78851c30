/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-page-actions.h"
#include "plateau-export-action.h"
#include "plateau-settings.h"

#define ZOOM_STEP 1.6

static const char *const view_ids[] = { "flame", "chart", "markers" };
static const char *const order_ids[] = { "name", "heaviest" };

static PlateauExplorer *
get_explorer (gpointer window)
{
  PlateauPage *page = plateau_window_get_page (window);

  return page != NULL ? plateau_page_get_explorer (page) : NULL;
}

static PlateauViewState *
get_state (gpointer window)
{
  return plateau_explorer_get_state (get_explorer (window));
}

static PlateauCamera *
get_camera (gpointer window)
{
  return plateau_canvas_get_camera (plateau_explorer_get_canvas (get_explorer (window)));
}

static PlateauQuery *
copy_query (gpointer window)
{
  return plateau_query_copy (plateau_view_state_get_query (get_state (window)));
}

/* Actions can be called over D-Bus with any text, so -1 is to be expected. */
static int
find_id (GVariant *value, const char *const *ids, int n_ids)
{
  for (int i = 0; i < n_ids; i++)
    if (g_str_equal (g_variant_get_string (value, NULL), ids[i]))
      return i;
  return -1;
}

static void
change_view (GSimpleAction *action, GVariant *value, gpointer window)
{
  int view = find_id (value, view_ids, G_N_ELEMENTS (view_ids));

  if (view < 0 || get_explorer (window) == NULL)
    return;

  plateau_view_state_set_view (get_state (window), view);
  gtk_widget_grab_focus (GTK_WIDGET (get_explorer (window)));
}

static void
change_metric (GSimpleAction *action, GVariant *value, gpointer window)
{
  const char *name = g_variant_get_string (value, NULL);
  PlateauExplorer *explorer = get_explorer (window);
  g_autoptr (PlateauQuery) query = NULL;

  if (explorer == NULL
      || plateau_profile_find_metric (
             plateau_results_get_profile (plateau_explorer_get_results (explorer)), name)
             == PLATEAU_NONE)
    return;

  query = copy_query (window);
  g_free (query->metric);
  query->metric = g_strdup (name);
  plateau_view_state_set_query (get_state (window), query);
}

static void
change_order (GSimpleAction *action, GVariant *value, gpointer window)
{
  int order = find_id (value, order_ids, G_N_ELEMENTS (order_ids));
  g_autoptr (PlateauQuery) query = NULL;

  if (order < 0 || get_explorer (window) == NULL)
    return;

  query = copy_query (window);
  query->order = order;
  plateau_view_state_set_query (get_state (window), query);
}

static void
change_top_down (GSimpleAction *action, GVariant *value, gpointer window)
{
  PlateauLook look;

  if (get_explorer (window) == NULL)
    return;

  look = plateau_view_state_get_look (get_state (window));
  look.top_down = g_variant_get_boolean (value);
  plateau_view_state_set_look (get_state (window), look);
}

static void
change_side_panel (GSimpleAction *action, GVariant *value, gpointer window)
{
  if (get_explorer (window) != NULL)
    plateau_explorer_set_panel_shown (get_explorer (window), g_variant_get_boolean (value));
}

static void
search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_explorer_set_panel_shown (get_explorer (window), TRUE);
  plateau_side_panel_start_search (plateau_explorer_get_panel (get_explorer (window)));
}

static void
step_search (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_side_panel_step_search (
      plateau_explorer_get_panel (get_explorer (window)),
      g_str_equal (g_action_get_name (G_ACTION (action)), "next-match"));
}

static void
zoom (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  gboolean in = g_str_equal (g_action_get_name (G_ACTION (action)), "zoom-in");
  const PlateauViewport *viewport = plateau_camera_get_target (get_camera (window));

  if (viewport != NULL)
    plateau_camera_zoom (get_camera (window), in ? ZOOM_STEP : 1 / ZOOM_STEP, viewport->width / 2.0,
                         TRUE);
}

static void
reset_zoom (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_camera_reset (get_camera (window));
}

static void
export_as (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  static const char *const ids[] = { "png", "png-2x", "svg" };
  int choice = find_id (parameter, ids, G_N_ELEMENTS (ids));

  if (choice < 0)
    return;

  g_settings_set_string (plateau_settings_get (), "export-format", ids[choice]);
  plateau_page_export (plateau_window_get_page (window),
                       choice == 2 ? PLATEAU_EXPORT_SVG : PLATEAU_EXPORT_PNG, choice == 1 ? 2 : 1);
}

static void
export_as_before (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (GVariant) format = g_settings_get_value (plateau_settings_get (), "export-format");

  export_as (action, format, window);
}

static void
copy_image (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  plateau_page_copy_image (plateau_window_get_page (window));
}

static const GActionEntry profile_actions[] = {
  { "view", NULL, "s", "'flame'", change_view },
  { "metric", NULL, "s", "''", change_metric },
  { "order", NULL, "s", "'name'", change_order },
  { "top-down", NULL, NULL, "false", change_top_down },
  { "side-panel", NULL, NULL, "true", change_side_panel },
  { "search", search },
  { "next-match", step_search },
  { "previous-match", step_search },
};

static const GActionEntry picture_actions[] = {
  { "zoom-in", zoom },
  { "export", export_as_before },
  { "export-as", export_as, "s" },
  { "copy-image", copy_image },
};

static const GActionEntry zoomed_actions[] = {
  { "zoom-out", zoom },
  { "reset-zoom", reset_zoom },
};

void
plateau_page_actions_add (PlateauWindow *window)
{
  GActionMap *map = G_ACTION_MAP (window);

  g_action_map_add_action_entries (map, profile_actions, G_N_ELEMENTS (profile_actions), window);
  g_action_map_add_action_entries (map, picture_actions, G_N_ELEMENTS (picture_actions), window);
  g_action_map_add_action_entries (map, zoomed_actions, G_N_ELEMENTS (zoomed_actions), window);
}

static GSimpleAction *
find_action (PlateauWindow *window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (window), name));
}

static void
enable (PlateauWindow *window, const GActionEntry *entries, guint n_entries, gboolean enabled)
{
  for (guint i = 0; i < n_entries; i++)
    g_simple_action_set_enabled (find_action (window, entries[i].name), enabled);
}

static void
set_state (PlateauWindow *window, const char *name, GVariant *state)
{
  g_simple_action_set_state (find_action (window, name), state);
}

static void
update_states (PlateauWindow *window, PlateauExplorer *explorer)
{
  const PlateauProfile *profile =
      plateau_results_get_profile (plateau_explorer_get_results (explorer));
  PlateauViewState *state = plateau_explorer_get_state (explorer);
  const PlateauQuery *query = plateau_view_state_get_query (state);
  const char *metric = query->metric;

  if (metric == NULL)
    metric = plateau_profile_string (profile, profile->metrics[profile->default_metric].name);

  set_state (window, "view", g_variant_new_string (view_ids[plateau_view_state_get_view (state)]));
  set_state (window, "metric", g_variant_new_string (metric));
  set_state (window, "order", g_variant_new_string (order_ids[query->order]));
  set_state (window, "top-down",
             g_variant_new_boolean (plateau_view_state_get_look (state).top_down));
  set_state (window, "side-panel",
             g_variant_new_boolean (plateau_explorer_get_panel_shown (explorer)));
}

void
plateau_page_actions_update (PlateauWindow *window)
{
  PlateauExplorer *explorer = get_explorer (window);
  gboolean drawn = explorer != NULL && plateau_camera_get_target (get_camera (window)) != NULL;

  enable (window, profile_actions, G_N_ELEMENTS (profile_actions), explorer != NULL);
  enable (window, picture_actions, G_N_ELEMENTS (picture_actions), drawn);
  enable (window, zoomed_actions, G_N_ELEMENTS (zoomed_actions),
          drawn && plateau_camera_is_zoomed (get_camera (window)));
  if (explorer != NULL)
    update_states (window, explorer);
}
