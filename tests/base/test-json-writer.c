/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-json-writer.h"

static void
assert_written (PlateauColumn *bytes, const char *expected)
{
  plateau_column_push (bytes, char, '\0');
  g_assert_cmpstr (bytes->data, ==, expected);
  plateau_column_clear (bytes);
}

static void
test_layout (void)
{
  static const char *const expected[] = {
    [PLATEAU_JSON_COMPACT] = "{\"a\":[{\"b\":true,\"c\":[1]},[]],\"d\":-7}\n",
    [PLATEAU_JSON_SCRIPT] = "{\"a\":[{\"b\":true,\"c\":[1]},[]],\"d\":-7}",
    [PLATEAU_JSON_LINES] = "{\"a\": [\n  {\"b\": true, \"c\": [1]},\n  []], \"d\": -7}\n",
  };

  for (PlateauJsonStyle style = 0; style < G_N_ELEMENTS (expected); style++)
    {
      PlateauColumn bytes = PLATEAU_COLUMN (char, NULL);
      PlateauJsonWriter json = { style, &bytes };

      plateau_json_begin_object (&json, NULL);
      plateau_json_begin_array (&json, "a");
      plateau_json_begin_object (&json, NULL);
      plateau_json_write_boolean (&json, "b", TRUE);
      plateau_json_write_raw (&json, "c", "[1]");
      plateau_json_end (&json);
      plateau_json_begin_array (&json, NULL);
      plateau_json_end (&json);
      plateau_json_end (&json);
      plateau_json_write_integer (&json, "d", -7);
      plateau_json_end (&json);
      assert_written (&bytes, expected[style]);
    }
}

static void
test_text_stays_text (void)
{
  PlateauColumn bytes = PLATEAU_COLUMN (char, NULL);

  plateau_json_write_string (&(PlateauJsonWriter){ PLATEAU_JSON_COMPACT, &bytes }, NULL,
                             "\"\\\n\033\177\xc2\x9b<µ日");
  assert_written (&bytes, "\"\\\"\\\\\\n\\u001b\\u007f\\u009b<µ日\"");
  plateau_json_write_string (&(PlateauJsonWriter){ PLATEAU_JSON_SCRIPT, &bytes }, "<!--",
                             "</script>");
  assert_written (&bytes, "\"\\u003c!--\":\"\\u003c/script\\u003e\"");
}

static void
test_numbers (void)
{
  static const struct
  {
    double value;
    const char *lines;
    const char *compact;
  } cases[] = {
    { -0.0, "0", "0" },
    { 0.1, "0.1", "0.1" },
    { 0.1 + 0.2, "0.30000000000000004", "0.30000000000000004" },
    { -0x1p62, "-4611686018427387904", "-4611686018427387904" },
    { 0x1p64, "18446744073709551616", "1.8446744073709552e+19" },
    { -INFINITY, "null", "-1.7976931348623157e+308" },
    { NAN, "null", "0" },
  };
  PlateauColumn bytes = PLATEAU_COLUMN (char, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      plateau_json_write_number (&(PlateauJsonWriter){ PLATEAU_JSON_LINES, &bytes }, NULL,
                                 cases[i].value);
      assert_written (&bytes, cases[i].lines);
      plateau_json_write_number (&(PlateauJsonWriter){ PLATEAU_JSON_COMPACT, &bytes }, NULL,
                                 cases[i].value);
      assert_written (&bytes, cases[i].compact);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json-writer/layout", test_layout);
  g_test_add_func ("/json-writer/text-stays-text", test_text_stays_text);
  g_test_add_func ("/json-writer/numbers", test_numbers);
  return g_test_run ();
}
