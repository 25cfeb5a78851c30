/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-perf-wall.h"

/* For how many intervals of running a sample gives its stack. Beyond that, the thread was where
 * perf does not sample, such as in the kernel. */
#define MAX_REACH 5
/* The share of the time up to which a flaw is not worth a warning. */
#define NEGLIGIBLE 0.001

#define THINNED_OUT                                                                                \
  N_ ("There is no wall time, because perf kept only some of the switches. Record with "           \
      "--switch-events, and give “perf script” --show-switch-events")

typedef PlateauPerfChange Change;
typedef PlateauPerfState State;
typedef PlateauPerfTick Tick;

typedef struct
{
  gint64 start;
  gint64 end;
  guint32 tid;
  guint32 stack; /* PLATEAU_NONE if the file has none */
  State state;
} Span;

struct _PlateauPerfWall
{
  PlateauBuilder *builder;
  const PlateauPerfSwitches *switches;
  PlateauPerfChangeKind source;
  gint64 start;
  gint64 end;
  gboolean has_clock;
  PlateauColumn spans;
  gboolean is_estimated;
  gboolean tells_runnable;
  double known; /* nanoseconds, over all threads */
  double running;
  double unknown;
  double silent; /* of that, between two samples with no switch */
  double lost;
  double stackless; /* of waiting */
};

/* One thread, as its changes are gone through. */
typedef struct
{
  PlateauPerfWall *wall;
  guint32 tid;
  State state;
  gint64 since;
  guint32 wait_stack;
  gint64 woken;         /* G_MAXINT64 until it is */
  Change leaving;       /* what the samples before a switch record said of it */
  gboolean may_be_gone; /* its wait may be its death */
  gboolean has_exited;
  const Tick *ticks; /* those still to come */
  const Tick *ticks_end;
  guint32 run_stack;
  gint64 reach; /* how much more running gets that stack */
} Thread;

static const Change no_change = { .stack = PLATEAU_NONE };

static void
explain_absence (PlateauPerfWall *self, const char *message)
{
  plateau_builder_warn_about (self->builder, (PlateauWarningScope){ PLATEAU_ABOUT_NOTHING },
                              message, NULL);
}

PlateauPerfWall *
plateau_perf_wall_new (PlateauPool *pool,
                       const PlateauPerfSwitches *switches,
                       gint64 start,
                       gint64 end,
                       gboolean has_clock)
{
  PlateauPerfWall *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (PlateauPerfWall){ pool->builder,          switches,
                             .start = start,         .end = end,
                             .has_clock = has_clock, .tells_runnable = TRUE };
  plateau_pool_column (pool, &self->spans, Span);
  if (!plateau_perf_switches_find_source (switches, &self->source))
    {
      explain_absence (self, _ (THINNED_OUT));
      return NULL;
    }
  if (switches->n_clashes > switches->counts[PLATEAU_PERF_TRACE_OUT] / 8)
    {
      explain_absence (self,
                       _ ("There is no wall time, because the text does not tell threads apart. "
                          "Keep the field tid in “perf script”"));
      return NULL;
    }

  for (gsize i = 0; i < switches->changes.len; i++)
    self->end = MAX (self->end, plateau_column_at (&switches->changes, Change, i).time);
  return self;
}

static void
add_span (Thread *thread, gint64 start, gint64 end, State state, guint32 stack)
{
  PlateauPerfWall *self = thread->wall;
  /* The first sample stays the profile's time 0, from which every metric's ranges count. */
  Span span = { MAX (start, self->start), end, thread->tid, stack, state };
  Span *spans = self->spans.data;
  gsize n = self->spans.len;

  if (span.end <= span.start)
    return;

  self->known += (double)(span.end - span.start);
  if (state == PLATEAU_PERF_RUNNING)
    self->running += (double)(span.end - span.start);
  else if (stack == PLATEAU_NONE)
    self->stackless += (double)(span.end - span.start);
  if (n > 0 && spans[n - 1].tid == span.tid && spans[n - 1].end == span.start
      && spans[n - 1].state == state && spans[n - 1].stack == stack)
    spans[n - 1].end = end;
  else
    plateau_column_push (&self->spans, Span, span);
}

