/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-call-graph.h"
#include "plateau-importers.h"
#include "plateau-marshal.h"
#include "plateau-stackprof-timing.h"

/* StackProf counts a sample with an empty stack, but does not save it. Healthy runs have a few. */
#define USUAL_UNSAVED 0.03
/* A step of more than this many intervals is not jitter. */
#define GAP_FACTOR 1.5
/* The CPU timer fires only on the kernel's ticks, which are up to this many microseconds apart. */
#define LONGEST_TICK 10000
/* Nanoseconds that rounding may take from a step. */
#define MAX_TIME_ERROR 1e4

gboolean
plateau_sniff_stackprof (const PlateauProbe *probe)
{
  return plateau_probe_starts_with (probe, PLATEAU_MARSHAL_MAGIC "{")
         || plateau_probe_starts_with (probe, PLATEAU_MARSHAL_MAGIC "}")
         || (plateau_probe_has (probe, "mode") && plateau_probe_has (probe, "frames"));
}

typedef struct
{
  guint32 function;
  guint16 category;
} Function;

typedef struct
{
  PlateauBuilder *builder;
  PlateauBudget *budget;
  StackprofDump dump;
  StackprofTiming timing;
  PlateauColumn functions; /* one per frame of the dump */
  PlateauMap stacks;       /* the builder's, by a stack of frames paired with one of lines */
  PlateauColumn path;      /* such pairs */
  guint32 track;
  guint32 metrics[2]; /* the count comes last */
  guint n_metrics;
  double worth; /* of one sample in the first metric, unless that is wall time */
} Importer;

static gboolean
is_collector (const Importer *self, const StackprofFrame *frame)
{
  static const char *const names[] = { "(garbage collection)", "(marking)", "(sweeping)", NULL };

  return g_strv_contains (names, plateau_text (self->builder, frame->name));
}

static void
add_function (Importer *self, StackprofFrame frame)
{
  PlateauBuilder *builder = self->builder;
  Function function = { 0 };

  if (!frame.defined)
    {
      plateau_builder_warn (
          builder, _ ("A frame that the file does not describe is shown as “(unknown)”"), NULL);
      frame.name = plateau_builder_string (builder, "(unknown)", -1);
    }
  if (is_collector (self, &frame))
    function.category = plateau_builder_category (builder, "GC", PLATEAU_CATEGORY_GC);

  function.function = plateau_builder_function (builder, frame.name, frame.file, 0, frame.line);
  plateau_column_push (&self->functions, Function, function);
}

static Function
get_function (const Importer *self, gsize frame)
{
  return plateau_column_at (&self->functions, Function, frame);
}

static void
compare_count (const Importer *self, double found)
{
  g_autofree char *said = plateau_format_value ((double)self->dump.n_samples, PLATEAU_UNIT_COUNT);
  g_autofree char *held = plateau_format_value (found, PLATEAU_UNIT_COUNT);
  g_autofree char *message = g_strdup_printf (
      _ ("StackProf counted %s samples but saved %s; the figures cover only the saved ones"), said,
      held);
  double unsaved = (double)self->dump.n_samples - found;
  gboolean is_usual = unsaved > 0 && unsaved <= (double)self->dump.n_samples * USUAL_UNSAVED;

  if (!self->dump.is_partial && self->dump.n_samples >= 0 && (double)self->dump.n_samples != found)
    plateau_builder_warn_about (
        self->builder,
        (PlateauWarningScope){ is_usual ? PLATEAU_ABOUT_NOTHING : PLATEAU_ABOUT_ANYTHING }, message,
        NULL);
}

static void
add_metric (
    Importer *self, const char *name, const char *title, PlateauUnit unit, PlateauClock clock)
{
  self->metrics[self->n_metrics++] =
      plateau_builder_metric (self->builder, name, title, unit, clock);
}

/* The file does not name the kernel's tick, and the gaps between samples grow with the machine's
 * load. So only the interval decides, and one that may be shorter than a tick gives no time. */
static void
add_cpu_metric (Importer *self)
{
  gboolean is_time = self->dump.interval >= LONGEST_TICK;

  self->worth = is_time ? (double)self->dump.interval * 1e3 : 1;
  add_metric (self, "cpu", is_time ? _ ("CPU Time") : _ ("CPU Ticks"),
              is_time ? PLATEAU_UNIT_NANOSECONDS : PLATEAU_UNIT_COUNT, PLATEAU_CLOCK_CPU);
}

