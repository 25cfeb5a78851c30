/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <json-glib/json-glib.h>

#include "plateau-json.h"
#include "plateau-limits.h"

static PlateauInput *
open_text (const char *text, gsize chunk_size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  PlateauInput *input = plateau_input_new_for_bytes (bytes);

  plateau_input_set_chunk_size (input, chunk_size);
  return input;
}

#define PICK(choices) ((choices)[g_rand_int_range (random, 0, G_N_ELEMENTS (choices))])
#define MAX_DEPTH 5

static void
append_space (GString *text, GRand *random)
{
  static const char *const spaces[] = { "", "", "", "", "", " ", "\r\n\t" };

  g_string_append (text, PICK (spaces));
}

static void
append_number (GString *text, GRand *random, gboolean is_whole)
{
  static const char *const signs[] = { "", "", "", "-" };
  static const char *const exponents[] = { "", "", "", "", "e3", "E-2", "e+25", "e-300" };

  g_string_append (text, PICK (signs));
  g_string_append_printf (text, "%u", g_rand_int (random) >> g_rand_int_range (random, 1, 32));
  if (!is_whole && g_rand_boolean (random))
    {
      g_string_append_c (text, '.');
      for (int n = g_rand_int_range (random, 1, 22); n > 0; n--)
        g_string_append_c (text, (char)g_rand_int_range (random, '0', '9' + 1));
      g_string_append (text, PICK (exponents));
    }
}

/* Leaves it open. */
static void
append_string (GString *text, GRand *random)
{
  static const char *const pieces[] = { "a",    "plain text", "1,2,3]",  "é",
                                        "\\n",  "\\\"",       "\\\\",    "\\/",
                                        "{:} ", "\\u00e9",    "\\u20AC", "\\ud83d\\ude00" };

  g_string_append_c (text, '"');
  for (int n = g_rand_int_range (random, 0, 5); n > 0; n--)
    g_string_append (text, PICK (pieces));
}

/* Long enough for the fast paths, which the key's last letter chooses. */
static void
append_run (GString *text, GRand *random, char kind)
{
  g_string_append (text, "[0");
  for (int n = g_rand_int_range (random, 0, 60); n > 0; n--)
    {
      g_string_append_c (text, ',');
      append_space (text, random);
      if (g_rand_int_range (random, 0, 10) == 0)
        g_string_append (text, "null");
      else
        append_number (text, random, kind == 'i' || n > 15);
    }
  g_string_append_c (text, ']');
}

static char *
make_document (GRand *random)
{
  static const char *const words[] = { "true", "false", "null" };
  static const char kinds[] = { 'v', 'v', 'v', 'v', 'r', 's', 'i', 'n', 'd' };
  g_autoptr (GString) closers = g_string_new ("}");
  GString *text = g_string_new ("{");

  for (guint step = 0; closers->len > 0; step++)
    {
      char closer = closers->str[closers->len - 1];
      char kind = (char)(closer == '}' ? PICK (kinds) : 'v');
      int choice = g_rand_int_range (random, 0, 7);

      if (step > 16 || (choice == 0 && closers->len > 1))
        {
          g_string_append_c (text, closer);
          g_string_truncate (closers, closers->len - 1);
          continue;
        }

      if (strchr ("[{", text->str[text->len - 1]) == NULL)
        g_string_append_c (text, ',');
      append_space (text, random);
      if (closer == '}')
        {
          append_string (text, random);
          g_string_append_printf (text, "%u%c\":", step, kind);
          append_space (text, random);
        }

      if (strchr ("ind", kind) != NULL || choice == 1)
        append_run (text, random, kind);
      else if (choice <= 3 && closers->len < MAX_DEPTH)
        {
          g_string_append_c (text, choice == 2 ? '[' : '{');
          g_string_append_c (closers, choice == 2 ? ']' : '}');
        }
      else if (choice == 4)
        append_number (text, random, FALSE);
      else if (choice == 5)
        g_string_append (text, PICK (words));
      else
        {
          append_string (text, random);
          g_string_append_c (text, '"');
        }
    }
  return g_string_free (text, FALSE);
}

static void
assert_run (PlateauJson *json, JsonArray *expected, char kind)
{
  g_auto (PlateauColumn) column =
      kind == 'd' ? PLATEAU_COLUMN (double, NULL) : PLATEAU_COLUMN (gint32, NULL);

  if (kind == 'i')
    plateau_json_read_indexes (json, &column);
  else
    (kind == 'd' ? plateau_json_read_doubles : plateau_json_read_numbers) (json, &column);

  g_assert_cmpuint (column.len, ==, json_array_get_length (expected));
  for (guint i = 0; i < column.len; i++)
    {
      gboolean is_null = json_array_get_null_element (expected, i);
      double value = is_null ? -1 : json_array_get_double_element (expected, i);

      if (kind == 'i')
        g_assert_cmpfloat (plateau_column_at (&column, guint32, i), ==,
                           value < 0 ? PLATEAU_NONE : value);
      else if (is_null)
        g_assert_true (isnan (plateau_json_number_at (&column, i)));
      else
        g_assert_cmpfloat (plateau_json_number_at (&column, i), ==, value);
    }
}

