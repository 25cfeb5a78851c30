/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-callers.h"
#include "plateau-error.h"
#include "plateau-marker-groups.h"
#include "plateau-marker-list.h"
#include "plateau-sandwich.h"
#include "plateau-search.h"
#include "plateau-test-profile.h"
#include "plateau-test-random.h"

#define N_SEEDS 40
#define OWN_MODULES "one"

/* Sums by a key in words, so that the plain count and the answer share no code. */
typedef GHashTable Sums;
typedef void (*CountFunc) (Sums *sums,
                           const PlateauResult *result,
                           const GArray *stack,
                           double weight);
typedef void (*AnswerFunc) (Sums *sums, const PlateauResult *result);

static Sums *
sums_new (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
}

static double
sums_get (Sums *sums, const char *key)
{
  const double *sum = g_hash_table_lookup (sums, key);

  return sum != NULL ? *sum : 0;
}

/* Takes @key. */
static void
sums_add (Sums *sums, char *key, double weight)
{
  double sum = sums_get (sums, key) + weight;

  g_hash_table_replace (sums, key, g_memdup2 (&sum, sizeof sum));
}

static void
assert_included (Sums *some, Sums *all)
{
  GHashTableIter iter;
  gpointer key;

  g_hash_table_iter_init (&iter, some);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    if (sums_get (some, key) != sums_get (all, key))
      g_error ("%s: %g or %g", (char *)key, sums_get (some, key), sums_get (all, key));
}

static PlateauResult *
random_result_new (guint32 seed)
{
  g_autoptr (PlateauProfile) profile = plateau_test_random_profile_new (seed, PLATEAU_ORDER_TIME);
  g_autoptr (PlateauQuery) query = plateau_test_random_query_new (seed);

  query->invert = seed % 3 == 0;
  query->mine = g_strdup (OWN_MODULES);
  return plateau_result_new (profile, query, NULL, NULL);
}

/* What @count gives for one key in one sample is added once. */
static void
count_sample (
    Sums *sums, const PlateauResult *result, guint32 stack, double weight, CountFunc count)
{
  g_autoptr (GArray) functions = plateau_test_dup_stack (result->profile, stack);
  g_autoptr (GHashTable) keys = sums_new ();
  GHashTableIter iter;
  gpointer key;

  if (functions->len > 0)
    count (keys, result, functions, weight);
  g_hash_table_iter_init (&iter, keys);
  while (g_hash_table_iter_next (&iter, &key, NULL))
    sums_add (sums, g_strdup (key), weight);
}

static void
compare (CountFunc count, AnswerFunc answer)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (PlateauResult) result = random_result_new (seed);
      g_autoptr (GHashTable) expected = sums_new ();
      g_autoptr (GHashTable) actual = sums_new ();

      for (guint32 track = 0; track < result->profile->n_tracks; track++)
        {
          const double *values = NULL;
          const PlateauSamples *table =
              plateau_profile_get_samples (result->profile, track, result->metric, &values);

          for (guint32 row = 0; row < table->n_rows; row++)
            if (plateau_query_has_track (result->query, track))
              count_sample (expected, result, table->stack[row], values[row], count);
        }
      answer (actual, result);
      g_assert_cmpuint (g_hash_table_size (expected), >, 0);
      assert_included (expected, actual);
      assert_included (actual, expected);
    }
}

static guint32
at (const GArray *stack, guint depth)
{
  return g_array_index (stack, guint32, depth);
}

static guint32
find_owner (const PlateauProfile *profile, const GArray *stack, guint end)
{
  while (end-- > 0)
    {
      const PlateauModule *module = &profile->modules[profile->functions[at (stack, end)].module];

      if (strstr (plateau_profile_string (profile, module->name), OWN_MODULES) != NULL)
        return at (stack, end);
    }
  return PLATEAU_NONE;
}

static void
note (Sums *sums, const char *kind, guint32 function, guint32 other, double weight)
{
  sums_add (sums, g_strdup_printf ("%s %u %u", kind, function, other), weight);
}

static void
count_calls (Sums *sums, const PlateauResult *result, const GArray *stack, double weight)
{
  for (guint i = 0; i < stack->len; i++)
    {
      note (sums, "own", at (stack, i), find_owner (result->profile, stack, i), weight);
      if (i > 0)
        {
          note (sums, "caller", at (stack, i), at (stack, i - 1), weight);
          note (sums, "callee", at (stack, i - 1), at (stack, i), weight);
        }
      if (at (stack, i) < 2)
        note (sums, "pair", 0, 1, weight);
      if (at (stack, i) < 2 && i > 0)
        note (sums, "caller of pair", 0, at (stack, i - 1), weight);
    }
}

