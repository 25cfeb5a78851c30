/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "plateau-document.h"
#include "plateau-test-folder.h"

#define WAIT_UNTIL(condition)                                                                      \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

#define TIMED                                                                                      \
  "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\","                           \
  "\"shared\":{\"frames\":[{\"name\":\"main\"}]},\"profiles\":[{\"type\":\"evented\","             \
  "\"name\":\"t\",\"unit\":\"nanoseconds\",\"startValue\":0,\"endValue\":9,\"events\":["           \
  "{\"type\":\"O\",\"frame\":0,\"at\":0},{\"type\":\"C\",\"frame\":0,\"at\":9}]}]}"

typedef struct
{
  char *start;
  PlateauLoader *loader;
  PlateauDocument *document;
  char *refusal;
} Fixture;

/* Each test has a folder of its own as its working directory. */
static void
set_up (Fixture *fixture, gconstpointer data)
{
  fixture->start = g_get_current_dir ();
  g_assert_no_errno (g_mkdir_with_parents (plateau_test_get_folder (), 0700));
  g_assert_no_errno (g_chdir (plateau_test_get_folder ()));
  g_assert_no_errno (g_mkdir ("runs", 0700));
}

static void
tear_down (Fixture *fixture, gconstpointer data)
{
  g_assert_finalize_object (fixture->document);
  g_object_unref (fixture->loader);
  g_assert_no_errno (g_chdir (fixture->start));
  g_free (fixture->start);
  g_free (fixture->refusal);
}

static FILE *
begin_writing (const char *path, const char *text)
{
  FILE *file = fopen (path, "we");

  g_assert_nonnull (file);
  g_assert_no_errno (fputs (text, file));
  g_assert_no_errno (fflush (file));
  return file;
}

static void
write_in_place (const char *path, const char *text)
{
  g_assert_no_errno (fclose (begin_writing (path, text)));
}

static void
write_by_rename (const char *path, const char *text)
{
  write_in_place (".new", text);
  g_assert_no_errno (g_rename (".new", path));
}

static PlateauLoader *
create_loader (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);

  return plateau_loader_new (&(PlateauOrigin){ file }, 1);
}

static void
on_refused (Fixture *fixture, const GError *cause)
{
  fixture->refusal = g_strdup (cause->message);
}

static void
start (Fixture *fixture, PlateauLoader *loader)
{
  fixture->loader = loader;
  fixture->document = plateau_document_new (loader);
  g_signal_connect_swapped (fixture->document, "refused", G_CALLBACK (on_refused), fixture);
  WAIT_UNTIL (plateau_document_get_profile (fixture->document) != NULL
              || plateau_document_get_error (fixture->document) != NULL);
}

static void
start_with_five (Fixture *fixture)
{
  write_in_place ("a.folded", "main;a 5\n");
  start (fixture, create_loader ("a.folded"));
}

static void
compare_with (Fixture *fixture, const char *path)
{
  g_autoptr (PlateauLoader) baseline = create_loader (path);

  g_clear_pointer (&fixture->refusal, g_free);
  plateau_document_compare (fixture->document, baseline);
  WAIT_UNTIL (fixture->refusal != NULL || plateau_document_has_baseline (fixture->document));
}

static double
get_total (Fixture *fixture, PlateauSide side)
{
  const PlateauProfile *profile = plateau_document_get_profile (fixture->document);
  double total = 0;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    if (plateau_profile_get_track_side (profile, track) == side)
      total += plateau_profile_get_track_total (profile, track, profile->default_metric);
  return total;
}

/* The very next profile has these totals, so none from half a file came between. */
static void
expect_next (Fixture *fixture, double before, double after)
{
  g_autoptr (PlateauProfile) old = NULL;

  g_set_object (&old, plateau_document_get_profile (fixture->document));
  WAIT_UNTIL (plateau_document_get_profile (fixture->document) != old);
  g_assert_cmpfloat (get_total (fixture, PLATEAU_BEFORE), ==, before);
  g_assert_cmpfloat (get_total (fixture, PLATEAU_AFTER), ==, after);
  g_assert_no_error (plateau_document_get_error (fixture->document));
}

static void
expect_complaint (Fixture *fixture, const char *part)
{
  WAIT_UNTIL (plateau_document_get_error (fixture->document) != NULL
              && strstr (plateau_document_get_error (fixture->document)->message, part) != NULL);
}

