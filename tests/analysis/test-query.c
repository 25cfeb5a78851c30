/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-chart.h"
#include "plateau-error.h"
#include "plateau-matcher.h"
#include "plateau-query-text.h"
#include "plateau-test-profile.h"
#include "plateau-transforms.h"

#define MS G_GINT64_CONSTANT (1000000)

static void
assert_text (char *text, const char *expected)
{
  g_assert_cmpstr (text, ==, expected);
  g_free (text);
}

static void
assert_refused (PlateauProfile *profile, const PlateauQuery *query, int code, const char *words)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (plateau_result_new (profile, query, NULL, &error));
  g_assert_error (error, PLATEAU_ERROR, code);
  g_assert_nonnull (strstr (error->message, words));
}

/* One stack, with a sample at every depth. */
static PlateauProfile *
make_ladder (guint32 depth, guint32 n_functions, PlateauClock clock)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  PlateauSampleWriter *writer;
  guint32 stack = PLATEAU_NONE;
  guint32 metric;

  plateau_builder_begin_run (builder, "ladder");
  plateau_builder_set_format (builder, "folded");
  metric = plateau_builder_samples_metric (builder, clock);
  writer = plateau_builder_add_table (builder, plateau_builder_add_track (builder, "main", NULL),
                                      PLATEAU_ORDER_FILE, &metric, 1);
  for (guint32 i = 0; i < depth; i++)
    {
      g_autofree char *name = g_strdup_printf ("f%u", i % n_functions);
      guint32 function =
          plateau_builder_function (builder, plateau_builder_string (builder, name, -1), 0, 0, 0);

      stack = plateau_builder_stack (builder, stack,
                                     plateau_builder_frame (builder, function, 0, 0, FALSE));
      plateau_sample_writer_add (writer, stack, 0, 0, NULL);
    }
  return plateau_builder_finish (builder, NULL);
}

