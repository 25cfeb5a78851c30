/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-trace.h"
#include "plateau-order.h"

/* A begin or an end. */
typedef struct
{
  gint64 time;
  guint32 event;
} Edge;

/* A begin that waits for its end, in two chains: of its name and scope, and of its scope. */
typedef struct
{
  guint32 event;
  guint32 same_name;
  guint32 same_scope;
} Begin;

typedef struct
{
  Trace *trace;
  PlateauColumn begins; /* the first stands for none */
  PlateauMap by_name;
  PlateauMap by_scope;
} Pairing;

Trace *
plateau_trace_new (PlateauPool *pool, PlateauJson *json)
{
  Trace *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (Trace){ pool,
                   json,
                   pool->builder,
                   pool->budget,
                   .args = plateau_pool_strings (pool),
                   .first = CHROME_LATEST,
                   .last = CHROME_EARLIEST };
  plateau_pool_column (pool, &self->events, TraceEvent);
  plateau_pool_column (pool, &self->fields, PlateauField);
  plateau_pool_column (pool, &self->threads, TraceThread);
  plateau_pool_map (pool, &self->thread_index);
  plateau_pool_map (pool, &self->process_names);
  plateau_pool_map (pool, &self->process_labels);
  return self;
}

guint32
plateau_trace_intern_thread (Trace *self, guint32 pid, guint32 tid)
{
  TraceThread thread = { pid, tid, .track = PLATEAU_NONE, .last = CHROME_EARLIEST };
  guint32 index;

  if (self->threads.len == self->threads.capacity && !plateau_column_reserve (&self->threads, 1))
    return PLATEAU_NONE;

  index = plateau_map_intern (&self->thread_index, PLATEAU_PAIR (pid, tid), self->threads.len);
  if (index == self->threads.len)
    plateau_column_append (&self->threads, &thread, 1);
  return index;
}

char *
plateau_trace_dup_process_name (const Trace *self, guint32 pid)
{
  guint32 name = plateau_map_get (&self->process_names, pid);
  guint32 label = plateau_map_get (&self->process_labels, pid);
  const char *id = plateau_text (self->builder, pid);

  if (name == PLATEAU_NONE)
    return g_ascii_isdigit (*id) ? g_strdup_printf (_ ("Process %s"), id) : g_strdup (id);
  if (label == PLATEAU_NONE)
    return g_strdup_printf ("%s (%s)", plateau_text (self->builder, name), id);
  return g_strdup_printf ("%s (%s): %s", plateau_text (self->builder, name), id,
                          plateau_text (self->builder, label));
}

static guint32
add_track (Trace *self, const TraceThread *thread, guint overlap)
{
  g_autofree char *process = plateau_trace_dup_process_name (self, thread->pid);
  const char *name = plateau_text (self->builder, thread->name != 0 ? thread->name : thread->tid);
  g_autofree char *numbered =
      thread->name == 0 && g_ascii_isdigit (*name) ? g_strdup_printf (_ ("Thread %s"), name) : NULL;
  g_autofree char *extra = NULL;

  if (numbered != NULL)
    name = numbered;
  if (overlap > 0)
    /* Translators: a thread's name, and the number of one of its extra tracks */
    name = extra = g_strdup_printf (_ ("%s (overlap %u)"), name, overlap);
  return plateau_builder_add_track (self->builder, name, process);
}

guint32
plateau_trace_get_track (Trace *self, guint32 index)
{
  TraceThread *thread = trace_thread (self, index);

  if (thread->track == PLATEAU_NONE)
    thread->track = add_track (self, thread, 0);
  return thread->track;
}

guint32
plateau_trace_add_overlap_track (Trace *self, guint32 index, guint number)
{
  return add_track (self, trace_thread (self, index), number);
}

