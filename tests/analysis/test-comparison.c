/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-delta.h"
#include "plateau-error.h"
#include "plateau-join.h"
#include "plateau-search.h"
#include "plateau-test-profile.h"
#include "plateau-test-random.h"

/* Counts are samples. With @timed they are exact times. */
static PlateauResult *
compare (const char *before, const char *after, gboolean timed, const PlateauQuery *query)
{
  g_autoptr (PlateauProfile) first = plateau_test_profile_new (before, timed);
  g_autoptr (PlateauProfile) second = plateau_test_profile_new (after, timed);
  g_autoptr (PlateauProfile) joined = plateau_profile_join (first, second, NULL, NULL);
  g_autoptr (PlateauQuery) plain = plateau_query_new ();
  g_autoptr (GError) error = NULL;
  PlateauResult *result = plateau_result_new (joined, query != NULL ? query : plain, NULL, &error);

  g_assert_no_error (error);
  return result;
}

static PlateauDelta
get_self (const PlateauResult *result, const char *name)
{
  return plateau_delta_of_function_self (result,
                                         plateau_test_find_function (result->profile, name));
}

static void
assert_delta (PlateauDelta delta, double before, double after, gboolean significant)
{
  g_assert_cmpfloat (delta.before, ==, before);
  g_assert_cmpfloat (delta.after, ==, after);
  g_assert_cmpint (delta.significant, ==, significant);
}

static void
test_new_and_gone (void)
{
  g_autoptr (PlateauResult) result =
      compare ("main;gone 300\nmain;same 50", "main;new 100\nmain;same 50", FALSE, NULL);
  guint32 gone = plateau_test_find_function (result->profile, "gone");

  assert_delta (plateau_delta_of_whole (result), 350, 150, TRUE);
  assert_delta (get_self (result, "gone"), 300, 0, TRUE);
  assert_delta (get_self (result, "new"), 0, 100, TRUE);
  assert_delta (get_self (result, "same"), 50, 50, FALSE);
  g_assert_true (plateau_comparison_has_function (result, PLATEAU_BEFORE, gone));
  g_assert_false (plateau_comparison_has_function (result, PLATEAU_AFTER, gone));
  g_assert_cmpuint (result->functions[0], ==, gone);
  g_assert_cmpfloat (result->tree.nodes[0].width, ==, 450);
  g_assert_cmpfloat (result->tree.nodes[result->rows[gone].widest].width, ==, 300);
}

/* 3 × √(120 + 171) is 51.2, and 3 × √(120 + 172) is 51.3. */
static void
test_noise (void)
{
  const char *before = "under 120\nover 120\nfew 9\nmore 10";
  const char *after = "under 171\nover 172";
  g_autoptr (PlateauResult) sampled = compare (before, after, FALSE, NULL);
  g_autoptr (PlateauResult) exact = compare ("a 1000\nb 5", "a 1001\nb 5", TRUE, NULL);

  assert_delta (get_self (sampled, "under"), 120, 171, FALSE);
  assert_delta (get_self (sampled, "over"), 120, 172, TRUE);
  assert_delta (get_self (sampled, "few"), 9, 0, FALSE);
  assert_delta (get_self (sampled, "more"), 10, 0, TRUE);
  assert_delta (get_self (exact, "a"), 1000e6, 1001e6, TRUE);
  assert_delta (get_self (exact, "b"), 5e6, 5e6, FALSE);
}

static void
test_swap_and_normalize (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) normalized = NULL;
  g_autoptr (PlateauResult) swapped = NULL;

  query->normalize = TRUE;
  normalized = compare ("a 1000\nb 1000\nc 2000", "a 500\nb 1000\nc 500", FALSE, query);
  assert_delta (plateau_delta_of_whole (normalized), 2000, 2000, FALSE);
  assert_delta (get_self (normalized, "a"), 500, 500, FALSE);
  assert_delta (get_self (normalized, "b"), 500, 1000, TRUE);

  query->swap = TRUE;
  swapped = compare ("a 1000\nb 1000\nc 2000", "a 500\nb 1000\nc 500", FALSE, query);
  assert_delta (get_self (swapped, "b"), 2000, 1000, TRUE);
}

