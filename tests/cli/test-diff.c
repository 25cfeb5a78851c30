/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "plateau-test-cli.h"

#define COLUMNS "main;parse 1000 1400\nmain;old 600 0\nmain;fresh 0 2\nmain;draw 400 420\n"
#define VERNIER "@vernier/before.json.gz"

#define assert_number(object, member, value)                                                       \
  g_assert_cmpfloat (json_object_get_double_member (object, member), ==, value)
#define assert_text(object, member, value)                                                         \
  g_assert_cmpstr (json_object_get_string_member (object, member), ==, value)

static void
test_two_counts_are_two_sides (void)
{
  g_autoptr (JsonObject) diff = plateau_test_cli_json ("diff -", COLUMNS);
  g_autoptr (JsonObject) scaled = plateau_test_cli_json ("diff - --normalize", COLUMNS);
  g_autoptr (JsonObject) top = plateau_test_cli_json ("top -", COLUMNS);
  JsonObject *parse = plateau_test_json_find (diff, "functions", "parse");
  JsonObject *draw = plateau_test_json_find (diff, "functions", "draw");

  assert_number (diff, "before", 2000);
  assert_number (diff, "after", 1822);
  assert_number (parse, "self_before", 1000);
  assert_number (parse, "self_after", 1400);
  g_assert_true (json_object_get_boolean_member (parse, "significant"));
  g_assert_false (json_object_get_boolean_member (draw, "significant"));
  assert_text (plateau_test_json_find (diff, "functions", "old"), "status", "gone");
  assert_text (plateau_test_json_find (diff, "functions", "fresh"), "status", "new");
  assert_number (scaled, "before", 1822);
  assert_number (top, "total", 1822);
}

static void
test_gate (void)
{
  g_free (plateau_test_cli_exits ("diff - --fail-above 19% --limit 1 --search old", COLUMNS, 3,
                                  "parse: +400 (20.0%"));
  g_free (plateau_test_cli ("diff - --fail-above 20%", COLUMNS));
  g_free (plateau_test_cli ("diff - --fail-above 5%", "a;b 10 20\na;c 10 10\n"));
  g_free (plateau_test_cli ("diff " VERNIER " " VERNIER " --fail-above 0% --track 0", NULL));
}

static void
test_gate_tells_running_from_waiting (void)
{
  const char *stacks = "<0.1.0>;m:f/0;sleep 100 900\n<0.1.0>;m:g/0 100 500\n";
  g_autofree char *text = plateau_test_cli_exits ("diff - --fail-above 5%", stacks, 3, "");

  g_assert_true (g_regex_match_simple ("sleep: .* · more waiting", text, 0, 0));
  g_assert_true (g_regex_match_simple ("m:g/0: .* · more running", text, 0, 0));
  g_assert_nonnull (strstr (text, "400 more running, 800 more waiting"));
}

static void
test_markdown_keeps_names_text (void)
{
  g_autofree char *text = plateau_test_cli_exits ("diff - --markdown --fail-above 5%",
                                                  "a;<b>|*c* 1 900\na;d 1 1\n", 3, "");

  g_assert_nonnull (strstr (text, "| Self Before |"));
  g_assert_null (strstr (text, "<b>"));
  g_assert_null (strstr (text, "*c*"));
}

static void
test_unit_applies_to_the_bare_count (void)
{
  g_autoptr (JsonObject) top = plateau_test_cli_json ("top " VERNIER, NULL);
  g_autoptr (JsonObject) to = plateau_test_cli_json ("diff " VERNIER " - --unit ms", "a;b 7\n");
  g_autoptr (JsonObject) from = plateau_test_cli_json ("diff - " VERNIER " --unit ms", "a;b 7\n");

  assert_number (to, "before", json_object_get_double_member (top, "total"));
  assert_number (to, "after", 7e6);
  assert_number (from, "before", 7e6);
  assert_number (from, "after", json_object_get_double_member (top, "total"));
  plateau_test_cli_fails ("diff " VERNIER " -", "a;b 7\n", 2, "--unit");
}

static void
test_export_takes_a_baseline (void)
{
  g_autofree char *svg = NULL;

  g_assert_true (g_file_set_contents ("old.svg", "main;vanished 5\n", -1, NULL));
  g_free (plateau_test_cli ("export - --baseline old.svg -o out.svg", "main;added 5\n"));
  g_assert_true (g_file_get_contents ("out.svg", &svg, NULL, NULL));
  g_assert_nonnull (strstr (svg, "vanished"));
  g_assert_nonnull (strstr (svg, "added"));
  g_free (
      plateau_test_cli_exits ("export - --baseline old.svg -o old.svg", "a;b 5\n", 2, "old.svg"));
  g_remove ("old.svg");
  g_remove ("out.svg");
}

