/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-panel-handle.h"
#include "plateau-settings.h"
#include "plateau-test-layout.h"
#include "plateau-test-widgets.h"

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

static void
test_panel_keeps_its_width (void)
{
  PlateauWindow *window = desk_new_window ();
  PlateauExplorer *explorer;
  GtkWidget *handle;

  desk_settle (desk_open (window, desk_data ("vernier/before.json.gz")));
  desk_set_width (window, WIDE);
  handle = find_shown (window, PLATEAU_TYPE_PANEL_HANDLE, NULL, FALSE);
  gtk_widget_activate_action (handle, "handle.move", "i", -60);
  g_assert_cmpint (g_settings_get_int (plateau_settings_get (), "side-panel-width"), ==, 460);

  /* Another tab has the same width. */
  desk_settle (desk_open (window, desk_data ("vernier/retained.json.gz")));
  desk_set_width (window, WIDE);
  explorer = plateau_window_get_explorer (window);
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (plateau_explorer_get_panel (explorer))), ==,
                   460);

  /* No move folds the panel away, but a narrow window does. */
  handle = find_shown (explorer, PLATEAU_TYPE_PANEL_HANDLE, NULL, FALSE);
  gtk_widget_activate_action (handle, "handle.move", "i", -WIDE);
  desk_set_width (window, WIDE);
  g_assert_true (plateau_explorer_get_panel_shown (explorer));
  g_assert_cmpint (gtk_widget_get_width (GTK_WIDGET (plateau_explorer_get_panel (explorer))), >,
                   WIDE / 2);
  desk_set_width (window, PHONE_WIDTH);
  g_assert_false (plateau_explorer_get_panel_shown (explorer));
  plateau_explorer_set_panel_shown (explorer, TRUE);
  desk_assert_fits (window, PHONE_WIDTH);

  gtk_widget_activate_action (handle, "handle.reset", NULL);
  g_assert_cmpint (g_settings_get_int (plateau_settings_get (), "side-panel-width"), ==, 400);
  desk_clear ();
}

int
main (int argc, char **argv)
{
  desk_init (&argc, &argv);
  desk_use_default_look ();
  g_test_add_data_func ("/narrow/a-profile-fits", NULL, test_everything_fits);
  g_test_add_data_func ("/narrow/a-comparison-fits", "comparing", test_everything_fits);
  g_test_add_func ("/narrow/the-panel-keeps-its-width", test_panel_keeps_its_width);
  return desk_run_tests ();
}