static void
count (guint *counter)
{
  ++*counter;
}

static void
note_done (gboolean *done, GFile *file, GFile *other, GFileMonitorEvent event)
{
  *done |= event == G_FILE_MONITOR_EVENT_CHANGES_DONE_HINT;
}

/* Writes @text, and waits until a file monitor calls that change done. With @closes unset, the file
 * stays open and is returned. */
static FILE *
write_and_be_noticed (const char *path, const char *text, gboolean closes)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileMonitor) monitor = g_file_monitor_file (file, G_FILE_MONITOR_NONE, NULL, NULL);
  gboolean done = FALSE;
  FILE *writer;

  g_signal_connect_swapped (monitor, "changed", G_CALLBACK (note_done), &done);
  writer = begin_writing (path, text);
  if (closes)
    g_assert_no_errno (fclose (g_steal_pointer (&writer)));
  WAIT_UNTIL (done);
  g_file_monitor_cancel (monitor);
  return writer;
}

static void
wait_for_checks (Fixture *fixture, guint wanted)
{
  guint n_checks = 0;
  gulong id = g_signal_connect_swapped (fixture->loader, "changed", G_CALLBACK (count), &n_checks);

  WAIT_UNTIL (n_checks >= wanted);
  g_signal_handler_disconnect (fixture->loader, id);
}

/* After this, only a new event can change the profile. */
static void
wait_for_rest (Fixture *fixture)
{
  WAIT_UNTIL (plateau_loader_is_idle (fixture->loader)
              && plateau_document_get_status (fixture->document) != PLATEAU_LOADER_LOADING);
}

static void
test_rewritten_file_is_reloaded (Fixture *fixture, gconstpointer data)
{
  start_with_five (fixture);
  write_in_place ("a.folded", "main;a 60\n");
  expect_next (fixture, 0, 60);
  write_by_rename ("a.folded", "main;a 70\n");
  expect_next (fixture, 0, 70);
  g_assert_cmpuint (plateau_document_get_n_reloads (fixture->document), ==, 2);
}

static void
test_link_is_followed (Fixture *fixture, gconstpointer data)
{
  write_in_place ("runs/1.folded", "main;a 5\n");
  g_assert_no_errno (symlink ("runs/1.folded", "latest"));
  start (fixture, create_loader ("latest"));
  wait_for_rest (fixture);
  write_in_place ("runs/1.folded", "main;a 60\n");
  expect_next (fixture, 0, 60);
}

/* Opening it a second time would block, or take bytes from the load. */
static void
test_pipe_is_read_once (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GSubprocess) writer = NULL;

  write_in_place ("a.folded", "main;a 5\n");
  g_assert_no_errno (mkfifo ("pipe", 0600));
  writer = g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, "cp", "a.folded", "pipe", NULL);
  start (fixture, create_loader ("pipe"));
  g_assert_true (g_subprocess_wait_check (writer, NULL, NULL));
  g_assert_cmpfloat (get_total (fixture, PLATEAU_AFTER), ==, 5);
  g_assert_false (plateau_loader_can_reload (fixture->loader));
  g_assert_true (plateau_loader_is_idle (fixture->loader));
}

static void
test_pausing_writer_is_waited_for (Fixture *fixture, gconstpointer data)
{
  FILE *writer;

  start_with_five (fixture);
  writer = write_and_be_noticed ("a.folded", "main;a 10\n", FALSE);
  /* The first may have begun before the monitor's event. */
  wait_for_checks (fixture, 2);
  plateau_document_reload (fixture->document);
  WAIT_UNTIL (plateau_document_get_status (fixture->document) == PLATEAU_LOADER_WAITING);
  g_assert_cmpfloat (get_total (fixture, PLATEAU_AFTER), ==, 5);

  g_assert_no_errno (fputs ("main;b 20\n", writer));
  g_assert_no_errno (fclose (writer));
  expect_next (fixture, 0, 30);
}

static void
test_half_a_first_file_is_no_previous_run (Fixture *fixture, gconstpointer data)
{
  FILE *writer = begin_writing ("a.folded", "main;a 10\n");

  start (fixture, create_loader ("a.folded"));
  g_assert_cmpint (plateau_document_get_status (fixture->document), ==, PLATEAU_LOADER_WAITING);
  g_assert_no_errno (fputs ("main;b 20\n", writer));
  g_assert_no_errno (fclose (writer));
  expect_next (fixture, 0, 30);
  g_assert_null (plateau_loader_get_previous (fixture->loader));
}

