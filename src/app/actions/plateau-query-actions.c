/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-query-actions.h"
#include "plateau-action-table.h"
#include "plateau-selected.h"
#include "plateau-view-preferences.h"

static const char *const state_ids[] = { "any", "running", "waiting" };
static const char *const unit_ids[] = { "count", "ns", "us", "ms", "s", "bytes" };

/* Changes @query, a copy of the tab's, as the action and its parameter or new state ask. */
typedef void Edit (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value);

static const PlateauSelection *
get_selection (PlateauAnalysis *analysis)
{
  return plateau_view_state_get_selection (plateau_analysis_get_state (analysis));
}

static void
set_metric (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  const PlateauProfile *profile = plateau_analysis_get_profile (analysis);
  guint32 metric = plateau_profile_find_metric (profile, g_variant_get_string (value, NULL));

  if (metric == PLATEAU_NONE || metric == plateau_query_find_metric (query, profile))
    return;

  g_free (query->metric);
  query->metric = g_variant_dup_string (value, NULL);
  query->count_unit = PLATEAU_UNIT_COUNT;
  query->count_factor = 0;
  if (profile->metrics[metric].clock != PLATEAU_CLOCK_SPLIT)
    query->state = PLATEAU_STATE_ANY;
}

static void
set_unit (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  if (!plateau_unit_parse (g_variant_get_string (value, NULL), &query->count_unit,
                           &query->count_factor))
    {
      query->count_unit = PLATEAU_UNIT_COUNT;
      query->count_factor = 0;
    }
}

static void
set_order (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  int order = plateau_find_id (plateau_order_ids, g_variant_get_string (value, NULL));

  if (order >= 0)
    query->order = order;
}

static void
set_run_state (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  int state = plateau_action_find_id (value, state_ids, G_N_ELEMENTS (state_ids));

  if (state >= 0)
    query->state = state;
}

static void
set_invert (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  query->invert = g_variant_get_boolean (value);
}

static void
swap (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  query->swap = !query->swap;
}

static void
set_normalize (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  query->normalize = g_variant_get_boolean (value);
}

static void
set_min_width (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  double percent = g_variant_get_double (value);

  if (percent >= 0 && percent <= 100)
    query->min_share = percent / 100;
}

static void
switch_transform (PlateauQuery *query, PlateauTransformKind kind, GVariant *on)
{
  int index = plateau_query_find_transform (query, kind);

  if (g_variant_get_boolean (on) && index < 0)
    plateau_query_add_transform (query, kind, NULL, FALSE, PLATEAU_NONE);
  else if (!g_variant_get_boolean (on) && index >= 0)
    g_array_remove_index (query->transforms, index);
}

static void
set_only_mine (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  switch_transform (query, PLATEAU_TRANSFORM_ONLY_MINE, value);
}

static void
set_fold_recursion (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  switch_transform (query, PLATEAU_TRANSFORM_FOLD_RECURSION, value);
}

/* A key that is held down must not pile up chips. */
static void
add_once (PlateauQuery *query, PlateauTransformKind kind, const char *text, guint32 function)
{
  guint n = query->transforms->len;

  plateau_query_add_transform (query, kind, text, FALSE, function);
  if (n > 0
      && plateau_transform_equal (&g_array_index (query->transforms, PlateauTransform, n - 1),
                                  &g_array_index (query->transforms, PlateauTransform, n)))
    g_array_remove_index (query->transforms, n);
}

static void
add_for_function (PlateauQuery *query, PlateauAnalysis *analysis, PlateauTransformKind kind)
{
  guint32 function = get_selection (analysis)->function;

  add_once (query, kind,
            plateau_profile_get_function_label (plateau_analysis_get_profile (analysis), function),
            function);
}

static void
focus (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  add_for_function (query, analysis, PLATEAU_TRANSFORM_FOCUS);
}

static void
hide_function (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  add_for_function (query, analysis, PLATEAU_TRANSFORM_HIDE);
}

static void
drop (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  add_for_function (query, analysis, PLATEAU_TRANSFORM_DROP);
}

static void
hide_module (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  add_once (query, PLATEAU_TRANSFORM_HIDE_MODULE, plateau_selected_get_module (analysis),
            PLATEAU_NONE);
}

