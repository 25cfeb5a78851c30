/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

static void
test_recordings (void)
{
  g_autoptr (PlateauProfile) python = plateau_test_load ("folded/py-spy.txt");
  g_autoptr (PlateauProfile) erlang = plateau_test_load ("folded/eflame.out.gz");
  g_autoptr (PlateauProfile) wide = plateau_test_load ("folded/utf16-bom-crlf.folded");
  const PlateauSamples *samples = &erlang->tracks[0].tables[0];
  guint waiting = 0;

  g_assert_cmpfloat (plateau_test_total (python, "samples", NULL), ==, 229);
  g_assert_cmpfloat (plateau_test_self (python, NULL, "_iterencode_dict"), ==, 38);
  g_assert_cmpfloat (plateau_test_self (wide, NULL, "Größe.Messen"), ==, 4);
  g_assert_cmpfloat (plateau_test_total (erlang, NULL, NULL), ==, 316);
  for (guint32 i = 0; i < samples->n_rows; i++)
    waiting += samples->running[i] == 0;
  g_assert_cmpuint (waiting, ==, 49);
}

static void
test_mixed_line_endings (void)
{
  g_autoptr (PlateauProfile) returns = plateau_test_load_text ("a;b 1\na;c 2\ra;d 4\ra;e 8\r");
  g_autoptr (PlateauProfile) feeds = plateau_test_load_text ("a;b\rc 1\na;c 2\na;d 4\n");

  g_assert_cmpfloat (plateau_test_total (returns, NULL, NULL), ==, 15);
  g_assert_cmpfloat (plateau_test_self (feeds, NULL, "b\rc"), ==, 1);
}

static void
test_counts_are_chosen_per_file (void)
{
  g_autoptr (PlateauProfile) one =
      plateau_test_load_text ("main;worker 2 40\nmain;work 1.5\nstray\n");
  g_autoptr (PlateauProfile) two = plateau_test_load_text ("a;b 1 10\na;bc 2 20\n");
  g_autoptr (PlateauProfile) workers =
      plateau_test_load_text ("main;worker 1 40\nmain;worker 2 60\n");
  g_autoptr (PlateauProfile) stackless = plateau_test_load_text ("a;b 1 10\n 3 4\n");

  g_assert_cmpfloat (plateau_test_self (one, NULL, "worker 2"), ==, 40);
  g_assert_cmpfloat (plateau_test_self (one, NULL, "work"), ==, 1.5);
  g_assert_true (plateau_test_has_warning (one, "line 3"));
  g_assert_cmpfloat (plateau_test_total (two, NULL, "a"), ==, 30);
  g_assert_true (plateau_test_has_warning (two, "two counts"));
  g_assert_cmpfloat (plateau_test_self (workers, NULL, "worker 1"), ==, 40);
  g_assert_cmpfloat (plateau_test_self (workers, NULL, "worker 2"), ==, 60);
  g_assert_null (workers->baseline);
  g_assert_cmpfloat (plateau_test_total (stackless->baseline, NULL, NULL), ==, 1);
  g_assert_true (plateau_test_has_warning (stackless, "4 samples"));
}

static void
test_names_are_split (void)
{
  g_autoptr (PlateauProfile) profile =
      plateau_test_load_text ("{main};f (C:/A (x86)/a.py:7);operator() (int);read_[k] 2\n");

  g_assert_cmpstr (plateau_profile_string (profile, profile->functions[1].file), ==,
                   "C:/A (x86)/a.py");
  g_assert_cmpuint (profile->frames[1].line, ==, 7);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "operator() (int)"), ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "read"), ==, 2);
  g_assert_cmpint (profile->categories[profile->frames[3].category].kind, ==,
                   PLATEAU_CATEGORY_KERNEL);
}

