/* SPDX-License-Identifier: GPL-3.0-or-later */
/* Runs in the language of pseudo_locale.py, on profiles whose names are Greek. So an ASCII word on
 * screen has escaped translation. */
#include "plateau-locale.h"
#include "plateau-test-layout.h"
#include "plateau-test-widgets.h"

static GFile *
write_trace (const char *name, int microseconds)
{
  g_autofree char *text = g_strdup_printf (
      "[{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"args\":{\"name\":\"π\"}},"
      "{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":1,\"args\":{\"name\":\"θ\"}},"
      "{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":2,\"args\":{\"name\":\"φ\"}},"
      "{\"ph\":\"X\",\"name\":\"α\",\"pid\":1,\"tid\":1,\"ts\":0,\"dur\":2345600},"
      "{\"ph\":\"X\",\"name\":\"β\",\"pid\":1,\"tid\":1,\"ts\":10,\"dur\":%d},"
      "{\"ph\":\"X\",\"name\":\"γ\",\"pid\":1,\"tid\":2,\"ts\":10,\"dur\":5000},"
      "{\"ph\":\"i\",\"name\":\"μ\",\"pid\":1,\"tid\":1,\"ts\":20}]",
      microseconds);

  return desk_write (name, text, -1);
}

static void
check_text (GtkWidget *widget, const char *text)
{
  /* The scratch folder's name is no word. */
  if (text != NULL && g_regex_match_simple ("[A-Za-z]{2}", text, 0, 0)
      && strstr (text, "plateau-test-") == NULL)
    {
      g_test_message ("Untranslated, in a %s: %s", G_OBJECT_TYPE_NAME (widget), text);
      g_test_fail ();
    }
}

/* What these say is translated by GTK or libadwaita. */
static gboolean
is_foreign (GtkWidget *widget)
{
  return GTK_IS_WINDOW_CONTROLS (widget) || GTK_IS_SHORTCUT_LABEL (widget) || GTK_IS_TEXT (widget)
         || GTK_IS_SEARCH_BAR (widget) || ADW_IS_TAB_BAR (widget)
         || g_str_equal (gtk_widget_get_css_name (widget), "accelerator");
}

/* Hidden widgets too, which takes in the menus and popovers. */
static void
check_texts (gpointer root)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  g_ptr_array_add (queue, root);
  for (guint i = 0; i < queue->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (queue, i);

      if (GTK_IS_TEXT (widget))
        check_text (widget, gtk_text_get_placeholder_text (GTK_TEXT (widget)));
      if (is_foreign (widget))
        continue;
      if (GTK_IS_LABEL (widget))
        check_text (widget, gtk_label_get_text (GTK_LABEL (widget)));
      if (PLATEAU_IS_LIST_ROW (widget))
        {
          g_autofree char *words = plateau_list_row_describe (PLATEAU_LIST_ROW (widget));

          check_text (widget, words);
        }
      if (!GTK_IS_IMAGE (widget))
        check_text (widget, gtk_widget_get_tooltip_text (widget));
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        g_ptr_array_add (queue, child);
    }
}

static void
check (PlateauWindow *window)
{
  PlateauPage *page = plateau_window_get_page (window);

  if (page != NULL)
    desk_settle (page);
  desk_assert_fits (window, 480);
  check_texts (window);
}

static void
tour (PlateauWindow *window)
{
  static const char *const views[] = { "chart", "markers", "callers", "tree", "flame" };
  PlateauPage *page = plateau_window_get_page (window);
  PlateauResult *result = desk_settle (page);
  PlateauViewState *state = plateau_pane_get_state (plateau_window_get_explorer (window));
  GActionGroup *actions = G_ACTION_GROUP (window);

  plateau_view_state_select_function (state, result->functions[0]);
  plateau_view_state_set_search (state, "β", FALSE);
  g_action_group_activate_action (actions, "fold-recursion", NULL);
  g_action_group_activate_action (actions, "min-width", g_variant_new_double (0.1));
  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_action_group_activate_action (actions, "view", g_variant_new_string (views[i]));
      check (window);
    }
  for (guint i = 0; desk_show_panel_page (page, i); i++)
    check (window);
  plateau_view_state_select_marker (state, 0);
  check (window);
}

static void
test_profile (void)
{
  PlateauWindow *window = desk_new_window ();

  check (window);
  desk_open (window, write_trace ("πριν", 1234000));
  tour (window);
  desk_show_panel_page (plateau_window_get_page (window), 1);
  WAIT_UNTIL (find_shown (window, PLATEAU_TYPE_LIST_ROW, "1.234 ɱš", TRUE) != NULL);
  desk_clear ();
}

static void
test_comparison (void)
{
  PlateauWindow *window = desk_new_window ();

  desk_settle (desk_open (window, write_trace ("πριν", 1234500)));
  desk_settle (desk_open (window, write_trace ("μετά", 500)));
  g_action_group_activate_action (G_ACTION_GROUP (window), "compare-tab", g_variant_new_int32 (0));
  WAIT_UNTIL (g_action_group_get_action_enabled (G_ACTION_GROUP (window), "swap"));
  tour (window);
  desk_clear ();
}

static void
test_bad_files (void)
{
  PlateauWindow *window = desk_new_window ();

  desk_open (window, desk_write ("πεζό", "α β γ.\n", -1));
  check (window);
  desk_open (window, desk_write ("κομμένο", "α;β 3\nα;γ 4\nα;", -1));
  check (window);
  desk_clear ();
}

int
main (int argc, char **argv)
{
  desk_init (&argc, &argv);
  desk_use_default_look ();
  plateau_locale_init ();
  g_test_add_func ("/translated/profile", test_profile);
  g_test_add_func ("/translated/comparison", test_comparison);
  g_test_add_func ("/translated/bad-files", test_bad_files);
  return desk_run_tests ();
}
