/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

static char *
read_seed (const char *name)
{
  char *text = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "fuzz", "seeds", "instruments", name, NULL), &text, NULL,
      NULL));
  return text;
}

static void
test_copy (void)
{
  g_autofree char *text = read_seed ("copy");
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);

  g_assert_cmpstr (profile->format, ==, "instruments");
  g_assert_cmpfloat (plateau_test_self (profile, "time", "work(int)"), ==, 1.25e9);
  g_assert_cmpfloat (plateau_test_total (profile, "time", "main"), ==, 1.5e9);
  g_assert_cmpuint (profile->n_functions, ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, profile->tracks[0].process), ==, "app (7)");
  g_assert_cmpuint (g_strv_length (profile->warnings), ==, 1);
}

static void
test_columns (void)
{
  g_autoptr (PlateauProfile) bytes =
      plateau_test_load_text ("Bytes Used\tCount\t\tSymbol Name\r\n 1,50\u00a0KB  100,0%\t3\t "
                              "\tmain\r\n 512 Bytes  33,3%\t1\t \t work");
  g_autoptr (PlateauProfile) old = plateau_test_load_text (
      "Running Time\tSelf (ms)\t\tSymbol Name\n2000.0ms  100.0%\t1,200\t \tmain\n");

  g_assert_cmpfloat (plateau_test_self (bytes, "bytes", "main"), ==, 1024);
  g_assert_cmpfloat (plateau_test_self (bytes, "bytes", "work"), ==, 512);
  g_assert_cmpfloat (plateau_test_self (old, "time", "main"), ==, 1.2e9);
  g_assert_true (plateau_test_has_warning (old, "do not add up"));
  plateau_test_assert_refused ("Weight\tSymbol Name\n3 ells  100%\tmain\n", PLATEAU_ERROR_MALFORMED,
                               "Line 2");
}

static void
test_xml (void)
{
  g_autofree char *text = read_seed ("xctrace");
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (text);

  g_assert_cmpstr (profile->format, ==, "instruments");
  g_assert_false (profile->partial);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "f<int>"), ==, 1000);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", "main"), ==, 4);
  g_assert_cmpint (profile->duration, ==, 3500);
  g_assert_cmpstr (plateau_profile_string (profile, profile->tracks[0].process), ==, "app (7)");
  plateau_test_assert_refused ("<trace-query-result>\n<row><frame ref='1'/>",
                               PLATEAU_ERROR_MALFORMED, "Line 2");

  for (gsize length = 1; length < strlen (text) - 1; length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) cut = plateau_test_try_load (text, (gssize)length, &error);

      g_assert_true (cut != NULL ? cut->partial : error != NULL);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/instruments/copy", test_copy);
  g_test_add_func ("/instruments/columns", test_columns);
  g_test_add_func ("/instruments/xml", test_xml);
  return g_test_run ();
}
