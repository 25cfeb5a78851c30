/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-action-table.h"
#include "plateau-clipboard.h"
#include "plateau-selected.h"
#include "plateau-speech.h"
#include "plateau-view-preferences.h"
#include "plateau-widgets.h"

#define ZOOM_STEP 1.6
#define LOOK(set, member) set, G_STRUCT_OFFSET (PlateauLook, member), get_look

static int
get_view (const PlateauCall *call)
{
  return (int)call->point->now.view;
}

static void
set_view (const PlateauCall *call)
{
  const PlateauResult *result = plateau_analysis_get_result (call->analysis);

  /* The callers view needs a function, and the heaviest is the likeliest start. */
  if (plateau_views[call->choice]->needs_sandwich && call->point->selection.function == PLATEAU_NONE
      && result != NULL && result->n_functions > 0)
    plateau_view_state_select_function (call->state, result->functions[0]);
  plateau_view_state_set_view (call->state, call->choice);
  plateau_view_preferences_remember (call->action->name, call->value);
  gtk_widget_grab_focus (GTK_WIDGET (call->explorer));
}

static void
show_callers (const PlateauCall *call)
{
  g_action_group_activate_action (G_ACTION_GROUP (call->window), "view",
                                  g_variant_new_string (plateau_view_ids[PLATEAU_VIEW_SANDWICH]));
}

static int
get_look (const PlateauCall *call)
{
  return G_STRUCT_MEMBER (int, &call->point->look, call->action->data);
}

static void
set_look (const PlateauCall *call)
{
  PlateauLook look = call->point->look;

  G_STRUCT_MEMBER (int, &look, call->action->data) = call->choice;
  plateau_view_state_set_look (call->state, look);
}

static void
set_lasting_look (const PlateauCall *call)
{
  set_look (call);
  plateau_view_preferences_remember (call->action->name, call->value);
}

static void
set_lane_rule (const PlateauCall *call)
{
  plateau_view_state_set_lane_rule (call->state, call->action->data);
}

static int
get_panel_shown (const PlateauCall *call)
{
  return plateau_explorer_get_panel_shown (call->explorer);
}

static void
set_panel_shown (const PlateauCall *call)
{
  plateau_explorer_set_panel_shown (call->explorer, call->choice);
}

static void
search (const PlateauCall *call)
{
  plateau_explorer_set_panel_shown (call->explorer, TRUE);
  plateau_side_panel_start_search (plateau_explorer_get_panel (call->explorer));
}

static void
step_search (const PlateauCall *call)
{
  plateau_side_panel_step_search (plateau_explorer_get_panel (call->explorer), call->action->data);
}

static void
travel (const PlateauCall *call)
{
  plateau_announce (call->page, PLATEAU_TOPIC_HISTORY,
                    call->action->data ? _ ("Forward") : _ ("Back"));
  plateau_view_state_travel (call->state, call->action->data);
}

static void
zoom (const PlateauCall *call)
{
  const PlateauViewport *viewport = plateau_camera_get_target (call->camera);

  if (viewport != NULL)
    plateau_camera_zoom (call->camera, call->action->data ? ZOOM_STEP : 1 / ZOOM_STEP,
                         viewport->width / 2.0, TRUE);
}

static void
reset_zoom (const PlateauCall *call)
{
  plateau_camera_reset (call->camera);
}

static void
show_during (const PlateauCall *call)
{
  /* In a comparison, one marker is on one side only. */
  plateau_view_state_show_during (call->state, plateau_profile_is_comparison (call->profile)
                                                   ? PLATEAU_DURING_GROUP
                                                   : call->action->data);
}

static void
copy_text (const PlateauCall *call)
{
  gboolean stack = call->action->data;
  g_autofree char *text = stack ? plateau_selected_dup_stack (call->analysis)
                                : plateau_selected_dup_name (call->analysis);

  if (text == NULL)
    return;

  plateau_clipboard_set_text (text);
  plateau_widget_show_toast (call->page, stack ? _ ("Stack copied") : _ ("Name copied"));
}

static void
copy_summary (const PlateauCall *call)
{
  plateau_side_panel_copy_summary (plateau_explorer_get_panel (call->explorer));
}

const PlateauAction plateau_page_actions[] = {
  { "view", PLATEAU_NEEDS_PROFILE, set_view, 0, get_view, plateau_view_ids },
  { "show-callers", PLATEAU_NEEDS_PROFILE, show_callers },
  { "top-down", PLATEAU_NEEDS_PROFILE, LOOK (set_lasting_look, top_down) },
  { "chart-markers", PLATEAU_NEEDS_PROFILE, LOOK (set_lasting_look, chart_markers) },
  { "pairing", PLATEAU_NEEDS_COMPARISON, LOOK (set_lasting_look, pairing), plateau_pairing_ids },
  { "group-by", PLATEAU_NEEDS_PROFILE, LOOK (set_look, grouping), plateau_grouping_ids },
  { "fold-lanes", PLATEAU_NEEDS_CHART, set_lane_rule, PLATEAU_LANES_FOLDED },
  { "open-lanes", PLATEAU_NEEDS_CHART, set_lane_rule, PLATEAU_LANES_OPEN },
  { "side-panel", PLATEAU_NEEDS_PROFILE, set_panel_shown, 0, get_panel_shown },
  { "search", PLATEAU_NEEDS_PROFILE, search },
  { "next-match", PLATEAU_NEEDS_PROFILE, step_search, TRUE },
  { "previous-match", PLATEAU_NEEDS_PROFILE, step_search, FALSE },
  { "zoom-in", PLATEAU_NEEDS_PICTURE, zoom, TRUE },
  { "zoom-out", PLATEAU_NEEDS_ZOOM, zoom, FALSE },
  { "reset-zoom", PLATEAU_NEEDS_ZOOM, reset_zoom },
  { "back", PLATEAU_NEEDS_BACK, travel, FALSE },
  { "forward", PLATEAU_NEEDS_FORWARD, travel, TRUE },
  { "during-marker", PLATEAU_NEEDS_INTERVAL, show_during, PLATEAU_DURING_MARKER },
  { "during-group", PLATEAU_NEEDS_INTERVAL, show_during, PLATEAU_DURING_GROUP },
  { "copy-name", PLATEAU_NEEDS_SELECTION, copy_text, FALSE },
  { "copy-stack", PLATEAU_NEEDS_STACK, copy_text, TRUE },
  { "copy-summary", PLATEAU_NEEDS_RESULT, copy_summary },
  { NULL },
};
