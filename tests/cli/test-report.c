/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "plateau-test-cli.h"

#define VERNIER "@vernier/before.json.gz"
#define SCENARIO(name, average, busy, asleep, all)                                                 \
  "<h3>" name " <small>" average "</small></h3><script>var data_a = {\"children\":[{\"name\":"     \
  "\"Elixir.A:b/0\",\"value\":" busy "},{\"name\":\"sleep\",\"value\":" asleep "}],"               \
  "\"name\":\"root\",\"value\":" all "};</script>"
/* The faster scenario ran more often, and so has more samples. */
#define INCENDIUM                                                                                  \
  "<!DOCTYPE html><html>" SCENARIO ("sort", "250.00 μs (±5.35 μs)", "60", "40", "100")             \
      SCENARIO ("encode", "1.50 ms (±0.1 ms)", "10", "10", "20") "</html>"

static void
write_file (const char *name, const char *text)
{
  g_assert_true (g_file_set_contents (name, text, -1, NULL));
}

static char *
take_page (void)
{
  char *page = NULL;

  g_assert_true (g_file_get_contents ("out.html", &page, NULL, NULL));
  g_assert_cmpint (g_remove ("out.html"), ==, 0);
  return page;
}

static JsonNode *
parse_data (const char *page)
{
  static const char opening[] = "type=\"application/json\">";
  const char *start = strstr (page, opening);
  g_autofree char *text = NULL;

  g_assert_nonnull (start);
  start += strlen (opening);
  text = g_strndup (start, (gsize)(strstr (start, "</script>") - start));
  return json_from_string (text, NULL);
}

/* In @rows a bar ends a cell and a semicolon a row. @warning may be NULL. */
static void
assert_summary (const char *arguments, const char *input, const char *warning, const char *rows)
{
  g_autofree char *command = g_strconcat ("report -o out.html ", arguments, NULL);
  g_autofree char *output = warning != NULL ? plateau_test_cli_exits (command, input, 0, warning)
                                            : plateau_test_cli (command, input);
  g_autofree char *page = take_page ();
  g_autoptr (JsonNode) data = parse_data (page);
  JsonArray *table = json_object_get_array_member (json_node_get_object (data), "summary");
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_cmpstr (output, ==, "");
  g_assert_true (warning == NULL || strstr (page, warning) != NULL);
  for (guint i = 1; i < json_array_get_length (table); i++)
    {
      JsonArray *row = json_array_get_array_element (table, i);
      guint n = json_array_get_length (row);

      for (guint k = 0; k < n; k++)
        g_string_append_printf (text, "%s%c", json_array_get_string_element (row, k),
                                k + 1 < n ? '|' : ';');
    }
  g_assert_cmpstr (text->str, ==, rows);
}

static void
test_a_scenario_per_file (void)
{
  write_file ("a", "main;parse 30\nmain;draw 10\n");
  write_file ("b", "main;parse 100\n");
  assert_summary ("a b", NULL, NULL,
                  "a|40 samples|1|40 samples|1×;b|100 samples|1|100 samples|2.50×;");
  assert_summary ("a b --runs 2,100", NULL, NULL,
                  "a|40 samples|2|20 samples|20×;b|100 samples|100|1 sample|1×;");
  assert_summary ("a b --runs 10 --unit ms --drop draw --same-width", NULL, NULL,
                  "a|30.0 ms|10|3.0 ms|1×;b|100 ms|10|10.0 ms|3.33×;");
  assert_summary ("a b --drop parse", NULL, NULL,
                  "a|10 samples|1|10 samples|1×;b|0 samples|1|0 samples|–;");
  g_remove ("a");
  g_remove ("b");
}

static void
test_a_folder_is_one_scenario (void)
{
  g_mkdir ("runs", 0700);
  write_file ("runs/a", "main 30\n");
  write_file ("runs/b", "main 10\n");
  write_file ("a", "main 20\n");
  assert_summary ("runs/ a --runs 4,1", NULL, NULL,
                  "runs|40 samples|4|10 samples|1×;a|20 samples|1|20 samples|2×;");
  assert_summary ("runs --per-track", NULL, NULL,
                  "a|30 samples|1|30 samples|3×;b|10 samples|1|10 samples|1×;");
  assert_summary ("runs/a a", NULL, NULL,
                  "runs/a|30 samples|1|30 samples|1.50×;a|20 samples|1|20 samples|1×;");
  g_remove ("a");
  g_remove ("runs/a");
  g_remove ("runs/b");
  g_rmdir ("runs");
}

