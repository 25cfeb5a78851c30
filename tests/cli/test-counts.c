/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "plateau-test-cli.h"

/* A trace in which each of @counts, such as "sql=3,MinorGC=2", is that many markers. */
static char *
write_trace (const char *counts, guint run)
{
  g_auto (GStrv) groups = g_strsplit (counts, ",", -1);
  GString *text = g_string_new (NULL);

  g_string_printf (text,
                   "[{\"ph\":\"X\",\"name\":\"main\",\"ts\":0,\"dur\":%u,\"pid\":1,\"tid\":1}",
                   1000 + run);
  for (char **group = groups; *group != NULL; group++)
    {
      const char *count = strchr (*group, '=');

      for (guint i = 0; count != NULL && i < g_ascii_strtoull (count + 1, NULL, 10); i++)
        g_string_append_printf (text,
                                ",{\"ph\":\"i\",\"name\":\"%.*s\",\"ts\":%u,\"pid\":1,\"tid\":1}",
                                (int)(count - *group), *group, i + 1);
    }
  return g_string_free (g_string_append_c (text, ']'), FALSE);
}

/* Spaces separate the @runs. Adds what it makes to @paths, and returns the folder. */
static const char *
write_side (const char *runs, GPtrArray *paths)
{
  g_auto (GStrv) each = g_strsplit (runs, " ", -1);
  char *folder = g_dir_make_tmp (NULL, NULL);

  for (guint i = 0; each[i] != NULL; i++)
    {
      g_autofree char *trace = write_trace (each[i], i);
      char *path = g_strdup_printf ("%s/%u.json", folder, i);

      g_assert_true (g_file_set_contents (path, trace, -1, NULL));
      g_ptr_array_add (paths, path);
    }
  g_ptr_array_add (paths, folder);
  return folder;
}

static void
remove_path (gpointer path)
{
  g_assert_cmpint (g_remove (path), ==, 0);
  g_free (path);
}

static char *
write_command (const char *before, const char *after, const char *options, GPtrArray *paths)
{
  const char *first = write_side (before, paths);

  return g_strdup_printf ("diff %s %s %s", first, write_side (after, paths), options);
}

static void
test_gate (void)
{
  static const struct
  {
    const char *before;
    const char *after;
    int status;
    const char *output;
    const char *message;
  } cases[] = {
    { "sql=2", "sql=31", 3, "2× → 31× sql", "2× → 31× sql" },
    { "sql=2", "sql=2,mail=1", 3, "0× → 1× mail", "grew by more than 10%" },
    { "sql=30", "sql=33", 0, "30× → 33× sql", "" },
    { "sql=30", "sql=34", 3, "30× → 34× sql", "" },
    { "sql=30,old=5", "sql=3", 0, "5× → 0× old", "" },
    { "sql=5 sql=5", "sql=5 sql=5 sql=5", 0, "No marker count grew", "" },
    { "sql=5 sql=5 sql=5", "sql=9", 3, "5× → 9× sql", "" },
    { "sql=1,MinorGC=2,V8.GC_MC=1", "sql=1,MinorGC=20,V8.GC_MC=9", 0, "No marker count grew", "" },
    { "sql=1,GCS.put=2", "sql=1,GCS.put=20", 3, "2× → 20× GCS.put", "" },
    { "poll=3 poll=5", "poll=9 poll=12", 0, "1 group of markers is left out", "" },
    { "sql=1 sql=1", "sql=1,retry=4 sql=1", 0, "1 group of markers is left out", "" },
    { "sql=2 sql=2", "sql=130 sql=132", 3, "2× → 131× sql", "" },
    { "sql=2", "MinorGC=1", 0, "2× → 0× sql", "nothing to count" },
    { "sql=2", "none", 1, "", "has no markers" },
    { "sql=2 none", "sql=2", 1, "", "1.json: This run has no markers" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (remove_path);
      g_autofree char *command =
          write_command (cases[i].before, cases[i].after, "--fail-on-markers 10%", paths);
      g_autofree char *text = NULL;

      g_test_message ("%s against %s", cases[i].before, cases[i].after);
      text = plateau_test_cli_exits (command, NULL, cases[i].status, cases[i].message);
      g_assert_nonnull (strstr (text, cases[i].output));
    }
}

static void
test_json_is_per_run (void)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (remove_path);
  g_autofree char *command = write_command ("sql=2,same=4 sql=2,same=4", "sql=7,same=4", "", paths);
  g_autoptr (JsonObject) diff = plateau_test_cli_json (command, NULL);
  JsonObject *sql = plateau_test_json_find (diff, "markers", "sql");

  g_assert_cmpuint (json_array_get_length (json_object_get_array_member (diff, "markers")), ==, 1);
  g_assert_cmpfloat (json_object_get_double_member (sql, "per_run_before"), ==, 2);
  g_assert_cmpfloat (json_object_get_double_member (sql, "per_run_after"), ==, 7);
  g_assert_false (json_object_get_boolean_member (diff, "regression"));
}

