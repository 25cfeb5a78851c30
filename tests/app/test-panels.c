/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <adwaita.h>

#include "plateau-builder.h"
#include "plateau-side-panel.h"
#include "plateau-table.h"
#include "plateau-test-profile.h"

#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

typedef struct
{
  PlateauProfile *profile;
  PlateauViewState *state;
  PlateauResults *results;
  GtkWidget *window;
  GtkWidget *panel;
  PlateauTable *table;
} Fixture;

/* The first widget on screen of @type; for a label, one that contains @text. */
static GtkWidget *
find (GtkWidget *root, GType type, const char *text)
{
  g_autoptr (GPtrArray) queue = g_ptr_array_new ();

  g_ptr_array_add (queue, root);
  for (guint i = 0; i < queue->len; i++)
    {
      GtkWidget *widget = g_ptr_array_index (queue, i);

      if (G_OBJECT_TYPE (widget) == type
          && (text == NULL || strstr (gtk_label_get_text (GTK_LABEL (widget)), text) != NULL))
        return widget;
      for (GtkWidget *child = gtk_widget_get_first_child (widget); child != NULL;
           child = gtk_widget_get_next_sibling (child))
        if (gtk_widget_get_mapped (child))
          g_ptr_array_add (queue, child);
    }
  return NULL;
}

static gboolean
row_is (Fixture *f, guint position, const char *name)
{
  return plateau_index_model_get_index (plateau_table_get_model (f->table), position)
         == plateau_test_find_function (f->profile, name);
}

static gboolean
is_selected (Fixture *f, const char *name)
{
  return plateau_view_state_get_selection (f->state)->function
         == plateau_test_find_function (f->profile, name);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->profile = plateau_test_profile_new ("main;parse;lex 5\nmain;parse 1\nmain;print 4\n", FALSE);
  f->state = plateau_view_state_new ();
  f->results = plateau_results_new (f->profile, f->state);
  f->panel = plateau_side_panel_new (f->results);
  f->window = g_object_new (GTK_TYPE_WINDOW, "child", f->panel, "default-width", 380,
                            "default-height", 600, NULL);
  gtk_window_present (GTK_WINDOW (f->window));
  WAIT_UNTIL (find (f->panel, GTK_TYPE_LABEL, "lex"));
  f->table = PLATEAU_TABLE (find (f->panel, PLATEAU_TYPE_TABLE, NULL));
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  gtk_window_destroy (GTK_WINDOW (f->window));
  g_object_unref (f->results);
  g_object_unref (f->state);
  g_object_unref (f->profile);
}

static void
test_selection_survives_sorting (Fixture *f, gconstpointer data)
{
  PlateauIndexModel *model = plateau_table_get_model (f->table);

  g_assert_true (row_is (f, 0, "lex"));
  gtk_selection_model_select_item (GTK_SELECTION_MODEL (model), 1, TRUE);
  g_assert_true (is_selected (f, "print"));

  gtk_widget_activate_action (GTK_WIDGET (f->table), "table.sort", "u", 1);
  WAIT_UNTIL (row_is (f, 0, "main"));
  g_assert_true (row_is (f, 1, "parse"));
  g_assert_cmpuint (plateau_index_model_get_selected_position (model), ==, 3);
}

static void
test_selected_path_is_kept (Fixture *f, gconstpointer data)
{
  plateau_view_state_select_node (f->state, &plateau_results_get_result (f->results)->tree, 1,
                                  NULL);
  g_assert_nonnull (plateau_view_state_get_selection (f->state)->path);
  g_assert_cmpuint (plateau_index_model_get_selected_position (plateau_table_get_model (f->table)),
                    ==, 3);
  g_assert_nonnull (find (f->panel, GTK_TYPE_LABEL, "This call path"));
}

static void
test_enter_waits_for_matches (Fixture *f, gconstpointer data)
{
  GtkWidget *entry;

  plateau_side_panel_start_search (PLATEAU_SIDE_PANEL (f->panel));
  entry = find (f->panel, GTK_TYPE_SEARCH_ENTRY, NULL);
  gtk_editable_set_text (GTK_EDITABLE (entry), "R");
  g_signal_emit_by_name (entry, "activate");
  WAIT_UNTIL (is_selected (f, "parse"));
  g_assert_nonnull (find (f->panel, GTK_TYPE_LABEL, "2 functions"));

  g_signal_emit_by_name (entry, "activate");
  g_assert_true (is_selected (f, "print"));
  g_signal_emit_by_name (entry, "activate");
  g_assert_true (is_selected (f, "parse"));

  plateau_view_state_set_search (f->state, "(", TRUE);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (entry)), ==, "(");
  WAIT_UNTIL (gtk_widget_has_css_class (entry, "error"));
}

static void
test_no_markers_is_said (Fixture *f, gconstpointer data)
{
  gtk_stack_set_visible_child_name (GTK_STACK (find (f->panel, GTK_TYPE_STACK, NULL)), "markers");
  WAIT_UNTIL (find (f->panel, GTK_TYPE_LABEL, "This file has none"));
  g_assert_null (find (f->panel, GTK_TYPE_SEARCH_ENTRY, NULL));
}

static PlateauProfile *
create_marker_profile (void)
{
  static const char *const names[] = { "SQL", "GC", "SQL" };
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  PlateauMarker marker = { .cause = PLATEAU_NONE };

  plateau_builder_begin_run (builder, "test");
  marker.track = plateau_builder_add_track (builder, "main", NULL);
  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      marker.name = plateau_builder_string (builder, names[i], -1);
      marker.start += 1000;
      marker.end = marker.start + 500;
      plateau_builder_add_marker (builder, &marker, NULL, 0);
    }
  return plateau_builder_finish (builder, NULL);
}

static void
test_steps_visit_matching_markers (void)
{
  g_autoptr (PlateauProfile) profile = create_marker_profile ();
  g_autoptr (PlateauViewState) state = plateau_view_state_new ();
  g_autoptr (PlateauResults) results = plateau_results_new (profile, state);
  PlateauSidePanel *panel =
      g_object_ref_sink (PLATEAU_SIDE_PANEL (plateau_side_panel_new (results)));
  const PlateauSelection *selection = plateau_view_state_get_selection (state);

  plateau_view_state_set_view (state, PLATEAU_VIEW_MARKERS);
  plateau_view_state_set_search (state, "sql", FALSE);
  plateau_side_panel_step_search (panel, FALSE);
  WAIT_UNTIL (selection->marker != PLATEAU_NONE);
  g_assert_cmpuint (selection->marker, ==, 2);
  plateau_side_panel_step_search (panel, FALSE);
  g_assert_cmpuint (selection->marker, ==, 0);
  g_assert_finalize_object (panel);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add ("/panels/functions/selection-survives-sorting", Fixture, NULL, set_up,
              test_selection_survives_sorting, tear_down);
  g_test_add ("/panels/details/selected-path-is-kept", Fixture, NULL, set_up,
              test_selected_path_is_kept, tear_down);
  g_test_add ("/panels/search/enter-waits-for-matches", Fixture, NULL, set_up,
              test_enter_waits_for_matches, tear_down);
  g_test_add ("/panels/markers/no-markers-is-said", Fixture, NULL, set_up, test_no_markers_is_said,
              tear_down);
  g_test_add_func ("/panels/search/steps-visit-matching-markers",
                   test_steps_visit_matching_markers);
  return g_test_run ();
}