static void
test_what_the_file_cannot_tell_is_refused (void)
{
  g_autoptr (PlateauProfile) counted = plateau_test_profile_new ("a;b 3", FALSE);
  g_autoptr (PlateauProfile) timed = plateau_test_profile_new ("a;b 3", TRUE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  query->has_range = TRUE;
  assert_refused (counted, query, PLATEAU_ERROR_USAGE, "no times");
  query->range_start = 5;
  assert_refused (timed, query, PLATEAU_ERROR_USAGE, "ends before");
  query->has_range = FALSE;
  query->during = PLATEAU_DURING_MARKER;
  assert_refused (counted, query, PLATEAU_ERROR_USAGE, "no times");
  assert_refused (timed, query, PLATEAU_ERROR_USAGE, "marker is not");
  query->during = PLATEAU_DURING_ALWAYS;
  query->state = PLATEAU_STATE_RUNNING;
  assert_refused (counted, query, PLATEAU_ERROR_USAGE, "running from waiting");
  assert_refused (timed, query, PLATEAU_ERROR_USAGE, "running from waiting");
  query->count_unit = PLATEAU_UNIT_BYTES;
  query->count_factor = 1;
  assert_refused (timed, query, PLATEAU_ERROR_USAGE, "has a unit");
}

static void
test_cpu_clock_only_runs (void)
{
  g_autoptr (PlateauProfile) profile = make_ladder (3, 3, PLATEAU_CLOCK_CPU);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;

  query->state = PLATEAU_STATE_RUNNING;
  result = plateau_result_new (profile, query, NULL, NULL);
  g_assert_cmpfloat (result->total, ==, 3);
  query->state = PLATEAU_STATE_WAITING;
  assert_refused (profile, query, PLATEAU_ERROR_USAGE, "waiting was not recorded");
}

static void
test_bad_transforms_are_refused (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("main;parse 3", FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  plateau_query_add_transform (query, PLATEAU_TRANSFORM_FOCUS, "Parse", FALSE, PLATEAU_NONE);
  assert_refused (profile, query, PLATEAU_ERROR_USAGE, "“Parse”");
  g_array_set_size (query->transforms, 0);
  plateau_query_add_transform (query, PLATEAU_TRANSFORM_HIDE, "pa(", TRUE, PLATEAU_NONE);
  assert_refused (profile, query, PLATEAU_ERROR_USAGE, "pa(");
}

static void
test_total_says_what_is_hidden (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("main;gc 30\ngc 12", FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) counted = NULL;
  g_autoptr (PlateauResult) converted = NULL;

  plateau_query_add_transform (query, PLATEAU_TRANSFORM_HIDE, "gc", FALSE, PLATEAU_NONE);
  counted = plateau_result_new (profile, query, NULL, NULL);
  assert_text (plateau_result_describe_total (counted), "30 samples · 12 samples hidden");

  query->count_unit = PLATEAU_UNIT_NANOSECONDS;
  query->count_factor = 10 * MS;
  converted = plateau_result_new (profile, query, NULL, NULL);
  g_assert_cmpfloat (converted->samples, ==, 0);
  assert_text (plateau_result_describe_total (converted), "300 ms · 120 ms hidden");
}

static void
test_range_cuts_samples_exactly (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("a 7\nb 2000\nc 49", TRUE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;
  g_autoptr (PlateauChart) chart = NULL;
  PlateauSpan span;

  query->has_range = TRUE;
  query->range_start = 1000 * MS + 1;
  query->range_end = 2008 * MS;
  result = plateau_result_new (profile, query, NULL, NULL);
  g_assert_cmpuint (result->n_functions, ==, 2);
  g_assert_cmpfloat (result->rows[plateau_test_find_function (profile, "b")].self, ==,
                     1007 * MS - 1);
  g_assert_cmpfloat (result->rows[plateau_test_find_function (profile, "c")].self, ==, MS);

  chart = plateau_chart_new (result, NULL, NULL);
  g_assert_true (plateau_chart_get_span (chart, 0, 1, 1500 * MS, &span));
  g_assert_cmpfloat (span.from, ==, 1000 * MS + 1);
  g_assert_cmpfloat (span.to, ==, 2007 * MS);
  g_assert_false (plateau_chart_get_span (chart, 0, 1, 2009 * MS, &span));
}

static void
test_cut_samples_are_rounded (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("a 7", TRUE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) whole = plateau_result_new (profile, query, NULL, NULL);
  g_autoptr (PlateauResult) cut = NULL;

  query->has_range = TRUE;
  query->range_end = MS;
  cut = plateau_result_new (profile, query, NULL, NULL);
  assert_text (plateau_result_describe_samples (cut, 336.14), "about 336 samples");
  assert_text (plateau_result_describe_samples (cut, 1.2), "about 1 sample");
  assert_text (plateau_result_describe_samples (cut, 0.2), "part of a sample");
  assert_text (plateau_result_describe_samples (cut, 3 + 1e-15), "3 samples");
  assert_text (plateau_result_describe_samples (cut, 0), "0 samples");
  /* Here the fraction is the file's own. */
  assert_text (plateau_result_describe_samples (whole, 2.5), "2.50 samples");
}

static void
test_inversion_has_a_limit (void)
{
  g_autoptr (PlateauProfile) deep = make_ladder (100000, 100000, PLATEAU_CLOCK_NONE);
  g_autoptr (PlateauProfile) distinct = make_ladder (300, 300, PLATEAU_CLOCK_NONE);
  g_autoptr (PlateauProfile) recursive = make_ladder (300, 1, PLATEAU_CLOCK_NONE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;

  query->invert = TRUE;
  assert_refused (deep, query, PLATEAU_ERROR_TOO_LARGE, "too deep to be inverted");

  /* Of two equally deep stacks, the one whose paths merge still fits. */
  g_setenv ("PLATEAU_MEMORY_LIMIT", "1", TRUE);
  assert_refused (distinct, query, PLATEAU_ERROR_TOO_LARGE, "memory");
  result = plateau_result_new (recursive, query, NULL, NULL);
  g_unsetenv ("PLATEAU_MEMORY_LIMIT");
  g_assert_cmpuint (result->tree.n_nodes, ==, 301);
}

static void
test_cache_keeps_the_paths_of_one_profile (void)
{
  PlateauProfile *first = plateau_test_profile_new ("a;b 1", FALSE);
  g_autoptr (PlateauProfile) second = plateau_test_profile_new ("c;d 1", FALSE);
  g_autoptr (PlateauPathCache) cache = plateau_path_cache_new ();
  const guint8 flags[][3] = { { 0 }, { PLATEAU_STACK_HIDDEN }, { 0 }, { PLATEAU_STACK_HIDDEN } };
  PlateauStackPaths *paths[G_N_ELEMENTS (flags)];
  PlateauBudget budget = { 0 };

  g_assert_cmpuint (first->n_stacks, ==, 2);
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    paths[i] = plateau_path_cache_get (cache, first, flags[i], &budget);
  g_assert_true (paths[0] != paths[1] && paths[2] == paths[0] && paths[3] == paths[1]);
  for (gsize i = 0; i < G_N_ELEMENTS (flags); i++)
    plateau_stack_paths_unref (paths[i]);

  plateau_stack_paths_unref (plateau_path_cache_get (cache, second, flags[0], &budget));
  g_assert_finalize_object (first);
}

static void
test_query_in_words (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("a 3000", TRUE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  query->has_range = TRUE;
  query->range_start = 1500 * MS;
  query->range_end = 1502 * MS;
  assert_text (plateau_query_describe_range (query), "1.5000 s – 1.5020 s");

  query->range_end = 2000 * MS;
  query->invert = TRUE;
  query->min_share = 0.01;
  plateau_query_add_transform (query, PLATEAU_TRANSFORM_HIDE, "^Rack", TRUE, PLATEAU_NONE);
  assert_text (plateau_query_describe (query, profile),
               "running and waiting · 1.50 s – 2.00 s · Hide: /^Rack/ · At Least 1% · Inverted");
}

static void
test_matcher_stops_when_cancelled (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new ("vector_a 1\nvector_b 1", FALSE);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (PlateauMatcher) matcher =
      plateau_matcher_new (profile, "^vector", PLATEAU_MATCH_REGEX, cancellable, NULL);
  g_autoptr (GError) error = NULL;

  g_assert_true (plateau_matcher_test_name (matcher, 0));
  g_cancellable_cancel (cancellable);
  g_assert_false (plateau_matcher_test_name (matcher, 1));
  g_assert_false (plateau_matcher_check (matcher, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/analysis/query/what-the-file-cannot-tell-is-refused",
                   test_what_the_file_cannot_tell_is_refused);
  g_test_add_func ("/analysis/query/cpu-clock-only-runs", test_cpu_clock_only_runs);
  g_test_add_func ("/analysis/query/bad-transforms-are-refused", test_bad_transforms_are_refused);
  g_test_add_func ("/analysis/query/total-says-what-is-hidden", test_total_says_what_is_hidden);
  g_test_add_func ("/analysis/query/range-cuts-samples-exactly", test_range_cuts_samples_exactly);
  g_test_add_func ("/analysis/query/cut-samples-are-rounded", test_cut_samples_are_rounded);
  g_test_add_func ("/analysis/query/inversion-has-a-limit", test_inversion_has_a_limit);
  g_test_add_func ("/analysis/query/in-words", test_query_in_words);
  g_test_add_func ("/analysis/query/cache-keeps-the-paths-of-one-profile",
                   test_cache_keeps_the_paths_of_one_profile);
  g_test_add_func ("/analysis/query/matcher-stops-when-cancelled",
                   test_matcher_stops_when_cancelled);
  return g_test_run ();
}
