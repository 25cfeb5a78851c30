/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "writers.h"

/* About 12 MB, as the JVM's chunks are. */
#define CHUNK_SAMPLES 100000
#define HEADER_SIZE 68

enum
{
  LONG = 2,
  STRING,
  SYMBOL,
  METHOD,
  FRAME_TYPE,
  FRAME,
  STACK,
  THREAD,
  SAMPLE,
};

static const struct
{
  guint type;
  const char *name;
  guint field_type; /* 0 starts a class */
  const char *option;
} layout[] = {
  { LONG, "long" },
  { STRING, "java.lang.String" },
  { SYMBOL, "jdk.types.Symbol" },
  { SYMBOL, "string", STRING },
  { METHOD, "jdk.types.Method" },
  { METHOD, "name", SYMBOL, "constantPool" },
  { FRAME_TYPE, "jdk.types.FrameType" },
  { FRAME_TYPE, "description", STRING },
  { FRAME, "jdk.types.StackFrame" },
  { FRAME, "method", METHOD, "constantPool" },
  { FRAME, "lineNumber", LONG },
  { FRAME, "bytecodeIndex", LONG },
  { FRAME, "type", FRAME_TYPE, "constantPool" },
  { STACK, "jdk.types.StackTrace" },
  { STACK, "frames", FRAME, "dimension" },
  { THREAD, "java.lang.Thread" },
  { THREAD, "javaThreadId", LONG },
  { SAMPLE, "jdk.ExecutionSample" },
  { SAMPLE, "startTime", LONG },
  { SAMPLE, "sampledThread", THREAD, "constantPool" },
  { SAMPLE, "stackTrace", STACK, "constantPool" },
};

static void
add_numbers (GString *bytes, const guint64 *numbers, gsize count)
{
  for (gsize i = 0; i < count; i++)
    {
      guint64 number = numbers[i];

      for (; number >= 0x80; number >>= 7)
        g_string_append_c (bytes, (char)(number | 0x80));
      g_string_append_c (bytes, (char)number);
    }
}

#define ADD(bytes, ...)                                                                            \
  add_numbers (bytes, (guint64[]){ __VA_ARGS__ }, sizeof ((guint64[]){ __VA_ARGS__ }) / 8)

static void
add_string (GString *bytes, const char *text)
{
  ADD (bytes, 3, strlen (text));
  g_string_append (bytes, text);
}

/* Puts the size before the record that starts at @start, padded to @width bytes. */
static void
end_record (GString *bytes, gsize start, guint width)
{
  gsize size = bytes->len - start + width;
  char digits[4];

  for (guint i = 0; i < width; i++)
    digits[i] = (char)((size >> 7 * i & 0x7f) | (i + 1 < width ? 0x80 : 0));
  g_string_insert_len (bytes, (gssize)start, digits, width);
}

static void
add_metadata (GString *bytes)
{
  enum
  {
    ROOT = SAMPLE + 1,
    METADATA,
    CLASS,
    FIELD,
    NAME,
    ID,
    YES,
    FIRST_NAME,
  };
  static const char *const words[] = { "0",        "1",     "2",     "3",    "4",  "5",
                                       "6",        "7",     "8",     "9",    "10", "root",
                                       "metadata", "class", "field", "name", "id", "true" };
  gsize start = bytes->len;

  ADD (bytes, 0, 0, 0, 1, FIRST_NAME + 2 * G_N_ELEMENTS (layout));
  for (guint i = 0; i < FIRST_NAME; i++)
    add_string (bytes, words[i]);
  for (guint i = 0; i < G_N_ELEMENTS (layout); i++)
    {
      add_string (bytes, layout[i].name);
      add_string (bytes, layout[i].option != NULL ? layout[i].option : "");
    }

  ADD (bytes, ROOT, 0, 1, METADATA, 0, SAMPLE - LONG + 1);
  for (guint i = 0, end; i < G_N_ELEMENTS (layout); i = end)
    {
      for (end = i; end < G_N_ELEMENTS (layout) && layout[end].type == layout[i].type;)
        end++;
      ADD (bytes, CLASS, 2, NAME, FIRST_NAME + 2 * i, ID, layout[i].type, end - i - 1);
      for (guint f = i + 1; f < end; f++)
        ADD (bytes, FIELD, 3, NAME, FIRST_NAME + 2 * f, CLASS, layout[f].field_type,
             FIRST_NAME + 2 * f + 1, layout[f].field_type == FRAME ? 1 : YES, 0);
    }
  end_record (bytes, start, 4);
}

