/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <adwaita.h>

#include "plateau-test-profile.h"
#include "plateau-timeline-layout.h"
#include "plateau-timeline-strip.h"
#include "plateau-widgets.h"

#define MS G_GINT64_CONSTANT (1000000)
/* The profile lasts 100 ms, and a millisecond is five pixels. */
#define LEFT plateau_timeline_get_left (G_MAXINT, plateau_style_get_text_scale ())
#define WIDTH (LEFT + 500 + PLATEAU_PICTURE_MARGIN)

typedef struct
{
  PlateauViewState *state;
  GtkWidget *strip;
  GtkWidget *window;
} Fixture;

static void
set_up (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("main;a 40\nmain;b 60", TRUE);
  g_autoptr (PlateauAnalysis) analysis = NULL;

  fixture->state = plateau_view_state_new ();
  analysis = plateau_analysis_new (profile, fixture->state, G_MAXUINT32);
  fixture->strip = g_object_new (PLATEAU_TYPE_TIMELINE_STRIP, "analysis", analysis, NULL);
  g_object_set (fixture->strip, "width-request", WIDTH, "halign", GTK_ALIGN_START, "valign",
                GTK_ALIGN_START, NULL);
  fixture->window =
      g_object_new (GTK_TYPE_WINDOW, "default-height", 300, "child", fixture->strip, NULL);
  gtk_window_present (GTK_WINDOW (fixture->window));
  while (!plateau_timeline_strip_allows_range (PLATEAU_TIMELINE_STRIP (fixture->strip))
         || !plateau_analysis_is_current (analysis))
    g_main_context_iteration (NULL, TRUE);
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  gtk_window_destroy (GTK_WINDOW (fixture->window));
  g_object_unref (fixture->state);
}

static GtkEventController *
dup_controller (Fixture *fixture, const char *name)
{
  g_autoptr (GListModel) controllers = gtk_widget_observe_controllers (fixture->strip);

  for (guint i = 0; i < g_list_model_get_n_items (controllers); i++)
    {
      g_autoptr (GtkEventController) controller = g_list_model_get_item (controllers, i);

      if (g_strcmp0 (gtk_event_controller_get_name (controller), name) == 0)
        return g_steal_pointer (&controller);
    }
  g_assert_not_reached ();
}

/* Between two times in milliseconds, in several moves. */
static void
drag (Fixture *fixture, double from, double to, double y)
{
  g_autoptr (GtkEventController) gesture = dup_controller (fixture, "range-drag");

  g_signal_emit_by_name (gesture, "drag-begin", LEFT + from * 5, y);
  for (int i = 1; i <= 5; i++)
    g_signal_emit_by_name (gesture, "drag-update", (to - from) * i, 0.0);
  g_signal_emit_by_name (gesture, "drag-end", (to - from) * 5, 0.0);
}

static gboolean
press (Fixture *fixture, guint key, GdkModifierType modifiers)
{
  g_autoptr (GtkEventController) keys = dup_controller (fixture, "range-keys");
  gboolean handled = FALSE;

  g_signal_emit_by_name (keys, "key-pressed", key, 0, modifiers, &handled);
  return handled;
}

static void
assert_range (Fixture *fixture, double start, double end)
{
  const PlateauQuery *query = plateau_view_state_get_query (fixture->state);

  g_assert_true (query->has_range);
  g_assert_cmpfloat_with_epsilon ((double)query->range_start / MS, start, 1e-5);
  g_assert_cmpfloat_with_epsilon ((double)query->range_end / MS, end, 1e-5);
}

static void
test_drags (Fixture *fixture, gconstpointer data)
{
  drag (fixture, 40, 20, 30);
  assert_range (fixture, 20, 40);
  drag (fixture, 40, 50, 30);
  assert_range (fixture, 20, 50);
  drag (fixture, 30, 120, 30);
  assert_range (fixture, 70, 100);
  drag (fixture, 80, 80, 30);
  assert_range (fixture, 70, 100);
  drag (fixture, 10, 10, 30);
  g_assert_false (plateau_view_state_get_query (fixture->state)->has_range);
}

static void
test_drag_is_one_step (Fixture *fixture, gconstpointer data)
{
  drag (fixture, 20, 40, 30);
  drag (fixture, 20, 10, 30);
  assert_range (fixture, 10, 40);
  plateau_view_state_travel (fixture->state, FALSE);
  assert_range (fixture, 20, 40);
  plateau_view_state_travel (fixture->state, FALSE);
  g_assert_false (plateau_view_state_get_query (fixture->state)->has_range);
}

static void
test_keys (Fixture *fixture, gconstpointer data)
{
  press (fixture, GDK_KEY_Right, 0);
  assert_range (fixture, 0, 10);
  press (fixture, GDK_KEY_Right, 0);
  assert_range (fixture, 2.5, 12.5);
  press (fixture, GDK_KEY_Left, GDK_SHIFT_MASK);
  assert_range (fixture, 2.5, 10);
  g_assert_true (press (fixture, GDK_KEY_Escape, 0));
  g_assert_false (plateau_view_state_get_query (fixture->state)->has_range);
  g_assert_false (press (fixture, GDK_KEY_Escape, 0));
}

static void
load (Fixture *fixture, const char *stacks, gboolean timed)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (stacks, timed);

  plateau_analysis_set_profile (plateau_pane_get_analysis (fixture->strip), profile);
  while (plateau_pane_get_profile (fixture->strip) != profile
         || (timed && !plateau_timeline_strip_allows_range (fixture->strip)))
    g_main_context_iteration (NULL, TRUE);
}

static void
test_new_profile (Fixture *fixture, gconstpointer data)
{
  load (fixture, "main;a 100\nmain;b 100", TRUE);
  drag (fixture, 20, 40, 30);
  assert_range (fixture, 40, 80);
  load (fixture, "main;a 1", FALSE);
  g_assert_false (gtk_widget_get_visible (fixture->strip));
  load (fixture, "main;a 50", TRUE);
  g_assert_true (gtk_widget_get_visible (fixture->strip));
  drag (fixture, 2, 10, 30);
  assert_range (fixture, 1, 5);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add ("/timeline/drags", Fixture, NULL, set_up, test_drags, tear_down);
  g_test_add ("/timeline/drag-is-one-step", Fixture, NULL, set_up, test_drag_is_one_step,
              tear_down);
  g_test_add ("/timeline/keys", Fixture, NULL, set_up, test_keys, tear_down);
  g_test_add ("/timeline/new-profile", Fixture, NULL, set_up, test_new_profile, tear_down);
  return g_test_run ();
}
