/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-trace.h"

/* The args that say most about an event, best first. */
static const char *const label_keys[] = {
  "detail", "functionName", "message", "name", "url", "type"
};

guint32
plateau_trace_find_label (const Trace *trace)
{
  g_autoptr (PlateauJson) json = NULL;
  gsize best = G_N_ELEMENTS (label_keys);
  guint32 label = 0;

  for (gsize f = 0; f < trace->fields.len; f++)
    {
      const PlateauField *field = &plateau_column_at (&trace->fields, PlateauField, f);
      const char *key = plateau_text (trace->builder, field->key);

      for (gsize i = 0; i < best && field->type == PLATEAU_FIELD_STRING && field->text != 0; i++)
        if (chrome_is (key, label_keys[i]))
          {
            best = i;
            label = field->text;
          }
    }
  if (plateau_fields_find (trace->builder, &trace->fields, "data") == NULL)
    return label;

  /* A member of "data" may make a better one. */
  json = plateau_fields_open (trace->builder, &trace->fields, "data");
  PLATEAU_JSON_FOR_KEYS (json, key)
    for (gsize i = 0; i < best; i++)
      {
        guint32 text;

        if (chrome_is (key, label_keys[i]) && plateau_json_peek (json) == PLATEAU_JSON_STRING
            && (text = plateau_json_read_interned (json, trace->builder)) != 0)
          {
            best = i;
            label = text;
          }
      }
  return label;
}

/* @known has the builder's categories by their names. */
static guint16
get_category (PlateauBuilder *builder, PlateauMap *known, guint32 name)
{
  guint32 category = plateau_map_get (known, name);

  if (category == PLATEAU_NONE)
    {
      category =
          plateau_builder_category (builder, plateau_text (builder, name), PLATEAU_CATEGORY_OTHER);
      plateau_map_set (known, name, category);
    }
  return category;
}

static void
add_marker (Trace *trace, const TraceEvent *event, PlateauMap *categories, gboolean is_pause)
{
  PlateauBuilder *builder = trace->builder;
  PlateauMarker marker = {
    .start = event->start,
    .end = event->end,
    .track = plateau_trace_get_track (trace, event->thread),
    .name = event->name,
    .cause = PLATEAU_NONE,
    .category = is_pause ? plateau_builder_category (builder, "GC", PLATEAU_CATEGORY_GC)
                         : get_category (builder, categories, event->category),
  };

  plateau_trace_parse_event_args (trace, event);
  marker.label = plateau_trace_find_label (trace);
  if (event->kind == TRACE_INSTANT)
    marker.flags |= PLATEAU_MARKER_INSTANT;
  if (event->part != TRACE_WHOLE)
    marker.flags |= PLATEAU_MARKER_INCOMPLETE;
  if (is_pause)
    marker.flags |= PLATEAU_MARKER_GC_PAUSE;
  plateau_builder_add_marker (builder, &marker, trace->fields.data, trace->fields.len);
}

void
plateau_trace_add_markers (Trace *trace, gboolean with_slices)
{
  g_auto (PlateauMap) categories = PLATEAU_MAP (trace->budget);
  const TraceEvent *pause = NULL;

  for (gsize i = 0; i < trace->events.len && !plateau_budget_is_spent (trace->budget); i++)
    {
      const TraceEvent *event = &plateau_column_at (&trace->events, TraceEvent, i);

      if (event->kind == TRACE_SLICE && !with_slices)
        continue;

      /* One collection is several nested slices; only the outermost counts as the pause. */
      if (event->kind == TRACE_SLICE && event->part == TRACE_WHOLE
          && (pause == NULL || pause->thread != event->thread || pause->end <= event->start)
          && plateau_trace_is_gc_pause (plateau_text (trace->builder, event->name)))
        pause = event;
      add_marker (trace, event, &categories, event == pause);
    }
}