/* Whether perf lost events since the thread's last change. They may have been its switches. */
static gboolean
is_lost (Thread *thread, gint64 end)
{
  const PlateauColumn *losses = &thread->wall->switches->losses;
  gsize low = 0;

  for (gsize high = losses->len; low < high;)
    if (plateau_column_at (losses, gint64, (low + high) / 2) <= thread->since)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  if (low == losses->len || plateau_column_at (losses, gint64, low) > end)
    return FALSE;

  thread->wall->lost += (double)(end - thread->since);
  return TRUE;
}

static void
follow_tick (Thread *thread, const Tick *tick)
{
  thread->run_stack = tick->stack;
  thread->reach = MAX_REACH * tick->interval;
}

/* A sample's stack holds until the next sample, also across waits: a run that is too short to be
 * sampled is made up for by one that is. So functions have the same shares as in the CPU time. */
static void
add_run (Thread *thread, gint64 end)
{
  PlateauPerfWall *self = thread->wall;
  /* Under -F, perf keeps only some sched_switch events, and plain text does not show that. */
  gboolean may_hide_waits =
      self->source != PLATEAU_PERF_SWITCH_OUT && self->has_clock && thread->ticks != NULL;

  if (is_lost (thread, end))
    return;

  for (gint64 at = thread->since; at < end;)
    {
      gint64 until, reached;

      for (; thread->ticks < thread->ticks_end && thread->ticks->time <= at; thread->ticks++)
        follow_tick (thread, thread->ticks);
      until = thread->ticks < thread->ticks_end ? MIN (thread->ticks->time, end) : end;
      reached = MIN (until, at + thread->reach);
      add_span (thread, at, reached, PLATEAU_PERF_RUNNING, thread->run_stack);
      if (may_hide_waits)
        {
          self->unknown += (double)(until - reached);
          self->silent += (double)(until - reached);
        }
      else
        add_span (thread, reached, until, PLATEAU_PERF_RUNNING, PLATEAU_NONE);
      thread->reach -= reached - at;
      at = until;
    }
}

static void
add_wait (Thread *thread, gint64 end)
{
  gint64 woken = thread->state == PLATEAU_PERF_RUNNABLE ? thread->since
                                                        : CLAMP (thread->woken, thread->since, end);

  if (is_lost (thread, end))
    return;
  add_span (thread, thread->since, woken, PLATEAU_PERF_BLOCKED, thread->wait_stack);
  add_span (thread, woken, end, PLATEAU_PERF_RUNNABLE, thread->wait_stack);
}

static gboolean
is_waiting (const Thread *thread)
{
  return thread->state == PLATEAU_PERF_RUNNABLE || thread->state == PLATEAU_PERF_BLOCKED;
}

static void
enter (Thread *thread, gint64 time)
{
  if (is_waiting (thread))
    add_wait (thread, time);
  else if (thread->state == PLATEAU_PERF_RUNNING)
    thread->wall->unknown += (double)(time - thread->since);

  thread->state = PLATEAU_PERF_RUNNING;
  thread->since = time;
  thread->woken = G_MAXINT64;
  thread->leaving = no_change;
}

/* Passes over the ticks up to the thread's last change. */
static void
skip_ticks (Thread *thread)
{
  for (; thread->ticks < thread->ticks_end && thread->ticks->time <= thread->since; thread->ticks++)
    follow_tick (thread, thread->ticks);
}

/* In a recording of one program, sched_switch misses the switches from other programs to it. The
 * run that lasts until @end then gets an interval for each sample: what of the last one's is not
 * over by @end goes before the first. */
static void
estimate_entry (Thread *thread, gint64 end)
{
  gint64 start = end;

  skip_ticks (thread);
  for (const Tick *tick = thread->ticks; tick < thread->ticks_end && tick->time <= end; tick++)
    start = thread->ticks->time - MAX (tick->time + tick->interval - end, 0);
  thread->wall->is_estimated = TRUE;
  enter (thread, MAX (start, thread->since));
}

/* The thread is known to be on a CPU at @time. */
static void
run_until (Thread *thread, gint64 time)
{
  PlateauPerfWall *self = thread->wall;

  if (is_waiting (thread) && self->source != PLATEAU_PERF_SWITCH_OUT && self->has_clock)
    estimate_entry (thread, time);
  else if (is_waiting (thread))
    self->unknown += (double)(time - thread->since);
  else if (thread->state == PLATEAU_PERF_UNKNOWN && thread->ticks < thread->ticks_end
           && thread->ticks->time < time)
    enter (thread, thread->ticks->time);

  if (thread->state == PLATEAU_PERF_RUNNING)
    add_run (thread, time);
  thread->state = PLATEAU_PERF_RUNNING;
  thread->since = time;
}

