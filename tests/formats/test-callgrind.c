/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-result.h"
#include "plateau-test-load.h"
#include "plateau-test-profile.h"

#define WHOLE 945

static const char small[] = "# callgrind format\ncreator: callgrind-3.19.0\n"
                            "positions: instr line\nevent: Dr : Loads\nevents: Ir Dr\n"
                            "ob=(1) /bin/app\nfl=(1) app.c\nfn=(1) main\n0x10 4 30 2\n"
                            "cfi=(2) work.c\ncfn=(2) work\ncalls=5 0x80 20\n+4 +1 900 60\n"
                            "jump=1 +8 *\n* *\n+8 +2 10\nfi=(3) inline.h\n+1 99 5\n"
                            "fl=(2)\nfn=(2)\n0x80 20 900 60\ntotals: 945 62\n";

static double
get_total (PlateauProfile *profile, const char *function)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);

  for (guint32 i = 0; i < profile->n_functions; i++)
    g_assert_cmpfloat (result->rows[i].total, <=, result->whole);
  return result->rows[plateau_test_find_function (profile, function)].total;
}

static void
test_recording (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("callgrind/indexer.out.gz");

  g_assert_cmpstr (profile->format, ==, "callgrind");
  g_assert_true (profile->estimated);
  g_assert_cmpuint (g_strv_length (profile->warnings), ==, 1);
  g_assert_cmpfloat (plateau_test_self (profile, "Ir", NULL), ==, 6739133);
  g_assert_cmpfloat (plateau_test_self (profile, "Ir", "hash_word"), ==, 856968);
  g_assert_cmpfloat (get_total (profile, "main"), ==, 6633360);
  g_assert_cmpfloat (get_total (profile, "flush_segment"), ==, 2371080);
}

static void
test_lines_and_events (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (small);
  const double *values;
  const PlateauSamples *table = plateau_profile_get_samples (profile, 0, 0, &values);
  double by_line[21] = { 0 };

  g_assert_cmpuint (profile->n_functions, ==, 2);
  g_assert_cmpfloat (plateau_test_total (profile, "Ir", "main"), ==, WHOLE);
  g_assert_cmpfloat (plateau_test_total (profile, "Dr", "main"), ==, 62);
  g_assert_cmpstr (plateau_profile_string (profile, profile->metrics[1].title), ==, "Loads");

  for (guint32 i = 0; i < table->n_rows; i++)
    by_line[MIN (profile->frames[profile->stacks[table->stack[i]].frame].line, 20)] += values[i];
  g_assert_cmpfloat (by_line[4], ==, 30);
  g_assert_cmpfloat (by_line[7], ==, 10);
  g_assert_cmpfloat (by_line[0], ==, 5);
}

static void
test_recursion (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "events: Ir\nfn=main\n1 100\ncfn=a\ncalls=1 1\n1 30\n"
      "fn=a\n1 20\ncfn=b\ncalls=3 1\n1 45\nfn=b\n1 10\ncfn=a\ncalls=2 1\n1 35\n");

  g_assert_cmpfloat (get_total (profile, "main"), ==, 130);
  g_assert_cmpfloat (get_total (profile, "a"), ==, 30);
  g_assert_cmpfloat (get_total (profile, "b"), ==, 10);
}

static void
test_calls_above_the_whole (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "events: Time\nfn=main\n1 5\ncfn=nap\ncalls=1 1\n1 900\nfn=nap\n1 2\n");

  g_assert_cmpfloat (get_total (profile, "main"), ==, 7);
}

static void
test_units_and_parts (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "thread: 1\nevents: Time_(10ns) Memory_(bytes)\nfn=(1) main\n1 3 -8\ntotals: 3\n"
      "thread: 2\nevents: Time_(10ns)\nfn=(1)\n1 4\ntotals: 5\n");

  g_assert_cmpuint (profile->n_tracks, ==, 2);
  g_assert_cmpint (profile->metrics[0].unit, ==, PLATEAU_UNIT_NANOSECONDS);
  g_assert_cmpint (profile->metrics[1].unit, ==, PLATEAU_UNIT_BYTES);
  g_assert_cmpfloat (plateau_test_self (profile, "Time_(10ns)", "main"), ==, 70);
  g_assert_cmpfloat (plateau_test_self (profile, "Memory_(bytes)", "main"), ==, -8);
  g_assert_true (plateau_test_has_warning (profile, "(line 10)"));
}

static void
test_bad_input (void)
{
  g_autoptr (PlateauProfile) latin = plateau_test_load_text ("events: Z\xe4hler\nfn=a\n1 2\n");

  g_assert_cmpfloat (plateau_test_self (latin, "Z\uFFFDhler", "a"), ==, 2);
  plateau_test_assert_refused ("# callgrind format\nfn=a\n1 2\n", PLATEAU_ERROR_MALFORMED,
                               "events:");
  plateau_test_assert_refused ("events: A A\nfn=a\n1 2\n", PLATEAU_ERROR_MALFORMED, "twice");
  plateau_test_assert_refused ("events: A\nfn=a\n1 2 3\n", PLATEAU_ERROR_MALFORMED, "Line 3");
  plateau_test_assert_refused ("events: A\nfn=a\n1 2x\n", PLATEAU_ERROR_MALFORMED, "Line 3");
  plateau_test_assert_refused ("events: A\nfn=a\ncalls=1 1\n", PLATEAU_ERROR_MALFORMED, "cfn=");
}