static void
fold_module (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  add_once (query, PLATEAU_TRANSFORM_FOLD_MODULE, plateau_selected_get_module (analysis),
            PLATEAU_NONE);
}

static void
hide_category (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  const PlateauProfile *profile = plateau_analysis_get_profile (analysis);
  guint32 name = profile->categories[plateau_selected_get_category (analysis)].name;

  add_once (query, PLATEAU_TRANSFORM_HIDE_CATEGORY, plateau_profile_string (profile, name),
            PLATEAU_NONE);
}

static void
show_during (PlateauQuery *query, PlateauAnalysis *analysis, PlateauDuring during)
{
  PlateauViewState *state = plateau_analysis_get_state (analysis);

  query->during = during;
  query->during_marker = get_selection (analysis)->marker;
  g_clear_pointer (&query->during_text, g_free);
  if (plateau_view_state_get_view (state) == PLATEAU_VIEW_MARKERS
      || plateau_view_state_get_view (state) == PLATEAU_VIEW_SANDWICH)
    plateau_view_state_set_view (state, PLATEAU_VIEW_FLAME);
}

static void
during_marker (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  /* One marker is on one side only. */
  gboolean comparing = plateau_profile_is_comparison (plateau_analysis_get_profile (analysis));

  show_during (query, analysis, comparing ? PLATEAU_DURING_GROUP : PLATEAU_DURING_MARKER);
}

static void
during_group (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  show_during (query, analysis, PLATEAU_DURING_GROUP);
}

static void
clear_filters (PlateauQuery *query, PlateauAnalysis *analysis, GVariant *value)
{
  g_array_set_size (query->transforms, 0);
  g_clear_pointer (&query->during_text, g_free);
  query->during = PLATEAU_DURING_ALWAYS;
  query->has_range = FALSE;
  query->invert = FALSE;
  query->min_share = 0;
}

typedef enum
{
  NEEDS_PROFILE,
  NEEDS_GRAPH, /* the call tree is always heaviest first */
  NEEDS_COUNT,
  NEEDS_SPLIT_CLOCK,
  NEEDS_FUNCTION,
  NEEDS_MODULE,
  NEEDS_CATEGORY,
  NEEDS_INTERVAL,
  NEEDS_COMPARISON,
  N_NEEDS,
} Needs;

static const struct
{
  const char *name;
  Edit *edit;
  Needs needs;
  const char *parameter;
  const char *state;
} edits[] = {
  { "metric", set_metric, NEEDS_PROFILE, "s", "''" },
  { "unit", set_unit, NEEDS_COUNT, "s", "'count'" },
  { "order", set_order, NEEDS_GRAPH, "s", "'name'" },
  { "state", set_run_state, NEEDS_SPLIT_CLOCK, "s", "'any'" },
  { "min-width", set_min_width, NEEDS_PROFILE, "d", "0.0" },
  { "invert", set_invert, NEEDS_PROFILE, NULL, "false" },
  { "only-mine", set_only_mine, NEEDS_PROFILE, NULL, "false" },
  { "fold-recursion", set_fold_recursion, NEEDS_PROFILE, NULL, "false" },
  { "clear-filters", clear_filters, NEEDS_PROFILE },
  { "focus", focus, NEEDS_FUNCTION },
  { "hide-function", hide_function, NEEDS_FUNCTION },
  { "drop", drop, NEEDS_FUNCTION },
  { "hide-module", hide_module, NEEDS_MODULE },
  { "fold-module", fold_module, NEEDS_MODULE },
  { "hide-category", hide_category, NEEDS_CATEGORY },
  { "during-marker", during_marker, NEEDS_INTERVAL },
  { "during-group", during_group, NEEDS_INTERVAL },
  { "swap", swap, NEEDS_COMPARISON },
  { "normalize", set_normalize, NEEDS_COMPARISON, NULL, "false" },
};

