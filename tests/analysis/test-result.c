/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-error.h"
#include "plateau-search.h"
#include "plateau-test-profile.h"
#include "plateau-test-random.h"

typedef struct
{
  GArray *path;
  double value;
} Sample;

static PlateauResult *
query_lines (const char *lines)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (lines, FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  return plateau_result_new (profile, query, NULL, NULL);
}

static void
clear_sample (gpointer sample)
{
  g_array_unref (((Sample *)sample)->path);
}

static GArray *
list_samples (const PlateauResult *result)
{
  GArray *samples = g_array_new (FALSE, FALSE, sizeof (Sample));

  g_array_set_clear_func (samples, clear_sample);
  for (guint32 track = 0; track < result->profile->n_tracks; track++)
    {
      const double *values;
      const PlateauSamples *table =
          plateau_profile_get_samples (result->profile, track, result->metric, &values);

      for (guint32 i = 0; i < table->n_rows; i++)
        if (table->stack[i] != PLATEAU_NONE && plateau_query_has_track (result->query, track))
          {
            Sample sample = { plateau_test_dup_stack (result->profile, table->stack[i]),
                              values != NULL ? values[i] : 1 };

            g_array_append_val (samples, sample);
          }
    }
  return samples;
}

static gboolean
starts_with (const GArray *path, const GArray *prefix)
{
  return prefix->len == 0
         || (path->len >= prefix->len
             && memcmp (path->data, prefix->data, prefix->len * sizeof (guint32)) == 0);
}

static void
check_children (const PlateauResult *result, guint32 index)
{
  const PlateauNode *node = &result->tree.nodes[index];
  const guint32 *rank = result->profile->name_rank;
  double x = node->x;

  for (guint32 i = 0; i < node->n_children; i++)
    {
      const PlateauNode *child = &result->tree.nodes[node->first_child + i];

      g_assert_cmpuint (child->parent, ==, index);
      g_assert_cmpfloat (child->x, ==, x);
      g_assert_cmpfloat (child->width, >, 0);
      x += child->width;
      if (i == 0)
        continue;
      if (result->query->order == PLATEAU_SORT_BY_NAME || child[-1].width == child->width)
        g_assert_cmpuint (rank[child[-1].function], <, rank[child->function]);
      else
        g_assert_cmpfloat (child[-1].width, >, child->width);
    }
  g_assert_cmpfloat (node->width, ==, x - node->x + fabs (node->self));
}

static void
check_node (const PlateauTree *tree, const GArray *samples, guint32 index)
{
  g_autoptr (GArray) path = plateau_tree_dup_path (tree, index);
  const PlateauNode *node = &tree->nodes[index];
  PlateauNode expected = { 0 };

  for (guint i = 0; i < samples->len; i++)
    {
      const Sample *sample = &g_array_index (samples, Sample, i);

      if (!starts_with (sample->path, path))
        continue;
      expected.total += sample->value;
      expected.self += sample->path->len == path->len ? sample->value : 0;
      expected.samples++;
    }
  g_assert_cmpfloat (node->total, ==, expected.total);
  g_assert_cmpfloat (node->self, ==, expected.self);
  g_assert_cmpfloat (node->samples, ==, expected.samples);
  g_assert_cmpuint (plateau_tree_follow (tree, path), ==, index);
  g_assert_cmpuint (index, >=, tree->depth_start[node->depth]);
  g_assert_cmpuint (index, <, tree->depth_start[node->depth + 1]);
  for (guint32 up = index; up != PLATEAU_NONE; up = tree->nodes[up].parent)
    g_assert_cmpuint (plateau_tree_get_ancestor (tree, index, tree->nodes[up].depth), ==, up);
}

/* The weight of the samples that hold one of the functions in the bit set @wanted. */
static double
sum_holding (const GArray *samples, guint32 wanted, gboolean leaf_only)
{
  double sum = 0;

  for (guint i = 0; i < samples->len; i++)
    {
      const Sample *sample = &g_array_index (samples, Sample, i);
      guint32 held = 0;

      for (guint k = leaf_only ? sample->path->len - 1 : 0; k < sample->path->len; k++)
        held |= 1U << g_array_index (sample->path, guint32, k);
      sum += held & wanted ? sample->value : 0;
    }
  return sum;
}