guint32
plateau_trace_claim_track (Trace *self, guint32 index)
{
  TraceThread *thread = trace_thread (self, index);

  if (thread->has_samples)
    return add_track (self, thread, 0);

  thread->has_samples = TRUE;
  return plateau_trace_get_track (self, index);
}

static void
parse_fields (Trace *self, const char *text, gsize length, PlateauColumn *fields)
{
  g_autoptr (PlateauJson) json = length > 0 ? plateau_json_new_for_text (text, length) : NULL;

  fields->len = 0;
  if (json != NULL)
    plateau_fields_read (json, self->builder, fields);
}

void
plateau_trace_parse_args (Trace *self, const char *text, gsize length)
{
  parse_fields (self, text, length, &self->fields);
}

void
plateau_trace_parse_event_args (Trace *self, const TraceEvent *event)
{
  g_auto (PlateauColumn) at_end = PLATEAU_COLUMN (PlateauField, self->budget);
  const char *text = plateau_strings_get (self->args, event->args);

  parse_fields (self, text, strlen (text), &self->fields);
  if (event->end_args == 0)
    return;

  text = plateau_strings_get (self->args, event->end_args);
  parse_fields (self, text, strlen (text), &at_end);
  plateau_column_append (&self->fields, at_end.data, at_end.len);
  plateau_fields_merge (&self->fields, 0);
}

static void
open_event (Pairing *self, const TraceEvent *event, guint32 index)
{
  guint64 key = PLATEAU_PAIR (event->scope, event->name);
  Begin begin = { index, plateau_map_get_or_zero (&self->by_name, key),
                  plateau_map_get_or_zero (&self->by_scope, event->scope) };

  if (!plateau_column_append (&self->begins, &begin, 1))
    return;

  plateau_map_set (&self->by_name, key, self->begins.len - 1);
  plateau_map_set (&self->by_scope, event->scope, self->begins.len - 1);
}

/* An end closes the latest open begin of its name, or of any name if it has none. So ends and
 * begins that share a time may come in any order. */
static void
close_event (Pairing *self, TraceEvent *end)
{
  TraceEvent *events = self->trace->events.data;
  const Begin *begins = self->begins.data;
  gboolean named = end->name != 0;
  PlateauMap *map = named ? &self->by_name : &self->by_scope;
  guint64 key = named ? PLATEAU_PAIR (end->scope, end->name) : end->scope;
  guint32 found = plateau_map_get_or_zero (map, key);
  TraceEvent *begin;

  while (found != 0 && events[begins[found].event].part != TRACE_BEGIN)
    found = named ? begins[found].same_name : begins[found].same_scope;
  plateau_map_set (map, key, found);
  if (found == 0)
    return;

  begin = &events[begins[found].event];
  begin->end = end->start;
  begin->part = TRACE_WHOLE;
  end->part = TRACE_SPENT;
  begin->end_args = end->args;
}

static inline gboolean
is_earlier (gconstpointer first, gconstpointer second)
{
  return ((const Edge *)first)->time < ((const Edge *)second)->time;
}

static inline gboolean
nests_before (gconstpointer first, gconstpointer second)
{
  const TraceEvent *a = first;
  const TraceEvent *b = second;

  if (a->thread != b->thread)
    return a->thread < b->thread;
  return a->start != b->start ? a->start < b->start : a->end > b->end;
}

static void
pair_edges (Pairing *self)
{
  PlateauBudget *budget = self->trace->budget;
  g_auto (PlateauColumn) edges = PLATEAU_COLUMN (Edge, budget);
  TraceEvent *events = self->trace->events.data;

  for (gsize i = 0; i < self->trace->events.len && !plateau_budget_is_spent (budget); i++)
    if (events[i].scope != PLATEAU_NONE)
      plateau_column_push (&edges, Edge, ((Edge){ events[i].start, i }));
  plateau_order_sort (edges.data, edges.len, sizeof (Edge), is_earlier, budget);

  for (gsize i = 0; i < edges.len && !plateau_budget_is_spent (budget); i++)
    {
      guint32 index = plateau_column_at (&edges, Edge, i).event;

      if (events[index].part == TRACE_BEGIN)
        open_event (self, &events[index], index);
      else
        close_event (self, &events[index]);
    }
}

