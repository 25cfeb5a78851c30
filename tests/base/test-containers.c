/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-map.h"
#include "plateau-strings.h"

static void
test_column_grows_with_zeros (void)
{
  PlateauBudget budget = { .limit = 100000 };
  g_auto (PlateauColumn) column = PLATEAU_COLUMN (guint32, &budget);
  g_autofree guint32 *items = NULL;

  for (guint32 i = 0; i < 1000; i++)
    plateau_column_push (&column, guint32, i + 1);
  g_assert_true (plateau_column_resize (&column, 500));
  g_assert_true (plateau_column_resize (&column, 600));

  items = plateau_column_steal (&column);
  for (guint32 i = 0; i < 600; i++)
    g_assert_cmpuint (items[i], ==, i < 500 ? i + 1 : 0);
  g_assert_cmpuint (budget.used, ==, 600 * sizeof (guint32));
}

static void
test_spent_budget_stays_spent (void)
{
  PlateauBudget budget = { .limit = 100 };
  g_auto (PlateauColumn) column = PLATEAU_COLUMN (char, &budget);
  g_autoptr (GError) error = NULL;

  g_assert_true (plateau_column_resize (&column, 100));
  g_assert_true (plateau_budget_check (&budget, NULL));
  plateau_column_push (&column, char, 'x');
  g_assert_cmpuint (column.len, ==, 100);

  plateau_column_clear (&column);
  g_assert_cmpuint (budget.used, ==, 0);
  g_assert_false (plateau_column_append (&column, "x", 1));
  g_assert_false (plateau_budget_check (&budget, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE);
}

static void
test_column_refuses_more_than_an_index_holds (void)
{
  PlateauBudget budget = { .limit = G_MAXSIZE };
  g_auto (PlateauColumn) column = PLATEAU_COLUMN (double, &budget);

  g_assert_false (plateau_column_reserve (&column, PLATEAU_NONE));
  g_assert_true (budget.exhausted);
}

static void
test_limit_comes_from_the_environment (void)
{
  PlateauBudget budget;

  g_setenv ("PLATEAU_MEMORY_LIMIT", "7", TRUE);
  plateau_budget_init (&budget);
  g_assert_cmpuint (budget.limit, ==, 7000000);

  g_setenv ("PLATEAU_MEMORY_LIMIT", "7 apples", TRUE);
  plateau_budget_init (&budget);
  g_assert_cmpuint (budget.limit, >, 7000000);
  g_unsetenv ("PLATEAU_MEMORY_LIMIT");
}

static void
test_map_keeps_every_key (void)
{
  g_auto (PlateauMap) map = PLATEAU_MAP (NULL);

  g_assert_cmpuint (plateau_map_get (&map, 0), ==, PLATEAU_NONE);
  for (guint32 i = 0; i < 10000; i++)
    g_assert_cmpuint (plateau_map_intern (&map, PLATEAU_PAIR (i, 0), i), ==, i);
  for (guint32 i = 0; i < 10000; i++)
    g_assert_cmpuint (plateau_map_intern (&map, PLATEAU_PAIR (i, 0), 1), ==, i);
  g_assert_cmpuint (plateau_map_get (&map, G_MAXUINT64), ==, PLATEAU_NONE);

  plateau_map_set (&map, G_MAXUINT64, 3);
  plateau_map_set (&map, G_MAXUINT64, 4);
  plateau_map_set (&map, G_MAXUINT64, PLATEAU_NONE);
  g_assert_cmpuint (plateau_map_get (&map, G_MAXUINT64), ==, 4);
  g_assert_cmpuint (map.len, ==, 10001);
}

static void
test_map_stops_at_the_budget (void)
{
  PlateauBudget budget = { .limit = 10000 };
  g_auto (PlateauMap) map = PLATEAU_MAP (&budget);

  for (guint32 i = 0; i < 10000; i++)
    plateau_map_intern (&map, i, i);
  g_assert_true (budget.exhausted);
  g_assert_cmpuint (plateau_map_get (&map, 5), ==, 5);
  g_assert_cmpuint (plateau_map_intern (&map, 20000, 1), ==, PLATEAU_NONE);
}

static void
test_strings_are_interned_and_never_move (void)
{
  PlateauBudget budget = { .limit = G_MAXSIZE };
  g_autoptr (PlateauStrings) strings = plateau_strings_new (&budget);
  const char *first = plateau_strings_get (strings, plateau_strings_intern (strings, "main", -1));

  g_assert_cmpuint (plateau_strings_intern (strings, NULL, -1), ==, 0);
  for (guint i = 0; i < 40000; i++)
    {
      g_autofree char *text = g_strdup_printf ("function %u", i % 20000);

      g_assert_cmpuint (plateau_strings_intern (strings, text, -1), ==, i % 20000 + 2);
    }
  g_assert_cmpuint (plateau_strings_intern (strings, "mainly", 4), ==, 1);
  plateau_strings_freeze (strings);
  g_assert_true (plateau_strings_get (strings, 1) == first);
  g_assert_cmpstr (plateau_strings_get (strings, 20001), ==, "function 19999");
}

static void
test_strings_become_valid (void)
{
  PlateauBudget budget = { .limit = G_MAXSIZE };
  g_autoptr (PlateauStrings) strings = plateau_strings_new (&budget);
  guint32 id = plateau_strings_intern (strings, "x\0y\xff", 4);

  g_assert_cmpstr (plateau_strings_get (strings, id), ==, "x\uFFFDy\uFFFD");
  g_assert_cmpuint (plateau_strings_intern (strings, "x\0y\xff", 4), ==, id);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/base/containers/column-grows-with-zeros", test_column_grows_with_zeros);
  g_test_add_func ("/base/containers/spent-budget-stays-spent", test_spent_budget_stays_spent);
  g_test_add_func ("/base/containers/column-refuses-more-than-an-index-holds",
                   test_column_refuses_more_than_an_index_holds);
  g_test_add_func ("/base/containers/limit-comes-from-the-environment",
                   test_limit_comes_from_the_environment);
  g_test_add_func ("/base/containers/map-keeps-every-key", test_map_keeps_every_key);
  g_test_add_func ("/base/containers/map-stops-at-the-budget", test_map_stops_at_the_budget);
  g_test_add_func ("/base/containers/strings-are-interned-and-never-move",
                   test_strings_are_interned_and_never_move);
  g_test_add_func ("/base/containers/strings-become-valid", test_strings_become_valid);
  return g_test_run ();
}
