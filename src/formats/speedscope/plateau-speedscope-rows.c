/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-speedscope-rows.h"

#define ROWS_PER_POLL 65536

static guint32
make_metric (PlateauBuilder *builder, const SpeedscopeEntry *entry)
{
  PlateauUnit unit = entry->unit->unit;
  const char *usual = unit == PLATEAU_UNIT_COUNT   ? "samples"
                      : unit == PLATEAU_UNIT_BYTES ? "bytes"
                                                   : "time";

  if (entry->metric != NULL && *entry->metric != '\0' && !g_str_equal (entry->metric, usual))
    return plateau_builder_metric (builder, entry->metric, NULL, unit, PLATEAU_CLOCK_NONE);
  if (unit == PLATEAU_UNIT_BYTES)
    return plateau_builder_metric (builder, usual, _ ("Bytes"), unit, PLATEAU_CLOCK_NONE);
  return (unit == PLATEAU_UNIT_COUNT ? plateau_builder_samples_metric
                                     : plateau_add_time_metric) (builder, PLATEAU_CLOCK_NONE);
}

static PlateauOrder
get_order (const SpeedscopeEntry *entry)
{
  if (g_strcmp0 (entry->order, "none") == 0)
    return PLATEAU_ORDER_NONE;
  return entry->order == NULL && entry->unit->unit == PLATEAU_UNIT_NANOSECONDS ? PLATEAU_ORDER_TIME
                                                                               : PLATEAU_ORDER_FILE;
}

static void
open_table (SpeedscopeReader *self, SpeedscopeEntry *entry, gboolean sampled)
{
  PlateauBuilder *builder = self->builder;
  guint32 track = plateau_builder_add_track (
      builder, entry->own_name != NULL ? entry->own_name : entry->name, NULL);
  guint32 metrics[2] = { make_metric (builder, entry) };

  metrics[1] = sampled && !entry->uncounted
                   ? plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE)
                   : metrics[0];
  entry->timed = get_order (entry) == PLATEAU_ORDER_TIME;
  entry->table.metric = metrics[0];
  entry->table.counts_samples = metrics[1] == metrics[0];
  entry->table.writer = plateau_builder_add_table (builder, track, get_order (entry), metrics,
                                                   metrics[1] != metrics[0] ? 2 : 1);
}

/* @from and @to are positions in the file's unit. Both are rounded, so that rows meet exactly. */
static void
add_row (const SpeedscopeEntry *entry,
         guint32 stack,
         double from,
         double to,
         double weight,
         double count)
{
  double factor = entry->unit->factor;
  gint64 start = entry->timed ? plateau_round_time (from * factor) : 0;
  gint64 end = entry->timed ? plateau_round_time (to * factor) : 0;

  plateau_sample_writer_add (entry->table.writer, stack, start, end - start,
                             (double[]){ (entry->negative ? -weight : weight) * factor, count });
}

static gboolean
may_go_on (SpeedscopeReader *self, gsize row)
{
  return row % ROWS_PER_POLL != 0 || plateau_input_poll (self->input);
}

static gboolean
check_position (SpeedscopeReader *self, const SpeedscopeEntry *entry, double position)
{
  if (!entry->timed || plateau_time_fits (position * entry->unit->factor))
    return TRUE;

  plateau_json_fail (self->json, _ ("A time in profile %zu is too large"), entry->number);
  return FALSE;
}

void
plateau_speedscope_add_samples (SpeedscopeReader *self, SpeedscopeEntry *entry)
{
  double position = 0;

  if (entry->samples.len > 0 && entry->weights.len == 0)
    {
      plateau_json_fail (self->json, _ ("The samples of profile %zu have no weights"),
                         entry->number);
      return;
    }

  if (entry->counts.len > 0 && entry->counts.len != entry->samples.len)
    {
      plateau_json_fail (self->json,
                         _ ("The numbers of samples and counts differ in profile %zu: %zu and %zu"),
                         entry->number, entry->samples.len, entry->counts.len);
      return;
    }

  if (entry->samples.len != entry->weights.len)
    plateau_builder_warn (
        self->builder,
        entry->samples.len < entry->weights.len
            ? _ ("The file lists more weights than samples; the extra ones were left out")
            : _ ("Samples that have no weight were left out"),
        _ ("profile %zu, with %zu samples and %zu weights"), entry->number, entry->samples.len,
        entry->weights.len);
  entry->samples.len = MIN (entry->samples.len, entry->weights.len);

  if (entry->samples.len > 0)
    open_table (self, entry, TRUE);
  for (gsize i = 0; i < entry->samples.len && may_go_on (self, i); i++)
    {
      guint32 stack = plateau_column_at (&entry->samples, guint32, i);
      double weight = plateau_column_at (&entry->weights, double, i);
      double count = i < entry->counts.len ? plateau_column_at (&entry->counts, double, i) : 1;

      if (!(weight >= 0))
        {
          plateau_json_fail (self->json, _ ("Weight %zu of profile %zu is negative or null"), i + 1,
                             entry->number);
          return;
        }
      if (!check_position (self, entry, position + weight))
        return;
      if (weight > 0)
        add_row (entry, stack, position, position + weight, weight, isfinite (count) ? count : 1);
      if (weight > 0 && stack == PLATEAU_NONE)
        entry->table.n_stackless += entry->table.counts_samples ? weight : 1;
      position += weight;
    }
}

