/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <cairo.h>
#include <glib/gstdio.h>

#include "plateau-test-cli.h"

#define STACKS "main;parse;read 3\nmain;parse 2\nmain;draw 5\n"
#define ODD_NAME "</text><b>&\"\\\033]0\007"
#define VERNIER "@vernier/before.json.gz"

#define assert_number(object, member, value)                                                       \
  g_assert_cmpfloat (json_object_get_double_member (object, member), ==, value)
#define assert_text(object, member, value)                                                         \
  g_assert_cmpstr (json_object_get_string_member (object, member), ==, value)

static void
test_info_describes_standard_input (void)
{
  g_autoptr (JsonObject) info = plateau_test_cli_json ("info -", STACKS);
  g_autofree char *text = plateau_test_cli ("info -", STACKS);

  assert_text (info, "format", "folded");
  assert_number (plateau_test_json_find (info, "metrics", "samples"), "total", 10);
  g_assert_true (g_regex_match_simple ("Functions +4\n", text, 0, 0));
}

static void
test_top_prints_an_aligned_table (void)
{
  g_autofree char *text = plateau_test_cli ("top - --sort total --limit 2", STACKS);

  g_assert_cmpstr (strstr (text, "Self"), ==,
                   "Self      %  Total      %  Function  Location\n"
                   "   0     0%     10   100%  main\n"
                   "   5  50.0%      5  50.0%  draw\n"
                   "2 more rows; --limit 0 shows all.\n");
}

static void
test_search_counts_a_sample_once (void)
{
  g_autoptr (JsonObject) top =
      plateau_test_cli_json ("top - --search 'PARSE|read' --regex", STACKS);
  g_autoptr (JsonObject) literal = plateau_test_cli_json ("top - --search 'parse|read'", STACKS);

  assert_number (top, "total", 10);
  assert_number (top, "matched", 5);
  assert_number (plateau_test_json_find (top, "functions", "parse"), "self", 2);
  g_assert_cmpuint (plateau_test_json_count (top, "functions"), ==, 2);
  assert_number (literal, "matched", 0);
}

static void
test_files_merge_into_tracks (void)
{
  g_autoptr (JsonObject) both = NULL;
  g_autoptr (JsonObject) second = NULL;

  g_assert_true (g_file_set_contents ("a.folded", STACKS, -1, NULL));
  both = plateau_test_cli_json ("top a.folded -", "main;draw 7\n");
  second = plateau_test_cli_json ("top a.folded - --track 1", "main;draw 7\n");
  assert_number (both, "total", 17);
  assert_number (plateau_test_json_find (both, "functions", "draw"), "self", 12);
  assert_number (second, "total", 7);
  g_assert_no_errno (g_remove ("a.folded"));
}

static void
test_metric_chooses_the_weights (void)
{
  g_autoptr (JsonObject) info = plateau_test_cli_json ("info " VERNIER, NULL);
  g_autoptr (JsonObject) time = plateau_test_cli_json ("top " VERNIER, NULL);
  g_autoptr (JsonObject) count = plateau_test_cli_json ("top --metric samples " VERNIER, NULL);

  assert_text (time, "unit", "nanoseconds");
  assert_text (count, "unit", "count");
  assert_number (plateau_test_json_find (info, "metrics", "samples"), "total",
                 json_object_get_double_member (count, "total"));
}

static void
test_markers_are_found_by_label (void)
{
  g_autoptr (JsonObject) found = plateau_test_cli_json ("markers --search select " VERNIER, NULL);
  g_autofree char *none = plateau_test_cli ("markers -", STACKS);
  JsonArray *markers = json_object_get_array_member (found, "markers");
  gint64 previous = 0;

  g_assert_cmpuint (json_array_get_length (markers), >, 100);
  for (guint i = 0; i < json_array_get_length (markers); i++)
    {
      JsonObject *marker = json_array_get_object_element (markers, i);

      g_assert_nonnull (strstr (json_object_get_string_member (marker, "label"), "SELECT"));
      g_assert_cmpint (json_object_get_int_member (marker, "start"), >=, previous);
      previous = json_object_get_int_member (marker, "start");
    }
  g_assert_cmpstr (none, ==, "No markers.\n");
}

