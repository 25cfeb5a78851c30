/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-action-table.h"
#include "plateau-selected.h"
#include "plateau-view-preferences.h"

#define MEMBER(member) set_member, G_STRUCT_OFFSET (PlateauQuery, member), get_member
#define SWITCH(kind) switch_transform, kind, has_transform

enum
{
  FRAMES_ALL,
  FRAMES_COMPACT,
  FRAMES_MINE,
};

static const char *const frames_ids[] = { "all", "compact", "mine", NULL };
static const char *const unit_ids[] = { "count", "ns", "us", "ms", "s", "bytes" };

static int
get_member (const PlateauCall *call)
{
  return G_STRUCT_MEMBER (int, call->point->now.query, call->action->data);
}

static void
set_member (const PlateauCall *call)
{
  G_STRUCT_MEMBER (int, call->query, call->action->data) = call->choice;
}

static GVariant *
get_metric (const PlateauCall *call)
{
  guint32 metric = plateau_query_find_metric (call->point->now.query, call->profile);

  return g_variant_new_string (
      plateau_profile_string (call->profile, call->profile->metrics[metric].name));
}

static void
set_metric (const PlateauCall *call)
{
  PlateauQuery *query = call->query;
  guint32 metric =
      plateau_profile_find_metric (call->profile, g_variant_get_string (call->value, NULL));

  if (metric == PLATEAU_NONE || metric == plateau_query_find_metric (query, call->profile))
    return;

  g_free (query->metric);
  query->metric = g_variant_dup_string (call->value, NULL);
  query->count_unit = PLATEAU_UNIT_COUNT;
  query->count_factor = 0;
  if (!plateau_state_is_offered (call->profile, metric, query->state))
    query->state = PLATEAU_STATE_ANY;
}

static int
get_state (const PlateauCall *call)
{
  return call->point->now.query->state;
}

static void
set_state (const PlateauCall *call)
{
  if (plateau_state_is_offered (
          call->profile, plateau_query_find_metric (call->query, call->profile), call->choice))
    call->query->state = call->choice;
}

static GVariant *
get_unit (const PlateauCall *call)
{
  const PlateauQuery *query = call->point->now.query;

  for (guint i = 1; i < G_N_ELEMENTS (unit_ids); i++)
    {
      PlateauUnit unit;
      double factor;

      if (plateau_unit_parse (unit_ids[i], &unit, &factor) && unit == query->count_unit
          && factor == query->count_factor)
        return g_variant_new_string (unit_ids[i]);
    }
  return g_variant_new_string (unit_ids[0]);
}

static void
set_unit (const PlateauCall *call)
{
  PlateauQuery *query = call->query;

  if (!plateau_unit_parse (g_variant_get_string (call->value, NULL), &query->count_unit,
                           &query->count_factor))
    {
      query->count_unit = PLATEAU_UNIT_COUNT;
      query->count_factor = 0;
    }
}

/* The call tree is always heaviest first. */
static int
get_order (const PlateauCall *call)
{
  return call->point->now.view == PLATEAU_VIEW_TREE ? PLATEAU_SORT_HEAVIEST_FIRST
                                                    : (int)call->point->now.query->order;
}

static void
set_order (const PlateauCall *call)
{
  call->query->order = call->choice;
  plateau_view_preferences_remember (call->action->name, call->value);
}

static void
swap (const PlateauCall *call)
{
  call->query->swap = !call->query->swap;
}

static GVariant *
get_min_width (const PlateauCall *call)
{
  return g_variant_new_double (call->point->now.query->min_share * 100);
}

static void
set_min_width (const PlateauCall *call)
{
  double percent = g_variant_get_double (call->value);

  if (percent >= 0 && percent <= 100)
    call->query->min_share = percent / 100;
}

static int
has_transform (const PlateauCall *call)
{
  return plateau_query_find_transform (call->point->now.query, call->action->data) >= 0;
}

static void
switch_transform (const PlateauCall *call)
{
  int index = plateau_query_find_transform (call->query, call->action->data);

  if (call->choice && index < 0)
    plateau_query_add_transform (call->query, call->action->data, NULL, FALSE, PLATEAU_NONE);
  else if (!call->choice && index >= 0)
    g_array_remove_index (call->query->transforms, index);
}

static int
get_frames (const PlateauCall *call)
{
  if (has_transform (call))
    return FRAMES_MINE;
  return call->point->now.query->compact ? FRAMES_COMPACT : FRAMES_ALL;
}

/* My Code leaves `compact` alone, so that switching only-mine off returns to what was shown. */
static void
set_frames (const PlateauCall *call)
{
  PlateauCall mine = *call;

  mine.choice = call->choice == FRAMES_MINE;
  switch_transform (&mine);
  if (call->choice != FRAMES_MINE)
    call->query->compact = call->choice == FRAMES_COMPACT;
  if (call->choice == FRAMES_ALL)
    g_clear_pointer (&call->query->opened, g_array_unref);
}