static void
test_other_text_is_refused (void)
{
  const char *texts[] = {
    "It rained; we stayed in.\nThat was in 1984\n",
    "int a;\nint b;\n",
    "1 2 3\n4 5 6\n",
    "name;age\nann;31\nbo;7\n",
    "name;city\nann;Paris\nann;Rome\nann;Oslo\n",
    "name;address\nann;High Street 12\nbo;Low Road 7\n",
    "ann;Paris\nbo;Rome;Italy\ncy;Oslo\n",
    "ann,Paris, 12\nbo,Rome, 7\n",
    "width: 12\nheight: 7\n",
    "2024-05-01 12:00:00;INFO;status 200\n2024-05-01 12:00:01;INFO;status 404\n",
    "{\"a\": 1}",
    "[1, 2]",
    "\1\2\3\4;a 1"
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    plateau_test_assert_refused (texts[i], PLATEAU_ERROR_UNKNOWN_FORMAT, "not a profile");
  plateau_test_assert_refused ("{\"a\": 1", PLATEAU_ERROR_TRUNCATED, "cut short");
  plateau_test_assert_refused ("", PLATEAU_ERROR_EMPTY, "empty");
  plateau_test_assert_refused ("a;b 0\n", PLATEAU_ERROR_EMPTY, "no samples");
}

static void
test_counts_in_any_locale (void)
{
  static const struct
  {
    const char *text;
    double count; /* of b */
    const char *warning;
  } cases[] = {
    { "a;b\t12\n\n\na;c \t 3\n", 12 },
    { "a;b 1,5\na;c 3\n", 1.5 },
    { "a;b 0,125\n", 0.125 },
    { "a;b 1,234,567.5\n", 1234567.5 },
    { "a;b 1.234.567,5\n", 1234567.5 },
    { "a;b 1'234\n", 1234 },
    { "a;b 1\u202f234,5\n", 1234.5 },
    { "a;b 1.5e+06\n", 1.5e6 },
    { "a;c 1\na;b 1,250\na;c 1,000,000\n", 1250 },
    { "a;c 1\na;b 1,250\na;c 2,5\n", 1.25 },
    { "a;b 1.250\na;c 2,5\n", 1250 },
    { "a;b 1.250\na;c 2.5\n", 1.25 },
    { "a;b 1.250\na;b 1.250\na;c 17\n", 2.5, "decimal point" },
    { "a;b 7\na;c 1 234\n", 7, "space separates thousands, remove it" },
    { "a;b 7\na;worker 1 234\na;worker 2 34\n", 7 },
    { "a;b 7\na;b 1\na;b 1,23,4\n", 8, "line 3" },
    { "a;b 7\na;b 1\na;b nan\na;b 1\na;b 1-\na;b 1e999\n", 9, "3 times, first at line 3" },
    { "a;b 100\na;b -150\na;b 200\na;b -0.5\n", 149.5 },
    { "a;b 1\u00a0234,567\n", 1234.567 },
    { "a 1\na; b 7\na; b; c 2\n", 7 },
    { "    a;    b 5\n    a;    c 2\n", 5 },
    { "    960 a;b\n     30 a\n      1 a;c 2\n", 960 },
    { "a;b 7\n 3\n 2\n", 7, "5 samples" },
    { "a;b 1 1\na;b 1 1\na;b 1 1\na;b 1 1\na;b 1 1\na;b 1 1\na;b 1 1\na;b 1 1\na;b 1 1\na;b 7\n", 7,
      "ends in two numbers" },
    { "a;c 1\na;b 12", 12, "no line break" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlateauProfile) profile = NULL;

      g_test_message ("Case %zu", i);
      profile = plateau_test_load_text (cases[i].text);
      g_assert_false (profile->partial);
      g_assert_cmpfloat (plateau_test_self (profile, NULL, "b"), ==, cases[i].count);
      if (cases[i].warning != NULL)
        g_assert_true (plateau_test_has_warning (profile, cases[i].warning));
      else
        g_assert_null (profile->warnings[0]);
    }
  plateau_test_assert_refused ("a;b 7\na;c 1,234\n", PLATEAU_ERROR_UNSUPPORTED,
                               "Line 2: the comma");
}

static void
test_text_above_the_stacks (void)
{
  static const char *const titles[] = { "CPU profile\n", "Flame data\n=====\n\n",
                                        "2031-05-06 10:11:12 attached to 4242\n", "Samples: 30\n" };
  static const char *const bodies[] = { "a;b 1\na;c 2\na;d 1\n", "a;b 7 1\na;c 9 2\na;d 0 1\n" };
  g_autoptr (PlateauProfile) root = plateau_test_load_text ("Main thread 2\nMain thread;a 3\n");
  g_autoptr (PlateauProfile) doubt = plateau_test_load_text ("Garbage collection 2\nb;c 3\n");
  g_autoptr (PlateauProfile) pairs =
      plateau_test_load_text ("Build 42 of 50 with 2\na;b 7 1\na;c 9 2\na;d 0 1\n");

  for (gsize i = 0; i < G_N_ELEMENTS (titles) * G_N_ELEMENTS (bodies); i++)
    {
      g_autofree char *text = g_strconcat (titles[i / 2], bodies[i % 2], NULL);
      g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);

      g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 4);
      g_assert_cmpfloat (plateau_test_self (profile, NULL, "c"), ==, 2);
      g_assert_true (plateau_test_has_warning (profile, "above the stacks"));
    }
  g_assert_cmpfloat (plateau_test_total (root, NULL, NULL), ==, 5);
  g_assert_null (root->warnings[0]);
  g_assert_cmpfloat (plateau_test_total (doubt, NULL, NULL), ==, 5);
  g_assert_true (plateau_test_has_warning (doubt, "may be a title"));
  g_assert_cmpfloat (plateau_test_total (pairs, NULL, NULL), ==, 4);
}

