/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"
#include "plateau-test-profile.h"

static gboolean
has_warning (const PlateauProfile *profile, const char *part)
{
  g_autofree char *all = g_strjoinv ("\n", profile->warnings);

  return strstr (all, part) != NULL;
}

/* A 32-bit trace with rounds at 0, 2, 5 and, after dropped samples, 100 ms. Thread 8 is only in
 * the first, and the last reuses the id of a stack. */
static char *
read_small (gsize *length)
{
  char *data = NULL;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "fuzz", "seeds", "nettrace", "small.nettrace", NULL), &data,
      length, NULL));
  return data;
}

/* The counts are those of Microsoft's TraceEvent library. */
static void
test_recording (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("nettrace/checkout.nettrace.gz");

  g_assert_cmpstr (profile->format, ==, "nettrace");
  g_assert_cmpuint (g_strv_length (profile->warnings), ==, 1);
  g_assert_true (has_warning (profile, "native code"));
  g_assert_cmpfloat (plateau_test_self (profile, "samples", NULL), ==, 501);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "Shop.Pricing.Tax"), ==, 174);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", "Shop.Program.Checkout"), ==, 315);
}

static void
test_rounds (void)
{
  gsize length;
  g_autofree char *data = read_small (&length);
  g_autoptr (PlateauProfile) profile = plateau_test_try_load (data, (gssize)length, NULL);

  g_assert_cmpfloat (plateau_test_self (profile, "time", "App.Cart.Sum\U00020000"), ==, 8e6);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "App.Program.Main"), ==, 2e6);
  g_assert_cmpfloat (plateau_test_self (profile, "time", "0x900"), ==, 3e6);
  g_assert_cmpuint (profile->n_tracks, ==, 2);
  g_assert_cmpuint (profile->n_markers, ==, 1);
  g_assert_cmpint (profile->markers[0].end - profile->markers[0].start, ==, 1000000);
  g_assert_true (has_warning (profile, "dropped events"));
}

static void
test_cuts (void)
{
  gsize length;
  g_autofree char *data = read_small (&length);
  double n_samples = 0;

  for (gsize cut = strlen ("Nettrace") + 2; cut < length; cut++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = plateau_test_try_load (data, (gssize)cut, &error);

      if (profile == NULL)
        {
          g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED);
          g_assert_cmpfloat (n_samples, ==, 0);
          continue;
        }
      g_assert_true (has_warning (profile, "byte"));
      g_assert_cmpfloat (plateau_test_self (profile, "samples", NULL), >=, n_samples);
      n_samples = plateau_test_self (profile, "samples", NULL);
    }
  g_assert_cmpfloat (n_samples, ==, 5);
}

static void
test_damage (void)
{
  gsize length;
  g_autofree char *data = read_small (&length);

  for (gsize at = 32; at < length; at++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = NULL;

      data[at] = (char)~data[at];
      profile = plateau_test_try_load (data, (gssize)length, &error);
      data[at] = (char)~data[at];
      if (at == 32)
        g_assert_nonnull (strstr (error->message, "at byte 32 is damaged"));
      g_assert_true (profile != NULL || error->domain == PLATEAU_ERROR);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/nettrace/recording", test_recording);
  g_test_add_func ("/import/nettrace/rounds", test_rounds);
  g_test_add_func ("/import/nettrace/cuts", test_cuts);
  g_test_add_func ("/import/nettrace/damage", test_damage);
  return g_test_run ();
}