/* As wide as the JVM's, which hold the class's id. */
static guint64
get_method_key (guint32 function)
{
  return ((guint64)function + 1) << 16;
}

static void
add_constants (GString *bytes, const Recording *recording, const GArray *leaves)
{
  g_autofree guint8 *is_used = g_new0 (guint8, recording->n_functions);
  gsize start = bytes->len;
  guint n_used = 0;

  ADD (bytes, 1, 0, 0, 0, 0, 5, STACK, leaves->len);
  for (guint i = 0; i < leaves->len; i++)
    {
      guint32 path[MAX_DEPTH];
      guint depth = recording_get_path (recording, g_array_index (leaves, guint32, i), path);

      ADD (bytes, path[depth - 1] + 1, depth);
      while (depth-- > 0)
        {
          guint32 function = recording_get_node (recording, path[depth])->function;

          n_used += !is_used[function];
          is_used[function] = TRUE;
          ADD (bytes, get_method_key (function), recording->functions[function].line, 7, 1);
        }
    }

  for (guint type = SYMBOL; type <= METHOD; type++)
    {
      ADD (bytes, type, n_used);
      for (guint32 i = 0; i < recording->n_functions; i++)
        if (is_used[i] && type == METHOD)
          ADD (bytes, get_method_key (i), i + 1);
        else if (is_used[i])
          {
            ADD (bytes, i + 1);
            add_string (bytes, recording->functions[i].name);
          }
    }
  ADD (bytes, FRAME_TYPE, 1, 1);
  add_string (bytes, "JIT compiled");
  ADD (bytes, THREAD, recording->shape.tracks);
  for (int track = 1; track <= recording->shape.tracks; track++)
    ADD (bytes, track, track);
  end_record (bytes, start, 4);
}

static void
put_chunk (Output *out, const Recording *recording, guint first, guint end)
{
  g_autoptr (GString) body = g_string_new (NULL);
  g_autoptr (GArray) leaves = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autofree guint8 *is_listed = g_new0 (guint8, recording->nodes->len);
  guint64 header[7] = { [6] = GUINT64_TO_BE (1000000000) };

  for (guint i = first, track = 0; i < end; i++)
    {
      guint32 node = g_array_index (recording->samples, guint32, i);
      gsize start = body->len;

      while (i >= recording->track_starts[track + 1])
        track++;
      ADD (body, SAMPLE, (guint64)(i - recording->track_starts[track]) * 1000000, track + 1,
           node + 1);
      end_record (body, start, 1);
      if (!is_listed[node])
        g_array_append_val (leaves, node);
      is_listed[node] = TRUE;
    }

  header[1] = GUINT64_TO_BE (HEADER_SIZE + body->len);
  add_constants (body, recording, leaves);
  header[2] = GUINT64_TO_BE (HEADER_SIZE + body->len);
  add_metadata (body);
  header[0] = GUINT64_TO_BE (HEADER_SIZE + body->len);

  put_bytes (out, "FLR\0\0\2\0\1", 8);
  put_bytes (out, header, sizeof header);
  put_bytes (out, "\0\0\0\1", 4);
  for (gsize i = 0; i < body->len; i += sizeof out->buffer)
    put_bytes (out, body->str + i, MIN (body->len - i, sizeof out->buffer));
}

void
write_jfr (Output *out, const Recording *recording)
{
  for (guint i = 0; i < recording->samples->len; i += CHUNK_SAMPLES)
    put_chunk (out, recording, i, MIN (i + CHUNK_SAMPLES, recording->samples->len));
}
