/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-outline.h"
#include "plateau-test-profile.h"

#define LINES "main;a;x 2\nmain;b;y 5\nmain;b;z 1\nmain;c 3\nidle 1\n"
#define MANY 100000

static void
ask (PlateauOutline *outline, PlateauProfile *profile, const PlateauQuery *query)
{
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);

  g_assert_nonnull (result);
  plateau_outline_set_result (outline, result);
}

static guint32
node_at (const PlateauOutline *outline, guint position)
{
  return plateau_outline_get_row (outline, position).node;
}

/* A name is followed by "-" if it is expanded, and by "+" if it could be. */
static void
assert_rows (const PlateauOutline *outline, const char *expected)
{
  const PlateauResult *result = plateau_outline_get_result (outline);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < plateau_outline_get_n_rows (outline); i++)
    {
      PlateauOutlineRow row = plateau_outline_get_row (outline, i);
      g_autofree char *name = plateau_profile_dup_function_title (
          result->profile, result->tree.nodes[row.node].function);

      g_string_append_printf (text, "%s%s", i > 0 ? " " : "", name);
      if (row.expandable)
        g_string_append_c (text, row.expanded ? '-' : '+');
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_expands_and_collapses (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (LINES, FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauOutline) outline = plateau_outline_new ();

  ask (outline, profile, query);
  assert_rows (outline, "main- b- y z c a+ idle");
  g_assert_cmpuint (plateau_outline_expand_heaviest (outline, node_at (outline, 5)), ==, 6);
  plateau_outline_set_expanded (outline, node_at (outline, 0), FALSE);
  assert_rows (outline, "main+ idle");
  plateau_outline_set_expanded (outline, node_at (outline, 0), TRUE);
  assert_rows (outline, "main- b- y z c a- x idle");
}

static void
test_heaviest_path_ends_with_the_weight (void)
{
  g_autoptr (PlateauProfile) plateau =
      plateau_test_profile_new ("main;hot 60\nmain;hot;a;b;c 30\n", FALSE);
  g_autoptr (GString) lines = g_string_new ("main;route;a;b;c 2\n");
  g_autoptr (PlateauProfile) spread = NULL;
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauOutline) outline = plateau_outline_new ();
  g_autoptr (PlateauOutline) other = plateau_outline_new ();

  ask (outline, plateau, query);
  assert_rows (outline, "main- hot- a+");
  g_assert_cmpuint (plateau_outline_expand_heaviest (outline, 0), ==, 1);
  g_assert_cmpuint (plateau_outline_expand_heaviest (outline, node_at (outline, 1)), ==, 4);
  assert_rows (outline, "main- hot- a- b- c");

  for (guint i = 0; i < 30; i++)
    g_string_append_printf (lines, "main;route;f%u 1\n", i);
  spread = plateau_test_profile_new (lines->str, FALSE);
  ask (other, spread, query);
  g_assert_cmpuint (plateau_outline_expand_heaviest (other, 0), ==, 1);
  g_assert_cmpuint (plateau_outline_get_n_rows (other), ==, 2 + 31);
}

static void
test_light_rows_are_left_out (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (LINES, FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauOutline) outline = plateau_outline_new ();

  query->min_share = 0.25;
  ask (outline, profile, query);
  assert_rows (outline, "main- b- y c");
  query->min_share = 0.5;
  ask (outline, profile, query);
  assert_rows (outline, "main- b");
  query->min_share = 1;
  ask (outline, profile, query);
  g_assert_cmpuint (plateau_outline_expand_heaviest (outline, 0), ==, PLATEAU_NONE);
  assert_rows (outline, "");
}

static void
test_expansion_outlasts_other_results (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (LINES, FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauOutline) outline = plateau_outline_new ();

  ask (outline, profile, query);
  plateau_outline_set_expanded (outline, node_at (outline, 5), TRUE);
  plateau_outline_set_expanded (outline, node_at (outline, 1), FALSE);

  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  ask (outline, profile, query);
  assert_rows (outline, "");

  g_clear_pointer (&query->tracks, g_array_unref);
  query->order = PLATEAU_SORT_HEAVIEST_FIRST;
  ask (outline, profile, query);
  assert_rows (outline, "main- b+ c a- x idle");
}

static void
test_deep_and_wide (void)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauOutline) outline = plateau_outline_new ();

  for (guint i = 0; i < MANY; i++)
    g_string_append (lines, i > 0 ? ";deep" : "deep");
  g_string_append (lines, " 2\n");
  for (guint i = 0; i < MANY; i++)
    g_string_append_printf (lines, "f%u 1\n", i);
  profile = plateau_test_profile_new (lines->str, FALSE);

  ask (outline, profile, query);
  g_assert_cmpuint (plateau_outline_get_n_rows (outline), ==, MANY + MANY);
  plateau_outline_set_expanded (outline, node_at (outline, 0), FALSE);
  g_assert_cmpuint (plateau_outline_get_n_rows (outline), ==, MANY + 1);
  g_assert_cmpuint (plateau_outline_expand_heaviest (outline, 0), ==, MANY - 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/outline/expands-and-collapses", test_expands_and_collapses);
  g_test_add_func ("/outline/heaviest-path-ends-with-the-weight",
                   test_heaviest_path_ends_with_the_weight);
  g_test_add_func ("/outline/light-rows-are-left-out", test_light_rows_are_left_out);
  g_test_add_func ("/outline/expansion-outlasts-other-results",
                   test_expansion_outlasts_other_results);
  g_test_add_func ("/outline/deep-and-wide", test_deep_and_wide);
  return g_test_run ();
}
