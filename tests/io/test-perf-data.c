/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <errno.h>
#include <glib/gstdio.h>
#include <signal.h>

#include "plateau-error.h"
#include "plateau-test-load.h"

#define DATA "PERFILE2 and the rest"
#define PRINT_SAMPLE "printf 'app 1 1.0: 5 cycles:\\n\\t10 work (/bin/app)\\n\\n'\n"
/* Fails unless it was given the recording, and notes under which name. */
#define CHECK_DATA                                                                                 \
  "read -r data <\"$3\"; [ \"$data\" = '" DATA "' ] || exit 9\n"                                   \
  "printf %s \"$3\" >\"$PATH/note\"\n"

/* Empty at the start of each test. It is all of PATH. */
static char *folder;

static void
run_and_tidy (gconstpointer test)
{
  g_autoptr (GDir) dir = NULL;
  const char *name;

  ((GTestFunc)test) ();
  dir = g_dir_open (folder, 0, NULL);
  while ((name = g_dir_read_name (dir)) != NULL)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL);

      g_unlink (path);
    }
}

static GFile *
write_file (const char *name, const char *contents, int mode)
{
  g_autofree char *path = g_build_filename (folder, name, NULL);

  g_assert_true (
      g_file_set_contents_full (path, contents, -1, G_FILE_SET_CONTENTS_CONSISTENT, mode, NULL));
  return g_file_new_for_path (path);
}

static void
install_perf (const char *body)
{
  g_autofree char *script = g_strconcat ("#!/bin/sh\n", body, NULL);

  g_object_unref (write_file ("perf", script, 0700));
}

static char *
read_note (void)
{
  g_autofree char *path = g_build_filename (folder, "note", NULL);
  char *note = NULL;

  g_assert_true (g_file_get_contents (path, &note, NULL, NULL));
  return note;
}

