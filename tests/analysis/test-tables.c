/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-join.h"
#include "plateau-marker-list.h"
#include "plateau-table-text.h"
#include "plateau-tables.h"
#include "plateau-test-profile.h"
#include "plateau-test-random.h"

static PlateauCell
get_weight (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .value = -1234000000.0, .unit = PLATEAU_UNIT_NANOSECONDS };
}

static PlateauCell
get_name (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .text = g_strdup (*plateau_table_get_record (table, const char *, item)) };
}

static PlateauCell
get_number (const PlateauTable *table, guint32 item)
{
  return (PlateauCell){ .integer = item == 0 ? 1 : 200, .empty = item == 2 };
}

static PlateauTable *
table_of_names (const PlateauTableColumn *columns, const char *const *names, guint n_names)
{
  GArray *records = g_array_new (FALSE, FALSE, sizeof (const char *));

  return plateau_table_new (columns, NULL, g_array_append_vals (records, names, n_names), NULL);
}

static PlateauTable *
table_new (const char *name)
{
  static const PlateauTableColumn columns[] = {
    { "Self", PLATEAU_CELL_WEIGHT, get_weight, PLATEAU_SHOW_ALL },
    { "Hidden", PLATEAU_CELL_TEXT, get_name, PLATEAU_SHOW_WINDOW },
    { "Name", PLATEAU_CELL_TEXT, get_name, PLATEAU_SHOW_ALL },
    { NULL },
  };
  PlateauTable *table = table_of_names (columns, &name, 1);

  table->whole = 8 * -1234000000.0;
  return table;
}

static void
test_text_aligns_by_display_width (void)
{
  static const PlateauTableColumn columns[] = {
    { "Name", PLATEAU_CELL_TEXT, get_name, PLATEAU_SHOW_ALL },
    { "N", PLATEAU_CELL_NUMBER, get_number, PLATEAU_SHOW_ALL },
    { NULL },
  };
  g_autoptr (PlateauTable) table =
      table_of_names (columns, (const char *[]){ "日本語", "a\nb", "x" }, 3);
  g_autofree char *text = plateau_table_to_terminal (table, 0, PLATEAU_TABLE_PLAIN);

  g_assert_cmpstr (text, ==, "Name      N\n日本語    1\na b     200\nx\n");
}

static void
test_csv_has_plain_numbers_and_no_formulas (void)
{
  static const char *const cases[][2] = {
    { "main", "main" },
    { "", "" },
    { "f(a, \"b\")", "\"f(a, \"\"b\"\")\"" },
    { "a;=1", "\"a;=1\"" },
    { "two\nlines", "two lines" },
    { "=1+1", "\"'=1+1\"" },
    { " @home", "\"' @home\"" },
    { "-[View draw]", "\"'-[View draw]\"" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlateauTable) table = table_new (cases[i][0]);
      g_autofree char *csv = plateau_table_to_text (table, PLATEAU_SHOW_COPY, PLATEAU_TABLE_CSV);
      g_autofree char *expected =
          g_strconcat ("Self (ns),Self Share (%),Name\n-1234000000,12.5,", cases[i][1], "\n", NULL);

      g_assert_cmpstr (csv, ==, expected);
    }
}

static void
test_markdown_keeps_text_as_text (void)
{
  g_autoptr (PlateauTable) table = table_new ("a\\|`b`\n<i>&[c](d)__e*@f#1");
  g_autofree char *markdown = plateau_table_to_terminal (table, 0, PLATEAU_TABLE_MARKDOWN);

  g_assert_cmpstr (markdown, ==,
                   "| Self | % | Name |\n"
                   "| ---: | ---: | --- |\n"
                   "| -1,234 ms | 12.5% | a\\\\\\|\\`b\\` &lt;i&gt;&amp;\\[c\\](d)\\_\\_e\\*"
                   "@<!-- -->f#<!-- -->1 |\n");
}

/* With @before, a comparison. */
static PlateauTable *
list_functions (const char *before, const char *after)
{
  g_autoptr (PlateauProfile) profile = plateau_test_profile_new (after, FALSE);
  g_autoptr (PlateauProfile) baseline =
      before != NULL ? plateau_test_profile_new (before, FALSE) : NULL;
  g_autoptr (PlateauProfile) joined =
      before != NULL ? plateau_profile_join (baseline, profile, NULL, NULL) : NULL;
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result =
      plateau_result_new (joined != NULL ? joined : profile, query, NULL, NULL);

  return plateau_function_table_new (result, result->functions, result->n_functions, 0, NULL);
}

/* The functions have names of one letter. */
static void
assert_order (PlateauTable *table,
              const char *key,
              PlateauDirection direction,
              const char *expected)
{
  g_autoptr (PlateauTable) sorted =
      plateau_table_sort (table, plateau_table_find_column (table, key), direction);
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; i < sorted->rows->len; i++)
    g_string_append (names, plateau_profile_get_function_name (table->profile,
                                                               plateau_table_get_item (sorted, i)));
  g_assert_cmpstr (names->str, ==, expected);
}