static void
set_timing (Importer *self, gboolean timed)
{
  self->timing = plateau_stackprof_timing_new (&self->dump, timed);
  if (self->timing.is_unsure)
    plateau_builder_warn (
        self->builder,
        _ ("StackProf missed many samples, and the file does not show exactly where. Long "
           "calls into C may count for too little"),
        NULL);
}

/* Without times, nothing shows that the timer kept its interval, so samples stay a count. */
static void
add_metrics (Importer *self, gboolean timed)
{
  StackprofMode mode = self->dump.mode;
  PlateauClock clock = PLATEAU_CLOCK_NONE;

  if (mode == STACKPROF_MODE_WALL)
    {
      clock = PLATEAU_CLOCK_WALL;
      if (timed)
        add_metric (self, "wall", _ ("Wall Time"), PLATEAU_UNIT_NANOSECONDS, clock);
    }
  else if (mode == STACKPROF_MODE_CPU)
    {
      clock = PLATEAU_CLOCK_CPU;
      if (timed)
        add_cpu_metric (self);
    }
  else if (mode == STACKPROF_MODE_OBJECT)
    {
      self->worth = (double)MAX (self->dump.interval, 1);
      add_metric (self, "allocations", _ ("Allocations"), PLATEAU_UNIT_COUNT, clock);
    }

  self->metrics[self->n_metrics++] = plateau_builder_samples_metric (self->builder, clock);
  plateau_builder_set_default_metric (self->builder, self->metrics[0]);
}

/* Fills @values, which has room for two, for that many samples. */
static double *
weigh (const Importer *self, gint64 count, double *values)
{
  values[0] = (double)count * self->worth;
  values[self->n_metrics - 1] = (double)count;
  return values;
}

static PlateauStack
get_row (const StackprofRaw *raw, guint32 stack)
{
  return stack != PLATEAU_NONE ? plateau_column_at (&raw->stacks.rows, PlateauStack, stack)
                               : (PlateauStack){ PLATEAU_NONE, 0 };
}

/* Climbs to a pair that is known, and builds down from there. @lines may be PLATEAU_NONE. */
static guint32
resolve_stack (Importer *self, guint32 frames, guint32 lines)
{
  guint32 stack = PLATEAU_NONE;

  for (self->path.len = 0; frames != PLATEAU_NONE;)
    {
      stack = plateau_map_get (&self->stacks, PLATEAU_PAIR (frames, lines));
      if (stack != PLATEAU_NONE)
        break;
      plateau_column_push (&self->path, guint64, PLATEAU_PAIR (frames, lines));
      frames = get_row (&self->dump.raw, frames).parent;
      lines = get_row (&self->dump.lines, lines).parent;
    }

  while (self->path.len > 0)
    {
      guint64 pair = plateau_column_at (&self->path, guint64, --self->path.len);
      Function function = get_function (self, get_row (&self->dump.raw, pair >> 32).frame);
      guint32 line = get_row (&self->dump.lines, (guint32)pair).frame;

      stack = plateau_builder_stack (
          self->builder, stack,
          plateau_builder_frame (self->builder, function.function, line, function.category, FALSE));
      plateau_map_set (&self->stacks, pair, stack);
    }
  return stack;
}

static gboolean
has_lines (const Importer *self)
{
  const PlateauColumn *frames = &self->dump.raw.records;
  const PlateauColumn *lines = &self->dump.lines.records;
  gboolean alike = lines->len == frames->len;

  for (gsize i = 0; alike && i < lines->len; i++)
    alike = plateau_column_at (lines, StackprofRecord, i).depth
            == plateau_column_at (frames, StackprofRecord, i).depth;

  if (!alike && lines->len > 0)
    plateau_builder_warn (self->builder,
                          _ ("The line numbers do not match the stacks and were left out"), NULL);
  return alike;
}

static gboolean
has_times (const Importer *self, double n_samples)
{
  gsize n_deltas = self->dump.deltas.len;

  if (n_deltas > 0 && (double)n_deltas != n_samples)
    plateau_builder_warn (self->builder, _ ("The times do not match the samples and were left out"),
                          NULL);
  return n_deltas > 0 && (double)n_deltas == n_samples;
}