/* Takes @calls. */
static void
note_calls (Sums *sums, const char *kind, guint32 function, GArray *calls)
{
  for (guint i = 0; i < calls->len; i++)
    {
      const PlateauCall *call = &g_array_index (calls, PlateauCall, i);

      g_assert_true (i == 0 || call[-1].total >= call->total);
      note (sums, kind, function, call->function, call->total);
    }
  g_array_unref (calls);
}

static void
answer_calls (Sums *sums, const PlateauResult *result)
{
  const guint32 pair[] = { 0, 1 };

  for (guint32 i = 0; i < result->profile->n_functions; i++)
    {
      note_calls (sums, "own", i, plateau_list_own_callers (result, &i, 1));
      note_calls (sums, "caller", i, plateau_list_callers (result, &i, 1));
      note_calls (sums, "callee", i, plateau_list_callees (result, &i, 1));
    }
  note (sums, "pair", 0, 1, plateau_weigh_functions (result, pair, 2));
  note_calls (sums, "caller of pair", 0, plateau_list_callers (result, pair, 2));
}

static void
test_calls_match_a_plain_count (void)
{
  compare (count_calls, answer_calls);
}

static void
note_prefixes (Sums *sums, const char *side, const GArray *stack, int from, int step, double weight)
{
  g_autoptr (GString) key = g_string_new (side);

  for (int i = from; i >= 0 && i < (int)stack->len; i += step)
    {
      g_string_append_printf (key, " %u", at (stack, i));
      sums_add (sums, g_strdup (key->str), weight);
    }
}

static void
count_sandwiches (Sums *sums, const PlateauResult *result, const GArray *stack, double weight)
{
  for (guint32 function = 0; function < result->profile->n_functions; function++)
    for (int i = 0; i < (int)stack->len; i++)
      if (at (stack, i) == function)
        {
          note_prefixes (sums, "up", stack, i, -1, weight);
          note_prefixes (sums, "down", stack, i, 1, weight);
          break;
        }
}

static void
note_tree (Sums *sums, const char *side, const PlateauTree *tree)
{
  for (guint32 node = 1; node < tree->n_nodes; node++)
    {
      g_autoptr (GArray) path = plateau_tree_dup_path (tree, node);
      GString *key = g_string_new (side);

      for (guint i = 0; i < path->len; i++)
        g_string_append_printf (key, " %u", at (path, i));
      sums_add (sums, g_string_free (key, FALSE), tree->nodes[node].total);
    }
}

static void
answer_sandwiches (Sums *sums, const PlateauResult *result)
{
  for (guint32 i = 0; i < result->profile->n_functions; i++)
    {
      g_autoptr (PlateauSandwich) sandwich = plateau_sandwich_new (result, i, NULL, NULL);

      g_assert_cmpfloat (sandwich->callers.nodes[0].total, ==, result->rows[i].total);
      if (sandwich->callers.n_nodes > 1)
        g_assert_cmpfloat (sandwich->callers.nodes[1].samples, ==,
                           sandwich->callees.nodes[1].samples);
      note_tree (sums, "up", &sandwich->callers);
      note_tree (sums, "down", &sandwich->callees);
    }
}

static void
test_sandwiches_match_a_plain_count (void)
{
  compare (count_sandwiches, answer_sandwiches);
}

static void
test_deep_recursion_counts_once (void)
{
  const guint depth = 100000;
  g_autoptr (GString) line = g_string_new ("main");
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (PlateauResult) result = NULL;
  g_autoptr (PlateauSandwich) sandwich = NULL;
  g_autoptr (GArray) callers = NULL;
  guint32 walk;

  for (guint i = 0; i < depth; i++)
    g_string_append (line, ";walk");
  profile = plateau_test_profile_new (g_string_append (line, " 7")->str, FALSE);
  result = plateau_result_new (profile, query, NULL, NULL);
  walk = plateau_test_find_function (profile, "walk");

  callers = plateau_list_callers (result, &walk, 1);
  g_assert_cmpuint (callers->len, ==, 2);
  g_assert_cmpfloat (g_array_index (callers, PlateauCall, 0).total, ==, 7);
  sandwich = plateau_sandwich_new (result, walk, cancellable, NULL);
  g_assert_cmpuint (sandwich->callers.n_nodes, ==, 3);
  g_assert_cmpuint (sandwich->callees.n_nodes, ==, depth + 1);
  g_assert_cmpfloat (sandwich->callers.nodes[2].samples, ==, 7);

  g_cancellable_cancel (cancellable);
  g_assert_null (plateau_sandwich_new (result, walk, cancellable, NULL));
}

