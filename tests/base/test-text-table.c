/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-text-table.h"

static PlateauTextTable *
table_new (const char *name)
{
  PlateauTextTable *table = plateau_text_table_new ();

  plateau_text_table_add_column (table, "Self", PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, "%", PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, "Name", PLATEAU_ALIGN_LEFT);
  plateau_text_table_add_figure (table, -1234000000.0, PLATEAU_UNIT_NANOSECONDS, 2e9);
  plateau_text_table_add_percent (table, 1, 8);
  plateau_text_table_add_cell (table, name);
  return table;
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
      g_autoptr (PlateauTextTable) table = table_new (cases[i][0]);
      g_autofree char *csv = plateau_text_table_to_csv (table);
      g_autofree char *expected =
          g_strconcat ("Self (ns),%,Name\n-1234000000,12.5,", cases[i][1], "\n", NULL);

      g_assert_cmpstr (csv, ==, expected);
    }
}

static void
test_markdown_keeps_text_as_text (void)
{
  g_autoptr (PlateauTextTable) table = table_new ("a\\|`b`\n<i>&[c](d)__e*@f#1");
  g_autofree char *markdown = plateau_text_table_to_markdown (table);

  g_assert_cmpstr (markdown, ==,
                   "| Self | % | Name |\n"
                   "| ---: | ---: | --- |\n"
                   "| -1,234 ms | 12.5% | a\\\\\\|\\`b\\` &lt;i&gt;&amp;\\[c\\](d)\\_\\_e\\*"
                   "@<!-- -->f#<!-- -->1 |\n");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/text-table/csv-has-plain-numbers-and-no-formulas",
                   test_csv_has_plain_numbers_and_no_formulas);
  g_test_add_func ("/text-table/markdown-keeps-text-as-text", test_markdown_keeps_text_as_text);
  return g_test_run ();
}
