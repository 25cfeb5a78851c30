/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "plateau-test-cli.h"

/* Of 6 samples in rank, 3 are in a call that is inlined on line 3, and 1 in a real call there. */
#define HEADER(period) "idx 1 1.0: " period " cycles:\n"
#define MAIN "\t 461a main+0x2a (/opt/idx)\n  rank.c:9\n\n"
#define SAMPLES                                                                                    \
  HEADER ("2")                                                                                     \
  "\t 6810 rank+0x10 (/opt/idx)\n  rank.c:2\n" MAIN HEADER (                                       \
      "3") "\t 6820 mix+0x20\n  mix.h:7 (inlined)\n\t 6820 rank+0x20 (/opt/idx)\n  "               \
           "rank.c:3\n" MAIN HEADER ("1") "\t 7004 sqrt+0x4 (/opt/idx)\n  ??:0\n\t 6830 "          \
                                          "rank+0x30 (/opt/idx)\n  rank.c:3\n" MAIN
#define RANK "lines - --metric cycles --function rank"

static JsonObject *
get_row (JsonObject *object, const char *member, guint index)
{
  return json_array_get_object_element (json_object_get_array_member (object, member), index);
}

static void
assert_line (JsonObject *answer, guint index, int number, int self, int total)
{
  JsonObject *line = get_row (answer, "lines", index);

  g_assert_cmpstr (json_object_get_string_member (line, "file"), ==, "rank.c");
  g_assert_cmpint (json_object_get_int_member (line, "line"), ==, number);
  g_assert_cmpint (json_object_get_int_member (line, "self"), ==, self);
  g_assert_cmpint (json_object_get_int_member (line, "total"), ==, total);
}

static void
test_folded_calls_are_self (void)
{
  g_autoptr (JsonObject) shown = plateau_test_cli_json (RANK, SAMPLES);
  g_autoptr (JsonObject) folded = plateau_test_cli_json (RANK " --fold-inlined", SAMPLES);

  g_assert_cmpuint (plateau_test_json_count (shown, "lines"), ==, 2);
  assert_line (shown, 0, 2, 2, 2);
  assert_line (shown, 1, 3, 0, 4);
  assert_line (folded, 1, 3, 3, 4);
  g_assert_cmpint (json_object_get_int_member (folded, "self"), ==, 5);
}

static void
test_inlined_calls_are_marked (void)
{
  g_autoptr (JsonObject) top = plateau_test_cli_json ("top -", SAMPLES);
  g_autoptr (JsonObject) tree = plateau_test_cli_json ("tree -", SAMPLES);
  g_autofree char *svg = plateau_test_cli ("export - -o - --format svg", SAMPLES);
  const char *italic = strstr (svg, "font-style=\"italic\"");

  g_assert_true (
      json_object_has_member (plateau_test_json_find (top, "functions", "mix"), "inlined"));
  g_assert_false (
      json_object_has_member (plateau_test_json_find (top, "functions", "rank"), "inlined"));
  g_assert_true (json_object_has_member (plateau_test_json_find (tree, "nodes", "mix"), "inlined"));
  g_assert_false (
      json_object_has_member (plateau_test_json_find (tree, "nodes", "sqrt"), "inlined"));
  g_assert_nonnull (italic);
  g_assert_true (g_str_has_prefix (strchr (italic, '>'), ">mix<"));
  g_assert_null (strstr (italic + 1, "font-style"));
  g_assert_nonnull (strstr (svg, "Inlined into its caller"));
}

static void
test_source (void)
{
  g_autofree char *folder = g_dir_make_tmp (NULL, NULL);
  g_autofree char *path = g_build_filename (folder, "rank.c", NULL);
  g_autofree char *command = g_strdup_printf (RANK " --source '%s'", folder);
  g_autofree char *without = plateau_test_cli (RANK, SAMPLES);
  g_autofree char *text = NULL;
  g_autoptr (JsonObject) answer = NULL;

  g_assert_true (
      g_file_set_contents (path, "rank () {\nsum = 0;\nsum += \033[mix;\n}\nfar\n", -1, NULL));
  text = plateau_test_cli (command, SAMPLES);
  answer = plateau_test_cli_json (command, SAMPLES);
  g_remove (path);
  g_rmdir (folder);

  g_assert_true (g_regex_match_simple ("^ +2 +2 +2 +sum = 0;$", text, G_REGEX_MULTILINE, 0));
  g_assert_nonnull (strstr (text, path));
  g_assert_null (strstr (text, "far\n"));
  g_assert_null (strchr (text, '\033'));
  g_assert_cmpstr (json_object_get_string_member (get_row (answer, "lines", 0), "text"), ==,
                   "sum = 0;");
  g_assert_nonnull (strstr (without, "--source"));
  g_assert_true (g_regex_match_simple ("^ +2 +2 +2$", without, G_REGEX_MULTILINE, 0));
}

static void
test_without_lines (void)
{
  g_autofree char *native = plateau_test_cli ("lines - --function sqrt", SAMPLES);
  g_autofree char *folded = plateau_test_cli ("lines - --function a", "main;a 1\n");
  g_autofree char *gone = plateau_test_cli ("lines - --function mix --fold-inlined", SAMPLES);

  g_assert_nonnull (strstr (native, " -g "));
  g_assert_nonnull (strstr (folded, "records no lines"));
  g_assert_nonnull (strstr (gone, "--expand-inlined"));
}

static void
test_bad_usage (void)
{
  plateau_test_cli_fails ("lines -", NULL, 2, "--function");
  plateau_test_cli_fails ("lines - --function rnak", SAMPLES, 2, "“rank”");
  plateau_test_cli_fails (RANK " --source /dev/null", NULL, 2, "folder");
  plateau_test_cli_fails ("top - --fold-inlined --expand-inlined", NULL, 2, "either");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/lines/folded-calls-are-self", test_folded_calls_are_self);
  g_test_add_func ("/cli/lines/inlined-calls-are-marked", test_inlined_calls_are_marked);
  g_test_add_func ("/cli/lines/source", test_source);
  g_test_add_func ("/cli/lines/without-lines", test_without_lines);
  g_test_add_func ("/cli/lines/bad-usage", test_bad_usage);
  return plateau_test_cli_run_tests ();
}