static void
note_leaving (Thread *thread, const Change *change)
{
  if (change->stack != PLATEAU_NONE)
    thread->leaving.stack = change->stack;
  if (change->state != PLATEAU_PERF_UNKNOWN)
    thread->leaving.state = change->state;
}

static void
leave (Thread *thread, const Change *change)
{
  const PlateauPerfSwitches *switches = thread->wall->switches;
  Change leaving = thread->leaving;
  /* sched_switch knows best: old kernels flag no switch record as a preemption. */
  State state = change->kind == PLATEAU_PERF_SWITCH_OUT && leaving.state != PLATEAU_PERF_UNKNOWN
                    ? leaving.state
                    : change->state;
  /* A wakeup may come between a sched_switch and the record of the same switch. */
  gint64 woken = is_waiting (thread) ? G_MAXINT64 : thread->woken;

  run_until (thread, change->time);
  thread->wall->tells_runnable &= state != PLATEAU_PERF_UNKNOWN;
  thread->state = state != PLATEAU_PERF_UNKNOWN ? state : PLATEAU_PERF_BLOCKED;
  if (thread->has_exited && thread->state == PLATEAU_PERF_BLOCKED)
    thread->state = PLATEAU_PERF_DEAD;
  thread->may_be_gone = switches->is_system_wide && leaving.state == PLATEAU_PERF_UNKNOWN
                        && switches->counts[PLATEAU_PERF_EXIT] == 0;
  thread->wait_stack = change->stack != PLATEAU_NONE ? change->stack : leaving.stack;
  thread->woken = woken;
  thread->leaving = no_change;
}

static void
apply_change (Thread *thread, const Change *change)
{
  PlateauPerfChangeKind source = thread->wall->source;

  if (change->kind == source)
    leave (thread, change);
  else if (change->kind == PLATEAU_PERF_TRACE_OUT || change->kind == PLATEAU_PERF_COUNTED_OUT)
    note_leaving (thread, change);
  else if (change->kind == PLATEAU_PERF_SWITCH_IN
           || (change->kind == PLATEAU_PERF_TRACE_IN && source == PLATEAU_PERF_TRACE_OUT))
    enter (thread, change->time);
  else if (change->kind == PLATEAU_PERF_WAKEUP
           && (is_waiting (thread) || thread->leaving.state != PLATEAU_PERF_UNKNOWN))
    thread->woken = MIN (thread->woken, change->time);
  else if (change->kind == PLATEAU_PERF_EXIT)
    {
      run_until (thread, change->time);
      thread->has_exited = TRUE;
    }
  else if (change->kind == PLATEAU_PERF_FORK && thread->has_exited)
    {
      thread->state = PLATEAU_PERF_DEAD;
      thread->has_exited = FALSE;
    }
}

/* A thread runs until its last sample. Its last wait lasts until the end of the recording if the
 * file would have told of its return. */
static void
end_thread (Thread *thread)
{
  skip_ticks (thread);
  if (is_waiting (thread) && thread->wall->source == PLATEAU_PERF_SWITCH_OUT)
    {
      if (!thread->may_be_gone && thread->ticks == thread->ticks_end)
        add_wait (thread, thread->wall->end);
    }
  else if (thread->ticks < thread->ticks_end)
    run_until (thread, thread->ticks_end[-1].time);
}

static const Change *
find_first_change (const PlateauColumn *changes, guint32 tid)
{
  gsize low = 0;

  for (gsize high = changes->len; low < high;)
    if (plateau_column_at (changes, Change, (low + high) / 2).tid < tid)
      low = (low + high) / 2 + 1;
    else
      high = (low + high) / 2;
  return (const Change *)changes->data + low;
}

void
plateau_perf_wall_add_thread (PlateauPerfWall *self, guint32 tid, const Tick *ticks, gsize n_ticks)
{
  const PlateauColumn *changes = &self->switches->changes;
  const Change *first = find_first_change (changes, tid);
  const Change *end = first;
  Thread thread = { self, tid, .woken = G_MAXINT64, .leaving = no_change };
  gboolean is_recorded = n_ticks > 0;

  /* A thread that was not recorded still shows up as the other side of a switch or a wakeup. */
  for (; end < (const Change *)changes->data + changes->len && end->tid == tid; end++)
    is_recorded |= end->kind == self->source || end->kind == PLATEAU_PERF_SWITCH_IN;
  if (!is_recorded)
    return;

  if (n_ticks > 0)
    {
      thread.ticks = ticks;
      thread.ticks_end = ticks + n_ticks;
      follow_tick (&thread, ticks);
    }
  for (const Change *change = first; change < end; change++)
    apply_change (&thread, change);
  end_thread (&thread);
}

