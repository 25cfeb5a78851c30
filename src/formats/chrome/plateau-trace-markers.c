/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-trace.h"

/* The args that say most about an event, best first. */
static const char *const label_keys[] = {
  "detail", "functionName", "message", "name", "url", "type"
};

/* The place of @key among the label keys, or @worst if that is better. */
static gsize
rank_key (const char *key, gsize worst)
{
  gsize rank = 0;

  while (rank < worst && !chrome_is (key, label_keys[rank]))
    rank++;
  return rank;
}

/* @label, unless a member of @object makes one that is better than @best. */
static guint32
find_inner_label (PlateauBuilder *builder, const char *object, gsize best, guint32 label)
{
  g_autoptr (PlateauJson) json = plateau_json_new_for_text (object, strlen (object));

  PLATEAU_JSON_FOR_KEYS (json, key)
    {
      gsize rank = rank_key (key, best);
      guint32 text;

      if (rank < best && plateau_json_peek (json) == PLATEAU_JSON_STRING
          && (text = plateau_json_read_interned (json, builder)) != 0)
        {
          best = rank;
          label = text;
        }
    }
  return label;
}

static guint32
find_label (const Trace *trace)
{
  const PlateauField *fields = trace->fields.data;
  const PlateauField *data = plateau_trace_find_field (trace, "data");
  gsize best = G_N_ELEMENTS (label_keys);
  guint32 label = 0;

  for (gsize i = 0; i < trace->fields.len; i++)
    {
      gsize rank = rank_key (plateau_text (trace->builder, fields[i].key), best);

      if (rank < best && fields[i].type == PLATEAU_FIELD_STRING && fields[i].text != 0)
        {
          best = rank;
          label = fields[i].text;
        }
    }

  if (data == NULL || data->type != PLATEAU_FIELD_JSON)
    return label;
  return find_inner_label (trace->builder, plateau_text (trace->builder, data->text), best, label);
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
  marker.label = find_label (trace);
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
