/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

#define HEAD "<!DOCTYPE html>\n<script>\n\tfunction f(key, level, left, width) {}\n"
#define NAMES "const cpool = [\n'all',\n' main',\n'$Loop',\n' it\\'s',\n' vfs_read'\n];\n"
#define BOXES "n(3,10)\nu(9)\nu(17,4,1,0,0)\nn(25,3)\nu(37)\nf(18,2,3,1)\n"
#define TAIL "\nsearch();\n</script>\n"

static void
test_boxes (void)
{
  g_autoptr (PlateauProfile) profile =
      plateau_test_load_text (HEAD "\t\tf(key, level0, 0, width)\n" NAMES BOXES TAIL);

  g_assert_cmpstr (profile->format, ==, "async-profiler-html");
  g_assert_null (profile->warnings[0]);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "main"), ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "mainLoop"), ==, 5);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "it's"), ==, 3);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "vfs_read"), ==, 3);
  g_assert_cmpint (profile->modules[profile->functions[3].module].kind, ==, PLATEAU_MODULE_KERNEL);
}

static void
test_version_2 (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (
      "<!DOCTYPE html>\n\tfunction f(level, left, width, type, title) {}\n"
      "f(0,0,9,3,'all')\nf(1,0,9,1,'a/B.run',0,1,0)\nf(2,0,4,3,'it\\'s')\nrender();\n");

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "a/B.run"), ==, 5);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "it's"), ==, 4);
}

static void
test_settings (void)
{
  g_autoptr (PlateauProfile) profile =
      plateau_test_load_text (HEAD "\tlet inverted = true;\n\tconst units = 'bytes';\n" NAMES
                                   "n(3,10)\nd=-2\nu(9,7)\n" TAIL);

  g_assert_cmpfloat (plateau_test_self (profile, "bytes", NULL), ==, 7);
  g_assert_true (plateau_test_has_warning (profile, "--reverse"));
  g_assert_true (plateau_test_has_warning (profile, "difference"));
  g_assert_true (plateau_test_has_warning (profile, "in no box"));
}

static void
test_damage (void)
{
  static const char *const texts[] = {
    HEAD NAMES "n(3,10)\nu(40)\n" TAIL, HEAD NAMES "n(3,10)\nf(9,2,0)\n" TAIL,
    HEAD NAMES "n(3,10)\nn(9)\n" TAIL,  HEAD NAMES "n(3,10)\nu(9,x)\n" TAIL,
    HEAD NAMES "n(3,10)\n(9,1)\n" TAIL, HEAD "const cpool = [\n'all',\n'$a'\n];\n" BOXES TAIL,
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    plateau_test_assert_refused (texts[i], PLATEAU_ERROR_MALFORMED, "Line ");
}

static void
test_cuts (void)
{
  for (gsize length = strlen (HEAD); length <= strlen (HEAD NAMES BOXES); length++)
    {
      g_autofree char *text = g_strndup (HEAD NAMES BOXES, length);

      plateau_test_assert_refused (text, PLATEAU_ERROR_TRUNCATED, "cut short");
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/async-profiler-html/boxes", test_boxes);
  g_test_add_func ("/async-profiler-html/version-2", test_version_2);
  g_test_add_func ("/async-profiler-html/settings", test_settings);
  g_test_add_func ("/async-profiler-html/damage", test_damage);
  g_test_add_func ("/async-profiler-html/cuts", test_cuts);
  return g_test_run ();
}
