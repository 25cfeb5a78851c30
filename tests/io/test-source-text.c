/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>
#include <sys/stat.h>

#include "plateau-source-text.h"

static char *root;

static void
remove_root (void)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (paths, g_steal_pointer (&root));
  for (guint i = 0; i < paths->len; i++)
    {
      g_autoptr (GDir) folder = g_dir_open (paths->pdata[i], 0, NULL);
      const char *name;

      while (folder != NULL && (name = g_dir_read_name (folder)) != NULL)
        g_ptr_array_add (paths, g_build_filename (paths->pdata[i], name, NULL));
    }
  for (guint i = paths->len; i-- > 0;)
    g_remove (paths->pdata[i]);
}

static char *
write_file (const char *name, const char *text, gssize length)
{
  char *path = g_build_filename (root, name, NULL);
  g_autofree char *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, text, length, NULL));
  return path;
}

static void
assert_found (const char *name, const char *expected)
{
  g_autofree char *first = g_build_filename (root, "one", NULL);
  g_autofree char *second = g_build_filename (root, "two", NULL);
  const char *folders[] = { first, second, NULL };
  g_autoptr (PlateauSourceText) source = plateau_source_text_find (name, folders, NULL);

  g_assert_cmpstr (source != NULL ? source->text : NULL, ==, expected);
}

static void
test_longest_suffix_wins (void)
{
  g_autofree char *outside = write_file ("out side.rb", "outside", -1);
  g_autofree char *uri = g_filename_to_uri (outside, NULL, NULL);

  g_free (write_file ("one/a.rb", "short", -1));
  g_free (write_file ("two/lib/a.rb", "long", -1));
  g_free (write_file ("two/rack-2/lib/a.rb", "gem", -1));

  assert_found (outside, "outside");
  assert_found (uri, "outside");
  assert_found ("/no/such/lib/a.rb", "long");
  assert_found ("C:\\app\\lib\\a.rb", "long");
  assert_found ("file:///no/such/a.rb?v=1", "short");
  assert_found ("gem:rack-2:lib/a.rb", "gem");
  assert_found ("gem:other:lib/a.rb", "long");
  assert_found ("gem:x:../../out side.rb", NULL);
  assert_found ("lib/b.rb", NULL);
  assert_found ("", NULL);
}

static void
test_lines (void)
{
  static const char *const expected[] = { NULL, "a", "", "\xef\xbf\xbd", "last", NULL };
  g_autofree char *path = write_file ("a.c", "a\r\n\n\xff\nlast", -1);
  g_autoptr (PlateauSourceText) source = plateau_source_text_read (path, NULL);

  for (guint i = 0; i < G_N_ELEMENTS (expected); i++)
    {
      g_autofree char *line = plateau_source_text_dup_line (source, i);

      g_assert_cmpstr (line, ==, expected[i]);
    }
}

static void
assert_refused (const char *path, int code)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauSourceText) source = plateau_source_text_read (path, &error);

  g_assert_null (source);
  g_assert_error (error, G_IO_ERROR, code);
}

static void
test_only_text_is_read (void)
{
  g_autofree char *filler = g_strnfill (PLATEAU_MAX_SOURCE_SIZE + 1, 'x');
  g_autofree char *large = write_file ("large", filler, -1);
  g_autofree char *binary = write_file ("binary", "a\0b", 3);
  g_autofree char *fifo = g_build_filename (root, "fifo", NULL);

  assert_refused (fifo, G_IO_ERROR_NOT_FOUND);
  g_assert_cmpint (mkfifo (fifo, 0600), ==, 0);
  assert_refused (fifo, G_IO_ERROR_NOT_REGULAR_FILE);
  assert_found (fifo, NULL);
  assert_refused (root, G_IO_ERROR_NOT_REGULAR_FILE);
  assert_refused (large, G_IO_ERROR_NO_SPACE);
  assert_refused (binary, G_IO_ERROR_INVALID_DATA);
}

int
main (int argc, char **argv)
{
  int status;

  g_test_init (&argc, &argv, NULL);
  root = g_dir_make_tmp (NULL, NULL);
  g_assert_nonnull (root);
  g_test_add_func ("/source-text/longest-suffix-wins", test_longest_suffix_wins);
  g_test_add_func ("/source-text/lines", test_lines);
  g_test_add_func ("/source-text/only-text-is-read", test_only_text_is_read);
  status = g_test_run ();
  remove_root ();
  return status;
}