static void
apply_edit (GSimpleAction *action, GVariant *value, gpointer window)
{
  g_autoptr (PlateauQuery) query = NULL;

  /* A state can be set even on a disabled action. */
  if (!g_action_get_enabled (G_ACTION (action)))
    return;

  query = plateau_query_copy (plateau_view_state_get_query (plateau_action_get_state (window)));
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    if (plateau_action_is (action, edits[i].name))
      edits[i].edit (query, plateau_action_get_analysis (window), value);
  plateau_view_state_set_query (plateau_action_get_state (window), query);
  plateau_view_preferences_remember (action, value);
}

void
plateau_query_actions_add (PlateauWindow *window)
{
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    {
      GActionEntry entry = { edits[i].name, NULL, edits[i].parameter, edits[i].state };

      if (entry.state != NULL)
        entry.change_state = apply_edit;
      else
        entry.activate = apply_edit;
      g_action_map_add_action_entries (G_ACTION_MAP (window), &entry, 1, window);
    }
}

static const char *
get_unit_id (const PlateauQuery *query)
{
  for (guint i = 1; i < G_N_ELEMENTS (unit_ids); i++)
    {
      PlateauUnit unit;
      double factor;

      if (plateau_unit_parse (unit_ids[i], &unit, &factor) && unit == query->count_unit
          && factor == query->count_factor)
        return unit_ids[i];
    }
  return unit_ids[0];
}

static GVariant *
has_transform (const PlateauQuery *query, PlateauTransformKind kind)
{
  return g_variant_new_boolean (plateau_query_find_transform (query, kind) >= 0);
}

static void
read_tab (PlateauWindow *window, gboolean *met)
{
  PlateauAnalysis *analysis = plateau_action_get_analysis (window);
  const PlateauProfile *profile = plateau_analysis_get_profile (analysis);
  const PlateauQuery *query = plateau_view_state_get_query (plateau_analysis_get_state (analysis));
  const PlateauMetric *metric = &profile->metrics[plateau_query_find_metric (query, profile)];
  guint32 marker = get_selection (analysis)->marker;

  met[NEEDS_PROFILE] = TRUE;
  met[NEEDS_GRAPH] =
      plateau_view_state_get_view (plateau_analysis_get_state (analysis)) != PLATEAU_VIEW_TREE;
  met[NEEDS_COUNT] = metric->unit == PLATEAU_UNIT_COUNT;
  met[NEEDS_SPLIT_CLOCK] = metric->clock == PLATEAU_CLOCK_SPLIT;
  met[NEEDS_FUNCTION] = get_selection (analysis)->function != PLATEAU_NONE;
  met[NEEDS_MODULE] = plateau_selected_get_module (analysis) != NULL;
  met[NEEDS_CATEGORY] = plateau_selected_get_category (analysis) != 0;
  met[NEEDS_COMPARISON] = plateau_profile_is_comparison (profile);
  met[NEEDS_INTERVAL] =
      marker != PLATEAU_NONE && profile->markers[marker].end > profile->markers[marker].start;

  plateau_action_set_state (window, "metric",
                            g_variant_new_string (plateau_profile_string (profile, metric->name)));
  plateau_action_set_state (window, "unit", g_variant_new_string (get_unit_id (query)));
  plateau_action_set_state (
      window, "order",
      g_variant_new_string (met[NEEDS_GRAPH] ? plateau_order_ids[query->order] : "heaviest"));
  plateau_action_set_state (window, "state", g_variant_new_string (state_ids[query->state]));
  plateau_action_set_state (window, "min-width", g_variant_new_double (query->min_share * 100));
  plateau_action_set_state (window, "invert", g_variant_new_boolean (query->invert));
  plateau_action_set_state (window, "normalize", g_variant_new_boolean (query->normalize));
  plateau_action_set_state (window, "only-mine",
                            has_transform (query, PLATEAU_TRANSFORM_ONLY_MINE));
  plateau_action_set_state (window, "fold-recursion",
                            has_transform (query, PLATEAU_TRANSFORM_FOLD_RECURSION));
}

void
plateau_query_actions_update (PlateauWindow *window)
{
  gboolean met[N_NEEDS] = { FALSE };

  if (plateau_action_get_explorer (window) != NULL)
    read_tab (window, met);
  for (guint i = 0; i < G_N_ELEMENTS (edits); i++)
    plateau_action_enable (window, edits[i].name, met[edits[i].needs]);
}
