/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-view-preferences.h"
#include "plateau-settings.h"

void
plateau_view_preferences_remember (const char *name, GVariant *value)
{
  g_autoptr (GSettingsSchema) schema = NULL;
  g_autoptr (GSettingsSchemaKey) key = NULL;

  g_object_get (plateau_settings_get (), "settings-schema", &schema, NULL);
  /* The schema leaves out the views that need markers or a selection. */
  key = g_settings_schema_get_key (schema, name);
  if (g_settings_schema_key_range_check (key, value))
    g_settings_set_value (plateau_settings_get (), name, value);
}

static guint
get_choice (const char *key, const char *const *ids)
{
  g_autofree char *id = g_settings_get_string (plateau_settings_get (), key);

  return plateau_find_id (ids, id);
}

void
plateau_view_preferences_apply (PlateauViewState *state, const PlateauProfile *profile)
{
  g_autoptr (PlateauQuery) query = plateau_query_copy (plateau_view_state_get_query (state));
  PlateauView view = get_choice ("view", plateau_view_ids);
  PlateauLook look = plateau_view_state_get_look (state);

  look.top_down = g_settings_get_boolean (plateau_settings_get (), "top-down");
  look.chart_markers = g_settings_get_boolean (plateau_settings_get (), "chart-markers");
  look.pairing = get_choice ("pairing", plateau_pairing_ids);
  plateau_view_state_set_look (state, look);

  query->order = get_choice ("order", plateau_order_ids);
  plateau_view_state_set_query (state, query);

  if (plateau_views[view]->axis != PLATEAU_AXIS_TIME || profile->has_times)
    plateau_view_state_set_view (state, view);
}