/* StackProf writes the collector's frames over the innermost ones of a sample that is waiting.
 * Returns the stack of what is left, with a stand-in for the lost frames. */
static guint32
resolve_overwritten_stack (Importer *self, guint32 frames, guint32 lines)
{
  while (frames != PLATEAU_NONE
         && get_function (self, get_row (&self->dump.raw, frames).frame).category != 0)
    {
      frames = get_row (&self->dump.raw, frames).parent;
      lines = get_row (&self->dump.lines, lines).parent;
    }
  return plateau_add_named_stack (self->builder, resolve_stack (self, frames, lines), "(unknown)");
}

/* A sample stands for the time before it, and for the call that it waited in. In CPU mode it lasts
 * only for what cannot have been sleep. */
static void
add_timed_sample (const Importer *self,
                  PlateauSampleWriter *writer,
                  guint32 stack,
                  StackprofStep step,
                  gint64 count,
                  gint64 *now)
{
  double length = (MAX (step.delta, 0) + step.wait) * 1e3;
  double longest = (double)MAX (self->dump.interval, LONGEST_TICK);
  gint64 end = plateau_round_time ((double)*now + length);
  gint64 duration = end - *now;
  double values[2];

  if (step.delta < 0)
    plateau_builder_warn (self->builder,
                          _ ("A sample that goes back in time was given no duration"),
                          _ ("sample %zu"), self->timing.next);
  if (length > (double)duration + MAX_TIME_ERROR)
    plateau_builder_warn (self->builder, _ ("A sample that lasts for decades was shortened"),
                          _ ("sample %zu"), self->timing.next);

  weigh (self, count, values);
  if (self->dump.mode == STACKPROF_MODE_WALL)
    values[0] = (double)duration;
  else if (self->dump.mode == STACKPROF_MODE_CPU && self->worth > 0)
    {
      values[0] += step.missed * self->worth;
      if (step.delta > GAP_FACTOR * longest)
        duration = MIN (duration, plateau_round_time ((longest + step.wait) * 1e3));
    }

  plateau_sample_writer_add (writer, stack, end - duration, duration, values);
  *now = plateau_round_time ((double)end + step.pause * 1e3);
}

/* An overwritten sample counts where StackProf puts it, but its wait is not the collector's. */
static void
add_timed_record (
    Importer *self, PlateauSampleWriter *writer, StackprofRecord record, guint32 lines, gint64 *now)
{
  guint32 stack = resolve_stack (self, record.stack, lines);
  gboolean in_collector =
      record.stack != PLATEAU_NONE
      && get_function (self, get_row (&self->dump.raw, record.stack).frame).category != 0;

  for (gint64 n = 0; n < record.count; n++)
    {
      StackprofStep step = plateau_stackprof_timing_next (&self->timing);

      if (step.overtaken && in_collector)
        {
          plateau_builder_warn (
              self->builder,
              _ ("A long call whose name StackProf lost during garbage collection "
                 "is shown as “(unknown)”"),
              _ ("sample %zu"), self->timing.next);
          add_timed_sample (self, writer, stack, (StackprofStep){ step.delta }, 1, now);
          step.delta = 0;
          add_timed_sample (self, writer, resolve_overwritten_stack (self, record.stack, lines),
                            step, 0, now);
        }
      else
        add_timed_sample (self, writer, stack, step, 1, now);
    }
}

static void
add_records (Importer *self, gboolean timed)
{
  const StackprofRecord *records = self->dump.raw.records.data;
  const StackprofRecord *lines = has_lines (self) ? self->dump.lines.records.data : NULL;
  PlateauSampleWriter *writer = plateau_builder_add_table (
      self->builder, self->track, timed ? PLATEAU_ORDER_TIME : PLATEAU_ORDER_FILE, self->metrics,
      self->n_metrics);
  gint64 now = 0;

  for (gsize i = 0; i < self->dump.raw.records.len && !plateau_budget_is_spent (self->budget); i++)
    {
      guint32 line_stack = lines != NULL ? lines[i].stack : PLATEAU_NONE;
      double values[2];

      if (timed)
        add_timed_record (self, writer, records[i], line_stack, &now);
      else
        plateau_sample_writer_add (writer, resolve_stack (self, records[i].stack, line_stack), 0, 0,
                                   weigh (self, records[i].count, values));
    }
}