static void
test_a_side_without_markers_has_no_changes (void)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (remove_path);
  g_autofree char *command = write_command ("none", "sql=7", "", paths);
  g_autofree char *text = plateau_test_cli (command, NULL);

  g_assert_null (strstr (text, "sql"));
}

static void
test_markdown_is_short_and_stays_text (void)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (remove_path);
  g_autofree char *command = write_command ("a=90", "<b>=9,c=1,d=1,e=1,f=1,g=1,h=1",
                                            "--markdown --fail-on-markers 10%", paths);
  g_autofree char *text = plateau_test_cli_exits (command, NULL, 3, "");

  g_assert_null (strstr (text, "<b>"));
  g_assert_nonnull (strstr (text, "- 0× → 9× "));
  g_assert_nonnull (strstr (text, "2 more groups"));
}

static void
test_summed_runs_are_one (void)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (remove_path);
  g_autofree char *command =
      write_command ("sql=2 sql=8", "sql=20", "--sum-runs --fail-on-markers 10%", paths);

  g_free (plateau_test_cli_exits (command, NULL, 3, "10× → 20× sql"));
}

static char *
summarize (const char *before, const char *after, const char *options)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (remove_path);
  g_autofree char *diff = write_command (before, after, options, paths);
  g_autofree char *command = g_strconcat ("summary --baseline", diff + strlen ("diff"), NULL);

  return plateau_test_cli (command, NULL);
}

static void
test_summary_leads_with_the_verdict (void)
{
  const char *four = "sql=2 sql=2 sql=2 sql=2";
  const char *five = "sql=9 sql=9 sql=9 sql=9 sql=9";
  g_autofree char *same = summarize (four, "sql=2 sql=2 sql=2 sql=2 sql=2", "");
  g_autofree char *more = summarize (four, five, "");
  g_autofree char *json = summarize (four, five, "--json");
  g_autofree char *few = summarize (four, "sql=2", "");

  g_assert_nonnull (strstr (same, "Verdict\nNo regression above 5%\n"));
  g_assert_null (strstr (same, "Changes in"));
  g_assert_true (
      g_regex_match_simple ("Verdict.*counts, per run.*2× → 9×", more, G_REGEX_DOTALL, 0));
  g_assert_true (g_regex_match_simple ("\"total\": ?5010000,", json, 0, 0));
  g_assert_true (g_regex_match_simple ("\"count\": ?45,", json, 0, 0));
  g_assert_null (strstr (few, "Verdict"));
  g_assert_nonnull (strstr (few, "fewer than four runs"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/counts/gate", test_gate);
  g_test_add_func ("/cli/counts/json-is-per-run", test_json_is_per_run);
  g_test_add_func ("/cli/counts/a-side-without-markers-has-no-changes",
                   test_a_side_without_markers_has_no_changes);
  g_test_add_func ("/cli/counts/markdown-is-short-and-stays-text",
                   test_markdown_is_short_and_stays_text);
  g_test_add_func ("/cli/counts/summed-runs-are-one", test_summed_runs_are_one);
  g_test_add_func ("/cli/counts/summary-leads-with-the-verdict",
                   test_summary_leads_with_the_verdict);
  return g_test_run ();
}
