/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* A buffered file. The first error is kept for output_close(), so writers check nothing. */
typedef struct
{
  GOutputStream *stream;
  GError *error;
  gsize length;
  char buffer[1 << 16];
} Output;

/* A @path that ends in .gz is compressed. */
Output *output_open (const char *path);
gboolean output_close (Output *out, GError **error);

void put_bytes (Output *out, const void *bytes, gsize length);
void put_text (Output *out, const char *text);
void put_number (Output *out, guint64 number);
void put_format (Output *out, const char *format, ...) G_GNUC_PRINTF (2, 3);

static inline void
put_byte (Output *out, guint8 byte)
{
  if (out->length < sizeof out->buffer)
    out->buffer[out->length++] = (char)byte;
  else
    put_bytes (out, &byte, 1);
}

/* What goes before the element @index of a JSON array or object. */
static inline void
put_comma (Output *out, gsize index)
{
  if (index > 0)
    put_byte (out, ',');
}
