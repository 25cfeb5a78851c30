/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-frame-name.h"
#include "plateau-trace.h"

/* A start and a duration are rounded apart, so an end can be off by the file's last digit. */
#define ROUNDING 1
#define MICROSECOND 1000

typedef struct
{
  gint64 end;
  guint32 stack;
} OpenSlice;

typedef struct
{
  Trace *trace;
  PlateauMap frames;        /* by name and category */
  PlateauMap python_frames; /* by name and args */
  PlateauColumn open;
  PlateauSampleWriter *writer;
  gint64 now;
  gboolean just_closed;
} Replay;

static guint16
get_category (PlateauBuilder *builder, const TraceEvent *event)
{
  const char *name = chrome_text (builder, event->name);

  if (plateau_trace_is_gc_pause (name) || g_str_has_prefix (name, "V8.GC"))
    return plateau_builder_category (builder, "GC", PLATEAU_CATEGORY_GC);
  return plateau_builder_category (builder, chrome_text (builder, event->category),
                                   PLATEAU_CATEGORY_OTHER);
}

/* py-spy's slices are Python frames, with their place in the args. */
static guint32
make_python_frame (const Trace *trace, const TraceEvent *event)
{
  const PlateauField *file = plateau_trace_find_field (trace, "filename");
  const PlateauField *field = plateau_trace_find_field (trace, "line");
  guint32 line =
      field != NULL && field->number > 0 && field->number < G_MAXINT32 ? (guint32)field->number : 0;
  guint32 function = plateau_builder_function (trace->builder, event->name,
                                               file != NULL ? file->text : 0, 0, line);

  /* A slice outlasts the line on which it was first seen, so that is no executing line. */
  return plateau_builder_frame (trace->builder, function, 0, 0, FALSE);
}

static guint32
make_frame (PlateauBuilder *builder, const TraceEvent *event)
{
  const char *text = chrome_text (builder, event->name);
  PlateauFrameName parts = plateau_frame_name_split (text, strlen (text));
  guint32 name = plateau_builder_string (builder, text, (gssize)parts.name_length);
  guint32 file = plateau_builder_string (builder, parts.file, (gssize)parts.file_length);

  return plateau_builder_frame (builder,
                                plateau_builder_function (builder, name, file, 0, parts.line), 0,
                                get_category (builder, event), FALSE);
}

static guint32
get_frame (Replay *self, const TraceEvent *event)
{
  PlateauBuilder *builder = self->trace->builder;
  gboolean is_python = chrome_is (chrome_text (builder, event->category), "py-spy");
  PlateauMap *frames = is_python ? &self->python_frames : &self->frames;
  guint64 key = PLATEAU_PAIR (event->name, is_python ? event->args : event->category);
  guint32 frame = plateau_map_get (frames, key);

  if (frame != PLATEAU_NONE)
    return frame;

  if (is_python)
    plateau_trace_parse_event_args (self->trace, event);
  frame = is_python ? make_python_frame (self->trace, event) : make_frame (builder, event);
  plateau_map_set (frames, key, frame);
  return frame;
}

static OpenSlice
get_top (const Replay *self)
{
  return self->open.len > 0 ? plateau_column_at (&self->open, OpenSlice, self->open.len - 1)
                            : (OpenSlice){ G_MAXINT64, PLATEAU_NONE };
}

static void
advance (Replay *self, gint64 to)
{
  double duration = (double)(to - self->now);

  plateau_sample_writer_add (self->writer, get_top (self).stack, self->now, to - self->now,
                             &duration);
  self->now = to;
  self->just_closed = FALSE;
}

static void
close_until (Replay *self, gint64 time)
{
  while (self->open.len > 0 && get_top (self).end <= time)
    {
      if (get_top (self).end > self->now || !self->just_closed)
        advance (self, get_top (self).end);
      self->open.len--;
      self->just_closed = TRUE;
    }
}

static void
warn (const Replay *self, const TraceEvent *event, const char *message)
{
  plateau_builder_warn (self->trace->builder, message, _ ("event %u"), event->number);
}

/* A slice that only touches the end of another follows it. Returns where it starts. */
static gint64
make_room (Replay *self, const TraceEvent *event)
{
  gint64 start = MAX (event->start, self->now);

  close_until (self, start);
  for (gint64 edge; (edge = get_top (self).end) < event->end;)
    {
      gint64 overlap = edge - event->start;

      if (overlap > MICROSECOND || overlap >= event->end - edge)
        break;
      if (overlap > ROUNDING)
        warn (self, event, _ ("A slice that began just before another ended was put after it"));
      start = edge;
      close_until (self, start);
    }
  return start;
}

static void
add_slice (Replay *self, const TraceEvent *event)
{
  gint64 start = make_room (self, event);
  OpenSlice parent = get_top (self);
  OpenSlice slice = { CLAMP (event->end, start, parent.end) };

  if (event->part == TRACE_BEGIN)
    warn (self, event, _ ("A slice that never ended was closed with its caller or its thread"));
  else if (event->end - ROUNDING > parent.end)
    warn (self, event, _ ("A slice that outlasts the one around it was cut to fit"));

  /* An empty row of the caller keeps back-to-back calls of one function apart. */
  if (start > self->now || self->just_closed)
    advance (self, start);

  slice.stack = plateau_builder_stack (self->trace->builder, parent.stack, get_frame (self, event));
  plateau_column_push (&self->open, OpenSlice, slice);
}

static void
begin_thread (Replay *self, const TraceEvent *first)
{
  PlateauBuilder *builder = self->trace->builder;
  guint32 metric = plateau_builder_metric (builder, "time", _ ("Wall Time"),
                                           PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_WALL);

  close_until (self, G_MAXINT64);
  self->writer =
      plateau_builder_add_table (builder, plateau_trace_get_track (self->trace, first->thread),
                                 PLATEAU_ORDER_TIME, &metric, 1);
  self->now = first->start;
  self->just_closed = FALSE;
}

void
plateau_trace_add_stacks (Trace *trace)
{
  Replay replay = { trace, PLATEAU_MAP (trace->budget), PLATEAU_MAP (trace->budget),
                    PLATEAU_COLUMN (OpenSlice, trace->budget) };
  guint32 thread = PLATEAU_NONE;

  for (gsize i = 0; i < trace->events.len && !plateau_budget_is_spent (trace->budget); i++)
    {
      const TraceEvent *event = &plateau_column_at (&trace->events, TraceEvent, i);

      if (event->kind != TRACE_SLICE)
        continue;
      if (event->part == TRACE_END)
        {
          warn (&replay, event, _ ("The end of a slice that never began was skipped"));
          continue;
        }

      if (event->thread != thread)
        begin_thread (&replay, event);
      thread = event->thread;
      add_slice (&replay, event);
    }

  close_until (&replay, G_MAXINT64);
  plateau_map_clear (&replay.frames);
  plateau_map_clear (&replay.python_frames);
  plateau_column_clear (&replay.open);
}
