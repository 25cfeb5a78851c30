/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-fields.h"

static void
test_pool_gives_back_its_budget (void)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  PlateauPool *pool = plateau_pool_new (builder);
  PlateauBudget *budget = pool->budget;
  gsize before = budget->used;
  struct
  {
    PlateauColumn rows;
    PlateauMap index;
  } *state = plateau_pool_alloc (pool, sizeof *state);

  plateau_pool_column (pool, &state->rows, guint64);
  plateau_pool_map (pool, &state->index);
  for (guint64 i = 0; i < 2000; i++)
    g_assert_cmpuint (
        plateau_map_intern_row (&state->index, &state->rows, &(guint64){ i % 1000 << 31 }), ==,
        i % 1000);

  g_assert_cmpuint (budget->used, >, before + 8000);
  plateau_pool_free (pool);
  g_assert_cmpuint (budget->used, ==, before);
}

static void
test_digits (void)
{
  const char *text = "18446744073709551615 fF9g";
  guint64 value;

  g_assert_true (plateau_scan_digits (text, NULL, 10, &value) == text + 20);
  g_assert_cmpuint (value, ==, G_MAXUINT64);
  g_assert_true (plateau_scan_digits (text, text + 2, 10, &value) == text + 2);
  g_assert_cmpuint (value, ==, 18);
  g_assert_cmpstr (plateau_scan_digits (text + 21, NULL, 16, &value), ==, "g");
  g_assert_cmphex (value, ==, 0xff9);
  g_assert_null (plateau_scan_digits (text + 21, NULL, 10, &value));
  g_assert_null (plateau_scan_digits ("18446744073709551616", NULL, 10, &value));
}

static void
test_fields (void)
{
  const char *text = "{\"a\":1,\"s\":\"x\",\"n\":null,\"l\":[ 7 ],\"b\":true,\"a\":2}";
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (PlateauJson) json = plateau_json_new_for_text (text, strlen (text));
  g_auto (PlateauColumn) fields = PLATEAU_COLUMN (PlateauField, NULL);
  g_autoptr (PlateauJson) list =
      plateau_fields_open (builder, plateau_fields_read (json, builder, &fields), "l");
  g_autoptr (PlateauJson) no_list = plateau_fields_open (builder, &fields, "s");

  plateau_fields_merge (&fields, 0);
  g_assert_cmpuint (fields.len, ==, 4);
  g_assert_cmpfloat (plateau_column_at (&fields, PlateauField, 0).number, ==, 2);
  g_assert_cmpfloat (plateau_fields_get_number (builder, &fields, "b"), ==, 1);
  g_assert_true (isnan (plateau_fields_get_number (builder, &fields, "s")));
  g_assert_cmpstr (plateau_text (builder, plateau_fields_get_string (builder, &fields, "s")), ==,
                   "x");
  g_assert_cmpuint (plateau_fields_get_string (builder, &fields, "l"), ==, 0);
  g_assert_cmpint (plateau_json_peek (list), ==, PLATEAU_JSON_ARRAY);
  g_assert_cmpint (plateau_json_peek (no_list), ==, PLATEAU_JSON_NULL);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/kit/pool-gives-back-its-budget", test_pool_gives_back_its_budget);
  g_test_add_func ("/kit/digits", test_digits);
  g_test_add_func ("/kit/fields", test_fields);
  return g_test_run ();
}
