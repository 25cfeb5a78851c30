/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <glib/gstdio.h>

#include "plateau-objdump.h"
#include "plateau-test-folder.h"

/* Runs @script in place of objdump, for the addresses from 0x10 up to 0x20. */
static GArray *
read_from (const char *script, gint64 deadline, GCancellable *cancellable, GError **error)
{
  g_autofree char *program = g_build_filename (plateau_test_get_folder (), "objdump", NULL);
  g_autofree char *text = g_strconcat ("#!/bin/sh\nPATH=/usr/bin:/bin\n", script, "\n", NULL);

  g_assert_cmpint (g_mkdir_with_parents (plateau_test_get_folder (), 0700), ==, 0);
  g_assert_true (g_file_set_contents (program, text, -1, NULL));
  g_assert_cmpint (g_chmod (program, 0755), ==, 0);
  g_setenv ("PATH", plateau_test_get_folder (), TRUE);
  return plateau_objdump_read ("@-file", 0x10, 0x20, deadline, cancellable, error);
}

static void
test_texts (void)
{
  static const char *const expected[] = { "stp    x29, x30, [sp, #-16]!", "b.ne   18 <+0x8>",
                                          "bl     400 <other+0x4>", "./@-file" };
  g_autoptr (GArray) instructions = read_from (
      "for last; do :; done\n"
      "printf 'f:     file format elf64\\n\\n0000000000000010 <walk>:\\n'\n"
      "printf '  10:\\tstp\\tx29, x30, [sp, #-16]!\\n  14:\\tb.ne\\t18 <before<int>+0x108>\\n'\n"
      "printf '  18:\\tbl\\t400 <other+0x4>\\n  1c:\\t%s\\n  20:\\tret\\n' \"$last\"",
      G_MAXINT64, NULL, NULL);

  g_assert_cmpuint (instructions->len, ==, G_N_ELEMENTS (expected));
  for (guint i = 0; i < instructions->len; i++)
    {
      g_assert_cmphex (g_array_index (instructions, PlateauInstruction, i).address, ==,
                       0x10 + 4 * i);
      g_assert_cmpstr (g_array_index (instructions, PlateauInstruction, i).text, ==, expected[i]);
    }
}

static void
test_deadline (void)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_from ("exec sleep 1000", g_get_monotonic_time () + 50000, NULL, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_TIMED_OUT);
}

static gpointer
cancel_soon (gpointer cancellable)
{
  g_usleep (50000);
  g_cancellable_cancel (cancellable);
  return NULL;
}

static void
test_cancel (void)
{
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (GError) error = NULL;
  GThread *thread = g_thread_new ("cancel", cancel_soon, cancellable);

  g_assert_null (read_from ("exec sleep 1000", G_MAXINT64, cancellable, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_thread_join (thread);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, G_TEST_OPTION_ISOLATE_DIRS, NULL);
  g_test_add_func ("/objdump/texts", test_texts);
  g_test_add_func ("/objdump/deadline", test_deadline);
  g_test_add_func ("/objdump/cancel", test_cancel);
  return g_test_run ();
}