static void
add_recorded_stacks (Importer *self)
{
  const StackprofRecord *records = self->dump.raw.records.data;
  double n_samples = 0;
  double n_with_stack = 0;
  gboolean timed;

  for (gsize i = 0; i < self->dump.raw.records.len; i++)
    {
      n_samples += (double)records[i].count;
      n_with_stack += records[i].depth > 0 ? (double)records[i].count : 0;
    }

  compare_count (self, n_with_stack);
  timed = has_times (self, n_samples);
  set_timing (self, timed);
  add_metrics (self, timed);
  add_records (self, timed);
}

/* Frames of one function may be on a stack together, and then their totals do not add up. */
static void
add_totals (const Importer *self, PlateauCallGraph *graph)
{
  const StackprofFrame *frames = self->dump.frames.data;
  g_auto (PlateauMap) is_shared = PLATEAU_MAP (self->budget);
  double values[2];

  for (gsize i = 0; i < self->functions.len; i++)
    {
      guint32 function = get_function (self, i).function;

      plateau_map_set (&is_shared, function,
                       plateau_map_get (&is_shared, function) != PLATEAU_NONE);
    }

  for (gsize i = 0; i < self->functions.len; i++)
    if (frames[i].total >= 0 && !plateau_map_get (&is_shared, get_function (self, i).function))
      plateau_call_graph_add_total (graph, get_function (self, i).function,
                                    weigh (self, frames[i].total, values));
}

/* What the lines do not account for stays without one. */
static void
add_self (const Importer *self, PlateauCallGraph *graph, guint32 function, StackprofFrame frame)
{
  gint64 left = frame.self;
  double values[2];

  for (gsize i = 0; i < frame.n_lines && left > 0; i++)
    {
      StackprofLine line =
          plateau_column_at (&self->dump.self_lines, StackprofLine, frame.first_line + i);
      gint64 count = MIN (line.self, left);

      plateau_call_graph_add_self (graph, function, line.line, weigh (self, count, values));
      left -= count;
    }
  if (left > 0 || frame.self == 0)
    plateau_call_graph_add_self (graph, function, 0, weigh (self, left, values));
}

static void
add_estimated_stacks (Importer *self)
{
  const StackprofFrame *frames = self->dump.frames.data;
  const StackprofEdge *edges = self->dump.edges.data;
  g_autoptr (PlateauCallGraph) graph = NULL;
  double n_samples = 0;
  double values[2];

  set_timing (self, FALSE);
  add_metrics (self, FALSE);
  graph = plateau_call_graph_new (self->builder, self->metrics, self->n_metrics);
  for (gsize i = 0; i < self->functions.len; i++)
    {
      Function function = get_function (self, i);

      add_self (self, graph, function.function, frames[i]);
      plateau_call_graph_set_category (graph, function.function, function.category);
      n_samples += (double)frames[i].self;
    }
  for (gsize i = 0; i < self->dump.edges.len; i++)
    plateau_call_graph_add_edge (graph, get_function (self, edges[i].caller).function,
                                 get_function (self, edges[i].callee).function,
                                 weigh (self, edges[i].count, values));

  add_totals (self, graph);
  plateau_call_graph_write (graph, self->track);
  if (!self->dump.is_partial)
    plateau_builder_warn (
        self->builder, _ ("For real stacks and time order, run StackProf with “raw: true”"), NULL);
  compare_count (self, n_samples);
}

gboolean
plateau_import_stackprof (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Importer *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (Importer){ builder, pool->budget };
  plateau_pool_column (pool, &self->functions, Function);
  plateau_pool_column (pool, &self->path, guint64);
  plateau_pool_map (pool, &self->stacks);
  if (!plateau_stackprof_dump_read (&self->dump, pool, input, error))
    return FALSE;
  if (self->dump.frames.len == 0 && self->dump.n_samples < 0)
    return plateau_fail (
        error, PLATEAU_ERROR_UNKNOWN_FORMAT,
        _ ("This file has neither the frames nor the samples of a StackProf profile"));

  for (gsize i = 0; i < self->dump.frames.len; i++)
    add_function (self, plateau_column_at (&self->dump.frames, StackprofFrame, i));
  if (!plateau_builder_check (builder, error))
    return FALSE;

  self->track = plateau_builder_add_track (builder, NULL, NULL);
  if (self->dump.raw.records.len > 0)
    add_recorded_stacks (self);
  else
    add_estimated_stacks (self);
  return TRUE;
}
