/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

static char *
make_file (const char *profile)
{
  return g_strdelimit (
      g_strdup_printf ("{'profiles':[{%s}],'shared':{'frames':[{'name':'a'},{'name':'b'}]}}",
                       profile),
      "'", '"');
}

static void
test_recording (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("speedscope/py-spy.speedscope.json");

  g_assert_cmpfloat_with_epsilon (plateau_test_total (profile, NULL, NULL), 2.3e9, 1);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "find_longest_match"), ==, 38);
}

static void
test_events_are_repaired_and_calls_stay_apart (void)
{
  g_autofree char *text = make_file (
      "'events':[{'type':'O','frame':0,'at':0},{'type':'O','frame':1,'at':0},"
      "{'type':'C','frame':1,'at':2},{'type':'O','frame':1,'at':2},{'type':'C','frame':1,'at':3},"
      "{'type':'C','frame':1,'at':3}],'endValue':10,'unit':'microseconds','type':'evented'");
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);

  g_assert_cmpfloat (plateau_test_self (profile, "time", "a"), ==, 7000);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "b"), ==, 3000);
  g_assert_cmpuint (profile->tracks[0].tables[0].n_rows, ==, 4);
  g_assert_cmpint (profile->tracks[0].tables[0].duration[1], ==, 0);
  g_assert_true (plateau_test_has_warning (profile, "event 6"));
  g_assert_true (plateau_test_has_warning (profile, "never ended were closed"));
}

static void
test_bad_samples_are_refused (void)
{
  const char *cases[][2] = { { "'type':'sampled','samples':[[0]],'weights':[]", "no weights" },
                             { "'type':'sampled','samples':[[0]],'weights':[-1]", "negative" },
                             { "'type':'sampled','samples':[[2]],'weights':[1]", "frame 2" } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *text = make_file (cases[i][0]);

      plateau_test_assert_refused (text, PLATEAU_ERROR_MALFORMED, cases[i][1]);
    }
}

static void
test_mixed_units (void)
{
  g_autofree char *text =
      make_file ("'type':'sampled','unit':'seconds','samples':[[0]],'weights':[2]},{"
                 "'type':'sampled','unit':'milliseconds','samples':[[0,1]],'weights':[5]},{"
                 "'type':'sampled','unit':'bytes','samples':[[0,1]],'weights':[64]");
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);

  g_assert_cmpfloat (plateau_test_total (profile, "time", "a"), ==, 2.005e9);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "b"), ==, 5e6);
  g_assert_cmpfloat (plateau_test_total (profile, "bytes", NULL), ==, 64);
}

static void
test_empty_stacks_are_counted (void)
{
  g_autofree char *text =
      make_file ("'type':'sampled','unit':'seconds','samples':[[],[0],[]],'weights':[2,1,2]},{"
                 "'type':'sampled','unit':'none','samples':[[0],[]],'weights':[1,5]");
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);

  g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, 2);
  g_assert_cmpuint (g_strv_length (profile->warnings), ==, 1);
  g_assert_cmpstr (profile->warnings[0], ==,
                   "Samples without a stack are left out of the figures (7 samples)");
}

static void
test_dotnet_leaves_are_states (void)
{
  g_autofree char *text =
      g_strdelimit (g_strdup ("{'profiles':[{'type':'evented','unit':'nanoseconds','startValue':'1'"
                              ",'endValue':'10','events':["
                              "{'type':'O','frame':0,'at':1},{'type':'O','frame':1,'at':1},{'type':"
                              "'C','frame':1,'at':3},"
                              "{'type':'O','frame':2,'at':3},{'type':'C','frame':2,'at':10},{'type'"
                              ":'C','frame':0,'at':10}]}],"
                              "'shared':{'frames':[{'name':'Main'},{'name':'CPU_TIME'},{'name':'"
                              "UNMANAGED_CODE_TIME'}]}}"),
                    "'", '"');
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);
  const PlateauSamples *table = &profile->tracks[0].tables[0];
  double running = 0;

  for (guint32 i = 0; i < table->n_rows; i++)
    running += (double)table->running[i] * (double)table->duration[i];
  g_assert_cmpfloat (running, ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "Main"), ==, 9);
  g_assert_cmpint (profile->metrics[0].clock, ==, PLATEAU_CLOCK_SPLIT);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/speedscope/recording", test_recording);
  g_test_add_func ("/import/speedscope/events-are-repaired-and-calls-stay-apart",
                   test_events_are_repaired_and_calls_stay_apart);
  g_test_add_func ("/import/speedscope/bad-samples-are-refused", test_bad_samples_are_refused);
  g_test_add_func ("/import/speedscope/mixed-units", test_mixed_units);
  g_test_add_func ("/import/speedscope/empty-stacks-are-counted", test_empty_stacks_are_counted);
  g_test_add_func ("/import/speedscope/dotnet-leaves-are-states", test_dotnet_leaves_are_states);
  return g_test_run ();
}
