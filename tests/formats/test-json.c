/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-json.h"

static PlateauInput *
open_text (const char *text, gsize chunk_size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  PlateauInput *input = plateau_input_new_for_bytes (bytes);

  plateau_input_set_chunk_size (input, chunk_size);
  return input;
}

static void
test_agrees_with_json_glib (void)
{
  const char *values[] = { "0",
                           "-12",
                           "1234567890123",
                           "1.25",
                           "true",
                           "null",
                           "{}",
                           "[[1,2],[]]",
                           "\"a\\n\\u00e9\\ud83d\\ude00\"",
                           "{\"k\" : [false]}" };

  for (gsize round = 1; round < 200; round++)
    {
      g_autoptr (GString) text = g_string_new ("[0");
      g_autoptr (PlateauInput) input = NULL;
      g_autoptr (PlateauJson) json = NULL;
      g_autoptr (JsonNode) oracle = NULL;

      for (int i = 0; i < 30; i++)
        g_string_append_printf (text, ",%s",
                                values[g_test_rand_int_range (0, G_N_ELEMENTS (values))]);
      oracle = json_from_string (g_string_append_c (text, ']')->str, NULL);
      input = open_text (text->str, round % 17);
      json = plateau_json_new (input);
      plateau_json_enter_array (json);
      for (guint i = 0; plateau_json_next_element (json); i++)
        {
          JsonNode *expected = json_array_get_element (json_node_get_array (oracle), i);

          if (plateau_json_peek (json) == PLATEAU_JSON_STRING)
            g_assert_cmpstr (plateau_json_read_string (json, NULL), ==,
                             json_node_get_string (expected));
          else if (plateau_json_peek (json) == PLATEAU_JSON_NUMBER)
            g_assert_cmpfloat (plateau_json_read_double (json, 0), ==,
                               json_node_get_double (expected));
          else
            {
              g_autoptr (JsonNode) node = plateau_json_read_node (json);

              g_assert_true (json_node_equal (node, expected));
            }
        }
      g_assert_true (plateau_json_finish (json, NULL));
    }
}

static void
test_doubles_are_exact (void)
{
  const char *formats[] = { "%.17g", "%.3f", "%.0f", "%.9e", "%.25f" };

  for (gsize i = 0; i < 5000; i++)
    {
      char text[64];
      g_autoptr (PlateauInput) input = open_text (
          g_ascii_formatd (text, sizeof text, formats[i % 5], g_test_rand_double_range (-1e9, 1e9)),
          i % 7);
      g_autoptr (PlateauJson) json = plateau_json_new (input);

      g_assert_cmpfloat (plateau_json_read_double (json, 0), ==, g_ascii_strtod (text, NULL));
    }
}

typedef enum
{
  READ_SKIP,
  READ_INDEXES,
  READ_NUMBERS,
  READ_DOUBLES,
  READ_STRINGS,
  READ_KEYS,
  N_READS,
} Read;

/* All that reading @text gives, and its error. */
static char *
describe (const char *text, gsize chunk_size, Read read)
{
  g_autoptr (PlateauInput) input = open_text (text, chunk_size);
  g_autoptr (PlateauJson) json = plateau_json_new (input);
  g_auto (PlateauColumn) column =
      read == READ_DOUBLES ? PLATEAU_COLUMN (double, NULL) : PLATEAU_COLUMN (gint32, NULL);
  GString *result = g_string_new (NULL);
  g_autoptr (GError) error = NULL;
  const char *key;

  if (read == READ_SKIP)
    plateau_json_skip (json);
  else if (read == READ_INDEXES)
    plateau_json_read_indexes (json, &column);
  else if (read == READ_NUMBERS)
    plateau_json_read_numbers (json, &column);
  else if (read == READ_DOUBLES)
    plateau_json_read_doubles (json, &column);
  else if (read == READ_STRINGS)
    for (plateau_json_enter_array (json); plateau_json_next_element (json);)
      {
        gsize length;
        const char *string = plateau_json_read_string (json, &length);

        g_string_append_printf (result, "%zu:%s ", length, string);
      }
  else
    for (plateau_json_enter_object (json); (key = plateau_json_next_key (json));)
      g_string_append_printf (result, "%s=%" G_GINT64_FORMAT, key,
                              plateau_json_read_int (json, -1));

  for (gsize i = 0; i < column.len; i++)
    g_string_append_printf (result, "%a ", plateau_json_number_at (&column, i));
  if (!plateau_json_finish (json, &error))
    g_string_append (result, error->message);
  return g_string_free (result, FALSE);
}

static void
assert_reads_alike (const char *text, gsize chunk_size)
{
  for (Read read = 0; read < N_READS; read++)
    {
      g_autofree char *plain = describe (text, 1, read);
      g_autofree char *fast = describe (text, chunk_size, read);

      g_assert_cmpstr (fast, ==, plain);
    }
}