static void
toggle_compact (const PlateauCall *call)
{
  PlateauCall next = *call;

  next.choice = get_frames (call) == FRAMES_COMPACT ? FRAMES_ALL : FRAMES_COMPACT;
  set_frames (&next);
}

/* Works on the selection's function, module or category: whichever the action needs. */
static void
add_transform (const PlateauCall *call)
{
  const PlateauProfile *profile = call->profile;
  GArray *transforms = call->query->transforms;
  guint n = transforms->len;
  guint32 function = PLATEAU_NONE;
  const char *text;

  if (call->action->needs == PLATEAU_NEEDS_MODULE)
    text = plateau_selected_get_module (call->analysis);
  else if (call->action->needs == PLATEAU_NEEDS_CATEGORY)
    text = plateau_profile_string (
        profile, profile->categories[plateau_selected_get_category (call->analysis)].name);
  else
    {
      function = call->point->selection.function;
      text = plateau_profile_get_function_label (profile, function);
    }

  plateau_query_add_transform (call->query, call->action->data, text, FALSE, function);
  /* A key that is held down must not pile up chips. */
  if (n > 0
      && plateau_transform_equal (&g_array_index (transforms, PlateauTransform, n - 1),
                                  &g_array_index (transforms, PlateauTransform, n)))
    g_array_remove_index (transforms, n);
}

static void
clear_filters (const PlateauCall *call)
{
  PlateauQuery *query = call->query;

  g_array_set_size (query->transforms, 0);
  g_clear_pointer (&query->during_text, g_free);
  query->during = PLATEAU_DURING_ALWAYS;
  query->has_range = FALSE;
  query->invert = FALSE;
  query->min_share = 0;
}

const PlateauAction plateau_query_actions[] = {
  { "metric", PLATEAU_NEEDS_PROFILE, set_metric, .get_state = get_metric, "s" },
  { "unit", PLATEAU_NEEDS_COUNT, set_unit, .get_state = get_unit, "s" },
  { "min-width", PLATEAU_NEEDS_PROFILE, set_min_width, .get_state = get_min_width, "d" },
  { "order", PLATEAU_NEEDS_GRAPH, set_order, 0, get_order, plateau_order_ids },
  { "state", PLATEAU_NEEDS_SPLIT_CLOCK, set_state, 0, get_state, plateau_run_state_ids },
  { "invert", PLATEAU_NEEDS_PROFILE, MEMBER (invert) },
  { "roots", PLATEAU_NEEDS_PROFILE, MEMBER (roots), plateau_roots_ids },
  { "inlining", PLATEAU_NEEDS_PROFILE, MEMBER (inlining), plateau_inlining_ids },
  { "normalize", PLATEAU_NEEDS_COMPARISON, MEMBER (normalize) },
  { "sum-runs", PLATEAU_NEEDS_RUNS, MEMBER (sum_runs) },
  { "swap", PLATEAU_NEEDS_COMPARISON, swap },
  { "only-mine", PLATEAU_NEEDS_PROFILE, SWITCH (PLATEAU_TRANSFORM_ONLY_MINE) },
  { "frames", PLATEAU_NEEDS_PROFILE, set_frames, PLATEAU_TRANSFORM_ONLY_MINE, get_frames,
    frames_ids },
  { "toggle-compact", PLATEAU_NEEDS_PROFILE, toggle_compact, PLATEAU_TRANSFORM_ONLY_MINE },
  { "fold-recursion", PLATEAU_NEEDS_PROFILE, SWITCH (PLATEAU_TRANSFORM_FOLD_RECURSION) },
  { "focus", PLATEAU_NEEDS_FUNCTION, add_transform, PLATEAU_TRANSFORM_FOCUS },
  { "hide-function", PLATEAU_NEEDS_FUNCTION, add_transform, PLATEAU_TRANSFORM_HIDE },
  { "drop", PLATEAU_NEEDS_FUNCTION, add_transform, PLATEAU_TRANSFORM_DROP },
  { "hide-module", PLATEAU_NEEDS_MODULE, add_transform, PLATEAU_TRANSFORM_HIDE_MODULE },
  { "fold-module", PLATEAU_NEEDS_MODULE, add_transform, PLATEAU_TRANSFORM_FOLD_MODULE },
  { "hide-category", PLATEAU_NEEDS_CATEGORY, add_transform, PLATEAU_TRANSFORM_HIDE_CATEGORY },
  { "clear-filters", PLATEAU_NEEDS_PROFILE, clear_filters },
  { NULL },
};