static void
check_tables (const PlateauResult *result, const GArray *samples)
{
  const PlateauProfile *profile = result->profile;

  for (guint32 i = 0; i < profile->n_functions; i++)
    {
      g_assert_cmpfloat (result->rows[i].self, ==, sum_holding (samples, 1U << i, TRUE));
      g_assert_cmpfloat (result->rows[i].total, ==, sum_holding (samples, 1U << i, FALSE));
    }
  for (guint32 module = 0; module < profile->n_modules; module++)
    {
      guint32 members = 0;

      for (guint32 i = 0; i < profile->n_functions; i++)
        members |= (guint32)(profile->functions[i].module == module) << i;
      g_assert_cmpfloat (result->module_totals[module], ==, sum_holding (samples, members, FALSE));
    }
  for (guint32 i = 1; i < result->n_functions; i++)
    g_assert_cmpfloat (result->rows[result->functions[i - 1]].self, >=,
                       result->rows[result->functions[i]].self);
  for (guint32 i = 1; i < result->tree.n_nodes; i++)
    {
      const PlateauNode *node = &result->tree.nodes[i];

      g_assert_cmpfloat (node->width, <=,
                         result->tree.nodes[result->rows[node->function].widest].width);
    }
}

static void
check_search (const PlateauResult *result, const GArray *samples)
{
  g_autoptr (PlateauMatches) matches = plateau_matches_new (result, "DRA", FALSE, NULL, NULL);
  const PlateauTree *tree = &result->tree;
  g_autofree guint32 *below = g_new0 (guint32, tree->n_nodes);
  guint32 wanted = 0;

  for (guint32 i = 0; i < result->profile->n_functions; i++)
    if (strstr (plateau_profile_get_function_name (result->profile, i), "ra") != NULL)
      wanted |= 1U << i;
  g_assert_cmpfloat (matches->total, ==, sum_holding (samples, wanted, FALSE));

  for (guint32 i = 1; i < tree->n_nodes; i++)
    if (wanted >> tree->nodes[i].function & 1)
      for (guint32 up = i; up != PLATEAU_NONE; up = tree->nodes[up].parent)
        below[up] = 1;
  for (guint32 i = 0; i < tree->n_nodes; i++)
    g_assert_cmpuint (matches->matches_below[i + 1] - matches->matches_below[i], ==, below[i]);
}

static void
test_random_profiles_match_brute_force (void)
{
  for (guint32 seed = 0; seed < 48; seed++)
    {
      g_autoptr (PlateauProfile) profile =
          plateau_test_random_profile_new (seed, PLATEAU_ORDER_TIME);
      g_autoptr (PlateauQuery) query = plateau_test_random_query_new (seed);
      g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);
      g_autoptr (GArray) samples = list_samples (result);

      g_assert_cmpfloat (result->total, ==, sum_holding (samples, G_MAXUINT32, FALSE));
      for (guint32 i = 0; i < result->tree.n_nodes; i++)
        {
          check_node (&result->tree, samples, i);
          check_children (result, i);
        }
      check_tables (result, samples);
      check_search (result, samples);
    }
}

static void
test_zero_weight_makes_no_node (void)
{
  g_autoptr (PlateauResult) result = query_lines ("a;b 0\na;c 2\na;c -2\na;d 3\na;e -3");
  guint32 b = plateau_test_find_function (result->profile, "b");

  g_assert_cmpuint (result->tree.n_nodes, ==, 4);
  g_assert_cmpuint (result->rows[b].widest, ==, PLATEAU_NONE);
  g_assert_cmpfloat (result->total, ==, 0);
  g_assert_cmpfloat (result->whole, ==, 6);
}

static void
test_large_sums_are_exact (void)
{
  g_autoptr (PlateauResult) result = query_lines ("a;b 9007199254740989\na;c 1\na 1");

  g_assert_cmpint ((gint64)result->total, ==, G_GINT64_CONSTANT (9007199254740991));
}