static void
test_runs_perf_script (void)
{
  g_autoptr (GFile) file = write_file ("-a $(b); 'c'.data", DATA, 0600);
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *path = NULL;

  install_perf ("[ \"$1 $2 $PERF_PAGER ${DEBUGINFOD_URLS-unset}\" = 'script -i cat ' ] "
                "|| exit 8\n" CHECK_DATA PRINT_SAMPLE);
  profile = plateau_load_file (file, NULL, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (profile->format, ==, "perf-data");
  g_assert_null (profile->warnings[0]);
  g_assert_cmpfloat (plateau_test_self (profile, "cycles", "work"), ==, 5);
  path = read_note ();
  g_assert_cmpstr (path, ==, g_file_peek_path (file));
}

static void
assert_read_from_a_copy (const PlateauProfile *profile)
{
  g_autofree char *path = read_note ();

  g_assert_nonnull (profile);
  g_assert_cmpfloat (plateau_test_self (profile, "cycles", "work"), ==, 5);
  g_assert_false (g_file_test (path, G_FILE_TEST_EXISTS));
}

static void
test_stream_is_copied (void)
{
  g_autoptr (PlateauProfile) profile = NULL;

  install_perf (CHECK_DATA PRINT_SAMPLE);
  profile = plateau_test_load_text (DATA);
  assert_read_from_a_copy (profile);
}

static void
test_compressed_file_is_copied (void)
{
  g_autoptr (GFile) file = write_file ("perf.data.gz", "", 0600);
  g_autoptr (GFileOutputStream) raw = g_file_append_to (file, 0, NULL, NULL);
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autoptr (GOutputStream) stream =
      g_converter_output_stream_new (G_OUTPUT_STREAM (raw), G_CONVERTER (gzip));
  g_autoptr (PlateauProfile) profile = NULL;

  g_assert_true (g_output_stream_write_all (stream, DATA, strlen (DATA), NULL, NULL, NULL));
  g_assert_true (g_output_stream_close (stream, NULL, NULL));
  install_perf (CHECK_DATA PRINT_SAMPLE);
  profile = plateau_load_file (file, NULL, NULL);
  assert_read_from_a_copy (profile);
}

static void
assert_fails_with (const char *body, const char *message)
{
  g_autoptr (GError) error = NULL;

  install_perf (body);
  g_assert_null (plateau_test_try_load (DATA, -1, &error));
  g_assert_cmpstr (error->message + strlen ("Standard input: "), ==, message);
}

static void
test_failure_gives_no_profile (void)
{
  assert_fails_with (PRINT_SAMPLE "printf 'a\\n\\nb\\nc\\nd\\ne\\n' >&2; exit 3",
                     "“perf script” failed with status 3: a b c d");
  assert_fails_with (PRINT_SAMPLE "kill -KILL $$", "“perf script” was ended by signal 9");
  assert_fails_with ("", "The profile holds no samples and no markers");
}

/* More than a pipe holds. */
static void
test_complaints_become_a_warning (void)
{
  g_autoptr (PlateauProfile) profile = NULL;

  install_perf ("printf 'lost 2 chunks\\n%200000s' . >&2\n" PRINT_SAMPLE);
  profile = plateau_test_load_text (DATA);
  g_assert_true (plateau_test_has_warning (profile, "lost 2 chunks"));
  g_assert_false (profile->partial);

  g_clear_object (&profile);
  install_perf (PRINT_SAMPLE "echo unexpected end of event stream >&2");
  profile = plateau_test_load_text (DATA);
  g_assert_true (profile->partial);
}

static void
test_missing_perf_gives_the_command (void)
{
  g_autoptr (GFile) file = write_file ("my run.data", DATA, 0600);
  g_autofree char *command =
      g_strdup_printf ("perf script -i '%s' > perf.txt", g_file_peek_path (file));
  g_autoptr (GError) error = NULL;

  g_assert_null (plateau_load_file (file, NULL, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_UNSUPPORTED);
  g_assert_nonnull (strstr (error->message, command));
}

/* The size is unknown only for perf's output. */
static void
cancel_at_output (double fraction, gpointer cancellable)
{
  if (fraction < 0)
    g_cancellable_cancel (cancellable);
}

static void
test_cancelling_ends_perf (void)
{
  g_autoptr (GFile) file = write_file ("perf.data", DATA, 0600);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  g_autofree char *pid = NULL;

  install_perf ("echo $$ >\"$PATH/note\"\n" PRINT_SAMPLE "printf '%2000s'; kill -STOP $$");
  g_assert_null (plateau_load (&(PlateauOrigin){ .file = file }, 1, cancel_at_output, cancellable,
                               cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  pid = read_note ();
  g_assert_cmpint (kill ((pid_t)g_ascii_strtoll (pid, NULL, 10), 0), ==, -1);
  g_assert_cmpint (errno, ==, ESRCH);
}

/* A header, two records of 16 bytes, and one feature. The last two words are its section. */
static const guint64 recording[] = {
  0x32454c4946524550, 104, 0,           0, 0,   104, 32, 0, 0, 4, 0, 0, 0,
  16ULL << 48,        0,   16ULL << 48, 0, 152, 0,
};

static void
test_cut_recording (void)
{
  g_autofree char *od = g_find_program_in_path ("/usr/bin/od");

  if (G_BYTE_ORDER != G_LITTLE_ENDIAN || od == NULL)
    {
      g_test_skip ("The recording is little-endian, and od reads it");
      return;
    }

  /* The one sample's period is the size of the data. */
  install_perf ("echo app 1 1.0: $(/usr/bin/od -An -tu8 -j48 -N8 \"$3\") cycles:\n"
                "printf '\\t10 work (/bin/app)\\n\\n'\n");
  for (gssize length = 104; length <= (gssize)sizeof recording; length += 4)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile =
          plateau_test_try_load ((const char *)recording, length, &error);

      if (length < 120)
        {
          g_assert_nonnull (strstr (error->message, "cut short at byte 1"));
          continue;
        }
      g_assert_no_error (error);
      g_assert_cmpint (profile->partial, ==, length < (gssize)sizeof recording);
      g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, length < 136 ? 16 : 32);
    }
}

/* The stand-in answers each option as perf 6.1 does. */
static void
test_options (void)
{
  g_autoptr (PlateauProfile) profile = NULL;

  install_perf ("depth=127 owner=other\n"
                "for word; do case $word in\n"
                "  --force) owner=any;;\n"
                "  --max-stack=*) depth=${word#*=};;\n"
                "  --fields=+period,+ip,+sym,+dso)\n"
                "    period=40 frame='ffffffff823e9b3e __schedule ([kernel.kallsyms])';;\n"
                "esac; done\n"
                "[ $owner = any ] || exit 255\n"
                "echo \"     app 1 [000] 1.0: $period sched:sched_switch: prev_pid=1 $frame\"\n"
                "echo 'app 1 2.0: 5 cycles:'\n"
                "i=0; while [ $((i += 1)) -le 300 ] && [ $i -le $depth ]; do\n"
                "  printf '\\t10 f%d (/bin/app)\\n' $i\n"
                "done; echo\n");
  profile = plateau_test_load_text (DATA);
  g_assert_null (profile->warnings[0]);
  g_assert_cmpfloat (plateau_test_self (profile, "sched:sched_switch", "__schedule"), ==, 40);
  g_assert_cmpfloat (plateau_test_total (profile, "cycles", "f300"), ==, 5);
}

static void
test_switch_records (void)
{
  g_autoptr (PlateauProfile) profile = NULL;

  install_perf ("printf 'app 1 1.0: 5 cycles:\\n\\t10 main (/bin/app)\\n\\n'\n"
                "case $* in *--show-switch-events*)\n"
                "  echo 'app 1 1.0: PERF_RECORD_SWITCH OUT'\n"
                "  echo 'app 1 1.5: PERF_RECORD_SWITCH IN';;\n"
                "esac\n");
  profile = plateau_test_load_text (DATA);
  g_assert_cmpfloat (plateau_test_total (profile, "wall", NULL), ==, 5e8);
}

static void
test_share_of_lost_samples (void)
{
  g_autoptr (PlateauProfile) profile = NULL;

  install_perf ("printf 'a\\nb\\nc\\nWarning:\\nProcessed 1056 events and lost 24 chunks!\\n\\n"
                "Check IO/CPU overload!\\n\\nWarning:\\n"
                "Processed 1212 samples and lost 45.96%%!\\n\\n' >&2\n" PRINT_SAMPLE);
  profile = plateau_test_load_text (DATA);
  g_assert_true (
      plateau_test_has_warning (profile, "24 chunks! Processed 1212 samples and lost 45.96%!"));
}

/* A binary that is gone but has names was found in perf's cache. */
static void
test_deleted_binary (void)
{
  g_autoptr (PlateauProfile) profile = NULL;

  install_perf ("echo 'app 1 1.0: 5 cycles:'\n"
                "printf '\\t10 [unknown] (%s)\\n' \"$PATH/gone\" \"$PATH/perf\" //anon '[vdso]'\n"
                "printf '\\t10 main (%s)\\n\\n' \"$PATH/cached\"\n");
  profile = plateau_test_load_text (DATA);
  g_assert_true (plateau_test_has_warning (profile, "/gone” was deleted"));
  g_assert_null (profile->warnings[1]);
}

static void
test_threads_folder (void)
{
  /* A header, a word of data, and the section of the feature that marks an index. */
  static const guint64 header[] = {
    0x32454c4946524550, 104, 0, 0, 0, 104, 8, 0, 0, 1 << 24, 0, 0, 0, 0, 128, 0
  };
  g_autoptr (GFile) outer = g_file_new_for_path (folder);
  g_autoptr (GFile) run = g_file_get_child (outer, "perf.data");
  g_autoptr (GFile) index = g_file_get_child (run, "data");
  g_autoptr (GFile) part = NULL;
  g_autoptr (GError) error = NULL;
  g_autoptr (GPtrArray) entries = NULL;
  g_autoptr (PlateauProfile) profile = NULL;
  g_autofree char *path = NULL;

  g_assert_true (g_file_make_directory (run, NULL, NULL));
  g_assert_true (
      g_file_set_contents (g_file_peek_path (index), (const char *)header, sizeof header, NULL));
  part = write_file ("perf.data/data.0", "records", 0600);
  entries = plateau_snapshot_new (&(PlateauOrigin){ outer }, 1, NULL);
  g_assert_cmpuint (entries->len, ==, 2);
  g_assert_true (g_file_equal (((PlateauEntry *)entries->pdata[1])->origin.file, index));

  install_perf ("printf %s \"$3\" >\"$PATH/note\"\n" PRINT_SAMPLE);
  profile = plateau_load_file (run, NULL, &error);
  g_assert_no_error (error);
  g_assert_null (profile->warnings[0]);
  g_assert_cmpfloat (plateau_test_self (profile, "cycles", "work"), ==, 5);
  path = read_note ();
  g_assert_cmpstr (path, ==, g_file_peek_path (run));

  g_assert_null (plateau_test_try_load ((const char *)header, sizeof header, &error));
  g_assert_nonnull (strstr (error->message, "Open the folder"));
  g_assert_true (g_file_delete (part, NULL, NULL) && g_file_delete (index, NULL, NULL)
                 && g_file_delete (run, NULL, NULL));
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  folder = g_dir_make_tmp ("plateau-XXXXXX", NULL);
  g_setenv ("PATH", folder, TRUE);
  g_setenv ("DEBUGINFOD_URLS", "set by the user", TRUE);
  g_test_add_data_func ("/load/perf-data/runs-perf-script", test_runs_perf_script, run_and_tidy);
  g_test_add_data_func ("/load/perf-data/stream-is-copied", test_stream_is_copied, run_and_tidy);
  g_test_add_data_func ("/load/perf-data/compressed-file-is-copied", test_compressed_file_is_copied,
                        run_and_tidy);
  g_test_add_data_func ("/load/perf-data/failure-gives-no-profile", test_failure_gives_no_profile,
                        run_and_tidy);
  g_test_add_data_func ("/load/perf-data/complaints-become-a-warning",
                        test_complaints_become_a_warning, run_and_tidy);
  g_test_add_data_func ("/load/perf-data/missing-perf-gives-the-command",
                        test_missing_perf_gives_the_command, run_and_tidy);
  g_test_add_data_func ("/load/perf-data/cancelling-ends-perf", test_cancelling_ends_perf,
                        run_and_tidy);
  g_test_add_data_func ("/load/perf-data/cut-recording", test_cut_recording, run_and_tidy);
  g_test_add_data_func ("/load/perf-data/options", test_options, run_and_tidy);
  g_test_add_data_func ("/load/perf-data/switch-records", test_switch_records, run_and_tidy);
  g_test_add_data_func ("/load/perf-data/share-of-lost-samples", test_share_of_lost_samples,
                        run_and_tidy);
  g_test_add_data_func ("/load/perf-data/deleted-binary", test_deleted_binary, run_and_tidy);
  g_test_add_data_func ("/load/perf-data/threads-folder", test_threads_folder, run_and_tidy);
  status = g_test_run ();
  g_rmdir (folder);
  g_free (folder);
  return status;
}