/* Drops the spent ends, and stretches what lacks one side to the edge of what was recorded. */
static void
settle_events (Trace *self)
{
  TraceEvent *events = self->events.data;
  gsize n_kept = 0;

  for (gsize i = 0; i < self->events.len; i++)
    {
      TraceEvent event = events[i];

      if (event.part == TRACE_BEGIN)
        event.end =
            event.kind == TRACE_SLICE ? trace_thread (self, event.thread)->last : self->last;
      else if (event.part == TRACE_END)
        event.start = self->first;
      if (event.part != TRACE_SPENT)
        events[n_kept++] = event;
    }
  self->events.len = n_kept;
}

/* Whether both were written as whole slices of one thread, and @inner lies within @outer. */
static inline gboolean
encloses (const TraceEvent *outer, const TraceEvent *inner)
{
  return inner->end <= outer->end && inner->start < inner->end && outer->thread == inner->thread
         && outer->scope == PLATEAU_NONE && inner->scope == PLATEAU_NONE
         && outer->part == TRACE_WHOLE && inner->part == TRACE_WHOLE;
}

static inline gboolean
is_tie (const TraceEvent *a, const TraceEvent *b)
{
  return a->start == b->start && a->end == b->end && encloses (a, b);
}

/* Chrome writes a slice when it begins, Clang and VizTracer when it ends. The slices whose times
 * show which is the caller tell which order the file uses. */
static gboolean
writes_callees_first (const TraceEvent *events, gsize n_events)
{
  gssize votes = 0;

  for (gsize i = 1; i < n_events; i++)
    if (encloses (&events[i - 1], &events[i]) && !is_tie (&events[i - 1], &events[i]))
      votes += events[i - 1].number > events[i].number ? 1 : -1;
  return votes > 0;
}

/* Sorting leaves slices with the same start and end in the order of the file. */
static void
put_callers_first (TraceEvent *events, gsize n_events)
{
  gsize next = 1;

  while (next < n_events && !is_tie (&events[next - 1], &events[next]))
    next++;
  if (next >= n_events || !writes_callees_first (events, n_events))
    return;

  for (gsize first = next - 1; first < n_events; first = next)
    {
      next = first + 1;
      while (next < n_events && is_tie (&events[first], &events[next]))
        next++;
      for (gsize low = first, high = next - 1; low < high; low++, high--)
        {
          TraceEvent callee = events[low];

          events[low] = events[high];
          events[high] = callee;
        }
    }
}

void
plateau_trace_pair_events (Trace *self)
{
  Pairing pairing = { self, PLATEAU_COLUMN (Begin, self->budget), PLATEAU_MAP (self->budget),
                      PLATEAU_MAP (self->budget) };

  plateau_column_resize (&pairing.begins, 1);
  pair_edges (&pairing);
  plateau_column_clear (&pairing.begins);
  plateau_map_clear (&pairing.by_name);
  plateau_map_clear (&pairing.by_scope);
  settle_events (self);
  plateau_order_sort (self->events.data, self->events.len, sizeof (TraceEvent), nests_before,
                      self->budget);
  put_callers_first (self->events.data, self->events.len);
}

gboolean
plateau_trace_is_gc_pause (const char *name)
{
  static const char *const names[] = {
    "MinorGC",
    "MajorGC",
    "GCEvent",
    "V8.GCScavenger",
    "V8.GCCompactor",
    "V8.GCFinalizeMC",
    "V8.GCFinalizeMCReduceMemory",
    "BlinkGC.AtomicPhase",
    NULL,
  };

  return strstr (name, "GC") != NULL && g_strv_contains (names, name);
}