static void
test_sorting_goes_by_size_and_keeps_ties (void)
{
  g_autoptr (PlateauTable) table = list_functions (NULL, "d;c 2\nb -7\na 2\nd 1");
  g_autoptr (PlateauTable) by_name =
      plateau_table_sort (table, plateau_table_find_column (table, "name"), PLATEAU_DESCENDING);
  g_autoptr (PlateauTable) first = plateau_table_limit (by_name, 1);

  assert_order (table, "total", PLATEAU_DESCENDING, "bdac");
  assert_order (by_name, "total", PLATEAU_ASCENDING, "acdb");
  assert_order (table, "name", PLATEAU_DESCENDING, "dcba");
  g_assert_null (plateau_table_find_column (table, "change"));
  g_assert_cmpuint (first->n_omitted, ==, 3);
  g_assert_cmpuint (plateau_table_get_item (first, 0), ==,
                    plateau_test_find_function (table->profile, "d"));
}

static void
test_noise_sorts_last_by_percentage (void)
{
  g_autoptr (PlateauTable) table =
      list_functions ("a 1\nb 1000\nc 1000", "a 5\nb 2000\nc 100\nd 50");

  assert_order (table, "change", PLATEAU_DESCENDING, "bcda");
  assert_order (table, "relative", PLATEAU_DESCENDING, "dbca");
  assert_order (table, "relative", PLATEAU_ASCENDING, "cbda");
}

static void
test_copy_spells_a_change_out (void)
{
  g_autoptr (PlateauTable) table = list_functions ("a 200", "a 100\nb 2");
  g_autofree char *csv = plateau_table_to_text (table, PLATEAU_SHOW_COPY, PLATEAU_TABLE_CSV);

  g_assert_cmpstr (csv, ==,
                   "Self: Before,Self: After,Self: Change,Self: Relative Change (%),Self: Note,"
                   "Total: Before,Total: After,Total: Change,Total: Relative Change (%),"
                   "Total: Note,Function,Location\n"
                   "200,100,-100,-50,,200,100,-100,-50,,a,\n"
                   "0,2,2,,\"new, within noise\",0,2,2,,\"new, within noise\",b,\n");
}

/* The sum of a column of the marker groups. A plain figure counts as AFTER. */
static PlateauDelta
sum_groups (PlateauProfile *profile, gboolean swap, const char *key)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = NULL;
  g_autoptr (GArray) markers = NULL;
  g_autoptr (PlateauTable) table = NULL;
  PlateauDelta sum = { 0 };

  query->swap = swap;
  result = plateau_result_new (profile, query, NULL, NULL);
  markers = plateau_list_markers (result, NULL, NULL);
  table = plateau_marker_group_table_new (result, markers);
  for (guint32 i = 0; i < table->rows->len; i++)
    {
      g_auto (PlateauCell) cell = plateau_table_find_column (table, key)->get (table, i);

      sum.before += cell.delta.before;
      sum.after += cell.delta.after + cell.value;
    }
  return sum;
}

static void
test_marker_groups_have_both_sides (void)
{
  g_autoptr (PlateauProfile) first = plateau_test_random_profile_new (1, PLATEAU_ORDER_TIME);
  g_autoptr (PlateauProfile) second = plateau_test_random_profile_new (2, PLATEAU_ORDER_TIME);
  g_autoptr (PlateauProfile) joined = plateau_profile_join (first, second, NULL, NULL);

  g_assert_cmpfloat (sum_groups (first, FALSE, "total").after, !=,
                     sum_groups (second, FALSE, "total").after);
  for (guint i = 0; i < 4; i++)
    {
      const char *key = i < 2 ? "count" : "total";
      gboolean swap = i % 2 == 1;
      PlateauDelta sum = sum_groups (joined, swap, key);

      g_assert_cmpfloat (sum.before, ==, sum_groups (swap ? second : first, FALSE, key).after);
      g_assert_cmpfloat (sum.after, ==, sum_groups (swap ? first : second, FALSE, key).after);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/tables/csv-has-plain-numbers-and-no-formulas",
                   test_csv_has_plain_numbers_and_no_formulas);
  g_test_add_func ("/tables/markdown-keeps-text-as-text", test_markdown_keeps_text_as_text);
  g_test_add_func ("/tables/text-aligns-by-display-width", test_text_aligns_by_display_width);
  g_test_add_func ("/tables/sorting-goes-by-size-and-keeps-ties",
                   test_sorting_goes_by_size_and_keeps_ties);
  g_test_add_func ("/tables/noise-sorts-last-by-percentage", test_noise_sorts_last_by_percentage);
  g_test_add_func ("/tables/copy-spells-a-change-out", test_copy_spells_a_change_out);
  g_test_add_func ("/tables/marker-groups-have-both-sides", test_marker_groups_have_both_sides);
  return g_test_run ();
}
