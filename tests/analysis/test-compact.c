/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-join.h"
#include "plateau-search.h"
#include "plateau-test-profile.h"
#include "plateau-test-random.h"
#include "plateau-tree-compact.h"

static const char stacks[] = "main;_a;_b;work 4\n"
                             "main;_c;work;_d;_e;_f 2\n"
                             "main;_a;_g 3\n"
                             "main;work 1\n";

static PlateauResult *
ask (PlateauProfile *profile, PlateauQuery *query)
{
  g_autoptr (GError) error = NULL;
  PlateauResult *result;

  query->compact = TRUE;
  result = plateau_result_new (profile, query, NULL, &error);
  g_assert_no_error (error);
  return result;
}

/* Depth first, as "depth name total", with "+n" for the frames that a box folds. */
static void
assert_shape (const PlateauResult *result, const char *expected)
{
  const PlateauTree *tree = &result->tree;
  g_autofree guint32 *walk = plateau_tree_dup_walk (tree);
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[walk[i]];

      g_string_append_printf (text, "%s%u %s", i > 1 ? ", " : "", node->depth,
                              node->function != PLATEAU_FOLDED ? plateau_profile_get_function_name (
                                  result->profile, node->function)
                                                               : "");
      if (plateau_tree_count_folded (tree, walk[i]) > 0)
        g_string_append_printf (text, "+%u", plateau_tree_count_folded (tree, walk[i]));
      g_string_append_printf (text, " %g", node->total);
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static guint32
find_widest (const PlateauResult *result, const char *name)
{
  return result->rows[plateau_test_find_function (result->profile, name)].widest;
}

static void
test_shape (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (stacks, FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = ask (profile, query);
  g_autoptr (PlateauResult) inverted = NULL;

  assert_shape (result, "1 main 10, 2 +2 6, 3 work 6, 4 _d+2 2, 2 _a+1 3, 2 work 1");
  g_assert_cmpuint (find_widest (result, "_f"), ==, find_widest (result, "_d"));
  g_assert_cmpuint (result->tree.nodes[find_widest (result, "_b")].function, ==, PLATEAU_FOLDED);

  query->invert = TRUE;
  inverted = ask (profile, query);
  assert_shape (inverted, "1 _f 2, 2 +2 2, 3 work 2, 4 +1 2, 5 main 2, 1 _g 3, 2 +1 3, 3 main 3, "
                          "1 work 5, 2 +2 4, 3 main 4, 2 main 1");
}

static void
test_open (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (stacks, FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) closed = ask (profile, query);
  g_autoptr (PlateauResult) tips = NULL;
  g_autoptr (PlateauResult) all = NULL;

  plateau_query_open_run (query, &closed->tree, find_widest (closed, "_a"));
  plateau_query_open_run (query, &closed->tree, find_widest (closed, "_d"));
  tips = ask (profile, query);
  assert_shape (tips,
                "1 main 10, 2 +2 6, 3 work 6, 4 _d 2, 5 _e 2, 6 _f 2, 2 _a 3, 3 _g 3, 2 work 1");

  plateau_query_open_run (query, &tips->tree, find_widest (tips, "_b"));
  all = ask (profile, query);
  g_assert_cmpuint (plateau_query_count_opened (query), ==, 3);
  assert_shape (all, "1 main 10, 2 _a 7, 3 _b 4, 4 work 4, 3 _g 3, 2 _c 2, 3 work 2, 4 _d 2, "
                     "5 _e 2, 6 _f 2, 2 work 1");
}

static void
test_search (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (stacks, FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = ask (profile, query);
  g_autoptr (PlateauMatches) matches = plateau_matches_new (result, "^_[ce]$", TRUE, NULL, NULL);

  g_assert_cmpfloat (matches->total, ==, 2);
  g_assert_cmpfloat_with_epsilon (
      plateau_matches_get_share (matches, &result->tree, find_widest (result, "_c")), 2.0 / 6,
      1e-6);
  g_assert_cmpfloat (plateau_matches_get_share (matches, &result->tree, find_widest (result, "_e")),
                     ==, 1);
  for (guint32 i = 1; i < result->tree.n_nodes; i++)
    g_assert_cmpint (plateau_matches_has_node (matches, &result->tree, i), ==,
                     i == find_widest (result, "_c") || i == find_widest (result, "_e"));
}

/* The box that takes the self weight of the full tree's @id, found by the rule in plain steps. */
static guint32
find_box (const PlateauResult *result, guint32 id)
{
  const PlateauTree *tree = &result->tree;
  g_autoptr (GArray) path = plateau_tree_dup_path (&result->full->tree, id);
  guint32 run = PLATEAU_NONE;
  guint32 node = 0;

  for (guint i = 0; i <= path->len; i++)
    {
      guint32 function = i < path->len ? g_array_index (path, guint32, i) : PLATEAU_NONE;
      guint32 steps[] = { run != PLATEAU_NONE && i < path->len ? PLATEAU_FOLDED : run, function };

      if (i < path->len && !(i == 0 && result->query->invert)
          && !result->own_modules[result->profile->functions[function].module])
        {
          run = run != PLATEAU_NONE ? run : function;
          continue;
        }
      for (int step = 0; step < 2; step++)
        if (steps[step] != PLATEAU_NONE)
          {
            guint32 parent = node;

            for (node = 1;
                 tree->nodes[node].parent != parent || tree->nodes[node].function != steps[step];)
              g_assert_cmpuint (++node, <, tree->n_nodes);
          }
      run = PLATEAU_NONE;
    }
  return node;
}

static void
check_figures (const PlateauResult *result, const PlateauTree *tree, const PlateauTree *full)
{
  g_autofree PlateauNode *sums = g_new0 (PlateauNode, tree->n_nodes);

  for (guint32 i = 1; i < full->n_nodes; i++)
    if (full->nodes[i].self != 0)
      for (guint32 box = find_box (result, i); box != PLATEAU_NONE; box = tree->nodes[box].parent)
        {
          sums[box].total += full->nodes[i].self;
          sums[box].width += fabs (full->nodes[i].self);
        }
  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      g_assert_cmpfloat_with_epsilon (tree->nodes[i].total, sums[i].total, 1e-6);
      g_assert_cmpfloat_with_epsilon (tree->nodes[i].width, sums[i].width, 1e-6);
    }
}

static void
test_random (void)
{
  guint n_folds = 0;

  for (guint32 seed = 0; seed < 200; seed++)
    {
      g_autoptr (PlateauProfile) first = plateau_test_random_timed_profile_new (seed);
      g_autoptr (PlateauProfile) second = plateau_test_random_timed_profile_new (seed + 1000);
      g_autoptr (PlateauProfile) joined = plateau_profile_join (first, second, NULL, NULL);
      g_autoptr (PlateauQuery) query = plateau_query_new ();
      g_autoptr (PlateauResult) result = NULL;
      g_autoptr (PlateauResult) comparison = NULL;

      query->invert = seed % 3 == 0;
      query->order = seed % 2;
      result = ask (first, query);
      check_figures (result, &result->tree, &result->full->tree);
      for (guint32 i = 1; i < result->tree.n_nodes; i++)
        if (result->tree.nodes[i].function != PLATEAU_FOLDED)
          {
            g_autoptr (GArray) path = plateau_tree_dup_path (&result->tree, i);

            g_assert_cmpuint (plateau_tree_find (&result->tree, path), ==, i);
            g_assert_cmpuint (plateau_tree_find (&result->full->tree, path), !=, PLATEAU_NONE);
          }
        else
          n_folds++;

      comparison = ask (joined, query);
      for (int side = 0; side < PLATEAU_N_SIDES; side++)
        check_figures (comparison, &comparison->comparison->pair.sides[side],
                       &comparison->full->comparison->pair.sides[side]);
    }
  g_assert_cmpuint (n_folds, >, 200);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/compact/shape", test_shape);
  g_test_add_func ("/compact/open", test_open);
  g_test_add_func ("/compact/search", test_search);
  g_test_add_func ("/compact/random", test_random);
  return g_test_run ();
}
