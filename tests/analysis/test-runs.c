/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-builder.h"
#include "plateau-test-profile.h"
#include "plateau-verdict.h"

#define N_TRIALS 100
#define N_OWN 30
#define N_LIBRARY 50

/* Each side is its runs, with "|" between them. With @timed the counts are exact times. */
static PlateauResult *
compare (const char *before, const char *after, gboolean timed, const PlateauQuery *query)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (PlateauQuery) plain = plateau_query_new ();
  g_autoptr (PlateauProfile) joined = NULL;
  g_autoptr (GError) error = NULL;
  PlateauResult *result;

  for (PlateauSide side = 0; side < PLATEAU_N_SIDES; side++)
    {
      g_auto (GStrv) runs = g_strsplit_set (side == PLATEAU_BEFORE ? before : after, "|", -1);

      for (char **lines = runs; *lines != NULL; lines++)
        {
          g_autoptr (PlateauProfile) run = plateau_test_profile_new (*lines, timed);

          plateau_builder_add_runs (builder, run, side);
        }
    }
  joined = plateau_builder_finish (builder, &error);
  g_assert_no_error (error);
  result = plateau_result_new (joined, query != NULL ? query : plain, NULL, &error);
  g_assert_no_error (error);
  return result;
}

static guint
count_painted (const PlateauResult *result)
{
  guint n = 0;

  for (guint32 i = 0; i < result->tree.n_nodes; i++)
    n += plateau_delta_of_node_total (result, &result->comparison->pair, i).significant;
  return n;
}

static PlateauOutcome
judge (const char *before, const char *after, guint *runs_needed)
{
  g_autoptr (PlateauResult) result = compare (before, after, FALSE, NULL);
  g_autoptr (PlateauVerdict) verdict = plateau_verdict_new (result, 0.05);

  *runs_needed = verdict->runs_needed;
  return verdict->outcome;
}

#define RUN "m;a 700\nm;b 301"

static void
test_figures_are_per_run (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = compare (RUN "|" RUN, RUN "|" RUN "|" RUN, FALSE, NULL);
  g_autoptr (PlateauResult) summed = NULL;

  g_assert_cmpfloat (plateau_delta_of_whole (result).before, ==, 1001);
  g_assert_cmpfloat (plateau_delta_of_whole (result).after, ==, 1001);
  g_assert_cmpfloat (result->tree.nodes[0].width, ==, 1001);
  g_assert_cmpfloat (plateau_comparison_sum_runs (result, PLATEAU_AFTER, 1001), ==, 3003);
  g_assert_cmpuint (count_painted (result), ==, 0);
  g_assert_nonnull (plateau_comparison_get_caveat (result));

  query->sum_runs = TRUE;
  summed = compare (RUN "|" RUN, RUN "|" RUN "|" RUN, FALSE, query);
  g_assert_cmpfloat (plateau_delta_of_whole (summed).before, ==, 2002);
  g_assert_cmpfloat (plateau_delta_of_whole (summed).after, ==, 3003);
  g_assert_true (plateau_delta_of_whole (summed).significant);
}

static void
test_spread (void)
{
  static const double medians[] = { 1, 20, 10 };
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;
  guint32 function;

  query->swap = TRUE;
  result = compare ("m;f 1\nm;f;_lib 9\nm;f;g;f;_lib 0\nm;f;g 10|"
                    "m;f 2\nm;f;g;f;_lib 48|"
                    "m;f;_lib 5",
                    "m;f;_lib 7", FALSE, query);
  function = plateau_test_find_function (result->profile, "f");
  for (PlateauFigure figure = 0; figure < PLATEAU_N_FIGURES; figure++)
    {
      PlateauSpread spread =
          plateau_comparison_get_spread (result, PLATEAU_AFTER, function, figure);

      g_assert_cmpuint (spread.n_runs, ==, 3);
      g_assert_cmpfloat (spread.median, ==, medians[figure]);
      g_assert_cmpfloat (spread.min, ==, figure == PLATEAU_FIGURE_SELF ? 0 : 5);
      g_assert_cmpfloat (spread.max, ==, figure == PLATEAU_FIGURE_SELF ? 2 : 50);
    }
  g_assert_cmpfloat (plateau_comparison_get_spread (result, PLATEAU_BEFORE, PLATEAU_NONE, 0).max,
                     ==, 7);
}

static void
test_three_verdicts (void)
{
  const char *steady = "a 10000|a 10050|a 9950|a 10020";
  guint needed;

  g_assert_cmpint (judge (steady, steady, &needed), ==, PLATEAU_NO_REGRESSION);
  g_assert_cmpint (judge (steady, "a 11000|a 11050|a 10950|a 11020", &needed), ==,
                   PLATEAU_REGRESSION);
  g_assert_cmpint (judge (steady, "a 10300|a 10350|a 10250|a 10320", &needed), ==,
                   PLATEAU_NO_REGRESSION);
  /* The variances add up to 1,335,100, and the limit is 500.25: 1,335,100 × (2.487 / 500.25)². */
  g_assert_cmpint (judge (steady, "a 9000|a 11000|a 9000|a 11000", &needed), ==,
                   PLATEAU_INCONCLUSIVE);
  g_assert_cmpuint (needed, ==, 33);
  g_assert_cmpint (judge ("a 100", "a 120", &needed), ==, PLATEAU_INCONCLUSIVE);
}

static void
test_exact_runs (void)
{
  g_autoptr (PlateauResult) result =
      compare ("a 100\nb 9|a 100\nb 9|a 100\nb 9|a 100\nb 9",
               "a 101\nb 9|a 101\nb 9|a 101\nb 9|a 101\nb 9", TRUE, NULL);

  g_assert_null (plateau_comparison_get_caveat (result));
  g_assert_cmpuint (count_painted (result), ==, 2);
}