static void
test_search (void)
{
  g_autoptr (PlateauResult) result =
      compare ("read;read_all 400\nwrite 7", "read 30\nwrite;reader 20", FALSE, NULL);
  g_autoptr (PlateauMatches) matches = plateau_matches_new (result, "read", FALSE, NULL, NULL);

  assert_delta (matches->change, 400, 50, TRUE);
}

/* A function that only one side has is a fair thing to focus on. */
static void
test_focus_on_one_side (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;

  plateau_query_add_transform (query, PLATEAU_TRANSFORM_FOCUS, "new", FALSE, PLATEAU_NONE);
  result = compare ("main 10", "main;new 100", FALSE, query);
  assert_delta (plateau_delta_of_whole (result), 0, 100, TRUE);
}

static void
assert_side (const PlateauResult *result, PlateauSide side, const PlateauResult *alone)
{
  const PlateauTree *tree = &result->comparison->pair.sides[side];
  guint32 n_weighty = 0;

  for (guint32 i = 0; i < alone->n_functions; i++)
    {
      guint32 function = alone->functions[i];
      guint32 joined = plateau_test_find_function (
          result->profile, plateau_profile_get_function_name (alone->profile, function));
      const PlateauFunctionRow *row = &result->comparison->sides[side]->rows[joined];

      g_assert_cmpfloat (row->self, ==, alone->rows[function].self);
      g_assert_cmpfloat (row->total, ==, alone->rows[function].total);
    }

  for (guint32 i = 0; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];
      const PlateauNode *parent = &tree->nodes[i > 0 ? node->parent : 0];

      n_weighty += node->self != 0;
      g_assert_cmpfloat (node->width, <=, result->tree.nodes[i].width);
      g_assert_cmpfloat (node->x, >=, parent->x);
      g_assert_cmpfloat (node->x + node->width, <=, parent->x + parent->width);
    }
  for (guint32 i = 0; i < alone->tree.n_nodes; i++)
    n_weighty -= alone->tree.nodes[i].self != 0;
  g_assert_cmpuint (n_weighty, ==, 0);
  g_assert_cmpfloat (tree->nodes[0].width, ==, alone->whole);
}

/* Each side of a comparison is what its profile gives alone. */
static void
test_random (void)
{
  for (guint32 seed = 0; seed < 200; seed++)
    {
      g_autoptr (PlateauProfile) first = plateau_test_random_profile_new (seed, seed % 3);
      g_autoptr (PlateauProfile) second = plateau_test_random_profile_new (seed + 500, seed % 3);
      g_autoptr (PlateauProfile) joined = plateau_profile_join (first, second, NULL, NULL);
      g_autoptr (PlateauQuery) query = plateau_query_new ();
      g_autoptr (PlateauResult) before = NULL;
      g_autoptr (PlateauResult) after = NULL;
      g_autoptr (PlateauResult) result = NULL;

      query->invert = (seed & 1) != 0;
      query->order = (seed & 2) != 0 ? PLATEAU_SORT_HEAVIEST_FIRST : PLATEAU_SORT_BY_NAME;
      if ((seed & 4) != 0)
        plateau_query_add_transform (query, PLATEAU_TRANSFORM_FOLD_RECURSION, NULL, FALSE,
                                     PLATEAU_NONE);
      before = plateau_result_new (first, query, NULL, NULL);
      after = plateau_result_new (second, query, NULL, NULL);
      result = plateau_result_new (joined, query, NULL, NULL);
      assert_side (result, PLATEAU_BEFORE, before);
      assert_side (result, PLATEAU_AFTER, after);
    }
}

static void
test_one_side_without_tracks (void)
{
  g_autoptr (PlateauResult) result = compare ("a 1", "a 2", FALSE, NULL);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (GError) error = NULL;

  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_append_vals (query->tracks, &(guint32){ 1 }, 1);
  g_assert_null (plateau_result_new (result->profile, query, NULL, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/comparison/new-and-gone", test_new_and_gone);
  g_test_add_func ("/comparison/noise", test_noise);
  g_test_add_func ("/comparison/swap-and-normalize", test_swap_and_normalize);
  g_test_add_func ("/comparison/search", test_search);
  g_test_add_func ("/comparison/focus-on-one-side", test_focus_on_one_side);
  g_test_add_func ("/comparison/random", test_random);
  g_test_add_func ("/comparison/one-side-without-tracks", test_one_side_without_tracks);
  return g_test_run ();
}
