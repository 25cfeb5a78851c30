/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "plateau-test-cli.h"

#define STACKS "main;walk;walk;walk;read 3\nmain;walk 2\nmain;draw;read 5\n"
#define VERNIER "@vernier/before.json.gz"

#define assert_number(object, member, value)                                                       \
  g_assert_cmpfloat (json_object_get_double_member (object, member), ==, value)

static JsonObject *
get_row (JsonObject *object, const char *member, guint index)
{
  return json_array_get_object_element (json_object_get_array_member (object, member), index);
}

static double
get_total (const char *arguments, const char *input)
{
  g_autoptr (JsonObject) top = plateau_test_cli_json (arguments, input);

  return json_object_get_double_member (top, "total");
}

static void
test_a_recursive_call_counts_once (void)
{
  g_autoptr (JsonObject) walk =
      plateau_test_cli_json ("callers - --function walk --invert", STACKS);
  g_autoptr (JsonObject) folded =
      plateau_test_cli_json ("callers - --function walk --fold-recursion", STACKS);

  assert_number (walk, "total", 5);
  assert_number (plateau_test_json_find (walk, "callers", "main"), "total", 5);
  assert_number (plateau_test_json_find (walk, "callers", "walk"), "total", 3);
  assert_number (plateau_test_json_find (walk, "callees", "read"), "total", 3);
  g_assert_cmpuint (plateau_test_json_count (folded, "callers"), ==, 1);
}

static void
test_waiting_leads_to_own_code (void)
{
  const char *command = "callers " VERNIER " --function 'IO#wait_readable'";
  g_autoptr (JsonObject) answer = plateau_test_cli_json (command, NULL);
  g_autofree char *text = plateau_test_cli (command, NULL);

  g_assert_cmpstr (json_object_get_string_member (get_row (answer, "own_callers", 0), "name"), ==,
                   "LineItem#product");
  g_assert_true (g_regex_match_simple ("your code\n.*\n2,813 ms .* LineItem#product ", text, 0, 0));
}

static void
test_repeated_queries_are_one_group (void)
{
  g_autoptr (JsonObject) sql =
      plateau_test_cli_json ("markers " VERNIER " --group --search select", NULL);

  assert_number (get_row (sql, "groups", 0), "count", 1728);
  g_assert_true (
      g_str_has_prefix (json_object_get_string_member (get_row (sql, "groups", 0), "label"),
                        "SELECT \"products\".*"));
}

static void
test_a_shared_pause_counts_once (void)
{
  g_autoptr (JsonObject) all =
      plateau_test_cli_json ("markers " VERNIER " --search 'GC pause'", NULL);
  g_autoptr (JsonObject) groups =
      plateau_test_cli_json ("markers " VERNIER " --search 'GC pause' --group", NULL);
  gint64 count = 0;

  for (guint i = 0; i < plateau_test_json_count (groups, "groups"); i++)
    count += json_object_get_int_member (get_row (groups, "groups", i), "count");
  g_assert_cmpint (count, ==, 821);
  g_assert_cmpuint (plateau_test_json_count (all, "markers"), ==, 2463);
}

static void
test_transforms_apply_in_order (void)
{
  g_autofree char *text = plateau_test_cli ("top - --focus walk --hide '^read$'", STACKS);

  g_assert_cmpfloat (get_total ("top - --drop ^draw$ --hide ^draw$", STACKS), ==, 5);
  g_assert_cmpfloat (get_total ("top - --hide ^draw$ --drop ^draw$", STACKS), ==, 10);
  g_assert_cmpfloat (get_total ("top - --focus=read --drop walk", STACKS), ==, 8);
  g_assert_cmpfloat (get_total ("top - --drop walk --focus read", STACKS), ==, 5);
  g_assert_nonnull (strstr (text, "5 samples · Focus: walk · Hide: /^read$/\n"));
}