static void
test_markers_are_found_by_field (void)
{
  static const char trace[] =
      "[{\"ph\":\"X\",\"name\":\"main\",\"ts\":0,\"dur\":9},"
      "{\"ph\":\"i\",\"name\":\"hit\",\"ts\":1,\"args\":{\"path\":\"/a.json\",\"status\":200}},"
      "{\"ph\":\"i\",\"name\":\"miss\",\"ts\":2,\"args\":{\"path\":\"/b\"}}]";
  g_autofree char *text = plateau_test_cli ("markers - --search A.json --fields", trace);

  g_assert_nonnull (strstr (text, "path=/a.json · status=200"));
  g_assert_null (strstr (text, "miss"));
  plateau_test_cli_fails ("markers - --fields --group", trace, 2, "--fields");
}

/* Asserts that out.svg is well-formed, and removes it. */
static char *
export_svg (const char *arguments, const char *input)
{
  static const GMarkupParser parser = { NULL };
  g_autoptr (GMarkupParseContext) context = g_markup_parse_context_new (&parser, 0, NULL, NULL);
  g_autofree char *command = g_strconcat ("export -o out.svg ", arguments, NULL);
  char *svg = NULL;

  g_free (plateau_test_cli (command, input));
  g_assert_true (g_file_get_contents ("out.svg", &svg, NULL, NULL));
  g_assert_true (g_markup_parse_context_parse (context, svg, -1, NULL));
  g_assert_true (g_markup_parse_context_end_parse (context, NULL));
  g_assert_no_errno (g_remove ("out.svg"));
  return svg;
}

static void
test_every_view_exports_as_svg (void)
{
  g_autofree char *flame = export_svg ("-", STACKS);
  g_autofree char *chart = export_svg ("- --view chart", STACKS);
  g_autofree char *markers = export_svg (VERNIER " --view markers", NULL);

  g_assert_nonnull (strstr (flame, ">parse</text>"));
  g_assert_nonnull (strstr (chart, ">parse</text>"));
  g_assert_cmpstr (flame, !=, chart);
  g_assert_nonnull (strstr (markers, "Thread Running"));
}

static void
test_data_is_exported (void)
{
  g_autofree char *text = NULL;

  plateau_test_cli_warns ("export - --unit ms --hide b -o out.folded", "a;b 2\na;c 1\n",
                          "nanoseconds");
  g_assert_true (g_file_get_contents ("out.folded", &text, NULL, NULL));
  g_assert_cmpstr (text, ==, "a 2000000\na;c 1000000\n");
  g_assert_cmpint (remove ("out.folded"), ==, 0);
  plateau_test_cli_fails ("export - -o out.pb.gz --theme dark", NULL, 2, "--theme");
  plateau_test_cli_fails ("export - -o out.speedscope.json --search a", NULL, 2, "--search");
}

static void
test_every_view_exports_as_png (void)
{
  static const char *const views[] = { "flame", "chart", "markers" };

  for (gsize i = 0; i < G_N_ELEMENTS (views); i++)
    {
      g_autofree char *command = g_strconcat (
          "export -o out.png --width 400 --scale 2 " VERNIER " --view ", views[i], NULL);
      cairo_surface_t *image;

      g_free (plateau_test_cli (command, NULL));
      image = cairo_image_surface_create_from_png ("out.png");
      g_assert_cmpint (cairo_image_surface_get_width (image), ==, 800);
      g_assert_cmpint (cairo_image_surface_get_height (image), >, 100);
      cairo_surface_destroy (image);
      g_assert_no_errno (g_remove ("out.png"));
    }
}

static void
test_odd_names_stay_text (void)
{
  const char *stacks = "main;draw 1\nmain;" ODD_NAME " 3\n";
  g_autoptr (JsonObject) top = plateau_test_cli_json ("top -", stacks);
  g_autofree char *table = plateau_test_cli ("top -", stacks);
  g_autofree char *svg = export_svg ("-", stacks);

  assert_number (plateau_test_json_find (top, "functions", ODD_NAME), "self", 3);
  g_assert_nonnull (strstr (table, "␛]0␇"));
  g_assert_null (strpbrk (table, "\033\007"));
  g_assert_nonnull (strstr (svg, "&lt;/text&gt;&lt;b&gt;&amp;"));
  g_assert_null (strpbrk (svg, "\033\007"));
}