static void
test_instructions_are_not_samples (void)
{
  plateau_test_cli_fails ("diff @callgrind/indexer.out.gz " VERNIER, NULL, 2, "do not agree");
}

static void
test_namesakes_are_told_by_folder (void)
{
  g_autofree char *text = NULL;

  for (const char *const *folder = (const char *[]){ "old", "new", NULL }; *folder; folder++)
    {
      g_autofree char *path = g_build_filename (*folder, "out", NULL);

      g_mkdir (*folder, 0700);
      g_assert_true (g_file_set_contents (path, "a;b 5\n", -1, NULL));
    }
  text = plateau_test_cli_exits ("diff old/out new/out", NULL, 0, "");
  g_assert_true (g_str_has_prefix (text, "old/out → new/out\n"));
  g_remove ("old/out");
  g_remove ("new/out");
  g_rmdir ("old");
  g_rmdir ("new");
}

static void
test_partial_stays_partial (void)
{
  static const char *const names[] = { "cut.folded", "cut.speedscope.json", "cut.pb.gz" };

  for (guint i = 0; i < G_N_ELEMENTS (names); i++)
    {
      g_autofree char *export = g_strconcat ("export - -o ", names[i], NULL);
      g_autofree char *diff = g_strconcat ("diff - ", names[i], NULL);
      g_autofree char *gate = g_strconcat (diff, " --fail-above 5%", NULL);
      g_autofree char *text = NULL;

      g_free (
          plateau_test_cli_exits (export, "# plateau: one count, partial\na;b 5\n", 0, "partial"));
      text = plateau_test_cli_exits (diff, "a;b 900\n", 0, "ends early");
      g_assert_nonnull (strstr (text, "partial"));
      g_free (plateau_test_cli_exits (gate, "a;b 900\n", 1, names[i]));
      g_remove (names[i]);
    }
}

static void
test_wrong_usage (void)
{
  plateau_test_cli_fails ("diff -", "a;b 1\n", 2, "two profiles");
  plateau_test_cli_fails ("diff a b c", NULL, 2, "two profiles");
  plateau_test_cli_fails ("diff a b --json --markdown", NULL, 2, "--markdown");
  plateau_test_cli_fails ("diff a b --fail-above 5", NULL, 2, "--fail-above");
}

/* A StackProf run of one sample, with further members. */
#define RUN(members) "{\"mode\": \"wall\", \"frames\": {\"1\": {\"name\": \"f\"}}, " members "}"
#define TIMED_RUN RUN ("\"raw\": [1, 1, 1], \"raw_timestamp_deltas\": [1000]")

static void
test_gate_refuses_a_run_left_out (void)
{
  static const struct
  {
    const char *run;
    const char *options;
    const char *cause;
  } cases[] = {
    { RUN ("\"raw\": [1, 1, 1]"), "", "lacks the metric" },
    { RUN ("\"raw\": [1, 1, 1]"), "--metric samples --range :1s", "has no times" },
    { RUN ("\"samples\": 0"), "", "has no samples" },
    { TIMED_RUN, "--track good.json", "has none of the chosen tracks" },
  };

  g_mkdir ("runs", 0700);
  g_assert_true (g_file_set_contents ("runs/good.json", TIMED_RUN, -1, NULL));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *message = g_strconcat (
          "odd.json: This run is left out, so --fail-above cannot tell whether anything grew. It ",
          cases[i].cause, NULL);

      g_assert_true (g_file_set_contents ("runs/odd.json", cases[i].run, -1, NULL));
      for (int side = 0; side < 2; side++)
        {
          g_autofree char *diff =
              g_strconcat (side == 0 ? "diff runs runs/good.json " : "diff runs/good.json runs ",
                           cases[i].options, NULL);
          g_autofree char *gate = g_strconcat (diff, " --fail-above 5%", NULL);

          g_free (plateau_test_cli_exits (diff, NULL, 0, ""));
          plateau_test_cli_fails (gate, NULL, 1, message);
        }
    }
  g_free (plateau_test_cli ("diff runs runs --track good.json --fail-above 5%", NULL));
  g_remove ("runs/good.json");
  g_remove ("runs/odd.json");
  g_rmdir ("runs");
}

