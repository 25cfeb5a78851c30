/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-trace.h"

/* The args that say most about an event, best first. */
static const char *const label_keys[] = {
  "detail", "functionName", "message", "name", "url", "type"
};

/* Lowers @rank and sets @label if one of @fields makes a better label. */
static void
choose_label (PlateauBuilder *builder,
              const PlateauField *fields,
              gsize n_fields,
              gsize *rank,
              guint32 *label)
{
  for (gsize i = 0; i < n_fields; i++)
    for (gsize k = 0; k < *rank && fields[i].type == PLATEAU_FIELD_STRING && fields[i].text != 0;
         k++)
      if (g_str_equal (chrome_text (builder, fields[i].key), label_keys[k]))
        {
          *rank = k;
          *label = fields[i].text;
        }
}

static guint32
find_label (const Trace *trace, const TraceEvent *event, const PlateauField *fields)
{
  const PlateauField *data = plateau_trace_find_field (trace, event, "data");
  gsize rank = G_N_ELEMENTS (label_keys);
  guint32 label = 0;

  choose_label (trace->builder, fields, event->n_fields, &rank, &label);
  if (data != NULL && data->type == PLATEAU_FIELD_JSON)
    {
      const char *text = chrome_text (trace->builder, data->text);
      g_autoptr (PlateauJson) json = plateau_json_new_for_text (text, strlen (text));
      g_auto (PlateauColumn) inner = PLATEAU_COLUMN (PlateauField, trace->budget);

      plateau_chrome_read_fields (json, trace->builder, &inner);
      choose_label (trace->builder, inner.data, inner.len, &rank, &label);
    }
  return label;
}

static void
add_marker (Trace *trace, const TraceEvent *event, gboolean is_pause)
{
  PlateauBuilder *builder = trace->builder;
  const PlateauField *fields =
      event->n_fields > 0 ? &plateau_column_at (&trace->fields, PlateauField, event->first_field)
                          : NULL;
  PlateauMarker marker = {
    .start = event->start,
    .end = event->end,
    .track = plateau_trace_get_track (trace, event->thread),
    .name = event->name,
    .label = fields != NULL ? find_label (trace, event, fields) : 0,
    .cause = PLATEAU_NONE,
    .category = is_pause
                    ? plateau_builder_category (builder, "GC", PLATEAU_CATEGORY_GC)
                    : plateau_builder_category (builder, chrome_text (builder, event->category),
                                                PLATEAU_CATEGORY_OTHER),
  };

  if (event->kind == TRACE_INSTANT)
    marker.flags |= PLATEAU_MARKER_INSTANT;
  if (event->part != TRACE_WHOLE)
    marker.flags |= PLATEAU_MARKER_INCOMPLETE;
  if (is_pause)
    marker.flags |= PLATEAU_MARKER_GC_PAUSE;
  plateau_builder_add_marker (builder, &marker, fields, event->n_fields);
}

void
plateau_trace_add_markers (Trace *trace, gboolean with_slices)
{
  const TraceEvent *pause = NULL;

  for (gsize i = 0; i < trace->events.len && !trace->budget->exhausted; i++)
    {
      const TraceEvent *event = &plateau_column_at (&trace->events, TraceEvent, i);

      if (event->kind == TRACE_SLICE && !with_slices)
        continue;

      /* One collection is several nested slices; only the outermost counts as the pause. */
      if (event->kind == TRACE_SLICE && event->part == TRACE_WHOLE
          && (pause == NULL || pause->thread != event->thread || pause->end <= event->start)
          && plateau_trace_is_gc_pause (chrome_text (trace->builder, event->name)))
        pause = event;
      add_marker (trace, event, event == pause);
    }
}
