/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-test-layout.h"

#define PHONE_WIDTH 360
#define WIDE 1130

static void
assert_fits (PlateauWindow *window, PlateauPage *page)
{
  desk_settle (page);
  desk_assert_fits (window, PHONE_WIDTH);
}

static void
test_everything_fits (gconstpointer comparing)
{
  static const char *const views[] = { "chart", "markers", "callers", "flame", "tree" };
  PlateauWindow *window = desk_new_window ();
  GActionGroup *actions = G_ACTION_GROUP (window);
  PlateauPage *page = desk_open (window, desk_data ("vernier/before.json.gz"));
  PlateauViewState *state;

  desk_settle (page);
  if (comparing != NULL)
    {
      page = desk_open (window, desk_data ("vernier/before.json.gz"));
      desk_settle (page);
      g_action_group_activate_action (actions, "compare-tab", g_variant_new_int32 (0));
      WAIT_UNTIL (g_action_group_get_action_enabled (actions, "swap"));
    }
  state = plateau_pane_get_state (plateau_window_get_explorer (window));
  plateau_view_state_select_function (state, desk_settle (page)->functions[0]);
  g_action_group_activate_action (actions, "fold-recursion", NULL);
  g_action_group_activate_action (actions, "min-width", g_variant_new_double (0.1));
  plateau_view_state_set_search (state, "render", FALSE);

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_action_group_activate_action (actions, "view", g_variant_new_string (views[i]));
      assert_fits (window, page);
    }
  g_assert_null (desk_find_label (window, comparing != NULL ? "Self Change" : "Self"));
  for (guint i = 0; desk_show_panel_page (page, i); i++)
    assert_fits (window, page);
  plateau_view_state_select_marker (state, 0);
  assert_fits (window, page);

  desk_set_width (window, WIDE);
  g_assert_nonnull (desk_find_label (window, comparing != NULL ? "Self Change" : "Self"));
  g_assert_nonnull (
      gtk_widget_get_ancestor (desk_find_label (window, "Call Tree"), ADW_TYPE_HEADER_BAR));
  desk_clear ();
}

int
main (int argc, char **argv)
{
  desk_init (&argc, &argv);
  desk_use_default_look ();
  g_test_add_data_func ("/narrow/a-profile-fits", NULL, test_everything_fits);
  g_test_add_data_func ("/narrow/a-comparison-fits", "comparing", test_everything_fits);
  return desk_run_tests ();
}