static void
test_austin (void)
{
#define AUSTIN(mode) "# austin: 3.6.0\n# interval: 1000\n# mode: " mode "\n\n"
  g_autoptr (PlateauProfile) cpu =
      plateau_test_load_text (AUSTIN ("cpu") "P1;T1;a 1100\nP1;T1;b 900\n\n# duration: 2050\n");
  g_autoptr (PlateauProfile) memory =
      plateau_test_load_text (AUSTIN ("memory") "P1;T1;a 4096\nP1;T1;a -96\n");
  g_autoptr (PlateauProfile) full = plateau_test_load_text (
      AUSTIN ("full") "P1;T1;a 1100,0,4096\nP1;T1;a 1000,1,0\nP1;T1;b 900,0,-96\n");
  const PlateauSamples *samples = &full->tracks[0].tables[0];

  g_assert_cmpfloat (plateau_test_total (cpu, NULL, NULL), ==, 2e6);
  g_assert_cmpfloat (plateau_test_total (cpu, "samples", NULL), ==, 2);
  g_assert_cmpint (cpu->metrics[cpu->default_metric].clock, ==, PLATEAU_CLOCK_CPU);
  g_assert_cmpfloat (plateau_test_total (memory, NULL, NULL), ==, 4000);
  g_assert_cmpint (memory->metrics[memory->default_metric].unit, ==, PLATEAU_UNIT_BYTES);
  g_assert_cmpfloat (plateau_test_self (full, NULL, "a"), ==, 2.1e6);
  g_assert_cmpfloat (plateau_test_self (full, "bytes", "b"), ==, -96);
  g_assert_true (samples->running[0] > 0 && samples->running[1] == 0);
  g_assert_null (full->warnings[0]);
}

static void
test_perf_report (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "# Samples: 1K of event 'cpu-clock'\n# Overhead  Symbol\n#\n    96.00%  [.] dot\n"
      "960 main;solve;dot\n     3.00%  [.] solve\n30 main;solve\n     1.00%  [.] main\n10 main\n");

  g_assert_cmpfloat (plateau_test_total (profile, NULL, "main"), ==, 1000);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "dot"), ==, 960);
  g_assert_null (profile->warnings[0]);
  plateau_test_assert_refused ("# Children  Self  Symbol\n  100.00%  0.00%  [.] main\n9 main;dot\n"
                               "  100.00%  100.00%  [.] dot\n9 main;dot\n",
                               PLATEAU_ERROR_UNSUPPORTED, "--no-children");
}

static void
test_unended_line_is_reported (void)
{
  static const char *const texts[] = { "<0.8.0>;a:f/1\n<0.8.0>;a:f/1;a:g", "{main};a 1\n{main};b 2",
                                       "events: Ir\nfn=a\n1 2" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autofree char *ended = g_strconcat (texts[i], "\n", NULL);
      g_autoptr (PlateauProfile) cut = plateau_test_load_text (texts[i]);
      g_autoptr (PlateauProfile) whole = plateau_test_load_text (ended);

      g_assert_cmpstr (plateau_profile_get_unended_run (cut), ==, cut->runs[0].name);
      g_assert_null (plateau_profile_get_unended_run (whole));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/folded/recordings", test_recordings);
  g_test_add_func ("/import/folded/counts-are-chosen-per-file", test_counts_are_chosen_per_file);
  g_test_add_func ("/import/folded/names-are-split", test_names_are_split);
  g_test_add_func ("/import/folded/other-text-is-refused", test_other_text_is_refused);
  g_test_add_func ("/import/folded/counts-in-any-locale", test_counts_in_any_locale);
  g_test_add_func ("/import/folded/text-above-the-stacks", test_text_above_the_stacks);
  g_test_add_func ("/import/folded/austin", test_austin);
  g_test_add_func ("/import/folded/perf-report", test_perf_report);
  g_test_add_func ("/import/folded/unended-line-is-reported", test_unended_line_is_reported);
  g_test_add_func ("/import/folded/mixed-line-endings", test_mixed_line_endings);
  return g_test_run ();
}