static void
test_prefixes (void)
{
  for (gssize length = 0; length < (gssize)strlen (small); length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = plateau_test_try_load (small, length, &error);

      if (profile != NULL && profile->estimated && plateau_test_self (profile, NULL, NULL) != WHOLE)
        g_assert_true (plateau_test_has_warning (profile, "ends early"));
      g_assert_true ((profile == NULL) == (error != NULL));
    }
}

static void
test_unit_in_the_title (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "event: sysTime : sysTime (elapsed ms)\nevents: Ir sysTime\nfn=main\n1 30 2\n");

  g_assert_cmpint (profile->metrics[1].unit, ==, PLATEAU_UNIT_NANOSECONDS);
  g_assert_cmpfloat (plateau_test_self (profile, "sysTime", "main"), ==, 2e6);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "main"), ==, 30);
}

static void
test_no_calls (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text ("events: Ir\nfn=main\n1 30\n");

  g_assert_true (plateau_test_has_warning (profile, "records no calls"));
  g_assert_false (plateau_test_has_warning (profile, "rebuilt"));
}

static void
test_variations (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "==12== Collected : 9\n2031-05-06 run 7\nMy profile\n\nevents: A\nfn=a\n  1\t9 \n");

  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 9);
  g_assert_true (plateau_test_has_warning (profile, "3 times, first at line 1"));
}

static void
test_damaged_costs (void)
{
  static const char *const cases[][2] = {
    { "events: A\nfn=a\n1 1,234\n", "Line 3: costs must be whole numbers" },
    { "events: A\nfn=a\n1 99999999999999999999\n", "Line 3" },
    { "events: A\nfn=a\n1 nan\n", "Line 3" },
    { "events: A\nfn=a\ncfn=b\ncalls=1 1\nfn=b\n1 2\n", "Line 5" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    plateau_test_assert_refused (cases[i][0], PLATEAU_ERROR_MALFORMED, cases[i][1]);
}

/* Each level doubles the number of paths. */
static void
test_paths_do_not_explode (void)
{
  g_autoptr (GString) text = g_string_new ("events: A\n");
  g_autoptr (PlateauProfile) profile = NULL;

  for (int i = 0; i < 400; i++)
    g_string_append_printf (text,
                            "fn=f%d\n1 1000000000\ncfn=f%d\ncalls=1 1\n1 %d000000000\n"
                            "cfn=f%d\ncalls=1 1\n1 %d000000000\n",
                            i, (i | 1) + 1, 400 - i, (i | 1) + 2, 400 - i);
  profile = plateau_test_load_text (text->str);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 400e9);
  g_assert_cmpuint (profile->n_stacks, <, 500000);
}

static void
test_event_is_a_unit (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "event: ns : Nanoseconds\nevent: s : Stalls\nevents: ns ms s\nfn=main\n1 30 2 7\n");

  g_assert_cmpint (profile->metrics[0].unit, ==, PLATEAU_UNIT_NANOSECONDS);
  g_assert_cmpfloat (plateau_test_self (profile, "ns", "main"), ==, 30);
  g_assert_cmpfloat (plateau_test_self (profile, "ms", "main"), ==, 2e6);
  g_assert_cmpint (profile->metrics[2].unit, ==, PLATEAU_UNIT_COUNT);
  g_assert_cmpfloat (plateau_test_self (profile, "s", "main"), ==, 7);
}

static void
test_undefined_ids (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "events: Ticks\nfn=(1) main\n1 30\ncfn=(77)\ncalls=1 0\n0 20\ncfn=(78)\ncalls=1 0\n0 5\n"
      "fn=(78)\n1 5\n");

  g_assert_true (plateau_test_has_warning (profile, "never names"));
  g_assert_true (plateau_test_has_warning (profile, "2 times, first at line 4"));
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "main"), ==, 30);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "[unknown 78]"), ==, 5);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, NULL), ==, 35);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/callgrind/recording", test_recording);
  g_test_add_func ("/import/callgrind/lines-and-events", test_lines_and_events);
  g_test_add_func ("/import/callgrind/recursion", test_recursion);
  g_test_add_func ("/import/callgrind/calls-above-the-whole", test_calls_above_the_whole);
  g_test_add_func ("/import/callgrind/units-and-parts", test_units_and_parts);
  g_test_add_func ("/import/callgrind/bad-input", test_bad_input);
  g_test_add_func ("/import/callgrind/prefixes", test_prefixes);
  g_test_add_func ("/import/callgrind/unit-in-the-title", test_unit_in_the_title);
  g_test_add_func ("/import/callgrind/no-calls", test_no_calls);
  g_test_add_func ("/import/callgrind/variations", test_variations);
  g_test_add_func ("/import/callgrind/damaged-costs", test_damaged_costs);
  g_test_add_func ("/import/callgrind/paths-do-not-explode", test_paths_do_not_explode);
  g_test_add_func ("/import/callgrind/event-is-a-unit", test_event_is_a_unit);
  g_test_add_func ("/import/callgrind/undefined-ids", test_undefined_ids);
  return g_test_run ();
}
