/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"
#include "plateau-test-profile.h"

/* Built from the format's description, with what the recordings lack: see test_current(). */
static GBytes *
read_made_up (void)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "data/sysprof/made-up.syscap", NULL);
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return g_file_load_bytes (file, NULL, NULL, NULL);
}

static void
test_recording (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("sysprof/indexer.syscap.gz");

  g_assert_cmpstr (profile->format, ==, "sysprof");
  g_assert_cmpuint (g_strv_length (profile->warnings), ==, 0);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", NULL), ==, 482);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "hash_word"), ==, 358);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", "rank_documents"), ==, 157);
  g_assert_cmpuint (profile->n_markers, ==, 120);
}

static void
test_memory (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("sysprof/indexer-memory.syscap.gz");

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "onClick"), ==, 4);
  g_assert_cmpfloat (plateau_test_self (profile, "allocated", "tokenize"), ==, 33480);
  g_assert_cmpfloat (plateau_test_self (profile, "retained", NULL), ==, 2000);
}

/* Compressed symbols, kallsyms, a build id, a fork, a release that is written before its
 * allocation, and a record of an unknown type before all of those. */
static void
test_current (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("sysprof/made-up.syscap");
  guint32 unnamed = plateau_test_find_function (profile, "0x2800");
  const PlateauFrame *frame = profile->frames;
  const PlateauMapping *mapping;

  g_assert_cmpuint (g_strv_length (profile->warnings), ==, 0);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "ext4_read"), ==, 1);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", "main"), ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "0x2800"), ==, 2);
  g_assert_cmpfloat (plateau_test_self (profile, "allocated", NULL), ==, 96);
  g_assert_cmpfloat (plateau_test_self (profile, "retained", NULL), ==, 32);

  while (frame->function != unnamed)
    frame++;
  mapping = &profile->mappings[frame->mapping];
  g_assert_cmphex (frame->address + mapping->bias, ==, 0x2800);
  g_assert_cmpstr (plateau_profile_string (profile, mapping->path), ==, "/opt/demo/app");
  g_assert_cmpstr (plateau_profile_string (profile, mapping->build_id), ==, "1a2b");

  g_assert_cmpstr (plateau_profile_string (profile, profile->tracks[0].process), ==, "app (7)");
  g_assert_cmpint (profile->markers[0].end - profile->markers[0].start, ==, 500);
  g_assert_cmpstr (plateau_profile_string (profile, profile->markers[0].label), ==, "frame 1");
  g_assert_cmpuint (profile->n_counters, ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, profile->counters[0].name), ==, "CPU: Total");
  g_assert_cmpfloat (profile->counters[0].value[0], ==, 12.5);
  g_assert_cmpfloat (profile->counters[1].value[0], ==, -3);
}

static void
test_cuts (void)
{
  g_autoptr (GBytes) bytes = read_made_up ();
  const char *data = g_bytes_get_data (bytes, NULL);
  gsize boundary = 256;
  guint n_loaded = 0;

  for (gsize length = 4; length < g_bytes_get_size (bytes); length += 4)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = plateau_test_try_load (data, (gssize)length, &error);

      n_loaded += profile != NULL;
      if (length == boundary)
        boundary += (guchar)data[length] + 256 * (guchar)data[length + 1];
      else if (profile != NULL)
        g_assert_true (profile->partial);
      else
        g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TRUNCATED);
    }
  g_assert_cmpuint (n_loaded, >, 100);
}

static void
test_damage (void)
{
  gsize length;
  g_autofree char *data = g_bytes_unref_to_data (read_made_up (), &length);
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (GError) error = NULL;

  /* The first record becomes a mark, which it is too short for. */
  data[256 + 16] = 10;
  profile = plateau_test_try_load (data, (gssize)length, NULL);
  g_assert_true (plateau_test_has_warning (profile, "byte 256"));
  g_assert_cmpfloat (plateau_test_self (profile, "samples", NULL), ==, 3);

  data[256] = 9;
  g_assert_null (plateau_test_try_load (data, (gssize)length, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/sysprof/recording", test_recording);
  g_test_add_func ("/import/sysprof/memory", test_memory);
  g_test_add_func ("/import/sysprof/current", test_current);
  g_test_add_func ("/import/sysprof/cuts", test_cuts);
  g_test_add_func ("/import/sysprof/damage", test_damage);
  return g_test_run ();
}