static void
test_bad_file_keeps_the_profile (Fixture *fixture, gconstpointer data)
{
  start_with_five (fixture);
  write_by_rename ("a.folded", "");
  expect_complaint (fixture, "a.folded");
  write_by_rename ("a.folded", "main;a 100\nmain;b 12");
  expect_complaint (fixture, "cut off");
  write_by_rename ("a.folded", "# plateau: one count, partial\nmain;a 100\n");
  expect_complaint (fixture, "ends early");
  write_by_rename ("a.folded", "{main};a 100\n{main};b 12");
  expect_complaint (fixture, "a.folded: The last line is cut off");
  g_assert_no_errno (g_remove ("a.folded"));
  WAIT_UNTIL (plateau_document_get_status (fixture->document) == PLATEAU_LOADER_GONE);
  g_assert_cmpfloat (get_total (fixture, PLATEAU_AFTER), ==, 5);

  write_in_place ("a.folded", "main;a 60\n");
  expect_next (fixture, 0, 60);
}

static void
test_reload_takes_a_file_without_a_last_line_break (Fixture *fixture, gconstpointer data)
{
  start_with_five (fixture);
  write_by_rename ("a.folded", "main;a 12");
  expect_complaint (fixture, "cut off");
  plateau_document_reload (fixture->document);
  expect_next (fixture, 0, 12);
  write_by_rename ("a.folded", "main;a 130");
  expect_next (fixture, 0, 130);
}

static void
test_following_can_be_stopped (Fixture *fixture, gconstpointer data)
{
  start_with_five (fixture);
  wait_for_rest (fixture);
  plateau_document_set_following (fixture->document, FALSE);
  write_and_be_noticed ("a.folded", "main;a 60\n", TRUE);
  wait_for_rest (fixture);
  g_assert_cmpfloat (get_total (fixture, PLATEAU_AFTER), ==, 5);
  plateau_document_set_following (fixture->document, TRUE);
  expect_next (fixture, 0, 60);
}

static void
test_each_run_is_compared_with_the_previous (Fixture *fixture, gconstpointer data)
{
  start_with_five (fixture);
  write_in_place ("a.folded", "main;a 60\n");
  expect_next (fixture, 0, 60);
  plateau_document_compare_previous (fixture->document);
  expect_next (fixture, 5, 60);
  g_assert_cmpstr (plateau_document_get_profile (fixture->document)->runs[0].name, ==,
                   "a.folded (previous)");

  write_in_place ("a.folded", "main;a 700\n");
  expect_next (fixture, 60, 700);
  plateau_document_reload (fixture->document);
  expect_next (fixture, 60, 700);
  plateau_document_compare (fixture->document, NULL);
  expect_next (fixture, 0, 700);
}

static void
test_both_sides_are_followed (Fixture *fixture, gconstpointer data)
{
  start_with_five (fixture);
  write_in_place ("runs/a.folded", "main;a 3\n");
  compare_with (fixture, "runs/a.folded");
  g_assert_cmpstr (plateau_document_get_profile (fixture->document)->runs[0].name, ==,
                   "runs/a.folded");

  write_in_place ("a.folded", "main;a 60\n");
  expect_next (fixture, 3, 60);
  write_in_place ("runs/a.folded", "main;a 40\n");
  expect_next (fixture, 40, 60);
}

static void
test_two_counts_are_a_comparison (Fixture *fixture, gconstpointer data)
{
  start_with_five (fixture);
  write_in_place ("a.folded", "main;a 3 40\nmain;b 1 20\n");
  expect_next (fixture, 4, 60);
}

static void
test_unfit_baseline_changes_nothing (Fixture *fixture, gconstpointer data)
{
  g_autoptr (PlateauProfile) profile = NULL;

  start_with_five (fixture);
  profile = g_object_ref (plateau_document_get_profile (fixture->document));
  compare_with (fixture, "absent.folded");
  g_assert_nonnull (fixture->refusal);
  g_assert_nonnull (strstr (fixture->refusal, "absent.folded"));
  write_in_place ("timed.json", TIMED);
  compare_with (fixture, "timed.json");
  g_assert_nonnull (fixture->refusal);
  g_assert_nonnull (strstr (fixture->refusal, "units"));

  g_assert_true (plateau_document_get_profile (fixture->document) == profile);
  g_assert_no_error (plateau_document_get_error (fixture->document));
  write_in_place ("a.folded", "main;a 60\n");
  expect_next (fixture, 0, 60);

  plateau_document_set_count_unit (fixture->document, PLATEAU_UNIT_NANOSECONDS, 1000);
  compare_with (fixture, "timed.json");
  g_assert_cmpfloat (get_total (fixture, PLATEAU_BEFORE), ==, 9);
  g_assert_cmpfloat (get_total (fixture, PLATEAU_AFTER), ==, 60000);
}

