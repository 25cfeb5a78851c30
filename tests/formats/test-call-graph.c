/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-call-graph.h"
#include "plateau-result.h"
#include "plateau-test-load.h"

typedef struct
{
  PlateauBuilder *builder;
  PlateauCallGraph *graph;
} Draft;

static void
begin_graph (Draft *draft)
{
  guint32 metric;

  if (draft->builder == NULL)
    draft->builder = plateau_builder_new ();
  metric = plateau_builder_samples_metric (draft->builder, PLATEAU_CLOCK_CPU);
  draft->graph = plateau_call_graph_new (draft->builder, &metric, 1);
}

/* Functions are numbered in the order of these calls. */
static void
add_function (Draft *draft, guint32 number, double self)
{
  g_autofree char *name = g_strdup_printf ("f%u", number);
  guint32 function = plateau_builder_function (
      draft->builder, plateau_builder_string (draft->builder, name, -1), 0, 0, 0);

  g_assert_cmpuint (function, ==, number);
  plateau_call_graph_add_self (draft->graph, function, 0, &self);
}

static void
add_edge (Draft *draft, guint32 caller, guint32 callee, double weight)
{
  plateau_call_graph_add_edge (draft->graph, caller, callee, &weight);
}

static void
end_graph (Draft *draft)
{
  plateau_call_graph_write (draft->graph, plateau_builder_add_track (draft->builder, NULL, NULL));
  plateau_call_graph_free (draft->graph);
}

static PlateauProfile *
finish (Draft *draft)
{
  g_autoptr (PlateauBuilder) builder = draft->builder;

  return plateau_builder_finish (builder, NULL);
}

static double
get_total (PlateauProfile *profile, const PlateauQuery *query, guint32 function)
{
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);

  return result->rows[function].total;
}

/* f0 calls f2 through f1 for 300 and directly for 100; f2 spends a quarter in f3. */
static void
test_shares_follow_the_edges (void)
{
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;
  g_autofree char *total = NULL;
  Draft draft = { 0 };

  begin_graph (&draft);
  for (guint32 i = 0; i < 4; i++)
    add_function (&draft, i, (double[]){ 0, 0, 300, 100 }[i]);
  add_edge (&draft, 0, 1, 300);
  add_edge (&draft, 1, 2, 300);
  add_edge (&draft, 0, 2, 100);
  add_edge (&draft, 2, 3, 100);
  end_graph (&draft);
  profile = finish (&draft);

  plateau_query_add_transform (query, PLATEAU_TRANSFORM_FOCUS, "f1", FALSE, PLATEAU_NONE);
  result = plateau_result_new (profile, query, NULL, NULL);
  total = plateau_result_describe_total (result);
  g_assert_cmpfloat (result->rows[2].self, ==, 225);
  g_assert_cmpfloat (result->rows[3].self, ==, 75);
  g_assert_cmpstr (total, ==, "300 samples · estimated");
  g_assert_true (plateau_test_has_warning (profile, "no time order"));
}

/* f0 and f1 call each other, so the stacks give f1 its own 4 only. */
static void
add_cycle (Draft *draft, gboolean with_total)
{
  begin_graph (draft);
  add_function (draft, 0, 6);
  add_function (draft, 1, 4);
  add_edge (draft, 0, 1, 9);
  add_edge (draft, 1, 0, 5);
  plateau_call_graph_add_total (draft->graph, 0, (double[]){ 10 });
  if (with_total)
    plateau_call_graph_add_total (draft->graph, 1, (double[]){ 9 });
  end_graph (draft);
}

static void
test_exact_totals (void)
{
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  Draft draft = { 0 };
  guint32 track = 0;

  add_cycle (&draft, TRUE);
  add_cycle (&draft, FALSE);
  profile = finish (&draft);
  g_assert_cmpfloat (get_total (profile, query, 1), ==, 9 + 4);

  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_append_val (query->tracks, track);
  g_assert_cmpfloat (get_total (profile, query, 1), ==, 9);
  g_array_index (query->tracks, guint32, 0) = 1;
  g_assert_cmpfloat (get_total (profile, query, 1), ==, 4);
  g_array_index (query->tracks, guint32, 0) = 0;

  query->invert = TRUE;
  query->count_unit = PLATEAU_UNIT_NANOSECONDS;
  query->count_factor = 1000;
  g_assert_cmpfloat (get_total (profile, query, 1), ==, 9000);

  plateau_query_add_transform (query, PLATEAU_TRANSFORM_FOCUS, "f0", FALSE, PLATEAU_NONE);
  g_assert_cmpfloat (get_total (profile, query, 1), ==, 4000);
}

static double
get_own_cost (guint32 function)
{
  return function % 7 == 3 ? -5.0 : function % 5 * 100003.0;
}

static void
check_shape (guint32 n_functions, guint32 n_callees, guint32 reach)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (PlateauResult) result = NULL;
  const double *values;
  const PlateauSamples *table;
  Draft draft = { 0 };

  begin_graph (&draft);
  for (guint32 i = 0; i < n_functions; i++)
    add_function (&draft, i, get_own_cost (i));
  for (guint32 i = 0; i < n_functions * n_callees; i++)
    add_edge (&draft, i / n_callees,
              (i / n_callees + 1 + g_rand_int (random) % reach) % n_functions,
              g_rand_int_range (random, 1, 1000));
  end_graph (&draft);
  profile = finish (&draft);

  result = plateau_result_new (profile, query, NULL, NULL);
  for (guint32 i = 0; i < n_functions; i++)
    g_assert_cmpfloat (result->rows[i].self, ==, get_own_cost (i));
  table = plateau_profile_get_samples (profile, 0, 0, &values);
  for (guint32 i = 0; i < table->n_rows; i++)
    g_assert_cmpfloat (values[i], ==, (double)(gint64)values[i]);
  g_assert_cmpuint (profile->n_stacks, <, 800000 + n_functions * (8 + 2 * n_callees));
}

static void
test_dense (void)
{
  check_shape (300, 300, 300);
}

static void
test_deep (void)
{
  check_shape (50000, 2, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/call-graph/shares-follow-the-edges", test_shares_follow_the_edges);
  g_test_add_func ("/call-graph/exact-totals-per-track-until-transformed", test_exact_totals);
  g_test_add_func ("/call-graph/dense-cycles-keep-self-exact", test_dense);
  g_test_add_func ("/call-graph/deep-diamonds-keep-self-exact", test_deep);
  return g_test_run ();
}