static void
test_parts_add_up_to_the_whole (void)
{
  double whole = get_total ("top " VERNIER, NULL);
  double early = get_total ("top " VERNIER " --range :1s", NULL);
  double running = get_total ("top " VERNIER " --state running", NULL);
  double during = get_total ("top " VERNIER " --during SELECT", NULL);

  g_assert_true (early > 0 && early < whole && running > 0 && running < whole);
  g_assert_true (during > 0 && during < whole);
  g_assert_cmpfloat_with_epsilon (early + get_total ("top " VERNIER " --range 1000ms:", NULL),
                                  whole, 1);
  g_assert_cmpfloat_with_epsilon (running + get_total ("top " VERNIER " --state waiting", NULL),
                                  whole, 1e3);
}

static void
test_unit_scales_a_count (void)
{
  g_autoptr (JsonObject) top = plateau_test_cli_json ("top - --unit us", STACKS);
  g_autoptr (JsonObject) austin =
      plateau_test_cli_json ("top - --unit us", "# austin: 3.6.0\n# mode: wall\nP1;T1;a 1100\n");

  g_assert_cmpstr (json_object_get_string_member (top, "unit"), ==, "nanoseconds");
  assert_number (top, "total", 10000);
  assert_number (austin, "total", 1100000);
}

static void
test_inverting_changes_no_figure (void)
{
  g_autofree char *upright = plateau_test_cli ("top - --json", STACKS);
  g_autofree char *inverted = plateau_test_cli ("top - --json --invert", STACKS);

  g_assert_cmpstr (upright, ==, inverted);
}

static gboolean
export_has (const char *arguments, const char *input, const char *part)
{
  g_autofree char *command = g_strconcat ("export -o out.svg ", arguments, NULL);
  g_autofree char *svg = NULL;

  g_free (plateau_test_cli (command, input));
  g_assert_true (g_file_get_contents ("out.svg", &svg, NULL, NULL));
  g_assert_no_errno (g_remove ("out.svg"));
  return strstr (svg, part) != NULL;
}

static void
test_export_follows_the_query (void)
{
  const char *stacks = "main;common 95\nmain;seldom 5\n";

  g_assert_true (export_has ("- --min-width 4%", stacks, "seldom"));
  g_assert_false (export_has ("- --min-width 6%", stacks, "seldom"));
  g_assert_true (export_has ("- --view callers --function seldom", stacks, ">main<"));
  g_assert_false (export_has ("- --view callers --function seldom", stacks, "common"));
  g_assert_false (export_has (VERNIER " --view chart", NULL, "sql.active_record"));
  g_assert_true (export_has (VERNIER " --view chart --chart-markers", NULL, "sql.active_record"));
}

static void
test_what_is_left_out_is_said (void)
{
  plateau_test_cli_warns ("top " VERNIER " --hide-category Idel", NULL, "no category “Idel”");
  plateau_test_cli_warns ("top " VERNIER " --during zzz", NULL, "marker with “zzz”");
  plateau_test_cli_warns ("top " VERNIER " -", STACKS,
                          "leaves out the files that do not have it: Standard input");
  plateau_test_cli_warns (
      "top @pprof/cpu.pb.gz @stackprof/cpu.dump.gz --metric samples --range :1s", NULL,
      "have no times");
}

static void
test_a_label_chooses_its_tracks (void)
{
  static const char file[] =
      "{'shared':{'frames':[{'name':'f'}]},'profiles':["
      "{'type':'sampled','unit':'none','name':'job=a, worker=1','samples':[[0]],'weights':[1]},"
      "{'type':'sampled','unit':'none','name':'job=b, worker=1','samples':[[0]],'weights':[2]},"
      "{'type':'sampled','unit':'none','name':'job=b, worker=10','samples':[[0]],'weights':[4]}]}";
  g_autofree char *json = g_strdelimit (g_strdup (file), "'", '"');
  g_autoptr (JsonObject) top = plateau_test_cli_json ("top - --track worker=1", json);

  g_assert_cmpint (json_object_get_int_member (top, "total"), ==, 3);
}

