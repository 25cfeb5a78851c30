/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

#define N_LINES 100000

typedef struct
{
  double fraction;
  guint n_calls;
  GCancellable *cancel; /* at the first call; may be NULL */
} Progress;

static GFile *
get_data_file (const char *name)
{
  return g_file_new_for_path (g_test_get_filename (G_TEST_DIST, "data", name, NULL));
}

static GInputStream *
make_stream (const char *text)
{
  return g_memory_input_stream_new_from_data (text, -1, NULL);
}

/* Folded stacks that take many reads, each line with a function of its own. */
static GInputStream *
make_long_stream (void)
{
  GString *text = g_string_new (NULL);

  for (int i = 0; i < N_LINES; i++)
    g_string_append_printf (text, "main;function_%d 1\n", i);
  return g_memory_input_stream_new_from_data (g_string_free (text, FALSE), -1, g_free);
}

static void
note_progress (double fraction, gpointer data)
{
  Progress *progress = data;

  g_assert_cmpfloat (fraction, >, progress->fraction);
  progress->fraction = fraction;
  progress->n_calls++;
  g_cancellable_cancel (progress->cancel);
}

static void
test_merge_adds_up (void)
{
  g_autoptr (GInputStream) first = make_stream ("main;a 3\nmain;b 1\n");
  g_autoptr (GInputStream) second = make_stream ("main;a 4\n");
  PlateauOrigin origins[] = { { .stream = first }, { .stream = second } };
  g_autoptr (PlateauProfile) profile = plateau_load (origins, 2, NULL, NULL, NULL, NULL);

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "a"), ==, 7);
  g_assert_cmpuint (profile->n_functions, ==, 3);
  g_assert_cmpuint (profile->n_tracks, ==, 2);
  g_assert_cmpuint (profile->tracks[1].run, ==, 1);
  g_assert_cmpfloat (plateau_profile_get_track_total (profile, 1, profile->default_metric), ==, 4);
}

static void
test_merge_keeps_units_apart (void)
{
  g_autoptr (GFile) file = get_data_file ("vernier/retained.json.gz");
  g_autoptr (GInputStream) stream = make_stream ("main;a 4\n");
  PlateauOrigin origins[] = { { .file = file }, { .stream = stream } };
  g_autoptr (PlateauProfile) profile = plateau_load (origins, 2, NULL, NULL, NULL, NULL);

  g_assert_cmpstr (profile->runs[0].name, ==, "retained.json.gz");
  g_assert_cmpfloat (plateau_test_total (profile, "retained", NULL), ==, 112640);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", "a"), ==, 4);
}

static void
test_merge_names_the_bad_file (void)
{
  g_autoptr (GFile) good = get_data_file ("folded/py-spy.txt");
  g_autoptr (GFile) missing = get_data_file ("missing.txt");
  PlateauOrigin origins[] = { { .file = good }, { .file = missing }, { .file = good } };
  g_autoptr (GError) error = NULL;

  g_assert_null (plateau_load (origins, 3, NULL, NULL, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_assert_cmpstr (error->message, ==, "missing.txt: There is no such file");
}

static void
test_progress_rises_to_one (void)
{
  g_autoptr (GInputStream) first = make_long_stream ();
  g_autoptr (GInputStream) second = make_long_stream ();
  PlateauOrigin origins[] = { { .stream = first }, { .stream = second } };
  Progress progress = { 0 };
  g_autoptr (PlateauProfile) profile =
      plateau_load (origins, 2, note_progress, &progress, NULL, NULL);

  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 2 * N_LINES);
  g_assert_cmpuint (progress.n_calls, >, 2);
  g_assert_cmpfloat (progress.fraction, ==, 1);
}

static void
test_cancelling_stops_early (void)
{
  g_autoptr (GInputStream) stream = make_long_stream ();
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  Progress progress = { .cancel = cancellable };

  g_assert_null (plateau_load (&(PlateauOrigin){ .stream = stream }, 1, note_progress, &progress,
                               cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpfloat (progress.fraction, <, 0.5);
}

/* Returns whether @origin fitted. If it did, nothing may be missing from it. */
static gboolean
load_within (const PlateauOrigin *origin, int megabytes, double n_samples)
{
  g_autofree char *limit = g_strdup_printf ("%d", megabytes);
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (GError) error = NULL;

  g_setenv ("PLATEAU_MEMORY_LIMIT", limit, TRUE);
  profile = plateau_load (origin, 1, NULL, NULL, NULL, &error);
  g_unsetenv ("PLATEAU_MEMORY_LIMIT");
  if (profile == NULL)
    g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE);
  else
    g_assert_cmpfloat (plateau_test_total (profile, "samples", NULL), ==, n_samples);
  return profile != NULL;
}

/* As `zstd --long=28` writes from a pipe: a window of 256 MiB, and one raw block. */
static void
test_long_zstd_window (void)
{
  static const char frame[] = "\x28\xb5\x2f\xfd\x00\x90\x49\x00\x00main;a 4\n";
  static const struct
  {
    const char *megabytes;
    gboolean fits;
  } cases[] = { { "600", TRUE }, { "200", FALSE } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlateauProfile) profile = NULL;
      g_autoptr (GError) error = NULL;

      g_setenv ("PLATEAU_MEMORY_LIMIT", cases[i].megabytes, TRUE);
      profile = plateau_test_try_load (frame, sizeof frame - 1, &error);
      g_unsetenv ("PLATEAU_MEMORY_LIMIT");
      g_assert_cmpint (profile != NULL, ==, cases[i].fits);
      if (profile != NULL)
        g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 4);
      else
        g_assert_nonnull (strstr (error->message, "does not fit in"));
    }
}

/* Each limit runs out at another step of the import. */
static void
assert_all_or_nothing (const PlateauOrigin *origin, double n_samples)
{
  int megabytes = 1;

  for (; !load_within (origin, megabytes, n_samples); megabytes += 1 + megabytes / 8)
    {
      g_assert_cmpint (megabytes, <, 200);
      if (origin->stream != NULL)
        g_assert_true (g_seekable_seek (G_SEEKABLE (origin->stream), 0, G_SEEK_SET, NULL, NULL));
    }
  g_assert_cmpint (megabytes, >, 1);
}

static void
test_memory_limit_gives_all_or_nothing (void)
{
  g_autoptr (GInputStream) stream = make_long_stream ();
  g_autoptr (GFile) file = get_data_file ("vernier/before.json.gz");

  assert_all_or_nothing (&(PlateauOrigin){ .stream = stream }, N_LINES);
  assert_all_or_nothing (&(PlateauOrigin){ .file = file }, 10988);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/load/merge-adds-up", test_merge_adds_up);
  g_test_add_func ("/load/merge-keeps-units-apart", test_merge_keeps_units_apart);
  g_test_add_func ("/load/merge-names-the-bad-file", test_merge_names_the_bad_file);
  g_test_add_func ("/load/progress-rises-to-one", test_progress_rises_to_one);
  g_test_add_func ("/load/cancelling-stops-early", test_cancelling_stops_early);
  g_test_add_func ("/load/memory-limit-gives-all-or-nothing",
                   test_memory_limit_gives_all_or_nothing);
  g_test_add_func ("/load/long-zstd-window", test_long_zstd_window);
  return g_test_run ();
}
