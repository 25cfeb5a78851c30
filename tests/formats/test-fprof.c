/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-result.h"
#include "plateau-test-load.h"
#include "plateau-test-profile.h"

#define WHOLE 9e6

static const char small[] =
    "%% Analysis results:\n{analysis_options, [{callers,true}]}.\n[{totals, 4, 9.000, 3.000}].\n"
    "[{\"<0.7.0>\", 4, undefined, 3.000}, {spawned_as, {erlang,apply,[\"#Fun<a.2.7>\",[]]}}].\n"
    "{[{{app,'50%, \\'run\\'',0}, 1, 6.000, 0.000}], {suspend, 1, 6.000, 0.000}, [ ]}. % waits\n"
    "{[{undefined, 1, 9.000, 3.000}],\n { {app,'50%, \\'run\\'',0}, 1, 9.000, 3.000},\n"
    " [{suspend, 1, 6.000, 0.000}]}.\n";

static void
test_recording (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("fprof/totals.analysis.gz");
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);

  g_assert_cmpstr (profile->format, ==, "fprof");
  g_assert_cmpuint (profile->n_tracks, ==, 3);
  g_assert_cmpuint (g_strv_length (profile->warnings), ==, 1);
  g_assert_cmpfloat (plateau_test_self (profile, "own", NULL), ==, 45507000);
  g_assert_cmpfloat (plateau_test_self (profile, "own", "shop:fib/1"), ==, 14906000);
  g_assert_cmpfloat (plateau_test_self (profile, "wall", "suspend"), ==, 27380000);
  g_assert_cmpfloat (result->rows[plateau_test_find_function (profile, "shop:render/1")].total, ==,
                     27042000);
}

static void
test_waiting (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (small);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;

  g_assert_cmpfloat (plateau_test_total (profile, "wall", "app:50%, 'run'/0"), ==, WHOLE);
  g_assert_cmpfloat (plateau_test_total (profile, "own", "app:50%, 'run'/0"), ==, 3e6);
  g_assert_cmpuint (profile->n_functions, ==, 2);
  query->state = PLATEAU_STATE_WAITING;
  result = plateau_result_new (profile, query, NULL, NULL);
  g_assert_cmpfloat (result->total, ==, 6e6);
}

static void
test_without_callers (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "%% Analysis results:\n[{totals, 2, 3.0, 3.0}].\n{{a,b,0}, 1, 3.0, 1.0}.\n"
      "{{a,c,1}, 1, 2.0, 2.0}.\n");
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);

  g_assert_cmpfloat (result->total, ==, 3e6);
  g_assert_cmpfloat (result->rows[plateau_test_find_function (profile, "a:b/0")].total, ==, 3e6);
}

static void
test_bad_input (void)
{
  plateau_test_assert_refused ("%% Analysis results:\n{a, 1, nan, 1.0}.\n", PLATEAU_ERROR_MALFORMED,
                               "Line 2");
  plateau_test_assert_refused ("%% Analysis results:\n{[{a, 1,", PLATEAU_ERROR_TRUNCATED,
                               "cut short");
}

static void
test_prefixes (void)
{
  for (gssize length = 0; length < (gssize)strlen (small); length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = plateau_test_try_load (small, length, &error);

      /* One warning is always that of the estimate. */
      if (profile != NULL && profile->estimated && plateau_test_self (profile, NULL, NULL) != WHOLE)
        g_assert_cmpuint (g_strv_length (profile->warnings), >, 1);
      g_assert_true ((profile == NULL) == (error != NULL));
    }
}

static void
test_impossible_total (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "%% Analysis results:\n[{totals, 1, 1.0, 1.0}].\n{{a,b,0}, 1, 900.0, 2.0}.\n");
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);

  g_assert_cmpfloat (result->rows[plateau_test_find_function (profile, "a:b/0")].total, ==, 2e6);
  g_assert_true (plateau_test_has_warning (profile, "more than that of the whole run"));
  g_assert_true (plateau_test_has_warning (profile, "more than the file’s total"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/fprof/recording", test_recording);
  g_test_add_func ("/import/fprof/waiting", test_waiting);
  g_test_add_func ("/import/fprof/without-callers", test_without_callers);
  g_test_add_func ("/import/fprof/bad-input", test_bad_input);
  g_test_add_func ("/import/fprof/prefixes", test_prefixes);
  g_test_add_func ("/import/fprof/impossible-total", test_impossible_total);
  return g_test_run ();
}
