/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <string.h>

#include "writers.h"

/* The fields of a Profile message. */
enum
{
  SAMPLE_TYPE = 1,
  SAMPLE = 2,
  LOCATION = 4,
  FUNCTION = 5,
  STRING = 6,
};

typedef struct
{
  guint length;
  guint8 bytes[8 * MAX_DEPTH];
} Message;

static void
add_varint (Message *message, guint32 value)
{
  for (; value > 127; value >>= 7)
    message->bytes[message->length++] = value | 128;
  message->bytes[message->length++] = value;
}

static void
add_number (Message *message, guint field, guint32 value)
{
  add_varint (message, field << 3);
  add_varint (message, value);
}

static void
add_bytes (Message *message, guint field, const void *bytes, guint length)
{
  add_varint (message, field << 3 | 2);
  add_varint (message, length);
  memcpy (message->bytes + message->length, bytes, length);
  message->length += length;
}

static void
put_field (Output *out, guint field, const void *bytes, guint length)
{
  Message message = { 0 };

  add_bytes (&message, field, bytes, length);
  put_bytes (out, message.bytes, message.length);
}

static void
put_pair (Output *out, guint field, guint32 first, guint32 second)
{
  Message message = { 0 };

  add_number (&message, 1, first);
  add_number (&message, 2, second);
  put_field (out, field, message.bytes, message.length);
}

static void
put_sample (Output *out, const Recording *recording, guint32 leaf)
{
  Message locations = { 0 };
  Message values = { 0 };
  Message sample = { 0 };

  for (guint32 node = leaf; node != NO_NODE; node = recording_get_node (recording, node)->parent)
    add_varint (&locations, recording_get_node (recording, node)->function + 1);
  add_varint (&values, recording_get_node (recording, leaf)->self);
  add_bytes (&sample, 1, locations.bytes, locations.length);
  add_bytes (&sample, 2, values.bytes, values.length);
  put_field (out, SAMPLE, sample.bytes, sample.length);
}

static void
put_location (Output *out, guint32 id)
{
  Message line = { 0 };
  Message location = { 0 };

  add_number (&line, 1, id);
  add_number (&location, 1, id);
  add_bytes (&location, 4, line.bytes, line.length);
  put_field (out, LOCATION, location.bytes, location.length);
}

static void
put_string (Output *out, const char *text)
{
  put_field (out, STRING, text, strlen (text));
}

/* A sample per distinct stack, in the order in which they were first sampled. */
void
write_pprof (Output *out, const Recording *recording)
{
  g_autofree guint8 *written = g_new0 (guint8, recording->nodes->len);

  put_pair (out, SAMPLE_TYPE, 1, 2);
  for (guint i = 0; i < recording->samples->len; i++)
    {
      guint32 node = g_array_index (recording->samples, guint32, i);

      if (!written[node])
        put_sample (out, recording, node);
      written[node] = TRUE;
    }
  for (guint32 id = 1; id <= recording->n_functions; id++)
    {
      put_location (out, id);
      put_pair (out, FUNCTION, id, id + 2);
    }
  put_string (out, "");
  put_string (out, "samples");
  put_string (out, "count");
  for (guint i = 0; i < recording->n_functions; i++)
    put_string (out, recording->functions[i].name);
}
