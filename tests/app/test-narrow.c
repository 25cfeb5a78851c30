/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-test-desk.h"

#define PHONE_WIDTH 360
#define WIDE 1130

static void
wait_for_layout (gpointer widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);

  /* Folding takes a frame, and the layout after it another. */
  for (int i = 0; i < 3; i++)
    {
      gint64 frame = gdk_frame_clock_get_frame_counter (clock);

      gdk_frame_clock_request_phase (clock, GDK_FRAME_CLOCK_PHASE_LAYOUT);
      WAIT_UNTIL (gdk_frame_clock_get_frame_counter (clock) > frame);
    }
}

/* With no window manager to ask, margins stand in for a resize. */
static void
set_width (PlateauWindow *window, int width)
{
  GtkWidget *content = adw_application_window_get_content (ADW_APPLICATION_WINDOW (window));

  gtk_widget_set_margin_end (content,
                             gtk_widget_get_width (gtk_widget_get_parent (content)) - width);
  wait_for_layout (window);
}

static void
assert_fits (PlateauWindow *window, PlateauPage *page)
{
  GtkWidget *content = adw_application_window_get_content (ADW_APPLICATION_WINDOW (window));
  g_autoptr (GPtrArray) widgets = NULL;
  int minimum;

  desk_settle (page);
  wait_for_layout (window);
  gtk_widget_get_size_request (GTK_WIDGET (window), &minimum, NULL);
  g_assert_cmpint (minimum, <=, PHONE_WIDTH);
  gtk_widget_measure (content, GTK_ORIENTATION_HORIZONTAL, -1, &minimum, NULL, NULL, NULL);
  g_assert_cmpint (minimum - gtk_widget_get_margin_end (content), <=, PHONE_WIDTH);

  /* Some widgets ask for less than their children need, and would cut them off. */
  widgets = desk_list_widgets (content);
  for (guint i = 0; i < widgets->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (widgets, i);
      graphene_rect_t bounds;

      /* Tabs scroll. */
      if (GTK_IS_LABEL (widget) && gtk_widget_get_ancestor (widget, ADW_TYPE_TAB_BAR) == NULL
          && gtk_widget_compute_bounds (widget, content, &bounds)
          && bounds.origin.x + bounds.size.width > PHONE_WIDTH)
        g_test_fail_printf ("“%s” is cut off", gtk_label_get_text (GTK_LABEL (widget)));
    }
}

static GtkWidget *
find_label (PlateauWindow *window, const char *text)
{
  g_autoptr (GPtrArray) widgets = desk_list_widgets (window);

  for (guint i = 0; i < widgets->len; i++)
    if (GTK_IS_LABEL (widgets->pdata[i])
        && g_str_equal (gtk_label_get_text (widgets->pdata[i]), text))
      return widgets->pdata[i];
  return NULL;
}

static void
check_pages (PlateauWindow *window, PlateauPage *page)
{
  PlateauExplorer *explorer = plateau_page_get_explorer (page);
  GtkWidget *lists =
      gtk_widget_get_first_child (GTK_WIDGET (plateau_explorer_get_panel (explorer)));
  GtkWidget *stack = gtk_widget_get_last_child (lists);

  plateau_explorer_set_panel_shown (explorer, TRUE);
  for (GtkWidget *child = gtk_widget_get_first_child (stack); child != NULL;
       child = gtk_widget_get_next_sibling (child))
    {
      gtk_stack_set_visible_child (GTK_STACK (stack), child);
      assert_fits (window, page);
      g_assert_true (gtk_widget_get_mapped (child));
    }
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
  state = plateau_action_get_state (window);
  plateau_view_state_select_function (state, desk_settle (page)->functions[0]);
  g_action_group_activate_action (actions, "fold-recursion", NULL);
  g_action_group_activate_action (actions, "min-width", g_variant_new_double (0.1));
  plateau_view_state_set_search (state, "render", FALSE);
  wait_for_layout (window);

  set_width (window, PHONE_WIDTH);
  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_action_group_activate_action (actions, "view", g_variant_new_string (views[i]));
      assert_fits (window, page);
    }
  g_assert_null (find_label (window, comparing != NULL ? "Self Change" : "Self"));
  check_pages (window, page);
  plateau_view_state_select_marker (state, 0);
  assert_fits (window, page);

  set_width (window, WIDE);
  g_assert_nonnull (find_label (window, comparing != NULL ? "Self Change" : "Self"));
  g_assert_nonnull (
      gtk_widget_get_ancestor (find_label (window, "Call Tree"), ADW_TYPE_HEADER_BAR));
  desk_clear ();
}

int
main (int argc, char **argv)
{
  desk_init (&argc, &argv);
  /* GNOME's own defaults, but for the font, which may not be installed. */
  g_object_set (gtk_settings_get_default (), "gtk-decoration-layout", ":close", "gtk-font-name",
                "Sans 10", "gtk-enable-animations", FALSE, NULL);
  g_test_add_data_func ("/narrow/a-profile-fits", NULL, test_everything_fits);
  g_test_add_data_func ("/narrow/a-comparison-fits", "comparing", test_everything_fits);
  return desk_run_tests ();
}