static void
test_incendium_gives_averages (void)
{
  assert_summary ("-", INCENDIUM, NULL,
                  "sort|100 samples|–|250 µs|1×;encode|20 samples|–|1,500 µs|6×;");
  assert_summary ("- --unit ms --state running", INCENDIUM, NULL,
                  "sort|60.0 ms|–|150 µs|1×;encode|10.0 ms|–|750 µs|5×;");
  assert_summary ("- --track encode --runs 4", INCENDIUM, NULL,
                  "encode|20 samples|4|5 samples|1×;");
}

static void
test_units_are_not_mixed (void)
{
  write_file ("a", "main 3\n");
  write_file ("b", "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\","
                   "\"shared\":{\"frames\":[{\"name\":\"main\"}]},\"profiles\":[{\"type\":"
                   "\"sampled\",\"name\":\"t\",\"unit\":\"milliseconds\",\"startValue\":0,"
                   "\"endValue\":6,\"samples\":[[0]],\"weights\":[6]}]}");
  assert_summary ("a b", NULL, "not on one scale",
                  "a|3 samples|1|3 samples|–;b|6.0 ms|1|6.0 ms|–;");
  assert_summary ("a b --unit ms", NULL, "may not compare",
                  "a|3.0 ms|1|3.0 ms|1×;b|6.0 ms|1|6.0 ms|2×;");
  g_remove ("a");
  g_remove ("b");
}

static void
test_same_input_same_bytes (void)
{
  g_autofree char *first = NULL;
  g_autofree char *second = NULL;

  g_free (plateau_test_cli ("report --per-track -o out.html " VERNIER, NULL));
  first = take_page ();
  g_free (plateau_test_cli ("report --per-track -o out.html " VERNIER, NULL));
  second = take_page ();
  g_assert_true (g_str_equal (first, second));
}

static void
test_many_large_scenarios_fit (void)
{
  g_autoptr (GString) stacks = g_string_new (NULL);
  g_autoptr (GString) command = g_string_new ("report -o out.html");
  g_autofree char *page = NULL;

  for (guint i = 0; i < 2000; i++)
    g_string_append_printf (stacks, "main;group%u;%0100u %u\n", i % 50, i, 1 + i % 7);
  write_file ("a", stacks->str);
  for (guint i = 0; i < 200; i++)
    g_string_append (command, " a");

  g_free (plateau_test_cli (command->str, NULL));
  page = take_page ();
  g_assert_cmpuint (strlen (page), <, 5000000);
  g_string_append (command, " a");
  plateau_test_cli_fails (command->str, NULL, 2, "at most 200");
  g_remove ("a");
}

static void
test_failure_leaves_the_old_page (void)
{
  g_autofree char *page = NULL;

  write_file ("out.html", INCENDIUM);
  plateau_test_cli_fails ("report -", "a 1\n", 2, "-o");
  plateau_test_cli_fails ("report - -o out.svg", "a 1\n", 2, ".html");
  plateau_test_cli_fails ("report - -o out.html --runs 0", "a 1\n", 2, "--runs");
  plateau_test_cli_fails ("report - -o out.html --runs 1,,2", "a 1\n", 2, "--runs");
  plateau_test_cli_fails ("report - -o out.html --runs 1,2", "a 1\n", 2, "is 1 scenario");
  plateau_test_cli_fails ("report - -o out.html --drop a", "a 1\n", 1, "nothing to draw");
  plateau_test_cli_fails ("report - absent -o out.html", "a 1\n", 1, "absent");
  plateau_test_cli_fails ("report -o out.html --per-track --metric x " VERNIER, NULL, 2,
                          "before.json.gz: ");
  plateau_test_cli_fails ("report out.html -o out.html", NULL, 2, "the profile itself");
  page = take_page ();
  g_assert_cmpstr (page, ==, INCENDIUM);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/report/a-scenario-per-file", test_a_scenario_per_file);
  g_test_add_func ("/report/a-folder-is-one-scenario", test_a_folder_is_one_scenario);
  g_test_add_func ("/report/incendium-gives-averages", test_incendium_gives_averages);
  g_test_add_func ("/report/units-are-not-mixed", test_units_are_not_mixed);
  g_test_add_func ("/report/same-input-same-bytes", test_same_input_same_bytes);
  g_test_add_func ("/report/many-large-scenarios-fit", test_many_large_scenarios_fit);
  g_test_add_func ("/report/failure-leaves-the-old-page", test_failure_leaves_the_old_page);
  return plateau_test_cli_run_tests ();
}
