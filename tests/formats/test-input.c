/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <zstd.h>

#include "plateau-error.h"
#include "plateau-input.h"
#include "plateau-test-load.h"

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
  g_assert_true (plateau_input_check (input, NULL));
  g_assert_false (plateau_input_check_whole (input, &error));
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

static void
assert_refused (const char *data, gsize size, int code, const char *part)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (plateau_test_try_load (data, (gssize)size, &error));
  g_assert_error (error, PLATEAU_ERROR, code);
  g_assert_nonnull (strstr (error->message, part));
}

static void
test_utf16_big_endian (void)
{
  /* The name is é, a surrogate pair and half of one. */
  static const char text[] = "\xfe\xff\0m\0;\0\xe9\xd8\x3d\xdd\x25\xd8\x3d\0 \0\x37\0\n";
  g_autoptr (PlateauProfile) profile = plateau_test_try_load (text, sizeof text - 1, NULL);

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "é\U0001f525\ufffd"), ==, 7);
  assert_refused (text, sizeof text - 2, PLATEAU_ERROR_TRUNCATED,
                  "UTF-16 text is cut short at byte 19");
}

static void
test_wrong_gzip_checksum_is_refused (void)
{
  g_autofree char *data = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "data", "vernier", "before.json.gz", NULL), &data, &size,
      NULL));
  /* The checksum comes after the end of the JSON, where an importer might stop reading. */
  data[size - 8] ^= 1;
  assert_refused (data, size, PLATEAU_ERROR_MALFORMED, "gzip data is corrupt");
}

static void
test_zstd_profile_loads_unless_corrupt (void)
{
  char data[100];
  gsize size = ZSTD_compress (data, sizeof data, "main;a 3\n", 9, 1);
  g_autoptr (PlateauProfile) profile = plateau_test_try_load (data, (gssize)size, NULL);

  g_assert_cmpfloat (plateau_test_self (profile, NULL, "a"), ==, 3);
  assert_refused (data, size - 1, PLATEAU_ERROR_TRUNCATED, "cut short");
  data[4] |= 8; /* a reserved bit of the frame header */
  assert_refused (data, size, PLATEAU_ERROR_MALFORMED, "zstd data is corrupt");
}

/* Lines of up to 2^@max_bits bytes. */
static GString *
make_lines (guint n_lines, int max_bits)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < n_lines; i++)
    {
      for (int n = g_test_rand_int_range (0, 1 << g_test_rand_int_range (1, max_bits + 1)); n > 0;
           n--)
        g_string_append_c (text, (char)('a' + (text->len * 7 + i) % 23));
      g_string_append_c (text, '\n');
    }
  return text;
}

/* Reads until @limit bytes are consumed, and returns how many were. */
static gsize
compare_lines (PlateauInput *input, const GString *text, gsize limit)
{
  gsize offset = 0;
  const char *line;
  gsize length;

  while (offset < limit && (line = plateau_input_read_line (input, &length)) != NULL)
    {
      const char *start = text->str + offset;
      gsize expected = (const char *)memchr (start, '\n', text->len - offset) - start;

      g_assert_cmpmem (line, length, start, expected);
      offset += length + 1;
      g_assert_cmpuint (plateau_input_get_offset (input), ==, offset);
    }
  return offset;
}

static void
assert_on_thread (double fraction, gpointer thread)
{
  g_assert_true (g_thread_self () == thread);
}

static void
test_reading_ahead_gives_the_same_bytes (void)
{
  g_autoptr (GString) text = make_lines (300, 17);
  gsize bound = ZSTD_compressBound (text->len);
  char *packed = g_malloc (bound);
  g_autoptr (GBytes) zstd =
      g_bytes_new_take (packed, ZSTD_compress (packed, bound, text->str, text->len, 1));
  g_autoptr (GBytes) plain = g_bytes_new (text->str, text->len);
  const gsize chunk_sizes[] = { 1000, 16384, 16385, 131072 };

  for (gsize i = 0; i < 2 * G_N_ELEMENTS (chunk_sizes); i++)
    {
      g_autoptr (PlateauInput) input = plateau_input_new_for_bytes (i % 2 ? zstd : plain);

      plateau_input_set_chunk_size (input, chunk_sizes[i / 2]);
      plateau_input_set_progress (input, assert_on_thread, g_thread_self ());
      compare_lines (input, text, text->len / 2);
      plateau_input_rewind (input);
      g_assert_cmpuint (compare_lines (input, text, G_MAXSIZE), ==, text->len);
      g_assert_true (plateau_input_check (input, NULL));
    }
}

static void
test_reading_ahead_stops (void)
{
  g_autoptr (GString) text = make_lines (2000, 8);
  g_autoptr (GInputStream) stream =
      g_memory_input_stream_new_from_data (text->str, (gssize)text->len, NULL);
  g_autoptr (GCancellable) cancellable = g_cancellable_new ();
  g_autoptr (PlateauInput) input = plateau_input_new_for_stream (stream, cancellable);
  g_autoptr (GError) error = NULL;

  plateau_input_set_chunk_size (input, 100);
  compare_lines (input, text, 5000);
  g_assert_true (plateau_input_poll (input));
  g_cancellable_cancel (cancellable);
  g_assert_false (plateau_input_poll (input));
  g_assert_false (plateau_input_refill (input));
  g_assert_false (plateau_input_check (input, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
}

static void
test_cut_follows_the_bytes_read_ahead (void)
{
  g_autoptr (GString) text = make_lines (2000, 8);
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autofree char *packed = g_malloc (text->len);
  g_autoptr (PlateauInput) input = NULL;
  g_autoptr (GBytes) cut = NULL;
  g_autoptr (GError) error = NULL;
  gsize taken;
  gsize size;

  g_converter_convert (G_CONVERTER (gzip), text->str, text->len, packed, text->len,
                       G_CONVERTER_INPUT_AT_END, &taken, &size, NULL);
  cut = g_bytes_new (packed, size - 1);
  input = plateau_input_new_for_bytes (cut);
  plateau_input_set_chunk_size (input, 100);
  g_assert_cmpuint (compare_lines (input, text, G_MAXSIZE), ==, text->len);
  g_assert_true (plateau_input_check (input, NULL));
  g_assert_false (plateau_input_check_whole (input, &error));
  g_assert_nonnull (strstr (error->message, "cut short"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/input/gzip", test_gzip);
  g_test_add_func ("/input/zstd", test_zstd);
  g_test_add_func ("/input/pipe-rewinds", test_pipe_rewinds);
  g_test_add_func ("/input/utf16-big-endian", test_utf16_big_endian);
  g_test_add_func ("/input/wrong-gzip-checksum-is-refused", test_wrong_gzip_checksum_is_refused);
  g_test_add_func ("/input/zstd-profile-loads-unless-corrupt",
                   test_zstd_profile_loads_unless_corrupt);
  g_test_add_func ("/input/reading-ahead-gives-the-same-bytes",
                   test_reading_ahead_gives_the_same_bytes);
  g_test_add_func ("/input/reading-ahead-stops", test_reading_ahead_stops);
  g_test_add_func ("/input/cut-follows-the-bytes-read-ahead",
                   test_cut_follows_the_bytes_read_ahead);
  return g_test_run ();
}