/* Fills @folder with a run for each of @counts, which ends in 0; with NULL, removes it. */
static void
set_runs (const char *folder, const int *counts)
{
  g_mkdir (folder, 0700);
  for (int i = 0; counts != NULL ? counts[i] != 0 : i < 9; i++)
    {
      g_autofree char *path = g_strdup_printf ("%s/%d.folded", folder, i);
      g_autofree char *text = counts != NULL ? g_strdup_printf ("a;b %d\n", counts[i]) : NULL;

      if (text != NULL)
        g_assert_true (g_file_set_contents (path, text, -1, NULL));
      else
        g_remove (path);
    }
  if (counts == NULL)
    g_rmdir (folder);
}

static void
test_sums_stay_in_json (void)
{
  g_autoptr (JsonObject) diff = NULL;
  g_autofree char *text = NULL;
  g_autofree char *folded = NULL;

  set_runs ("two", (int[]){ 1000, 1000, 0 });
  set_runs ("three", (int[]){ 999, 1000, 1001, 0 });
  diff = plateau_test_cli_json ("diff two three --fail-above 5%", NULL);
  assert_number (diff, "before", 2000);
  assert_number (diff, "after", 3000);
  assert_number (diff, "scale", 1);
  assert_number (diff, "runs_before", 2);
  assert_number (diff, "runs_after", 3);
  assert_text (diff, "verdict", "no-regression");
  assert_number (plateau_test_json_find (diff, "functions", "b"), "self_after", 3000);
  assert_number (plateau_test_json_find (diff, "functions", "b"), "self_after_per_run", 1000);
  assert_number (
      json_object_get_object_member (json_object_get_object_member (diff, "per_run"), "after"),
      "max", 1001);
  text = plateau_test_cli_exits ("diff two three --fail-above 5% --sum-runs", NULL, 3, "+1,000");
  g_assert_nonnull (strstr (text, "spread between runs cannot be seen"));

  g_free (plateau_test_cli_exits ("export three --baseline two -o out.folded", NULL, 0, "one run"));
  g_assert_true (g_file_get_contents ("out.folded", &folded, NULL, NULL));
  g_assert_nonnull (strstr (folded, "a;b 1000 1000\n"));
  g_remove ("out.folded");
  set_runs ("two", NULL);
  set_runs ("three", NULL);
}

static void
test_verdict_leads (void)
{
  g_autofree char *grown = NULL;
  g_autofree char *noisy = NULL;

  set_runs ("old", (int[]){ 1000, 1010, 990, 1000, 0 });
  set_runs ("new", (int[]){ 1500, 1510, 1490, 1500, 0 });
  grown = plateau_test_cli_exits ("diff old new --fail-above 5% --markdown", NULL, 3, "");
  g_assert_nonnull (strstr (grown, "b: +500 per run (50.0%"));
  g_assert_true (g_str_has_prefix (grown, "**Regression above 5%:**\n\n- The total: +500 per run"));
  set_runs ("new", (int[]){ 900, 1300, 950, 1250, 0 });
  noisy = plateau_test_cli ("diff old new --fail-above 5%", NULL);
  g_assert_true (g_str_has_prefix (noisy, "Inconclusive"));
  g_assert_nonnull (strstr (noisy, "runs a side"));
  g_assert_nonnull (strstr (noisy, "After, 4 runs: median 1,100, 900 to 1,300"));
  set_runs ("old", NULL);
  set_runs ("new", NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/diff/two-counts-are-two-sides", test_two_counts_are_two_sides);
  g_test_add_func ("/diff/gate", test_gate);
  g_test_add_func ("/diff/gate-tells-running-from-waiting", test_gate_tells_running_from_waiting);
  g_test_add_func ("/diff/markdown-keeps-names-text", test_markdown_keeps_names_text);
  g_test_add_func ("/diff/unit-applies-to-the-bare-count", test_unit_applies_to_the_bare_count);
  g_test_add_func ("/diff/export-takes-a-baseline", test_export_takes_a_baseline);
  g_test_add_func ("/diff/instructions-are-not-samples", test_instructions_are_not_samples);
  g_test_add_func ("/diff/namesakes-are-told-by-folder", test_namesakes_are_told_by_folder);
  g_test_add_func ("/diff/partial-stays-partial", test_partial_stays_partial);
  g_test_add_func ("/diff/wrong-usage", test_wrong_usage);
  g_test_add_func ("/diff/gate-refuses-a-run-left-out", test_gate_refuses_a_run_left_out);
  g_test_add_func ("/diff/sums-stay-in-json", test_sums_stay_in_json);
  g_test_add_func ("/diff/verdict-leads", test_verdict_leads);
  return plateau_test_cli_run_tests ();
}
