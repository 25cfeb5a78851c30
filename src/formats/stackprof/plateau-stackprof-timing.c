/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-stackprof-timing.h"

/* Every recording misses a few signals; more than this share of its samples are many. */
#define MANY_MISSED 0.05
/* A busy machine merges signals, so a wait may be this many times as long as they account for. */
#define MERGED_SIGNALS 4

static double
get_time (const PlateauColumn *times, gsize index)
{
  return (double)plateau_column_at (times, gint64, index);
}

/* The collector's samples come in batches that share a timestamp. Returns where the batch from
 * @first ends, and takes its deltas from @start. */
static gsize
skip_batch (const StackprofDump *dump, gsize first, double *start)
{
  double time = get_time (&dump->timestamps, first);
  gsize end = first;

  *start = time;
  for (; end < dump->deltas.len && get_time (&dump->timestamps, end) == time; end++)
    *start -= get_time (&dump->deltas, end);
  return end;
}

/* The next sample's delta, with the whole gap that follows it as its wait. */
static StackprofStep
measure (StackprofTiming *self)
{
  const StackprofDump *dump = self->dump;
  const PlateauColumn *times = &dump->timestamps;
  gsize i = self->next++;
  StackprofStep step = { get_time (&dump->deltas, i) };
  double start;

  if (times->len != dump->deltas.len)
    return step;

  /* A batch that overtook a waiting sample has that sample's time in its first delta. */
  if (i > 0 && get_time (times, i) < get_time (times, i - 1))
    {
      step.wait = fmax (self->carried - step.delta, 0);
      step.overtaken = step.wait > (double)dump->interval;
      self->carried = 0;
    }
  else if (i == 0 || get_time (times, i) > get_time (times, i - 1))
    {
      gsize end = skip_batch (dump, i, &start);

      if (end < times->len && get_time (times, end) < get_time (times, i))
        {
          self->carried = fmax (step.delta - (double)dump->interval, 0);
          step.delta -= self->carried;
        }
    }

  self->latest = fmax (self->latest, get_time (times, i));
  if (i + 1 < times->len && get_time (times, i + 1) > self->latest)
    {
      skip_batch (dump, i + 1, &start);
      step.wait += fmax (start - self->latest, 0);
    }
  return step;
}

StackprofTiming
plateau_stackprof_timing_new (const StackprofDump *dump, gboolean timed)
{
  StackprofTiming self = { dump };
  StackprofTiming ahead = self;
  double interval = (double)dump->interval;
  double missed = fmax ((double)dump->n_missed, 0);
  double many = MANY_MISSED * fmax ((double)dump->n_samples, (double)dump->deltas.len);
  double long_gaps = 0;
  double rest = 0;

  while (timed && ahead.next < dump->deltas.len)
    {
      StackprofStep step = measure (&ahead);

      long_gaps += step.wait > interval ? step.wait : 0;
      rest += step.delta + (step.wait > interval ? 0 : step.wait);
    }

  /* A gap in which no signal was missed lies between StackProf.stop and the next start. */
  self.share = long_gaps > MERGED_SIGNALS * missed * interval ? missed * interval / long_gaps : 1;
  if (dump->mode == STACKPROF_MODE_WALL)
    {
      if (dump->timestamps.len == dump->deltas.len && missed > many)
        self.tail = fmax (((double)dump->deltas.len + missed) * interval - rest - long_gaps, 0);
      self.is_unsure =
          missed > many
          && (!timed || self.share < 1 || self.tail > MANY_MISSED * (rest + long_gaps));
    }
  else if (dump->mode == STACKPROF_MODE_CPU && missed > many)
    {
      if (long_gaps > 0 && interval > 0)
        self.rate = fmin (missed / long_gaps, 1 / interval);
      self.is_unsure = missed - self.rate * long_gaps > many;
      self.share = 1;
    }
  return self;
}

StackprofStep
plateau_stackprof_timing_next (StackprofTiming *self)
{
  StackprofStep step = measure (self);

  if (step.wait > (double)self->dump->interval)
    {
      double missed = self->missed + step.wait * self->rate;

      step.missed = round (missed) - round (self->missed);
      self->missed = missed;
      step.pause = step.wait * (1 - self->share);
      step.wait -= step.pause;
    }
  if (self->next == self->dump->deltas.len)
    step.wait += self->tail;
  return step;
}
