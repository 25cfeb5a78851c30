/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-result.h"
#include "plateau-test-load.h"
#include "plateau-test-profile.h"

#define BYTES(bytes) (bytes), sizeof (bytes) - 1
#define ONE "i\1\0\0\0"
#define TWO "i\2\0\0\0"

/* main() takes 1 s and calls len() twice for 2 s. The key of main() is shared. */
#define MAIN "\xfb\xa9\3z\4a.py" ONE "z\4main)\5" ONE ONE ONE "i\3\0\0\0{0"
#define LEN ")\3z\1~i\0\0\0\0z\3len)\5" TWO TWO TWO TWO "{r\1\0\0\0)\4" TWO TWO TWO TWO "0"

static double
get_total (PlateauProfile *profile, const char *function)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauResult) result = plateau_result_new (profile, query, NULL, NULL);

  return result->rows[plateau_test_find_function (profile, function)].total;
}

static PlateauModuleKind
get_kind (PlateauProfile *profile, const char *name)
{
  return profile->modules[profile->functions[plateau_test_find_function (profile, name)].module]
      .kind;
}

/* The figures are those of Python's pstats module. */
static void
test_recording (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("pstats/orders-3.11.prof.gz");

  g_assert_cmpstr (profile->format, ==, "pstats");
  g_assert_true (profile->estimated);
  g_assert_cmpuint (g_strv_length (profile->warnings), ==, 1);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "is_even"), ==, 11598633);
  g_assert_cmpfloat (plateau_test_self (profile, "calls", "fib"), ==, 8361);
  g_assert_cmpfloat (plateau_test_self (profile, "calls", NULL), ==, 38132);
  g_assert_cmpfloat (get_total (profile, "is_odd"), ==, 16910454);
  g_assert_cmpfloat (get_total (profile, "größe"), ==, 12701740);
  /* It has callers, and is the root all the same. */
  g_assert_cmpfloat (plateau_test_total (profile, "time", "<built-in method builtins.exec>"), >,
                     140e6);
  g_assert_cmpint (get_kind (profile, "checkout"), ==, PLATEAU_MODULE_OWN);
  g_assert_cmpint (get_kind (profile, "iterencode"), ==, PLATEAU_MODULE_RUNTIME);
  g_assert_cmpint (get_kind (profile, "<built-in method time.sleep>"), ==, PLATEAU_MODULE_RUNTIME);
}

static void
test_several_roots (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("pstats/orders-3.13.prof.gz");

  g_assert_cmpfloat (get_total (profile, "main"), ==, 94432055);
  g_assert_cmpfloat (plateau_test_total (profile, "time", "fib"), ==, 3606916);
}

static void
test_profile_module (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("pstats/orders-pure.prof.gz");

  g_assert_cmpfloat (get_total (profile, "checkout"), ==, 107942401);
  g_assert_cmpfloat (plateau_test_total (profile, "time", "main"), >, 175e6);
  g_assert_cmpint (get_kind (profile, "sort"), ==, PLATEAU_MODULE_RUNTIME);
}

/* Its own shared strings, and numbers of every kind. The two functions differ only in line. */
static void
test_python_2 (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_try_load (
      BYTES ("{(\3\0\0\0t\4\0\0\0a.py" ONE "t\1\0\0\0f(\5\0\0\0" ONE "I\2\0\0\0\0\0\0\0"
             "f\0030.5f\0030.5{0"
             "(\3\0\0\0R\0\0\0\0" TWO "R\1\0\0\0(\5\0\0\0" ONE "l\2\0\0\0\1\0\1\0" ONE ONE "{00"),
      NULL);

  g_assert_cmpuint (profile->n_functions, ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "f"), ==, 1.5e9);
  g_assert_cmpfloat (plateau_test_self (profile, "calls", "f"), ==, 2 + 32769);
}

static void
test_cuts (void)
{
  static const char data[] = MAIN LEN "0";

  for (gsize length = 3; length < sizeof data; length++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = plateau_test_try_load (data, (gssize)length, &error);

      if (length < sizeof MAIN - 1)
        {
          g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED);
          continue;
        }
      g_assert_no_error (error);
      g_assert_cmpint (profile->partial, ==, length < sizeof data - 1);
      g_assert_cmpfloat (plateau_test_total (profile, "time", "main"), ==,
                         length < sizeof data - 2 ? 1e9 : 3e9);
    }
}

static void
test_damage (void)
{
  static const struct
  {
    const char *bytes;
    gsize length;
    const char *part;
  } cases[] = {
    { BYTES (MAIN "r\7\0\0\0"), "Byte 44" },
    { BYTES (MAIN "r\0\0\0\0"), "Byte 44" },
    { BYTES (MAIN "r\1\0\0\0)\5" ONE ONE "g\0\0\0\0\0\0\xf8\x7f" ONE "{00"), "not part of" },
    { BYTES (MAIN ")\3c"), "cProfile instead" },
  };
  g_autoptr (PlateauProfile) twice = plateau_test_try_load (BYTES (MAIN "0" MAIN "0"), NULL);

  g_assert_true (plateau_test_has_warning (twice, "after the end"));
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plateau_test_try_load (cases[i].bytes, (gssize)cases[i].length, &error));
      g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED);
      g_assert_nonnull (strstr (error->message, cases[i].part));
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/pstats/recording", test_recording);
  g_test_add_func ("/import/pstats/several-roots", test_several_roots);
  g_test_add_func ("/import/pstats/profile-module", test_profile_module);
  g_test_add_func ("/import/pstats/python-2", test_python_2);
  g_test_add_func ("/import/pstats/cuts", test_cuts);
  g_test_add_func ("/import/pstats/damage", test_damage);
  return g_test_run ();
}