static void
test_merged_folder_takes_in_new_files (Fixture *fixture, gconstpointer data)
{
  FILE *log = begin_writing ("runs/server.log", "Started.\n");

  write_in_place ("runs/1.folded", "main;a 5\n");
  start (fixture, create_loader ("runs"));
  write_in_place ("runs/2.folded", "main;a 60\n");
  expect_next (fixture, 0, 65);
  g_assert_null (plateau_loader_get_previous (fixture->loader));

  write_by_rename ("runs/3.pb.gz", "\x1f\x8b broken");
  expect_complaint (fixture, "3.pb.gz");
  g_assert_cmpfloat (get_total (fixture, PLATEAU_AFTER), ==, 65);
  g_assert_no_errno (g_remove ("runs/3.pb.gz"));
  WAIT_UNTIL (plateau_document_get_error (fixture->document) == NULL);
  g_assert_no_errno (fclose (log));
}

static void
test_watched_folder_shows_the_newest_whole_file (Fixture *fixture, gconstpointer data)
{
  g_autoptr (GFile) folder = g_file_new_for_path ("runs");
  FILE *writer;

  start (fixture, plateau_loader_new_newest (&(PlateauOrigin){ folder }));
  g_assert_error (plateau_document_get_error (fixture->document), G_IO_ERROR, G_IO_ERROR_PENDING);
  write_in_place ("runs/z.folded", "main;a 5\n");
  expect_next (fixture, 0, 5);

  write_in_place ("runs/y.folded", "main;a 60\n");
  writer = begin_writing ("runs/x.folded", "main;a 700\n");
  expect_next (fixture, 0, 60);
  plateau_document_compare_previous (fixture->document);
  expect_next (fixture, 5, 60);
  g_assert_no_errno (fclose (writer));
  expect_next (fixture, 60, 700);
  g_assert_true (g_str_has_suffix (
      g_file_peek_path (plateau_loader_get_newest (fixture->loader)->file), "x.folded"));

  wait_for_rest (fixture);
  g_assert_no_errno (g_remove ("runs/x.folded"));
  wait_for_checks (fixture, 1);
  wait_for_rest (fixture);
  g_assert_cmpfloat (get_total (fixture, PLATEAU_AFTER), ==, 700);
}

static void
add (const char *path, void (*test) (Fixture *, gconstpointer))
{
  g_test_add (path, Fixture, NULL, set_up, test, tear_down);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);

  add ("/document/rewritten-file-is-reloaded", test_rewritten_file_is_reloaded);
  add ("/document/link-is-followed", test_link_is_followed);
  add ("/document/pipe-is-read-once", test_pipe_is_read_once);
  add ("/document/pausing-writer-is-waited-for", test_pausing_writer_is_waited_for);
  add ("/document/half-a-first-file-is-no-previous-run", test_half_a_first_file_is_no_previous_run);
  add ("/document/bad-file-keeps-the-profile", test_bad_file_keeps_the_profile);
  add ("/document/reload-takes-a-file-without-a-last-line-break",
       test_reload_takes_a_file_without_a_last_line_break);
  add ("/document/following-can-be-stopped", test_following_can_be_stopped);
  add ("/document/each-run-is-compared-with-the-previous",
       test_each_run_is_compared_with_the_previous);
  add ("/document/both-sides-are-followed", test_both_sides_are_followed);
  add ("/document/unfit-baseline-changes-nothing", test_unfit_baseline_changes_nothing);
  add ("/document/merged-folder-takes-in-new-files", test_merged_folder_takes_in_new_files);
  add ("/document/watched-folder-shows-the-newest-whole-file",
       test_watched_folder_shows_the_newest_whole_file);
  add ("/document/two-counts-are-a-comparison", test_two_counts_are_a_comparison);
  return g_test_run ();
}
