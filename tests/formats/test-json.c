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
  g_test_add_func ("/json/is-strict", test_is_strict);
  g_test_add_func ("/json/deep-nesting-does-not-reach-json-glib",
                   test_deep_nesting_does_not_reach_json_glib);
  return g_test_run ();
}