/* A window of one byte is too small for any shortcut. */
static void
test_shortcuts_change_nothing (void)
{
  const char *values[] = { "0",
                           "7",
                           "12345678",
                           "123456789",
                           "2147483648",
                           "-2147483648",
                           "-1",
                           "-0",
                           "0.5",
                           "1.0",
                           "-2.5",
                           "1234567.12345678",
                           "99999999.99999999",
                           "12345678.5",
                           "1e3",
                           "1E3",
                           " 4",
                           "  4",
                           "4 ",
                           "\n4",
                           "null",
                           "true",
                           "false",
                           "[1,2]",
                           "18446744073709551616",
                           "",
                           " ",
                           "-",
                           "01",
                           "-01",
                           "00.5",
                           "1.",
                           ".5",
                           "1.2.3",
                           "1:",
                           "1/",
                           "1\xb1",
                           "nul",
                           "nulll",
                           "falsy",
                           "\"\"",
                           "\"1,2\"",
                           "\"1234567\"",
                           "\"!# \xa2\xdc\x80]\"",
                           "\"12345678\\n\"",
                           "\"a\x1f\"",
                           "\"a\x02\"" };
  const char *padding =
      "1,22,333,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9,1,2,3,4,5,6,7,8,9,1,2,3,4,5";

  for (gsize i = 0; i < G_N_ELEMENTS (values); i++)
    for (int shift = 0; shift < 64; shift++)
      {
        g_autofree char *array = g_strdup_printf ("[\"\",%s,%s]", values[i], padding);
        g_autofree char *numbers =
            g_strdup_printf ("[%.*s1,%s,%s]", 20 + shift, padding, values[i], padding);
        g_autofree char *object = g_strdup_printf ("{\"\":1,\"%.*s\":%s,%s:2,\"last\":3}", shift,
                                                   padding, values[i], values[i]);

        assert_reads_alike (numbers, 1000);
        assert_reads_alike (numbers, 100 + shift);
        assert_reads_alike (array, 2 + shift);
        assert_reads_alike (object, 2 + shift * 3);
      }
}

static void
test_long_arrays_agree_with_json_glib (void)
{
  g_autoptr (GString) text = g_string_new ("[0");
  g_autoptr (JsonNode) oracle = NULL;

  for (int i = 1; i < 2000; i++)
    {
      g_string_append_printf (text, ",%d", g_test_rand_int () >> g_test_rand_int_range (1, 32));
      if (i > 1000)
        g_string_append_printf (text, ".%0*d", i % 11, g_test_rand_int_range (0, 1000));
    }
  oracle = json_from_string (g_string_append_c (text, ']')->str, NULL);

  for (gsize chunk_size = 70; chunk_size < 270; chunk_size++)
    {
      g_autoptr (PlateauInput) input = open_text (text->str, chunk_size);
      g_autoptr (PlateauJson) json = plateau_json_new (input);
      g_auto (PlateauColumn) column = PLATEAU_COLUMN (gint32, NULL);

      plateau_json_read_numbers (json, &column);
      g_assert_cmpuint (column.len, ==, 2000);
      for (guint i = 0; i < column.len; i++)
        g_assert_cmpfloat (plateau_json_number_at (&column, i), ==,
                           json_array_get_double_element (json_node_get_array (oracle), i));
    }
}

static void
test_long_doubles_round_to_nearest (void)
{
  for (gsize i = 0; i < 50000; i++)
    {
      /* Few bits make for ties. */
      guint64 digits = i % 2 ? (guint64)g_test_rand_int () << 32 | (guint32)g_test_rand_int ()
                             : ((G_GUINT64_CONSTANT (1) << 53) + i / 2) * 1000;
      g_autofree char *text =
          g_strdup_printf ("%" G_GUINT64_FORMAT "e-%d", digits, i % 2 ? (int)(i / 2 % 24) : 3);
      g_autoptr (PlateauJson) json = plateau_json_new_for_text (text, strlen (text));

      g_assert_cmpfloat (plateau_json_read_double (json, 0), ==, g_ascii_strtod (text, NULL));
    }
}

static void
test_is_strict (void)
{
  const char *texts[] = { "",           "[1,]",    "[01,2,3,4,5,6,7,8]",
                          "[1.]",       "-",       "1e",
                          "{\"a\":1,}", "{a:1}",   "[1}",
                          "nul",        "\"\\x\"", "\"\\u12",
                          "\"\n\"",     "1 2" };

  for (gsize i = 0; i < G_N_ELEMENTS (texts) * 2; i++)
    {
      g_autoptr (PlateauInput) input = open_text (texts[i / 2], i % 2 * 100);
      g_autoptr (PlateauJson) json = plateau_json_new (input);
      g_autoptr (GError) error = NULL;

      plateau_json_skip (json);
      g_assert_false (plateau_json_finish (json, &error));
      g_assert_nonnull (strstr (error->message, "line 1, column"));
    }
}

static void
test_deep_nesting_does_not_reach_json_glib (void)
{
  g_autofree char *text = g_strnfill (200000, '[');
  g_autoptr (PlateauJson) json = plateau_json_new_for_text (text, 200000);
  g_autoptr (GError) error = NULL;

  memset (text + 100000, ']', 100000);
  g_assert_null (plateau_json_read_node (json));
  g_assert_false (plateau_json_check (json, &error));
  g_assert_nonnull (strstr (error->message, "too deeply"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/agrees-with-json-glib", test_agrees_with_json_glib);
  g_test_add_func ("/json/doubles-are-exact", test_doubles_are_exact);
  g_test_add_func ("/json/shortcuts-change-nothing", test_shortcuts_change_nothing);
  g_test_add_func ("/json/long-arrays-agree-with-json-glib", test_long_arrays_agree_with_json_glib);
  g_test_add_func ("/json/long-doubles-round-to-nearest", test_long_doubles_round_to_nearest);
  g_test_add_func ("/json/is-strict", test_is_strict);
  g_test_add_func ("/json/deep-nesting-does-not-reach-json-glib",
                   test_deep_nesting_does_not_reach_json_glib);
  return g_test_run ();
}