/* Each level of one deep stack also calls "leaf". */
static PlateauProfile *
comb_profile_new (guint depth)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  guint32 stack = PLATEAU_NONE;
  PlateauSampleWriter *table;
  guint32 frames[2];
  guint32 metric;

  plateau_builder_begin_run (builder, "test");
  metric = plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
  table = plateau_builder_add_table (builder, plateau_builder_add_track (builder, NULL, NULL),
                                     PLATEAU_ORDER_FILE, &metric, 1);
  for (guint i = 0; i < G_N_ELEMENTS (frames); i++)
    {
      guint32 name = plateau_builder_string (builder, i == 0 ? "walk" : "leaf", -1);

      frames[i] = plateau_builder_frame (builder, plateau_builder_function (builder, name, 0, 0, 0),
                                         0, 0, FALSE);
    }
  for (guint i = 0; i < depth; i++)
    {
      stack = plateau_builder_stack (builder, stack, frames[0]);
      plateau_sample_writer_add (table, plateau_builder_stack (builder, stack, frames[1]), 0, 0,
                                 &(double){ 1 });
    }
  return plateau_builder_finish (builder, NULL);
}

static void
test_limits_do_not_blame_memory (void)
{
  g_autoptr (PlateauProfile) profile = comb_profile_new (50000);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);
  g_autoptr (GError) limit = NULL;
  g_autoptr (GError) inverted = NULL;

  g_assert_null (
      plateau_sandwich_new (result, plateau_test_find_function (profile, "leaf"), NULL, &limit));
  g_assert_error (limit, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE);
  g_assert_nonnull (strstr (limit->message, "limit of the Callers view"));

  query->invert = TRUE;
  g_assert_null (plateau_result_new (profile, query, NULL, &inverted));
  g_assert_nonnull (strstr (inverted->message, "too deep to be inverted"));
}

static void
assert_group (const PlateauProfile *profile, const GArray *markers, const PlateauMarkerGroup *group)
{
  const PlateauMarker *longest = &profile->markers[group->longest];
  guint32 count = 0;
  gint64 total = 0;

  g_assert_cmpint (longest->end - longest->start, ==, group->max);
  for (guint i = 0; i < markers->len; i++)
    {
      const PlateauMarker *marker = &profile->markers[at (markers, i)];

      if (marker->name != longest->name)
        continue;
      count++;
      total += marker->end - marker->start;
      g_assert_cmpint (marker->end - marker->start, <=, group->max);
    }
  g_assert_cmpuint (group->count, ==, count);
  g_assert_cmpint (group->total, ==, total);
}

static void
test_marker_groups_match_a_plain_count (void)
{
  for (guint32 seed = 0; seed < N_SEEDS; seed++)
    {
      g_autoptr (PlateauResult) result = random_result_new (seed);
      g_autoptr (GArray) markers = plateau_list_markers (result, NULL, NULL);
      g_autoptr (GArray) groups = plateau_group_markers (result->profile, markers);

      g_assert_cmpuint (groups->len, ==, 3);
      for (guint i = 0; i < groups->len; i++)
        {
          const PlateauMarkerGroup *group = &g_array_index (groups, PlateauMarkerGroup, i);

          g_assert_true (i == 0 || group[-1].total >= group->total);
          assert_group (result->profile, markers, group);
        }
    }
}

static void
test_lists_rank_by_magnitude (void)
{
  g_autoptr (PlateauProfile) profile =
      plateau_test_profile_new ("m;a;x 2\nm;b;y -9\nm;c;z 5", FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);
  g_autoptr (PlateauMatches) matches = plateau_matches_new (result, "[abc]", TRUE, NULL, NULL);
  guint32 root = plateau_test_find_function (profile, "m");
  g_autoptr (GArray) calls = plateau_list_callees (result, &root, 1);
  const double weights[] = { -9, 5, 2 };

  for (guint i = 0; i < G_N_ELEMENTS (weights); i++)
    {
      g_assert_cmpfloat (result->rows[result->functions[i]].self, ==, weights[i]);
      g_assert_cmpfloat (result->rows[matches->functions[i]].total, ==, weights[i]);
      g_assert_cmpfloat (g_array_index (calls, PlateauCall, i).total, ==, weights[i]);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/callers/calls-match-a-plain-count", test_calls_match_a_plain_count);
  g_test_add_func ("/callers/sandwiches-match-a-plain-count", test_sandwiches_match_a_plain_count);
  g_test_add_func ("/callers/deep-recursion-counts-once", test_deep_recursion_counts_once);
  g_test_add_func ("/callers/limits-do-not-blame-memory", test_limits_do_not_blame_memory);
  g_test_add_func ("/callers/marker-groups-match-a-plain-count",
                   test_marker_groups_match_a_plain_count);
  g_test_add_func ("/callers/lists-rank-by-magnitude", test_lists_rank_by_magnitude);
  return g_test_run ();
}
