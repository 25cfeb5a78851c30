/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <adwaita.h>

#include "plateau-call-tree-columns.h"
#include "plateau-call-tree.h"
#include "plateau-test-profile.h"

typedef struct
{
  PlateauProfile *profile;
  PlateauViewState *state;
  PlateauAnalysis *analysis;
  GtkWidget *window;
  PlateauCallTree *tree;
  const PlateauOutline *outline;
} Fixture;

static void
wait_for_analysis (Fixture *f)
{
  while (!plateau_analysis_is_current (f->analysis) || !plateau_outline_get_result (f->outline))
    g_main_context_iteration (NULL, TRUE);
}

static void
set_up (Fixture *f, gconstpointer data)
{
  f->profile =
      plateau_test_profile_new ("main;parse;lex 5\nmain;parse 1\nmain;emit;write 4\n", FALSE);
  f->state = plateau_view_state_new ();
  f->analysis = plateau_analysis_new (f->profile, f->state);
  f->tree = PLATEAU_CALL_TREE (plateau_call_tree_new (f->analysis));
  f->outline = plateau_call_tree_get_outline (f->tree);
  f->window = g_object_new (GTK_TYPE_WINDOW, "child", f->tree, "default-width", 700, NULL);
  gtk_window_present (GTK_WINDOW (f->window));
  wait_for_analysis (f);
}

static void
tear_down (Fixture *f, gconstpointer data)
{
  g_object_ref (f->tree);
  gtk_window_destroy (GTK_WINDOW (f->window));
  g_assert_finalize_object (f->tree);
  g_object_unref (f->analysis);
  g_object_unref (f->state);
  g_object_unref (f->profile);
}

static void
assert_after (Fixture *f, const char *action, const char *selected, guint cursor, guint n_rows)
{
  if (action != NULL)
    g_assert_true (gtk_widget_activate_action (GTK_WIDGET (f->tree), action, NULL));
  g_assert_cmpuint (plateau_view_state_get_selection (f->state)->function, ==,
                    plateau_test_find_function (f->profile, selected));
  g_assert_cmpuint (plateau_call_tree_get_cursor (f->tree), ==, cursor);
  g_assert_cmpuint (plateau_outline_get_n_rows (f->outline), ==, n_rows);
}

static void
test_keys_walk_and_select (Fixture *f, gconstpointer data)
{
  g_assert_cmpuint (plateau_call_tree_get_cursor (f->tree), ==, PLATEAU_NONE);
  assert_after (f, "tree.expand", "main", 0, 4);
  assert_after (f, "tree.expand", "parse", 1, 4);
  assert_after (f, "tree.collapse", "parse", 1, 3);
  assert_after (f, "tree.collapse", "main", 0, 3);
  assert_after (f, "tree.toggle", "main", 0, 1);
  assert_after (f, "tree.collapse", "main", 0, 1);
  assert_after (f, "tree.expand-heaviest", "lex", 2, 4);
  g_assert_cmpuint (plateau_view_state_get_selection (f->state)->path->len, ==, 3);
}

static void
test_follows_the_selection (Fixture *f, gconstpointer data)
{
  plateau_view_state_select_function (f->state, plateau_test_find_function (f->profile, "write"));
  assert_after (f, NULL, "write", 4, 5);
  g_assert_null (plateau_view_state_get_selection (f->state)->path);
}

static void
test_inverted_figures (Fixture *f, gconstpointer data)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  const PlateauResult *result;
  guint32 node;
  double value;

  query->invert = TRUE;
  plateau_view_state_set_query (f->state, query);
  wait_for_analysis (f);
  result = plateau_outline_get_result (f->outline);
  g_assert_cmpuint (plateau_outline_get_n_rows (f->outline), ==, 5);

  /* The rows are lex, its callers parse and main, write and parse. */
  node = plateau_outline_get_row (f->outline, 4).node;
  g_assert_true (plateau_call_tree_get_figure (result, node, PLATEAU_CALL_TREE_WEIGHT, &value));
  g_assert_cmpfloat (value, ==, 1);
  g_assert_true (plateau_call_tree_get_figure (result, node, PLATEAU_CALL_TREE_SECOND, &value));
  g_assert_cmpfloat (value, ==, 6);
  node = plateau_outline_get_row (f->outline, 2).node;
  g_assert_false (plateau_call_tree_get_figure (result, node, PLATEAU_CALL_TREE_SECOND, &value));
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  adw_init ();
  g_test_add ("/call-tree/keys-walk-and-select", Fixture, NULL, set_up, test_keys_walk_and_select,
              tear_down);
  g_test_add ("/call-tree/follows-the-selection", Fixture, NULL, set_up, test_follows_the_selection,
              tear_down);
  g_test_add ("/call-tree/inverted-figures", Fixture, NULL, set_up, test_inverted_figures,
              tear_down);
  return g_test_run ();
}