static void
test_deep_and_wide (void)
{
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (PlateauResult) result = NULL;
  const PlateauTree *tree;

  for (guint depth = 100000; depth >= 50000; depth -= 50000)
    {
      for (guint i = 1; i < depth; i++)
        g_string_append (lines, "again;");
      g_string_append (lines, "leaf 1\n");
    }
  for (guint i = 0; i < 100000; i++)
    g_string_append_printf (lines, "wide;f%u 1\n", i);
  result = query_lines (lines->str);
  tree = &result->tree;

  g_assert_cmpuint (tree->n_depths, ==, 100001);
  g_assert_cmpuint (tree->nodes[2].n_children, ==, 100000);
  g_assert_cmpfloat (result->rows[tree->nodes[1].function].total, ==, 2);
  g_assert_cmpuint (plateau_tree_get_ancestor (tree, tree->n_nodes - 1, 50000), ==,
                    tree->depth_start[50000]);
}

static void
test_unknown_metric_names_the_choices (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_random_profile_new (1, PLATEAU_ORDER_FILE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (GError) error = NULL;

  query->metric = g_strdup ("watts");
  g_assert_null (plateau_result_new (profile, query, NULL, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE);
  g_assert_nonnull (strstr (error->message, "bytes, samples"));
}

static void
test_cancel (void)
{
  g_autoptr (PlateauResult) result = query_lines ("a 1");
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;

  g_cancellable_cancel (cancellable);
  g_assert_null (plateau_result_new (result->profile, result->query, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_null (plateau_matches_new (result, "a", FALSE, cancellable, NULL));
}

static void
test_descriptions (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_random_profile_new (1, PLATEAU_ORDER_FILE);
  g_autoptr (PlateauQuery) query = plateau_test_random_query_new (6);
  g_autoptr (PlateauResult) result = query_lines ("a 3");
  g_autofree char *tracks = plateau_query_describe_tracks (query, profile);
  g_autofree char *total = plateau_result_describe_total (result);

  g_assert_cmpstr (tracks, ==, "2 of 3 tracks");
  g_assert_cmpstr (total, ==, "3 samples");
}

static void
test_search_ignores_case_beyond_ascii (void)
{
  g_autoptr (PlateauResult) result = query_lines ("Größe;ÜBER 1\nüber;über 2\nuber 4");

  for (gboolean regex = FALSE; regex <= TRUE; regex++)
    {
      g_autoptr (PlateauMatches) matches = plateau_matches_new (result, "Über", regex, NULL, NULL);

      g_assert_cmpuint (matches->n_functions, ==, 2);
      g_assert_cmpuint (matches->functions[0], ==,
                        plateau_test_find_function (result->profile, "über"));
      g_assert_cmpfloat (matches->total, ==, 3);
    }
}

static void
test_search_reports_bad_regex (void)
{
  g_autoptr (PlateauResult) result = query_lines ("call(x) 1");
  g_autoptr (PlateauMatches) plain = plateau_matches_new (result, "(", FALSE, NULL, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_cmpuint (plain->n_functions, ==, 1);
  g_assert_null (plateau_matches_new (result, "(", TRUE, NULL, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/result/random-profiles-match-brute-force",
                   test_random_profiles_match_brute_force);
  g_test_add_func ("/result/zero-weight-makes-no-node", test_zero_weight_makes_no_node);
  g_test_add_func ("/result/large-sums-are-exact", test_large_sums_are_exact);
  g_test_add_func ("/result/deep-and-wide", test_deep_and_wide);
  g_test_add_func ("/result/unknown-metric-names-the-choices",
                   test_unknown_metric_names_the_choices);
  g_test_add_func ("/result/cancel", test_cancel);
  g_test_add_func ("/result/descriptions", test_descriptions);
  g_test_add_func ("/search/ignores-case-beyond-ascii", test_search_ignores_case_beyond_ascii);
  g_test_add_func ("/search/reports-bad-regex", test_search_reports_bad_regex);
  return g_test_run ();
}
