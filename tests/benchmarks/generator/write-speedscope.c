/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "writers.h"

static void
write_track (Output *out, const Recording *recording, guint track)
{
  guint n_samples;
  const guint32 *samples = recording_get_track (recording, track, &n_samples);

  put_format (out,
              "{\"type\":\"sampled\",\"name\":\"worker %u\",\"unit\":\"none\",\"startValue\":0,"
              "\"endValue\":%u,\"samples\":[",
              track, n_samples);
  for (guint i = 0; i < n_samples; i++)
    {
      guint32 path[MAX_DEPTH];
      guint depth = recording_get_path (recording, samples[i], path);

      put_comma (out, i);
      for (guint j = 0; j < depth; j++)
        {
          put_byte (out, j == 0 ? '[' : ',');
          put_number (out, recording_get_node (recording, path[j])->function);
        }
      put_byte (out, ']');
    }
  put_text (out, "],\"weights\":[");
  for (guint i = 0; i < n_samples; i++)
    put_text (out, i == 0 ? "1" : ",1");
  put_text (out, "]}");
}

/* The frames come last, as py-spy and rbspy write them. */
void
write_speedscope (Output *out, const Recording *recording)
{
  put_text (out, "{\"$schema\":\"https://www.speedscope.app/file-format-schema.json\","
                 "\"profiles\":[");
  for (int track = 0; track < recording->shape.tracks; track++)
    {
      put_comma (out, track);
      write_track (out, recording, track);
    }
  put_text (out, "],\"shared\":{\"frames\":[");
  for (guint i = 0; i < recording->n_functions; i++)
    {
      const Function *function = &recording->functions[i];

      put_comma (out, i);
      put_format (out, "{\"name\":\"%s\",\"file\":\"%s\",\"line\":%u}", function->name,
                  function->file, function->line);
    }
  put_text (out, "]}}");
}
