/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <stdio.h>

#include "plateau-test-cli.h"

#define VERNIER "@vernier/before.json.gz"
#define STACKS "main;parse;lex 920\nmain;draw 70\nmain;log 9\nmain 1\n"
#define LIBRARY_RUNS                                                                               \
  "main (app.py:1);a (/usr/lib/python3.11/a.py:1);b (/usr/lib/python3.11/a.py:2);work (app.py:5);" \
  "c (/usr/lib/python3.11/a.py:3);d (/usr/lib/python3.11/a.py:4) 6\n"
#define DEEP 100000

/* The nodes as "depth name self total", with "+n" for the frames that one folds. */
static void
assert_nodes (const char *command, const char *input, const char *expected)
{
  g_autoptr (JsonObject) answer = plateau_test_cli_json (command, input);
  JsonArray *nodes = json_object_get_array_member (answer, "nodes");
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (nodes); i++)
    {
      JsonObject *node = json_array_get_object_element (nodes, i);
      gboolean is_fold = !json_object_has_member (node, "module");

      g_assert_cmpstr (json_object_get_string_member (node, "label"), !=, "");
      g_string_append_printf (text, "%s%g %s %g %g", i > 0 ? ", " : "",
                              json_object_get_double_member (node, "depth"),
                              is_fold ? "fold" : json_object_get_string_member (node, "name"),
                              json_object_get_double_member (node, "self"),
                              json_object_get_double_member (node, "total"));
      if (json_object_has_member (node, "folded"))
        g_string_append_printf (text, " +%g", json_object_get_double_member (node, "folded"));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_threshold (void)
{
  g_autofree char *text = plateau_test_cli ("tree -", STACKS);
  const char *most = "0 main 1 1000, 1 parse 0 920, 2 lex 920 920, 1 draw 70 70";

  assert_nodes ("tree -", STACKS, most);
  assert_nodes ("tree - --min-width 7%", STACKS, most);
  assert_nodes ("tree - --min-width 0%", STACKS,
                "0 main 1 1000, 1 parse 0 920, 2 lex 920 920, 1 draw 70 70, 1 log 9 9");
  assert_nodes ("tree - --invert --min-width 50%", STACKS,
                "0 lex 0 920, 1 parse 0 920, 2 main 920 920");
  g_assert_true (g_str_has_suffix (text, "  draw\n1 more row; --min-width 0% shows all.\n"));
  plateau_test_cli_fails ("tree - --min-width 1", NULL, 2, "--min-width");
}

static void
test_compact (void)
{
  g_autofree char *text = plateau_test_cli ("tree - --compact", LIBRARY_RUNS);

  assert_nodes ("tree - --compact", LIBRARY_RUNS,
                "0 main 0 6, 1 fold 0 6 +2, 2 work 0 6, 3 c 6 6 +1");
  g_assert_nonnull (strstr (text, "2 frames)\n"));
  g_assert_nonnull (strstr (text, "self includes 1 folded frame\n"));
}

static void
test_selves_add_up (void)
{
  const char *options[] = { "", "--compact", "--invert", "--compact --invert" };

  for (guint i = 0; i < G_N_ELEMENTS (options); i++)
    {
      g_autofree char *command = g_strconcat ("tree " VERNIER " --min-width 0% ", options[i], NULL);
      g_autoptr (JsonObject) answer = plateau_test_cli_json (command, NULL);
      JsonArray *nodes = json_object_get_array_member (answer, "nodes");
      double sum = 0;

      for (guint j = 0; j < json_array_get_length (nodes); j++)
        sum += json_object_get_double_member (json_array_get_object_element (nodes, j), "self");
      g_assert_cmpfloat_with_epsilon (sum, json_object_get_double_member (answer, "total"), 1);
    }
}

static void
test_deep (void)
{
  g_autoptr (GString) stack = g_string_new (NULL);
  g_autofree char *text = NULL;

  for (guint i = 1; i < DEEP; i++)
    g_string_append (stack, i % 2 ? "a;" : "b;");
  g_string_append (stack, "last 1\n");
  text = plateau_test_cli ("tree -", stack->str);
  g_assert_true (g_str_has_suffix (text, " 99999: last\n"));
  g_assert_cmpuint (strlen (text), <, (gsize)300 * DEEP);
}

static void
test_compact_pictures (void)
{
  const char *views[] = { "flame", "chart", "chart --invert" };

  for (guint i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autofree char *command =
          g_strconcat ("export - -o - --format svg --compact --view ", views[i], NULL);
      g_autofree char *svg = plateau_test_cli (command, LIBRARY_RUNS);

      g_assert_nonnull (strstr (svg, "2 frames<"));
      g_assert_nonnull (strstr (svg, ">work<"));
      g_assert_null (strstr (svg, ">b<"));
    }
}

#define THREADS                                                                                    \
  "{\"traceEvents\": [" THREAD (1, "worker-1", 5) "," THREAD (2, "worker-2", 3) "," THREAD (       \
      3, "worker-*", 2) "]}"
#define THREAD(id, name, length)                                                                   \
  "{\"ph\": \"M\", \"name\": \"thread_name\", \"pid\": 1, \"tid\": " #id                           \
  ", \"args\": {\"name\": \"" name "\"}},"                                                         \
  "{\"ph\": \"X\", \"name\": \"run\", \"pid\": 1, \"tid\": " #id ", \"ts\": 0, \"dur\": " #length  \
  "}"

static void
test_roots (void)
{
  g_autoptr (JsonObject) tree =
      plateau_test_cli_json ("tree - --group-by thread --compact", THREADS);
  g_autofree char *svg = plateau_test_cli ("export - --group-by track -o - --format svg", THREADS);
  g_autofree char *page =
      plateau_test_cli ("export - --group-by track --compact -o - --format html", THREADS);

  g_assert_cmpuint (plateau_test_json_count (tree, "nodes"), ==, 6);
  g_assert_cmpfloat (
      json_object_get_double_member (plateau_test_json_find (tree, "nodes", "worker-2"), "total"),
      ==, 3000);
  g_assert_nonnull (strstr (svg, ">worker-2<"));
  g_assert_nonnull (strstr (page, "\"worker-2\""));
  plateau_test_cli_fails ("tree - --group-by file", THREADS, 2, "--group-by");
  plateau_test_cli_fails ("export - --group-by track --view chart -o x.svg", THREADS, 2, "flame");
}

/* The rows of top as "name self total". */
static void
assert_rows (const char *command, const char *input, const char *expected)
{
  g_autoptr (JsonObject) answer = plateau_test_cli_json (command, input);
  JsonArray *rows = json_object_get_array_member (answer, "functions");
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < json_array_get_length (rows); i++)
    {
      JsonObject *row = json_array_get_object_element (rows, i);

      g_string_append_printf (text, "%s%s %g %g", i > 0 ? ", " : "",
                              json_object_get_string_member (row, "name"),
                              json_object_get_double_member (row, "self"),
                              json_object_get_double_member (row, "total"));
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static void
test_groups (void)
{
  const char *stacks = "f (a.py:1);g (b.py:2);f (a.py:1) 4\nf (a.py:1);f (a.py:3) 1\n";

  assert_rows ("top - --group-by file", stacks, "a.py 5 5, b.py 0 4");
  assert_rows ("top - --group-by file --search B.PY", stacks, "b.py 0 4");
  assert_rows ("top - --group-by line --sort total", stacks, "a.py:1 4 5, b.py:2 0 4, a.py:3 1 1");
  assert_rows ("top - --group-by line --hide g --fold-recursion", stacks, "a.py:1 4 5, a.py:3 1 1");
  assert_rows ("top - --group-by track --track *-[12]", THREADS,
               "worker-1 5000 5000, worker-2 3000 3000");
  assert_rows ("top - --group-by thread --track worker-*", THREADS, "worker-* 2000 2000");
  g_assert_true (g_file_set_contents ("other.json", "[" THREAD (4, "io (71)", 1) "]", -1, NULL));
  assert_rows ("top - other.json --group-by track", "[" THREAD (5, "io (82)", 2) "]",
               "io 3000 3000");
  g_assert_cmpint (remove ("other.json"), ==, 0);
  plateau_test_cli_fails ("top - --track io-*", THREADS, 2, "no track");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tree/threshold", test_threshold);
  g_test_add_func ("/tree/compact", test_compact);
  g_test_add_func ("/tree/selves-add-up", test_selves_add_up);
  g_test_add_func ("/tree/deep", test_deep);
  g_test_add_func ("/tree/compact-pictures", test_compact_pictures);
  g_test_add_func ("/tree/roots", test_roots);
  g_test_add_func ("/tree/groups", test_groups);
  return plateau_test_cli_run_tests ();
}
