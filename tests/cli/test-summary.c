/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-test-cli.h"

#define VERNIER "@vernier/before.json.gz"

static JsonObject *
get_first (JsonObject *answer, const char *member)
{
  return json_array_get_object_element (json_object_get_array_member (answer, member), 0);
}

static void
test_finds_the_n_plus_one_query (void)
{
  g_autoptr (JsonObject) answer = plateau_test_cli_json ("summary " VERNIER, NULL);
  g_autoptr (JsonObject) mine = plateau_test_cli_json ("summary --mine ^app$ " VERNIER, NULL);
  JsonObject *query = get_first (answer, "repeated");
  JsonObject *states = json_object_get_object_member (answer, "states");

  g_assert_true (g_str_has_prefix (json_object_get_string_member (query, "label"),
                                   "SELECT \"products\".* FROM"));
  g_assert_cmpint (json_object_get_int_member (query, "count"), ==, 1728);
  g_assert_cmpstr (json_object_get_string_member (query, "sender"), ==, "LineItem#product");
  g_assert_cmpstr (json_object_get_string_member (get_first (mine, "functions"), "name"), ==,
                   "LineItem#product");
  g_assert_cmpstr (json_object_get_string_member (get_first (answer, "slowest"), "label"), ==,
                   "GET Api::OrdersController#index");
  /* Each pause counts once, not once for each of the three threads. */
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (answer, "gc"), 356e6, 1e6);
  g_assert_cmpstr (json_object_get_string_member (answer, "state"), ==, "any");
  g_assert_cmpfloat_with_epsilon (json_object_get_double_member (states, "running")
                                      + json_object_get_double_member (states, "runnable")
                                      + json_object_get_double_member (states, "blocked"),
                                  json_object_get_double_member (answer, "total"), 1);
}

static void
test_finds_the_hot_line (void)
{
  g_autoptr (JsonObject) answer = plateau_test_cli_json ("summary @apps/python.folded.gz", NULL);
  JsonObject *function = get_first (answer, "functions");

  g_assert_cmpstr (json_object_get_string_member (function, "name"), ==, "own_loop");
  g_assert_cmpint (json_object_get_int_member (function, "hot_line"), ==, 12);
  g_assert_cmpint (json_object_get_int_member (function, "cost"), ==, 274);
  g_assert_cmpuint (plateau_test_json_count (answer, "repeated"), ==, 0);
  g_assert_cmpuint (plateau_test_json_count (answer, "idle_tracks"), ==, 0);
}

static void
test_text_and_markdown_say_the_same (void)
{
  g_autofree char *text = plateau_test_cli ("summary -", "main;a_b 3\nmain 1\n");
  g_autofree char *markdown = plateau_test_cli ("summary - --markdown", "main;a_b 3\nmain 1\n");

  g_assert_true (
      g_str_has_suffix (text, "\n\nYour costliest code\n3  75.0%  a_b\n1  25.0%  main\n"));
  g_assert_true (g_str_has_prefix (markdown, "## Profile summary: Standard input\n"));
  g_assert_true (g_str_has_suffix (
      markdown, "\n\n### Your costliest code\n\n- **3** (75.0%) a\\_b\n- **1** (25.0%) main\n"));
}

static void
test_says_when_a_program_counts_as_own (void)
{
  g_autofree char *text = plateau_test_cli ("summary @apps/typescript.cpuprofile.gz", NULL);
  g_autofree char *own = plateau_test_cli ("summary @apps/go-service.pb.gz", NULL);

  g_assert_nonnull (strstr (text, "so typescript counts as your own"));
  g_assert_null (strstr (text, "in your own code"));
  g_assert_null (strstr (own, "counts as your own"));
}

static void
test_top_as_markdown (void)
{
  g_autofree char *markdown =
      plateau_test_cli ("top - --markdown --limit 1 --search a", "main;a|b 3\nmain 1\n");

  g_assert_true (g_str_has_prefix (markdown, "### Standard input\n\n"));
  g_assert_nonnull (strstr (markdown, "\n\nMatched: 4 (100%)\n\n| Self |"));
  g_assert_nonnull (strstr (markdown, "| 3 | 75.0% | 3 | 75.0% | a\\|b |"));
  g_assert_true (g_str_has_suffix (markdown, "|\n\n1 more function is not shown.\n"));
}

static void
test_wrong_usage (void)
{
  plateau_test_cli_fails ("summary - --json --markdown", "a 1\n", 2, "Choose either");
  plateau_test_cli_fails ("top - --json --markdown", "a 1\n", 2, "Choose either");
  plateau_test_cli_fails ("summary - --normalize", "a 1\n", 2, "needs two profiles");
  plateau_test_cli_fails ("export - -o -", "a 1\n", 2, "needs --format");
  plateau_test_cli_fails ("export - -o - --format foldd", "a 1\n", 2, "the choices are: png");
  plateau_test_cli_fails ("export - -o a.png --format svg", "a 1\n", 2, "ends in .png");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/summary/finds-the-n-plus-one-query", test_finds_the_n_plus_one_query);
  g_test_add_func ("/summary/finds-the-hot-line", test_finds_the_hot_line);
  g_test_add_func ("/summary/text-and-markdown-say-the-same", test_text_and_markdown_say_the_same);
  g_test_add_func ("/summary/says-when-a-program-counts-as-own",
                   test_says_when_a_program_counts_as_own);
  g_test_add_func ("/summary/top-as-markdown", test_top_as_markdown);
  g_test_add_func ("/summary/wrong-usage", test_wrong_usage);
  return plateau_test_cli_run_tests ();
}
