/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <string.h>

#include "writers.h"

/* One hash, written as Ruby's Marshal or as JSON. The tracks follow each other. */
typedef struct
{
  Output *out;
  gboolean json;
  gboolean first;     /* in JSON, the next value needs no comma */
  GPtrArray *symbols; /* in Marshal, those written so far */
} Dump;

static void
put_long (Dump *dump, guint32 value)
{
  guint32 bytes = GUINT32_TO_LE (value);
  guint length = (g_bit_storage (value) + 7) / 8;

  if (value < 123)
    put_byte (dump->out, value == 0 ? 0 : value + 5);
  else
    {
      put_byte (dump->out, length);
      put_bytes (dump->out, &bytes, length);
    }
}

static void
separate (Dump *dump)
{
  put_comma (dump->out, dump->json && !dump->first);
  dump->first = FALSE;
}

static void
begin (Dump *dump, char bracket, guint length)
{
  separate (dump);
  put_byte (dump->out, bracket);
  if (!dump->json)
    put_long (dump, length);
  dump->first = TRUE;
}

static void
end (Dump *dump, char bracket)
{
  if (dump->json)
    put_byte (dump->out, bracket);
  dump->first = FALSE;
}

/* @value has 48 bits at most. */
static void
put_integer (Dump *dump, guint64 value)
{
  guint64 bytes = GUINT64_TO_LE (value);

  separate (dump);
  if (dump->json)
    put_number (dump->out, value);
  else if (value < 1 << 30)
    {
      put_byte (dump->out, 'i');
      put_long (dump, value);
    }
  else
    {
      put_text (dump->out, "l+");
      put_long (dump, 3);
      put_bytes (dump->out, &bytes, 6);
    }
}

static void
put_tagged (Dump *dump, const char *tag, const char *text)
{
  separate (dump);
  put_text (dump->out, dump->json ? "\"" : tag);
  if (!dump->json)
    put_long (dump, strlen (text));
  put_text (dump->out, text);
  if (dump->json)
    put_byte (dump->out, '"');
}

static void
put_symbol (Dump *dump, const char *name)
{
  guint index;

  if (!dump->json && g_ptr_array_find_with_equal_func (dump->symbols, name, g_str_equal, &index))
    {
      put_byte (dump->out, ';');
      put_long (dump, index);
      return;
    }
  put_tagged (dump, ":", name);
  if (!dump->json)
    g_ptr_array_add (dump->symbols, (gpointer)name);
}

static void
put_string (Dump *dump, const char *text)
{
  put_tagged (dump, "I\"", text);
  if (!dump->json)
    {
      put_long (dump, 1);
      put_symbol (dump, "E");
      put_byte (dump->out, 'T');
    }
}

static void
put_key (Dump *dump, const char *name)
{
  put_symbol (dump, name);
  if (dump->json)
    put_byte (dump->out, ':');
  dump->first = TRUE;
}

static void
put_integer_key (Dump *dump, guint64 value)
{
  char text[24];

  g_snprintf (text, sizeof text, "%" G_GUINT64_FORMAT, value);
  if (dump->json)
    put_key (dump, text);
  else
    put_integer (dump, value);
}

static void
put_member (Dump *dump, const char *name, guint64 value)
{
  put_key (dump, name);
  put_integer (dump, value);
}

/* Frames are known by their addresses. */
static guint64
get_frame_id (guint64 function)
{
  return G_GUINT64_CONSTANT (0x7f206e500000) + function * 40;
}

static void
write_frames (Dump *dump, const Recording *recording)
{
  g_autofree guint32 *own = NULL;
  g_autofree guint32 *inclusive = NULL;

  recording_count (recording, &own, &inclusive);
  put_key (dump, "frames");
  begin (dump, '{', recording->n_called);
  for (guint i = 0; i < recording->n_functions; i++)
    {
      const Function *function = &recording->functions[i];

      if (!function->called)
        continue;
      put_integer_key (dump, get_frame_id (i));
      begin (dump, '{', 5);
      put_key (dump, "name");
      put_string (dump, function->name);
      put_key (dump, "file");
      put_string (dump, function->file);
      put_member (dump, "line", function->line);
      put_member (dump, "total_samples", inclusive[i]);
      put_member (dump, "samples", own[i]);
      end (dump, '}');
    }
  end (dump, '}');
}

/* Each run of one stack is its depth, its frames or their lines, and its length. Without a @dump,
 * only counts those numbers. */
static guint
write_runs (Dump *dump, const Recording *recording, gboolean lines)
{
  const guint32 *samples = &g_array_index (recording->samples, guint32, 0);
  guint n_numbers = 0;

  for (guint start = 0, stop = 0; start < recording->samples->len; start = stop)
    {
      guint32 path[MAX_DEPTH];
      guint depth = recording_get_path (recording, samples[start], path);

      while (stop < recording->samples->len && samples[stop] == samples[start])
        stop++;
      n_numbers += depth + 2;
      if (dump == NULL)
        continue;
      put_integer (dump, depth);
      for (guint i = 0; i < depth; i++)
        {
          guint32 function = recording_get_node (recording, path[i])->function;
          guint32 callee =
              i + 1 < depth ? recording_get_node (recording, path[i + 1])->function : 0;

          put_integer (dump, lines ? recording->functions[function].line + 1 + callee % 9
                                   : get_frame_id (function));
        }
      put_integer (dump, stop - start);
    }
  return n_numbers;
}

static void
write_raw (Dump *dump, const Recording *recording)
{
  guint n_numbers = write_runs (NULL, recording, FALSE);
  guint64 time = G_GUINT64_CONSTANT (81995849580);

  for (int lines = 0; lines < 2; lines++)
    {
      put_key (dump, lines ? "raw_lines" : "raw");
      begin (dump, '[', n_numbers);
      write_runs (dump, recording, lines);
      end (dump, ']');
    }
  put_key (dump, "raw_sample_timestamps");
  begin (dump, '[', recording->samples->len);
  for (guint i = 0; i < recording->samples->len; i++)
    put_integer (dump, time += get_sample_delta (i));
  end (dump, ']');
  put_key (dump, "raw_timestamp_deltas");
  begin (dump, '[', recording->samples->len);
  for (guint i = 0; i < recording->samples->len; i++)
    put_integer (dump, get_sample_delta (i));
  end (dump, ']');
}

static void
write_stackprof (Output *out, const Recording *recording, gboolean json)
{
  g_autoptr (GPtrArray) symbols = g_ptr_array_new ();
  Dump dump = { out, json, TRUE, symbols };

  put_text (out, json ? "" : "\004\010");
  begin (&dump, '{', 12);
  put_key (&dump, "version");
  put_text (out, json ? "1.2" : "f\0101.2");
  dump.first = FALSE;
  put_key (&dump, "mode");
  put_symbol (&dump, "wall");
  put_member (&dump, "interval", 1000);
  put_member (&dump, "samples", recording->samples->len);
  put_member (&dump, "gc_samples", 0);
  put_member (&dump, "missed_samples", 0);
  put_key (&dump, "metadata");
  begin (&dump, '{', 0);
  end (&dump, '}');
  write_frames (&dump, recording);
  write_raw (&dump, recording);
  end (&dump, '}');
}

void
write_stackprof_dump (Output *out, const Recording *recording)
{
  write_stackprof (out, recording, FALSE);
}

void
write_stackprof_json (Output *out, const Recording *recording)
{
  write_stackprof (out, recording, TRUE);
}
