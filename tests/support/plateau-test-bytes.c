/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-test-bytes.h"

#include <gio/gio.h>
#include <zstd.h>

void
plateau_test_gzip (GString *data)
{
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 6);
  gsize size = data->len + data->len / 8 + 100;
  g_autofree char *packed = g_malloc (size);
  gsize taken;

  g_assert_cmpint (g_converter_convert (G_CONVERTER (gzip), data->str, data->len, packed, size,
                                        G_CONVERTER_INPUT_AT_END, &taken, &size, NULL),
                   ==, G_CONVERTER_FINISHED);
  g_string_append_len (g_string_truncate (data, 0), packed, (gssize)size);
}

void
plateau_test_zstd (GString *data)
{
  gsize size = ZSTD_compressBound (data->len);
  g_autofree char *packed = g_malloc (size);

  size = ZSTD_compress (packed, size, data->str, data->len, 1);
  g_assert_false (ZSTD_isError (size));
  g_string_append_len (g_string_truncate (data, 0), packed, (gssize)size);
}

void
plateau_test_repeat (GString *data, gsize n_times)
{
  gsize length = data->len * n_times;

  while (data->len < length)
    g_string_append_len (data, data->str, (gssize)MIN (data->len, length - data->len));
}
