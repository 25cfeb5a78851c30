/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-firefox-samples.h"

/* Samples and pauses are sorted by the same function. */
G_STATIC_ASSERT (G_STRUCT_OFFSET (FirefoxSample, time) == 0);

static void
sort_by_time (PlateauColumn *column)
{
  if (column->len > 1 && column->len <= G_MAXINT)
    g_qsort_with_data (column->data, (int)column->len, column->item_size,
                       plateau_firefox_compare_times, NULL);
}

static double
get_weight (const FirefoxTrack *track, const FirefoxTable *table, gsize row)
{
  double weight = firefox_number (table, FIREFOX_WEIGHT, row);

  if (isfinite (weight))
    return weight;
  if (firefox_length (table, FIREFOX_WEIGHT) > 0)
    plateau_firefox_track_warn (track, _ ("A sample without a weight was given a weight of 1"));
  return 1;
}

static void
collect (const FirefoxTrack *track,
         const FirefoxTable *table,
         gboolean timed,
         PlateauColumn *samples)
{
  const FirefoxMeta *meta = track->meta;
  gboolean sorted = TRUE;
  double previous = -HUGE_VAL;

  for (gsize row = 0; row < table->n_rows && !plateau_builder_is_stopped_at (meta->builder, row);
       row++)
    {
      FirefoxSample sample = {
        .time = timed ? firefox_number (table, FIREFOX_TIME, row) + track->time_offset : 0,
        .weight = get_weight (track, table, row),
        .cpu = firefox_number (table, FIREFOX_CPU_DELTA, row) * meta->cpu_unit,
        .stack = plateau_firefox_track_get_stack (track, firefox_index (table, FIREFOX_STACK, row)),
      };

      if (!isfinite (sample.time))
        {
          plateau_firefox_track_warn (track, _ ("A sample without a time was skipped"));
          continue;
        }

      /* The first delta reaches back to before the recording. */
      if (row == 0 || !(sample.cpu >= 0 && isfinite (sample.cpu)))
        sample.cpu = (double)NAN;
      sorted &= sample.time >= previous;
      previous = sample.time;
      plateau_column_push (samples, FirefoxSample, sample);
    }

  if (!sorted && !plateau_builder_is_stopped (meta->builder))
    sort_by_time (samples);
}

static void
cover (FirefoxTrack *track, double start, double duration)
{
  track->start = MIN (track->start, start);
  track->end = MAX (track->end, start + duration);
}

/* Rounds both ends, so that samples which touch in the file touch in the profile. */
static inline gint64
round_duration (double start, double duration)
{
  return firefox_nanoseconds (start + duration) - firefox_nanoseconds (start);
}

static PlateauSampleWriter *
add_counted_table (const FirefoxTrack *track, const FirefoxTiming *timing)
{
  PlateauBuilder *builder = track->meta->builder;
  gboolean on_cpu = timing->kind == FIREFOX_TIMING_ON_CPU;
  const char *title = on_cpu ? _ ("CPU Time") : _ ("Wall Time");
  guint32 metrics[3];

  if (timing->kind == FIREFOX_TIMING_GAPS)
    title = _ ("Sampled Time");

  metrics[0] =
      plateau_builder_metric (builder, "time", title, PLATEAU_UNIT_NANOSECONDS, timing->clock);
  metrics[1] = plateau_builder_samples_metric (builder, timing->clock);
  if (timing->has_cpu)
    metrics[2] =
        plateau_builder_metric (builder, "cpu", on_cpu ? _ ("Thread CPU Time") : _ ("CPU Time"),
                                PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_CPU);
  return plateau_builder_add_table (builder, track->id, PLATEAU_ORDER_TIME, metrics,
                                    timing->has_cpu ? 3 : 2);
}

static double
get_running_share (const FirefoxTiming *timing, const FirefoxSample *sample, double step)
{
  if (timing->has_cpu && sample->cpu >= 0 && step > 0)
    return sample->cpu / step;
  return sample->stack.category.idle ? 0 : 1;
}

/* The sample before a pause does not last through it. @next is the first pause not yet passed. */
static void
stop_at_pause (const FirefoxTrack *track, gsize *next, FirefoxExtent *extent)
{
  const PlateauColumn *pauses =
      track->thread->pauses.len > 0 ? &track->thread->pauses : &track->shared->pauses;

  for (; *next < pauses->len; (*next)++)
    {
      double until = plateau_column_at (pauses, double, *next) + track->time_offset - extent->start;

      if (until >= 0)
        {
          extent->worth = extent->duration = MIN (extent->duration, until);
          return;
        }
    }
}

static void
add_counted (FirefoxTrack *track, const FirefoxTiming *timing, PlateauColumn *column)
{
  PlateauSampleWriter *writer = add_counted_table (track, timing);
  FirefoxSample *samples = column->data;
  gsize next_pause = 0;

  sort_by_time (&track->thread->pauses);
  sort_by_time (&track->shared->pauses);
  for (gsize i = 0; i < column->len && !plateau_builder_is_stopped_at (track->meta->builder, i);
       i++)
    {
      FirefoxSample *sample = &samples[i];
      FirefoxExtent extent = plateau_firefox_timing_get_extent (timing, samples, column->len, i);
      double values[3];
      gint64 start = firefox_nanoseconds (extent.start);
      gint64 duration;

      if (timing->kind == FIREFOX_TIMING_UNTIL_NEXT)
        stop_at_pause (track, &next_pause, &extent);
      duration = round_duration (extent.start, extent.duration);

      /* A comparison has negative weights. */
      values[0] = copysign (
          (double)(extent.worth == extent.duration ? duration : firefox_nanoseconds (extent.worth)),
          sample->weight);
      values[1] = sample->weight;
      if (timing->has_cpu)
        values[2] = copysign ((double)firefox_nanoseconds (sample->cpu), sample->weight);
      plateau_sample_writer_add (writer, sample->stack.id, start, duration, values);
      if (timing->clock == PLATEAU_CLOCK_SPLIT)
        plateau_sample_writer_set_running (
            writer, get_running_share (timing, sample, i > 0 ? sample->time - sample[-1].time : 0));
      cover (track, extent.start, extent.duration);
    }
}

