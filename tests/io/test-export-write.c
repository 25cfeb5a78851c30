/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "plateau-export.h"
#include "plateau-test-folder.h"

static int signal_at_sync;

/* Takes the place of the C library's, to stop the process between the draft and its rename. */
int
fsync (int fd)
{
  return signal_at_sync != 0 ? kill (getpid (), signal_at_sync) : 0;
}

static void
enter_folder (void)
{
  g_assert_no_errno (g_mkdir_with_parents (plateau_test_get_folder (), 0700));
  g_assert_no_errno (g_chdir (plateau_test_get_folder ()));
  umask (022);
}

/* Returns the error's message, or NULL. */
static char *
write_file (const char *name, const char *text, const char *input_name, GCancellable *cancellable)
{
  g_autoptr (GFile) file = g_file_new_for_path (name);
  g_autoptr (GFile) input = input_name != NULL ? g_file_new_for_path (input_name) : NULL;
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (GError) error = NULL;

  return plateau_export_write (file, bytes, &input, input != NULL, cancellable, &error)
             ? NULL
             : g_strdup (error->message);
}

static void
assert_refused (const char *name, const char *text, const char *input, const char *cause)
{
  g_autofree char *message = write_file (name, text, input, NULL);

  g_assert_nonnull (message);
  g_assert_nonnull (strstr (message, name));
  g_assert_nonnull (strstr (message, cause));
}

static void
assert_file (const char *name, const char *text, guint mode)
{
  g_autofree char *contents = NULL;
  GStatBuf status;

  g_assert_true (g_file_get_contents (name, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, text);
  g_assert_no_errno (g_lstat (name, &status));
  g_assert_cmphex (status.st_mode, ==, S_IFREG | mode);
}

static guint
count_files (void)
{
  g_autoptr (GDir) folder = g_dir_open (".", 0, NULL);
  guint n = 0;

  while (g_dir_read_name (folder) != NULL)
    n++;
  return n;
}

static void
test_inputs_are_kept (void)
{
  enter_folder ();
  g_assert_no_errno (g_mkdir ("runs", 0700));
  g_assert_null (write_file ("linked.folded", "old", NULL, NULL));
  g_assert_null (write_file ("twin.folded", "old", NULL, NULL));
  g_assert_no_errno (symlink ("../linked.folded", "runs/1.folded"));
  g_assert_no_errno (link ("twin.folded", "runs/2.folded"));
  g_assert_no_errno (symlink ("twin.folded", "alias.folded"));

  assert_refused ("alias.folded", "new", "twin.folded", "the profile itself");
  assert_refused ("linked.folded", "new", "runs", "the profile itself");
  assert_refused ("twin.folded", "new", "runs", "the profile itself");
  assert_refused ("runs/3.folded", "new", "runs", "folder of profiles");
  g_assert_null (write_file ("runs/picture.png", "new", "runs", NULL));
  assert_file ("linked.folded", "old", 0644);
  assert_file ("twin.folded", "old", 0644);
}

static void
test_permissions_are_kept (void)
{
  enter_folder ();
  g_assert_null (write_file ("out", "old", NULL, NULL));
  g_assert_no_errno (g_chmod ("out", 0660));
  g_assert_null (write_file ("out", "new", NULL, NULL));
  assert_file ("out", "new", 0660);

  g_assert_no_errno (g_chmod ("out", 0444));
  assert_refused ("out", "newer", NULL, "read-only");
  assert_file ("out", "new", 0444);
}

static void
test_links_are_written_through (void)
{
  enter_folder ();
  g_assert_no_errno (g_mkdir ("links", 0700));
  g_assert_no_errno (symlink ("../target", "links/dangling"));
  g_assert_no_errno (symlink ("links/dangling", "out"));
  g_assert_null (write_file ("out", "new", NULL, NULL));
  assert_file ("target", "new", 0644);
  g_assert_true (g_file_test ("out", G_FILE_TEST_IS_SYMLINK));

  g_assert_no_errno (symlink ("loop", "loop"));
  assert_refused ("loop", "new", NULL, "symbolic links");
  g_assert_true (g_file_test ("loop", G_FILE_TEST_IS_SYMLINK));
}

static void
test_failure_changes_nothing (void)
{
  g_autofree char *large = g_strnfill (100000, 'x');
  g_autoptr (GCancellable) cancelled = g_cancellable_new ();
  g_autofree char *message = NULL;
  struct rlimit limit;

  enter_folder ();
  g_assert_null (write_file ("out", "old", NULL, NULL));
  g_assert_true (signal (SIGXFSZ, SIG_IGN) != SIG_ERR);
  g_assert_no_errno (getrlimit (RLIMIT_FSIZE, &limit));
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 50000, limit.rlim_max }));
  assert_refused ("out", large, NULL, "too large");
  assert_refused ("other", large, NULL, "too large");
  g_assert_no_errno (setrlimit (RLIMIT_FSIZE, &limit));

  g_cancellable_cancel (cancelled);
  message = write_file ("out", "new", NULL, cancelled);
  g_assert_nonnull (message);
  assert_file ("out", "old", 0644);
  g_assert_cmpuint (count_files (), ==, 1);
}

/* The signal comes from the sync, so this also shows that there is one before the rename. */
static void
test_signal_leaves_no_draft (void)
{
  pid_t child;
  int status;

  enter_folder ();
  child = fork ();
  if (child == 0)
    {
      signal_at_sync = SIGTERM;
      write_file ("out", "new", NULL, NULL);
      _exit (0);
    }
  g_assert_cmpint (waitpid (child, &status, 0), ==, child);
  g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGTERM);
  assert_file ("out", "new", 0644);
  g_assert_cmpuint (count_files (), ==, 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/export/write/inputs-are-kept", test_inputs_are_kept);
  g_test_add_func ("/export/write/permissions-are-kept", test_permissions_are_kept);
  g_test_add_func ("/export/write/links-are-written-through", test_links_are_written_through);
  g_test_add_func ("/export/write/failure-changes-nothing", test_failure_changes_nothing);
  g_test_add_func ("/export/write/signal-leaves-no-draft", test_signal_leaves_no_draft);
  return g_test_run ();
}
