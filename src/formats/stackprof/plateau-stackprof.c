/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-call-graph.h"
#include "plateau-error.h"
#include "plateau-importers.h"
#include "plateau-marshal.h"
#include "plateau-order.h"
#include "plateau-stackprof-dump.h"

/* A step of more than this many intervals is not jitter. */
#define GAP_FACTOR 1.5
#define LONGEST_TICK_MS 10
#define MIN_STEPS 8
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
  PlateauColumn functions; /* one per frame of the dump */
  PlateauMap stacks;       /* the builder's, by a stack of frames paired with one of lines */
  PlateauColumn path;      /* such pairs */
  guint32 track;
  guint32 metrics[2]; /* the count comes last */
  guint n_metrics;
  double worth; /* of one sample in the first metric, unless that is wall time */
} Importer;

static void
importer_clear (Importer *self)
{
  plateau_stackprof_dump_clear (&self->dump);
  plateau_column_clear (&self->functions);
  plateau_map_clear (&self->stacks);
  plateau_column_clear (&self->path);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Importer, importer_clear)

static gboolean
is_collector (const Importer *self, const StackprofFrame *frame)
{
  static const char *const names[] = { "(garbage collection)", "(marking)", "(sweeping)", NULL };

  return g_strv_contains (
      names, plateau_strings_get (plateau_builder_get_strings (self->builder), frame->name));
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
  g_autofree char *message = g_strdup_printf (_ ("The file gives its number of samples as %s but "
                                                 "holds %s; the figures count those it holds"),
                                              said, held);

  if (!self->dump.is_partial && self->dump.n_samples >= 0 && (double)self->dump.n_samples != found)
    plateau_builder_warn (self->builder, message, NULL);
}

/* The lower quartile, in microseconds, since waiting only ever lengthens a step. */
static double
measure_step (const Importer *self)
{
  const PlateauColumn *steps = &self->dump.deltas;
  gint64 quartile =
      steps->len < MIN_STEPS ? 0 : plateau_order_select (steps->data, steps->len, steps->len / 4);

  return (double)quartile;
}

/* The CPU timer fires on the kernel's ticks only, often 4 ms apart, whatever interval was asked
 * for. Returns nanoseconds, or 0 if the steps are too long to show the tick. */
static double
find_cpu_worth (const Importer *self)
{
  double interval = (double)self->dump.interval;
  double step = measure_step (self);
  double tick = MAX (round (step / 1e3), 1) * 1e6;
  g_autofree char *asked = plateau_format_value (interval * 1e3, PLATEAU_UNIT_NANOSECONDS);
  g_autofree char *got = plateau_format_value (tick, PLATEAU_UNIT_NANOSECONDS);
  g_autofree char *message = g_strdup_printf (
      _ ("Samples came about every %s, not every %s as asked; CPU time is estimated from that"),
      got, asked);

  if (step <= GAP_FACTOR * interval || interval >= LONGEST_TICK_MS * 1e3)
    return interval * 1e3;
  if (tick > LONGEST_TICK_MS * 1e6)
    return 0;

  plateau_builder_warn (self->builder, message, NULL);
  return tick;
}

static void
add_metric (
    Importer *self, const char *name, const char *title, PlateauUnit unit, PlateauClock clock)
{
  self->metrics[self->n_metrics++] =
      plateau_builder_metric (self->builder, name, title, unit, clock);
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
      self->worth = timed && self->dump.interval > 0 ? find_cpu_worth (self) : 0;
      if (self->worth > 0)
        add_metric (self, "cpu", _ ("CPU Time"), PLATEAU_UNIT_NANOSECONDS, clock);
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

/* A sample stands for the time before it; in CPU mode, only for what cannot have been waiting. */
static void
add_timed_sample (
    const Importer *self, PlateauSampleWriter *writer, guint32 stack, gsize index, gint64 *now)
{
  double step = (double)plateau_column_at (&self->dump.deltas, gint64, index) * 1e3;
  gint64 end = plateau_round_time ((double)*now + MAX (step, 0));
  gint64 duration = end - *now;
  double values[2];

  if (step < 0)
    plateau_builder_warn (self->builder,
                          _ ("A sample that goes back in time was given no duration"),
                          _ ("sample %zu"), index + 1);
  if (step > (double)duration + MAX_TIME_ERROR)
    plateau_builder_warn (self->builder, _ ("A sample that lasts for decades was shortened"),
                          _ ("sample %zu"), index + 1);

  weigh (self, 1, values);
  if (self->dump.mode == STACKPROF_MODE_WALL)
    values[0] = (double)duration;
  else if (self->dump.mode == STACKPROF_MODE_CPU && self->worth > 0
           && step > GAP_FACTOR * self->worth)
    duration = plateau_round_time (self->worth);

  plateau_sample_writer_add (writer, stack, end - duration, duration, values);
  *now = end;
}

static void
add_records (Importer *self, gboolean timed)
{
  const StackprofRecord *records = self->dump.raw.records.data;
  const StackprofRecord *lines = has_lines (self) ? self->dump.lines.records.data : NULL;
  PlateauSampleWriter *writer = plateau_builder_add_table (
      self->builder, self->track, timed ? PLATEAU_ORDER_TIME : PLATEAU_ORDER_FILE, self->metrics,
      self->n_metrics);
  gsize sample = 0;
  gint64 now = 0;

  for (gsize i = 0; i < self->dump.raw.records.len && !plateau_budget_is_spent (self->budget); i++)
    {
      guint32 stack =
          resolve_stack (self, records[i].stack, lines != NULL ? lines[i].stack : PLATEAU_NONE);
      double values[2];

      for (gint64 n = 0; timed && n < records[i].count; n++)
        add_timed_sample (self, writer, stack, sample++, &now);
      if (!timed)
        plateau_sample_writer_add (writer, stack, 0, 0, weigh (self, records[i].count, values));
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
    plateau_builder_warn (self->builder,
                          _ ("For real stacks and time order, record with “raw: true”"), NULL);
  compare_count (self, n_samples);
}

gboolean
plateau_import_stackprof (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  PlateauBudget *budget = plateau_builder_get_budget (builder);
  g_auto (Importer) self = {
    .builder = builder,
    .budget = budget,
    .functions = PLATEAU_COLUMN (Function, budget),
    .stacks = PLATEAU_MAP (budget),
    .path = PLATEAU_COLUMN (guint64, budget),
  };

  if (!plateau_stackprof_dump_read (&self.dump, input, builder, error))
    return FALSE;
  if (self.dump.frames.len == 0 && self.dump.n_samples < 0)
    {
      g_set_error_literal (
          error, PLATEAU_ERROR, PLATEAU_ERROR_UNKNOWN_FORMAT,
          _ ("This file has neither the frames nor the samples of a StackProf profile"));
      return FALSE;
    }

  for (gsize i = 0; i < self.dump.frames.len; i++)
    add_function (&self, plateau_column_at (&self.dump.frames, StackprofFrame, i));
  if (!plateau_budget_check (budget, error))
    return FALSE;

  self.track = plateau_builder_add_track (builder, NULL, NULL);
  if (self.dump.raw.records.len > 0)
    add_recorded_stacks (&self);
  else
    add_estimated_stacks (&self);
  return TRUE;
}