/* FALSE if the value is a container, which is then entered. */
static gboolean
assert_value (PlateauJson *json, JsonNode *expected, char kind)
{
  PlateauJsonType type = plateau_json_peek (json);

  if (strchr ("ind", kind) != NULL)
    assert_run (json, json_node_get_array (expected), kind);
  else if (kind == 's')
    plateau_json_skip (json);
  else if (kind == 'r' || type == PLATEAU_JSON_NULL)
    {
      g_auto (PlateauColumn) text = PLATEAU_COLUMN (char, NULL);
      g_autoptr (JsonNode) list = NULL;

      /* Inside an array, since older json-glib mishandles some bare scalars. */
      plateau_column_append (&text, "[", 1);
      plateau_json_read_raw (json, &text);
      plateau_column_append (&text, "]", 2);
      list = json_from_string (text.data, NULL);
      g_assert_true (
          json_node_equal (json_array_get_element (json_node_get_array (list), 0), expected));
    }
  else if (type == PLATEAU_JSON_STRING)
    g_assert_cmpstr (plateau_json_read_string (json, NULL), ==, json_node_get_string (expected));
  else if (type == PLATEAU_JSON_NUMBER)
    g_assert_cmpfloat (plateau_json_read_double (json, 0), ==, json_node_get_double (expected));
  else if (type == PLATEAU_JSON_BOOLEAN)
    g_assert_cmpint (plateau_json_read_boolean (json), ==, json_node_get_boolean (expected));
  else
    {
      (type == PLATEAU_JSON_ARRAY ? plateau_json_enter_array : plateau_json_enter_object) (json);
      return FALSE;
    }
  return TRUE;
}

static void
assert_document (PlateauJson *json, JsonNode *oracle)
{
  JsonNode *open[MAX_DEPTH + 1] = { oracle };
  guint n_read[MAX_DEPTH + 1] = { 0 };

  plateau_json_enter_object (json);
  for (int depth = 0; depth >= 0;)
    {
      JsonNode *node = open[depth];
      gboolean is_array = JSON_NODE_HOLDS_ARRAY (node);
      const char *key =
          is_array ? (plateau_json_next_element (json) ? "v" : NULL) : plateau_json_next_key (json);
      JsonNode *member;

      if (key == NULL)
        {
          g_assert_cmpuint (n_read[depth], ==,
                            is_array ? json_array_get_length (json_node_get_array (node))
                                     : json_object_get_size (json_node_get_object (node)));
          depth--;
          continue;
        }

      member = is_array ? json_array_get_element (json_node_get_array (node), n_read[depth])
                        : json_object_get_member (json_node_get_object (node), key);
      n_read[depth]++;
      g_assert_nonnull (member);
      if (!assert_value (json, member, key[strlen (key) - 1]))
        {
          open[++depth] = member;
          n_read[depth] = 0;
        }
    }
  g_assert_true (plateau_json_finish (json, NULL));
}

/* The first buffer ends at each byte in turn; so does the text, which is then cut short. */
static void
test_agrees_with_json_glib (void)
{
  for (guint32 seed = 0; seed < 4; seed++)
    {
      g_autoptr (GRand) random = g_rand_new_with_seed (seed);
      g_autofree char *text = make_document (random);
      g_autoptr (JsonNode) oracle = json_from_string (text, NULL);

      g_assert_nonnull (oracle);
      for (gsize size = 1; text[size] != '\0'; size++)
        {
          g_autoptr (PlateauInput) input = open_text (text, size);
          g_autoptr (PlateauJson) json = plateau_json_new (input);

          assert_document (json, oracle);
          plateau_json_restart (json, text, size);
          plateau_json_skip (json);
          g_assert_true (plateau_json_is_truncated (json));
        }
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
                           "nan",
                           "-Infinity",
                           "-in",
                           "\"12\"",
                           "\"a\\nb\\users\"",
                           "\"a\\n\\\\d\"",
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
  const char *texts[] = { "",           "[1,]",   "[01,2,3,4,5,6,7,8]",
                          "[1.]",       "-",      "1e",
                          "{\"a\":1,}", "{a:1}",  "[1}",
                          "nul",        "[Nope]", "\"\\u12",
                          "[infinite]", "1 2" };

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
test_deep_nesting_is_refused (void)
{
  g_autofree char *text = g_strnfill (PLATEAU_MAX_JSON_DEPTH + 1, '[');
  g_autoptr (PlateauJson) json = plateau_json_new_for_text (text, strlen (text));
  g_autoptr (GError) error = NULL;

  plateau_json_skip (json);
  g_assert_false (plateau_json_check (json, &error));
  g_assert_nonnull (strstr (error->message, "too deeply"));
}

static void
test_unread_values_are_skipped (void)
{
  static const char text[] =
      "{\"a\": [1, {\"n\": 9}], \"n\":\n 2, \"b\":null,\"c\":{},\"n\":3,\"d\":\"n\"}";
  static const char *const broken[] = { "{\"n\":1 2}", "{\"a\":,\"n\":1}", "{\"a\":}", "{\"a\":" };

  for (gsize chunk_size = 1; chunk_size <= sizeof text; chunk_size++)
    {
      g_autoptr (PlateauInput) input = open_text (text, chunk_size);
      g_autoptr (PlateauJson) json = plateau_json_new (input);
      gint64 sum = 0;

      PLATEAU_JSON_FOR_KEYS (json, key)
        if (g_str_equal (key, "n"))
          sum += plateau_json_read_int (json, 0);
      g_assert_true (plateau_json_finish (json, NULL));
      g_assert_cmpint (sum, ==, 5);
    }

  for (gsize i = 0; i < G_N_ELEMENTS (broken); i++)
    {
      g_autoptr (PlateauJson) json = plateau_json_new_for_text (broken[i], strlen (broken[i]));

      PLATEAU_JSON_FOR_KEYS (json, key)
        if (g_str_equal (key, "n"))
          plateau_json_read_int (json, 0);
      g_assert_true (plateau_json_failed (json));
    }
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
  g_test_add_func ("/json/unread-values-are-skipped", test_unread_values_are_skipped);
  g_test_add_func ("/json/is-strict", test_is_strict);
  g_test_add_func ("/json/deep-nesting-is-refused", test_deep_nesting_is_refused);
  return g_test_run ();
}