static void
add_traced (FirefoxTrack *track, PlateauOrder order, const PlateauColumn *column)
{
  PlateauBuilder *builder = track->meta->builder;
  guint32 metric = plateau_builder_metric (builder, "time", _ ("Wall Time"),
                                           PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_WALL);
  PlateauSampleWriter *writer = plateau_builder_add_table (builder, track->id, order, &metric, 1);

  for (gsize i = 0; i < column->len && !plateau_builder_is_stopped_at (track->meta->builder, i);
       i++)
    {
      const FirefoxSample *sample = &plateau_column_at (column, FirefoxSample, i);
      double value = (double)firefox_nanoseconds (sample->weight);

      plateau_sample_writer_add (writer, sample->stack.id, firefox_nanoseconds (sample->time),
                                 round_duration (sample->time, fabs (sample->weight)), &value);
      if (order == PLATEAU_ORDER_TIME)
        cover (track, sample->time, fabs (sample->weight));
    }
}

/* Samples that have a weight but no extent. */
static void
add_points (FirefoxTrack *track,
            guint32 metric,
            PlateauOrder order,
            PlateauClock clock,
            const PlateauColumn *column)
{
  PlateauSampleWriter *writer =
      plateau_builder_add_table (track->meta->builder, track->id, order, &metric, 1);

  for (gsize i = 0; i < column->len && !plateau_builder_is_stopped_at (track->meta->builder, i);
       i++)
    {
      const FirefoxSample *sample = &plateau_column_at (column, FirefoxSample, i);

      plateau_sample_writer_add (writer, sample->stack.id, firefox_nanoseconds (sample->time), 0,
                                 &sample->weight);
      if (clock == PLATEAU_CLOCK_SPLIT)
        plateau_sample_writer_set_running (writer, !sample->stack.category.idle);
      if (order == PLATEAU_ORDER_TIME)
        cover (track, sample->time, 0);
    }
}

static guint32
add_bytes_metric (const FirefoxMeta *meta)
{
  gboolean retained = meta->producer == FIREFOX_PRODUCER_VERNIER;

  return plateau_builder_metric (meta->builder, retained ? "retained" : "bytes",
                                 retained ? _ ("Retained Memory") : _ ("Size"), PLATEAU_UNIT_BYTES,
                                 PLATEAU_CLOCK_NONE);
}

static PlateauOrder
choose_order (const FirefoxMeta *meta, const FirefoxTable *table, const FirefoxTiming *timing)
{
  if (table->weight_type == FIREFOX_WEIGHT_SAMPLES)
    return timing->kind != FIREFOX_TIMING_NONE ? PLATEAU_ORDER_TIME : PLATEAU_ORDER_FILE;
  if (table->weight_type == FIREFOX_WEIGHT_BYTES && meta->producer == FIREFOX_PRODUCER_VERNIER)
    return PLATEAU_ORDER_NONE;
  if (!meta->has_time_axis || firefox_length (table, FIREFOX_TIME) == 0)
    return PLATEAU_ORDER_FILE;

  for (gsize row = 1; row < table->n_rows; row++)
    if (firefox_number (table, FIREFOX_TIME, row) != firefox_number (table, FIREFOX_TIME, 0))
      return PLATEAU_ORDER_TIME;
  return table->n_rows == 1 ? PLATEAU_ORDER_TIME : PLATEAU_ORDER_NONE;
}

gboolean
plateau_firefox_add_samples (FirefoxTrack *track, const FirefoxTiming *timing, GError **error)
{
  PlateauBuilder *builder = track->meta->builder;
  const FirefoxTable *table = &track->thread->tables[FIREFOX_SAMPLES];
  g_auto (PlateauColumn) samples =
      PLATEAU_COLUMN (FirefoxSample, plateau_builder_get_budget (builder));
  PlateauOrder order = choose_order (track->meta, table, timing);

  if (table->n_rows == 0)
    return TRUE;
  if (!plateau_firefox_track_require (track, table, FIREFOX_STACK, "samples.stack", error))
    return FALSE;

  plateau_column_reserve (&samples, table->n_rows);
  collect (track, table, order == PLATEAU_ORDER_TIME, &samples);

  if (table->weight_type == FIREFOX_WEIGHT_MILLISECONDS)
    add_traced (track, order, &samples);
  else if (table->weight_type == FIREFOX_WEIGHT_BYTES)
    add_points (track, add_bytes_metric (track->meta), order, PLATEAU_CLOCK_NONE, &samples);
  else if (table->weight_type == FIREFOX_WEIGHT_UNKNOWN)
    {
      plateau_firefox_track_warn (track,
                                  _ ("Weights of an unknown unit are shown as plain numbers"));
      add_points (track,
                  plateau_builder_metric (builder, "weight", _ ("Weight"), PLATEAU_UNIT_COUNT,
                                          PLATEAU_CLOCK_NONE),
                  order, PLATEAU_CLOCK_NONE, &samples);
    }
  else if (order == PLATEAU_ORDER_TIME)
    add_counted (track, timing, &samples);
  else
    add_points (track, plateau_builder_samples_metric (builder, timing->clock), order,
                timing->clock, &samples);
  return TRUE;
}