static void
test_a_file_name_chooses_its_tracks (void)
{
  g_autoptr (JsonObject) alone = plateau_test_cli_json ("top @pprof/cpu-part2.pb.gz", NULL);
  g_autoptr (JsonObject) info = plateau_test_cli_json ("info @pprof", NULL);
  g_autoptr (JsonObject) top =
      plateau_test_cli_json ("top @pprof --track pprof/cpu-part2.pb.gz", NULL);

  assert_number (top, "total", json_object_get_double_member (alone, "total"));
  assert_number (get_row (info, "tracks", 5), "run", 1);
  g_assert_cmpstr (json_object_get_string_member (get_row (info, "tracks", 5), "file"), ==,
                   "cpu-part2.pb.gz");
  plateau_test_cli_fails ("top @pprof --track part2.pb.gz", NULL, 2, "no track");
}

static void
test_wrong_usage_exits_with_2 (void)
{
  plateau_test_cli_fails ("callers -", NULL, 2, "--function");
  plateau_test_cli_fails ("callers - --function Wlak", STACKS, 2, "Did you mean “walk”?");
  plateau_test_cli_fails ("callers - --function nothing", STACKS, 2, "lists the functions");
  plateau_test_cli_fails ("top - --range 1:2", NULL, 2, "--range");
  plateau_test_cli_fails ("top - --range 1s", NULL, 2, "--range");
  plateau_test_cli_fails ("top - --range 0:2bytes", NULL, 2, "--range");
  plateau_test_cli_fails ("top - --range 2s:1s", NULL, 2, "after it starts");
  plateau_test_cli_fails ("top - --range 0:1s", STACKS, 2, "--help");
  plateau_test_cli_fails ("top - --during a --during b", NULL, 2, "only once");
  plateau_test_cli_fails ("top - --state asleep", NULL, 2, "waiting");
  plateau_test_cli_fails ("top - --unit miles", NULL, 2, "bytes");
  plateau_test_cli_fails ("top - --hide '('", STACKS, 2, "--help");
  plateau_test_cli_fails ("export - -o out.svg --min-width 3", NULL, 2, "100%");
  plateau_test_cli_fails ("export - -o out.svg --view callers", NULL, 2, "--function");
  plateau_test_cli_fails ("export - -o out.svg --chart-markers", NULL, 2, "--view chart");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/query/a-recursive-call-counts-once", test_a_recursive_call_counts_once);
  g_test_add_func ("/cli/query/waiting-leads-to-own-code", test_waiting_leads_to_own_code);
  g_test_add_func ("/cli/query/repeated-queries-are-one-group",
                   test_repeated_queries_are_one_group);
  g_test_add_func ("/cli/query/a-shared-pause-counts-once", test_a_shared_pause_counts_once);
  g_test_add_func ("/cli/query/transforms-apply-in-order", test_transforms_apply_in_order);
  g_test_add_func ("/cli/query/parts-add-up-to-the-whole", test_parts_add_up_to_the_whole);
  g_test_add_func ("/cli/query/unit-scales-a-count", test_unit_scales_a_count);
  g_test_add_func ("/cli/query/inverting-changes-no-figure", test_inverting_changes_no_figure);
  g_test_add_func ("/cli/query/export-follows-the-query", test_export_follows_the_query);
  g_test_add_func ("/cli/query/what-is-left-out-is-said", test_what_is_left_out_is_said);
  g_test_add_func ("/cli/query/a-label-chooses-its-tracks", test_a_label_chooses_its_tracks);
  g_test_add_func ("/cli/query/a-file-name-chooses-its-tracks",
                   test_a_file_name_chooses_its_tracks);
  g_test_add_func ("/cli/query/wrong-usage-exits-with-2", test_wrong_usage_exits_with_2);
  return plateau_test_cli_run_tests ();
}