static double
draw_normal (GRand *random)
{
  double radius = sqrt (-2 * log (1 - g_rand_double (random)));

  return radius * cos (2 * G_PI * g_rand_double (random));
}

static void
add_line (GString *text, GRand *random, const char *prefix, int number, double mean)
{
  double count = mean * exp (0.1 * draw_normal (random));

  count += sqrt (count) * draw_normal (random);
  g_string_append_printf (text, "%s%d %d\n", prefix, number, (int)fmax (count + 0.5, 0));
}

/* Runs of about 5,000 samples on a machine whose speed varies by a fifth. `render` has 100 of them
 * in library functions, times @growth. */
static char *
simulate (GRand *random, guint n_runs, double growth)
{
  GString *text = g_string_new (NULL);

  for (guint run = 0; run < n_runs; run++)
    {
      double speed = exp (0.2 * draw_normal (random));

      g_string_append (text, run > 0 ? "|" : "");
      for (int i = 0; i < N_OWN; i++)
        add_line (text, random, "main;own", i, speed * 1200 / (i + 1));
      for (int i = 0; i < N_LIBRARY; i++)
        add_line (text, random, "main;render;_lib", i, speed * 2 * growth);
    }
  return g_string_free (text, FALSE);
}

static PlateauResult *
compare_simulated (guint32 seed, guint n_runs, double growth, const PlateauQuery *query)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autofree char *before = simulate (random, n_runs, 1);
  g_autofree char *after = simulate (random, n_runs, growth);

  return compare (before, after, FALSE, query);
}

static guint
count_alarms (gboolean sum_runs, guint *painted)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  guint alarms = 0;

  query->sum_runs = sum_runs;
  *painted = 0;
  for (guint32 seed = 0; seed < N_TRIALS; seed++)
    {
      g_autoptr (PlateauResult) result = compare_simulated (seed, 5, 1, query);
      g_autoptr (PlateauVerdict) verdict = plateau_verdict_new (result, 0.05);

      alarms += verdict->outcome == PLATEAU_REGRESSION;
      *painted += count_painted (result) > 0;
    }
  g_test_message ("%u alarms, %u painted", alarms, *painted);
  return alarms;
}

static void
test_false_alarms (void)
{
  guint painted;

  g_assert_cmpuint (count_alarms (FALSE, &painted), <=, N_TRIALS / 20);
  g_assert_cmpuint (painted, <=, N_TRIALS / 10);
  /* The same runs fool the counting rule. */
  g_assert_cmpuint (count_alarms (TRUE, &painted), >=, N_TRIALS / 5);
}

static gboolean
blames_render (const PlateauResult *result)
{
  g_autoptr (PlateauVerdict) verdict = plateau_verdict_new (result, 0.05);
  guint32 render = plateau_test_find_function (result->profile, "render");

  for (guint i = 0; i < verdict->culprits->len; i++)
    {
      const PlateauCulprit *culprit = &g_array_index (verdict->culprits, PlateauCulprit, i);

      if (culprit->function == render && culprit->figure == PLATEAU_FIGURE_COST)
        return plateau_delta_of_node_total (result, &result->comparison->pair,
                                            result->rows[render].widest)
            .significant;
    }
  return FALSE;
}

/* The total grows by a tenth, which is half of its spread, and no function's self weight by 1%. */
static void
test_power (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  guint found = 0;

  for (guint32 seed = 0; seed < N_TRIALS; seed++)
    {
      g_autoptr (PlateauResult) result = NULL;

      query->compact = seed % 2 == 1;
      result = compare_simulated (seed, 5, 6, query);
      found += blames_render (result);
    }
  g_test_message ("%u found", found);
  g_assert_cmpuint (found, >=, N_TRIALS * 19 / 20);
}

/* The runs that are left would say "no regression". */
static void
test_a_run_left_out (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;
  g_autoptr (PlateauVerdict) verdict = NULL;

  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (guint32 track = 0; track < 8; track++)
    g_array_append_val (query->tracks, track);
  result =
      compare (RUN "|" RUN "|" RUN "|" RUN, RUN "|" RUN "|" RUN "|" RUN "|m;a 9000", FALSE, query);
  verdict = plateau_verdict_new (result, 0.05);
  g_assert_cmpint (verdict->outcome, ==, PLATEAU_INCONCLUSIVE);
  g_assert_true (verdict->is_incomplete);
  g_assert_null (plateau_verdict_advise (verdict));
}

/* Here the relabellings are a sample. */
static void
test_many_runs (void)
{
  g_autoptr (PlateauResult) same = compare_simulated (1, 40, 1, NULL);
  g_autoptr (PlateauResult) grown = compare_simulated (1, 40, 4, NULL);

  g_assert_cmpuint (count_painted (same), ==, 0);
  g_assert_true (blames_render (grown));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/runs/figures-are-per-run", test_figures_are_per_run);
  g_test_add_func ("/runs/spread", test_spread);
  g_test_add_func ("/runs/three-verdicts", test_three_verdicts);
  g_test_add_func ("/runs/exact-runs", test_exact_runs);
  g_test_add_func ("/runs/false-alarms", test_false_alarms);
  g_test_add_func ("/runs/power", test_power);
  g_test_add_func ("/runs/many-runs", test_many_runs);
  g_test_add_func ("/runs/a-run-left-out", test_a_run_left_out);
  return g_test_run ();
}