typedef struct
{
  SpeedscopeReader *reader;
  const SpeedscopeEntry *entry;
  gsize event; /* from 1 */
  double now;
  guint32 stack;
  gboolean just_closed;
  PlateauMap *n_open; /* by frame */
} Replay;

static void
warn_at_event (const Replay *replay, const char *message)
{
  plateau_builder_warn (replay->reader->builder, message, _ ("event %zu of profile %zu"),
                        replay->event, replay->entry->number);
}

static void
advance (Replay *replay, double to)
{
  double origin = replay->entry->start;

  add_row (replay->entry, replay->stack, replay->now - origin, to - origin, to - replay->now, 1);
  replay->now = to;
  replay->just_closed = FALSE;
}

static void
open_frame (Replay *replay, guint32 frame)
{
  /* An empty row of the caller keeps back-to-back calls of one function apart. */
  if (replay->just_closed)
    advance (replay, replay->now);

  replay->stack = plateau_stack_table_intern (&replay->reader->stacks, replay->stack, frame);
  plateau_map_set (replay->n_open, frame, plateau_map_get_or_zero (replay->n_open, frame) + 1);
}

static void
close_frame (Replay *replay, guint32 frame)
{
  if (plateau_map_get_or_zero (replay->n_open, frame) == 0)
    {
      warn_at_event (replay, _ ("The end of a call that is not open was skipped"));
      return;
    }

  replay->just_closed = TRUE;
  while (replay->stack != PLATEAU_NONE)
    {
      PlateauStack top =
          plateau_column_at (&replay->reader->stacks.rows, PlateauStack, replay->stack);

      replay->stack = top.parent;
      plateau_map_set (replay->n_open, top.frame,
                       plateau_map_get_or_zero (replay->n_open, top.frame) - 1);
      if (top.frame == frame)
        break;
      warn_at_event (replay, _ ("A call that never ended was closed with its caller"));
    }
}

void
plateau_speedscope_add_events (SpeedscopeReader *self, SpeedscopeEntry *entry)
{
  g_auto (PlateauMap) n_open = PLATEAU_MAP (plateau_builder_get_budget (self->builder));
  const SpeedscopeEvent *events = entry->events.data;
  Replay replay = { self, entry, .stack = PLATEAU_NONE, .n_open = &n_open };

  if (entry->events.len == 0)
    return;

  open_table (self, entry, FALSE);
  replay.now = MIN (entry->start, events[0].at);
  for (gsize i = 0; i < entry->events.len && may_go_on (self, i); i++)
    {
      replay.event = i + 1;
      if (!check_position (self, entry, events[i].at - entry->start))
        return;
      if (events[i].at > replay.now)
        advance (&replay, events[i].at);
      else if (events[i].at < replay.now)
        warn_at_event (&replay, _ ("An event that goes back in time was moved to the one before"));

      if (events[i].opens)
        open_frame (&replay, events[i].frame);
      else
        close_frame (&replay, events[i].frame);
    }

  /* In a truncated file, nothing says what ran past the last event. */
  if (replay.stack != PLATEAU_NONE && !entry->is_truncated
      && check_position (self, entry, MAX (entry->end, replay.now) - entry->start))
    {
      plateau_builder_warn (self->builder,
                            _ ("Calls that never ended were closed at the end of the recording"),
                            _ ("profile %zu"), entry->number);
      advance (&replay, MAX (entry->end, replay.now));
    }
}