static void
test_long_names_are_short_only_in_tables (void)
{
  static const char input[] =
      "main;std::vector<Route, std::allocator<Route> >::push_back(Route const&) 3\n";
  g_autofree char *top = plateau_test_cli ("top -", input);
  g_autoptr (JsonObject) callers =
      plateau_test_cli_json ("callers - --function std::vector::push_back", input);

  g_assert_nonnull (strstr (top, " std::vector::push_back"));
  g_assert_true (
      g_str_has_suffix (json_object_get_string_member (callers, "function"), "(Route const&)"));
  g_assert_cmpfloat (json_object_get_double_member (callers, "total"), ==, 3);
}

static void
test_failure_exits_with_1 (void)
{
  plateau_test_cli_fails ("info missing.json", NULL, 1, "missing.json");
  plateau_test_cli_fails ("info -", "", 1, "plateau-cli: ");
  plateau_test_cli_fails ("export - -o missing/out.svg", STACKS, 1, "out.svg");
  plateau_test_cli_fails ("export - -o out.svg --view markers", STACKS, 1, "nothing to draw");

  g_setenv ("PLATEAU_MEMORY_LIMIT", "1", TRUE);
  plateau_test_cli_fails ("info " VERNIER, NULL, 1, "does not fit");
  g_unsetenv ("PLATEAU_MEMORY_LIMIT");
}

static void
test_wrong_usage_exits_with_2 (void)
{
  plateau_test_cli_fails ("dance", NULL, 2, "dance");
  plateau_test_cli_fails ("top", NULL, 2, "No file");
  plateau_test_cli_fails ("top - -", NULL, 2, "only once");
  plateau_test_cli_fails ("top - --loud", NULL, 2, "--loud");
  plateau_test_cli_fails ("top - --limit=-1", NULL, 2, "--limit");
  plateau_test_cli_fails ("top - --metric joy", STACKS, 2, "joy");
  plateau_test_cli_fails ("top - --track 9", STACKS, 2, "no track");
  plateau_test_cli_fails ("top - --regex --search '('", STACKS, 2, "--help");
  plateau_test_cli_fails ("export -", NULL, 2, "-o");
  plateau_test_cli_fails ("export - -o out.gif", NULL, 2, "--help");
  plateau_test_cli_fails ("export - -o out.png --width 1", NULL, 2, "--width");
}

static void
test_largest_change_comes_first (void)
{
  g_autofree char *by_self = plateau_test_cli ("top @pprof/go-heap-delta.pb.gz --limit 1", NULL);
  g_autofree char *by_total =
      plateau_test_cli ("top @pprof/go-heap-delta.pb.gz --limit 1 --sort total", NULL);

  g_assert_nonnull (strstr (by_self, " main.old "));
  g_assert_nonnull (strstr (by_total, " main.old "));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/cli/info-describes-standard-input", test_info_describes_standard_input);
  g_test_add_func ("/cli/top-prints-an-aligned-table", test_top_prints_an_aligned_table);
  g_test_add_func ("/cli/markers-are-found-by-field", test_markers_are_found_by_field);
  g_test_add_func ("/cli/search-counts-a-sample-once", test_search_counts_a_sample_once);
  g_test_add_func ("/cli/files-merge-into-tracks", test_files_merge_into_tracks);
  g_test_add_func ("/cli/metric-chooses-the-weights", test_metric_chooses_the_weights);
  g_test_add_func ("/cli/markers-are-found-by-label", test_markers_are_found_by_label);
  g_test_add_func ("/cli/every-view-exports-as-svg", test_every_view_exports_as_svg);
  g_test_add_func ("/cli/data-is-exported", test_data_is_exported);
  g_test_add_func ("/cli/every-view-exports-as-png", test_every_view_exports_as_png);
  g_test_add_func ("/cli/odd-names-stay-text", test_odd_names_stay_text);
  g_test_add_func ("/cli/long-names-are-short-only-in-tables",
                   test_long_names_are_short_only_in_tables);
  g_test_add_func ("/cli/failure-exits-with-1", test_failure_exits_with_1);
  g_test_add_func ("/cli/wrong-usage-exits-with-2", test_wrong_usage_exits_with_2);
  g_test_add_func ("/cli/top/largest-change-comes-first", test_largest_change_comes_first);
  return plateau_test_cli_run_tests ();
}
