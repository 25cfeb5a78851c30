/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "output.h"

#include <string.h>

Output *
output_open (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_commandline_arg (path);
  Output *out = g_new0 (Output, 1);

  out->stream = G_OUTPUT_STREAM (g_file_replace (file, NULL, FALSE, 0, NULL, &out->error));
  if (out->stream != NULL && g_str_has_suffix (path, ".gz"))
    {
      g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
      g_autoptr (GOutputStream) plain = out->stream;

      out->stream = g_converter_output_stream_new (plain, G_CONVERTER (gzip));
    }
  return out;
}

static void
flush (Output *out)
{
  if (out->error == NULL)
    g_output_stream_write_all (out->stream, out->buffer, out->length, NULL, NULL, &out->error);
  out->length = 0;
}

gboolean
output_close (Output *out, GError **error)
{
  gboolean written;

  flush (out);
  written = out->error == NULL && g_output_stream_close (out->stream, NULL, &out->error);
  if (!written)
    g_propagate_error (error, out->error);
  g_clear_object (&out->stream);
  g_free (out);
  return written;
}

void
put_bytes (Output *out, const void *bytes, gsize length)
{
  g_assert (length <= sizeof out->buffer);
  if (length > sizeof out->buffer - out->length)
    flush (out);
  memcpy (out->buffer + out->length, bytes, length);
  out->length += length;
}

void
put_text (Output *out, const char *text)
{
  put_bytes (out, text, strlen (text));
}

void
put_number (Output *out, guint64 number)
{
  char digits[20];
  gsize start = sizeof digits;

  do
    digits[--start] = (char)('0' + number % 10);
  while ((number /= 10) != 0);
  put_bytes (out, digits + start, sizeof digits - start);
}

void
put_format (Output *out, const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list arguments;

  va_start (arguments, format);
  text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  put_text (out, text);
}
