/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <zstd.h>

#include "plateau-input.h"

static void
assert_lines (GInputStream *stream, gsize n_lines)
{
  g_autoptr (PlateauInput) input = plateau_input_new_for_stream (stream, NULL);
  const char *line;
  gsize length;

  plateau_input_set_chunk_size (input, 1);
  for (int pass = 0; pass < 2; pass++)
    {
      while ((line = plateau_input_read_line (input, &length)) != NULL)
        g_assert_cmpmem (line, length, "ab", 2);
      g_assert_true (plateau_input_check (input, NULL));
      g_assert_cmpuint (plateau_input_get_line_number (input), ==, n_lines);
      plateau_input_rewind (input);
    }
}

/* @member holds one line. */
static void
assert_joins_and_detects_truncation (const char *member, gsize size)
{
  g_autoptr (GInputStream) twice = g_memory_input_stream_new_from_data (member, (gssize)size, NULL);
  g_autoptr (GBytes) cut = g_bytes_new (member, size - 1);
  g_autoptr (PlateauInput) input = plateau_input_new_for_bytes (cut);
  g_autoptr (GError) error = NULL;

  g_memory_input_stream_add_data (G_MEMORY_INPUT_STREAM (twice), member, (gssize)size, NULL);
  assert_lines (twice, 2);
  plateau_input_consume (input, 100);
  g_assert_false (plateau_input_check (input, &error));
  g_assert_nonnull (strstr (error->message, "cut short"));
}

static void
test_gzip (void)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 6);
  char member[100];
  gsize taken;
  gsize size;

  g_converter_convert (G_CONVERTER (gzip), "ab\n", 3, member, sizeof member,
                       G_CONVERTER_INPUT_AT_END, &taken, &size, NULL);
  assert_joins_and_detects_truncation (member, size);
}

static void
test_zstd (void)
{
  char member[100];

  assert_joins_and_detects_truncation (member, ZSTD_compress (member, sizeof member, "ab\n", 3, 1));
}

static void
test_pipe_rewinds (void)
{
  g_autoptr (GSubprocess) child = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "printf",
                                                    "\xef\xbb\xbf%s", "ab\r\nab\nab", NULL);

  assert_lines (g_subprocess_get_stdout_pipe (child), 3);
  g_assert_true (g_subprocess_wait (child, NULL, NULL));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/input/gzip", test_gzip);
  g_test_add_func ("/input/zstd", test_zstd);
  g_test_add_func ("/input/pipe-rewinds", test_pipe_rewinds);
  return g_test_run ();
}
