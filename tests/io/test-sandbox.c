/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "plateau-export.h"
#include "plateau-loader.h"
#include "plateau-sandbox.h"
#include "plateau-test-folder.h"
#include "plateau-test-load.h"

#define STACKS "main;parse 3\n"

static GFile *attributed_document;
static const char *attributed_path;

/* Takes the place of the C library's, to answer as the portal does. */
ssize_t
getxattr (const char *path, const char *name, void *value, size_t size)
{
  if (attributed_path == NULL || !g_str_equal (name, "user.document-portal.host-path")
      || !g_str_equal (path, g_file_peek_path (attributed_document)))
    return -1;
  return (ssize_t)g_strlcpy (value, attributed_path, size);
}

static GFile *
make_file (const char *folder, const char *name, const char *text)
{
  const struct timespec times[] = { { 1000, 5 }, { 1000, 5 } };
  GFile *file = g_file_new_build_filename (folder, name, NULL);
  g_autofree char *parent = g_path_get_dirname (g_file_peek_path (file));

  g_assert_no_errno (g_mkdir_with_parents (parent, 0700));
  g_assert_true (g_file_set_contents (g_file_peek_path (file), text, -1, NULL));
  g_assert_no_errno (utimensat (AT_FDCWD, g_file_peek_path (file), times, 0));
  return file;
}

static GFile *
make_document (const char *text)
{
  return make_file (g_get_user_runtime_dir (), "doc/1a2b3c/run.folded", text);
}

static void
test_names (void)
{
  g_autoptr (GFile) document = make_document (STACKS);
  g_autoptr (GFile) inner = g_file_new_for_path ("/run/flatpak/doc/1a2b3c/runs/a.folded");
  g_autoptr (GFile) other = make_file (plateau_test_get_folder (), "doc/1a2b3c/a.folded", STACKS);
  g_autofree char *name = plateau_sandbox_dup_shown_name (document);
  g_autofree char *inner_name = plateau_sandbox_dup_shown_name (inner);
  g_autofree char *other_name = plateau_sandbox_dup_shown_name (other);

  g_assert_true (plateau_sandbox_is_document (document));
  g_assert_false (plateau_sandbox_is_document (other));
  g_assert_cmpstr (name, ==, "run.folded");
  g_assert_cmpstr (inner_name, ==, "runs/a.folded");
  g_assert_cmpstr (other_name, ==, g_file_peek_path (other));
}

static void
assert_resolves (GFile *document, const char *host_path, GFile *expected)
{
  g_autoptr (GFile) resolved = NULL;

  attributed_document = document;
  attributed_path = host_path;
  resolved = plateau_sandbox_resolve (document);
  attributed_path = NULL;
  g_assert_true (g_file_equal (resolved, expected));
}

static void
test_resolves_only_to_the_same_file (void)
{
  g_autoptr (GFile) document = make_document (STACKS);
  g_autoptr (GFile) host = make_file (plateau_test_get_folder (), "caf\xe9/run.folded", STACKS);
  g_autoptr (GFile) other = make_file (plateau_test_get_folder (), "run.folded", "main 1\n");

  assert_resolves (document, g_file_peek_path (host), host);
  assert_resolves (document, g_file_peek_path (other), document);
  assert_resolves (document, "/out/of/sight/run.folded", document);
  assert_resolves (document, NULL, document);
}

static void
test_export_keeps_the_profile (void)
{
  g_autoptr (GFile) input = make_file (plateau_test_get_folder (), "run.folded", STACKS);
  g_autoptr (GFile) document = make_document (STACKS);
  g_autoptr (GBytes) bytes = g_bytes_new_static ("new", 3);
  g_autoptr (GError) error = NULL;

  g_assert_false (plateau_export_write (document, bytes, &input, 1, NULL, &error));
  g_assert_true (g_str_has_prefix (error->message, "“run.folded” is the profile itself"));
}

static void
test_errors_name_the_sandbox (void)
{
  g_autoptr (GFile) missing = g_file_new_build_filename (plateau_test_get_folder (), "a", NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (GError) perf_error = NULL;
  const char recording[104] = "PERFILE2\x68";

  g_assert_null (plateau_origin_open (&(PlateauOrigin){ missing }, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_NOT_FOUND);
  g_assert_nonnull (strstr (error->message, "does not see the system’s /tmp"));

  g_assert_null (plateau_test_try_load (recording, sizeof recording, &perf_error));
  g_assert_nonnull (strstr (perf_error->message, "a Flatpak cannot run. Run “perf script"));
}

static gboolean
fail_on_hang (gpointer unused)
{
  g_assert_not_reached ();
}

static void
wait_for_total (PlateauLoader *loader, double total)
{
  guint guard = g_timeout_add_seconds (25, fail_on_hang, NULL);

  while (plateau_loader_get_profile (loader) == NULL
         || plateau_test_total (plateau_loader_get_profile (loader), NULL, "main") != total)
    g_main_context_iteration (NULL, TRUE);
  g_source_remove (guard);
}

/* A write through a hard link in another folder is no event either. The second comes after the
 * check that follows new monitors. */
static void
test_follows_without_events (void)
{
  g_autoptr (GFile) document = make_document (STACKS);
  g_autoptr (GFile) host = make_file (plateau_test_get_folder (), "run.folded", "");
  g_autoptr (PlateauLoader) loader = NULL;

  g_assert_no_errno (g_unlink (g_file_peek_path (host)));
  g_assert_no_errno (link (g_file_peek_path (document), g_file_peek_path (host)));
  loader = plateau_loader_new (&(PlateauOrigin){ document }, 1);
  for (int total = 3; total < 5; total++)
    {
      int fd;

      wait_for_total (loader, total);
      fd = open (g_file_peek_path (host), O_WRONLY | O_APPEND);
      g_assert_cmpint (write (fd, "main 1\n", 7), ==, 7);
      close (fd);
    }
  wait_for_total (loader, 5);
}

int
main (int argc, char **argv)
{
  g_setenv ("FLATPAK_ID", PLATEAU_APP_ID, TRUE);
  g_setenv ("PATH", "/nonexistent", TRUE);
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/sandbox/names", test_names);
  g_test_add_func ("/sandbox/resolves-only-to-the-same-file", test_resolves_only_to_the_same_file);
  g_test_add_func ("/sandbox/export-keeps-the-profile", test_export_keeps_the_profile);
  g_test_add_func ("/sandbox/errors-name-the-sandbox", test_errors_name_the_sandbox);
  g_test_add_func ("/sandbox/follows-without-events", test_follows_without_events);
  return g_test_run ();
}
