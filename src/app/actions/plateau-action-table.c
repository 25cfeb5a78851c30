/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-action-table.h"

PlateauExplorer *
plateau_action_get_explorer (gpointer window)
{
  PlateauPage *page = plateau_window_get_page (window);

  return page != NULL ? plateau_page_get_explorer (page) : NULL;
}

PlateauAnalysis *
plateau_action_get_analysis (gpointer window)
{
  return plateau_explorer_get_analysis (plateau_action_get_explorer (window));
}

PlateauViewState *
plateau_action_get_state (gpointer window)
{
  return plateau_explorer_get_state (plateau_action_get_explorer (window));
}

int
plateau_action_find_id (GVariant *value, const char *const *ids, int n_ids)
{
  for (int i = 0; i < n_ids; i++)
    if (g_str_equal (g_variant_get_string (value, NULL), ids[i]))
      return i;
  return -1;
}

gboolean
plateau_action_is (GSimpleAction *action, const char *name)
{
  return g_str_equal (g_action_get_name (G_ACTION (action)), name);
}

static GSimpleAction *
find_action (gpointer window, const char *name)
{
  return G_SIMPLE_ACTION (g_action_map_lookup_action (window, name));
}

void
plateau_action_enable (gpointer window, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (find_action (window, name), enabled);
}

void
plateau_action_enable_all (gpointer window,
                           const GActionEntry *entries,
                           guint n_entries,
                           gboolean enabled)
{
  for (guint i = 0; i < n_entries; i++)
    plateau_action_enable (window, entries[i].name, enabled);
}

void
plateau_action_set_state (gpointer window, const char *name, GVariant *state)
{
  g_simple_action_set_state (find_action (window, name), state);
}
