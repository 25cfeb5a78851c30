/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "writers.h"

/* Microseconds since boot. */
#define START G_GUINT64_CONSTANT (81995849580)

static void
write_call (Output *out, guint track, const Function *function, guint64 first, guint64 end)
{
  put_format (out,
              ",\n{\"pid\":25000,\"tid\":%u,\"ts\":%" G_GUINT64_FORMAT ".125,\"ph\":\"X\","
              "\"dur\":%" G_GUINT64_FORMAT ",\"name\":\"%s\",\"cat\":\"function\"}",
              25000 + track, START + first * 1000, (end - first) * 1000, function->name);
}

/* An event per call, written when the call returns, as VizTracer and Clang do. */
static void
write_calls (Output *out, const Recording *recording, guint track)
{
  guint n_samples;
  const guint32 *samples = recording_get_track (recording, track, &n_samples);
  guint32 open[MAX_DEPTH];
  guint64 since[MAX_DEPTH];
  guint depth = 0;

  for (guint64 i = 0; i <= n_samples; i++)
    {
      guint32 path[MAX_DEPTH];
      guint next_depth = i < n_samples ? recording_get_path (recording, samples[i], path) : 0;

      while (depth > 0 && (depth > next_depth || open[depth - 1] != path[depth - 1]))
        {
          depth--;
          write_call (out, track, recording_get_function (recording, open[depth]), since[depth], i);
        }
      for (; depth < next_depth; depth++)
        {
          open[depth] = path[depth];
          since[depth] = i;
        }
    }
}

void
write_trace_events (Output *out, const Recording *recording)
{
  put_text (out, "{\"traceEvents\":[");
  for (int track = 0; track < recording->shape.tracks; track++)
    {
      put_comma (out, track);
      put_format (out,
                  "\n{\"ph\":\"M\",\"pid\":25000,\"tid\":%d,\"name\":\"thread_name\","
                  "\"args\":{\"name\":\"worker %d\"}}",
                  25000 + track, track);
      write_calls (out, recording, track);
    }
  put_text (out, "]}");
}

/* Ids start at 2, after the root's. */
static void
write_node (Output *out, const Recording *recording, guint32 index)
{
  const Node *node = recording_get_node (recording, index);
  const Function *function = recording_get_function (recording, index);

  put_format (out,
              ",{\"id\":%u,\"callFrame\":{\"functionName\":\"%s\",\"scriptId\":\"%u\","
              "\"url\":\"file:///srv/shop/%s\",\"lineNumber\":%u,\"columnNumber\":%u},"
              "\"hitCount\":%u",
              index + 2, function->name, g_str_hash (function->file) % 10000, function->file,
              function->line - 1, node->function % 40, node->self);
  for (guint32 child = node->first_child; child != NO_NODE;
       child = recording_get_node (recording, child)->next_sibling)
    {
      put_text (out, child == node->first_child ? ",\"children\":[" : ",");
      put_number (out, child + 2);
    }
  if (node->first_child != NO_NODE)
    put_byte (out, ']');
  if (node->self > 0)
    put_format (out, ",\"positionTicks\":[{\"line\":%u,\"ticks\":%u}]", function->line + 1,
                node->self);
  put_byte (out, '}');
}

/* The format has one thread, so the tracks follow each other. */
void
write_cpuprofile (Output *out, const Recording *recording)
{
  guint n_samples = recording->samples->len;
  guint64 time = START;

  put_text (out, "{\"nodes\":[{\"id\":1,\"callFrame\":{\"functionName\":\"(root)\","
                 "\"scriptId\":\"0\",\"url\":\"\",\"lineNumber\":-1,\"columnNumber\":-1},"
                 "\"hitCount\":0,\"children\":[2]}");
  for (guint32 i = 0; i < recording->nodes->len; i++)
    write_node (out, recording, i);
  for (guint i = 0; i < n_samples; i++)
    time += get_sample_delta (i);
  put_format (
      out, "],\"startTime\":%" G_GUINT64_FORMAT ",\"endTime\":%" G_GUINT64_FORMAT ",\"samples\":[",
      START, time + 1000);
  for (guint i = 0; i < n_samples; i++)
    {
      put_comma (out, i);
      put_number (out, g_array_index (recording->samples, guint32, i) + 2);
    }
  put_text (out, "],\"timeDeltas\":[");
  for (guint i = 0; i < n_samples; i++)
    {
      put_comma (out, i);
      put_number (out, get_sample_delta (i));
    }
  put_text (out, "]}");
}