/* Takes @message. */
static void
warn (PlateauPerfWall *self, guint32 metric, char *message)
{
  plateau_builder_warn_about (
      self->builder, (PlateauWarningScope){ PLATEAU_ABOUT_SAMPLES, plateau_metric_bit (metric) },
      message, NULL);
  g_free (message);
}

static void
add_warnings (PlateauPerfWall *self, guint32 metric)
{
  double percent = (self->known + self->unknown + self->lost) / 100;
  double least = NEGLIGIBLE * self->known;

  if (self->is_estimated)
    warn (
        self, metric,
        g_strdup (_ ("The file does not always say when a thread got back on a CPU, so the ends of "
                     "its waits are estimated from its CPU samples. Record with --switch-events, "
                     "and give “perf script” --show-switch-events")));
  if (self->unknown > least)
    warn (
        self, metric,
        /* xgettext:c-format */
        g_strdup_printf (_ ("Wall time leaves out %.1f%% of the threads’ time, for which the file "
                            "lacks a switch to or from a CPU"),
                         self->unknown / percent));
  if (self->lost > least)
    warn (self, metric,
          /* xgettext:c-format */
          g_strdup_printf (_ ("Wall time leaves out %.1f%% of the threads’ time, during which perf "
                              "lost events. Record with a larger buffer, such as -m 16M"),
                           self->lost / percent));
  if (self->stackless > least)
    warn (self, metric,
          g_strdup (_ ("Waits that have no stack are shown as “(off CPU)”. To see where threads "
                       "wait, record with -g -e sched:sched_switch and without -F")));
}

/* Where much is missing, the spans that are left are no fair sample of the rest. */
static gboolean
check_coverage (PlateauPerfWall *self)
{
  if (self->silent > self->running / 2)
    explain_absence (self, _ (THINNED_OUT));
  else if (self->unknown > self->known)
    explain_absence (
        self,
        _ ("There is no wall time, because the file does not say when threads got back on a CPU. "
           "Record with --switch-events, and give “perf script” --show-switch-events"));
  else
    return self->spans.len > 0;
  return FALSE;
}

void
plateau_perf_wall_finish (PlateauPerfWall *self,
                          guint32 (*get_track) (guint32 tid, gpointer data),
                          gpointer data)
{
  static const char *const stand_in_names[] = { "(off CPU)", "(on CPU, not sampled)" };
  guint32 stand_ins[] = { PLATEAU_NONE, PLATEAU_NONE };
  const Span *spans = self->spans.data;
  PlateauSampleWriter *writer = NULL;
  guint32 metric;

  if (!check_coverage (self))
    return;

  metric = plateau_builder_metric (self->builder, "wall", _ ("Wall Time"), PLATEAU_UNIT_NANOSECONDS,
                                   PLATEAU_CLOCK_SPLIT);
  plateau_builder_set_opening_metric (self->builder, metric);
  if (self->tells_runnable)
    plateau_builder_set_tells_runnable (self->builder, metric, NULL);
  add_warnings (self, metric);

  for (gsize i = 0; i < self->spans.len && !plateau_builder_is_stopped_at (self->builder, i); i++)
    {
      const Span *span = &spans[i];
      gboolean runs = span->state == PLATEAU_PERF_RUNNING;

      if (i == 0 || span->tid != span[-1].tid)
        writer = plateau_builder_add_table (self->builder, get_track (span->tid, data),
                                            PLATEAU_ORDER_TIME, &metric, 1);
      if (span->stack == PLATEAU_NONE && stand_ins[runs] == PLATEAU_NONE)
        stand_ins[runs] =
            plateau_add_named_stack (self->builder, PLATEAU_NONE, stand_in_names[runs]);

      plateau_sample_writer_add (
          writer, span->stack != PLATEAU_NONE ? span->stack : stand_ins[runs], span->start,
          span->end - span->start, (double[]){ (double)(span->end - span->start) });
      plateau_sample_writer_set_running (writer, runs);
      if (span->state == PLATEAU_PERF_RUNNABLE)
        plateau_sample_writer_set_blocked (writer, 0);
    }
}
