/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-opening.h"
#include "plateau-query-text.h"
#include "plateau-states.h"
#include "plateau-test-load.h"

/* Times are milliseconds, in three digits. */
#define AT(tid, ms) "t" #tid " " #tid " [000] 1." #ms "000: "
#define USER(name) "\t              10 " name "+0x4 (/bin/app)\n\n"
#define KERNEL(name) "\tffffffff81000a10 " name "+0x4 ([kernel.kallsyms])\n"
#define IN_SCHEDULER KERNEL ("__schedule") KERNEL ("schedule")
#define TICK(tid, ms, name) AT (tid, ms) "   1000000 cpu-clock: \n" USER (name)
#define RECORD(tid, ms, what) AT (tid, ms) "PERF_RECORD_" what "\n"
#define IN(tid, ms) RECORD (tid, ms, "SWITCH IN         ")
#define OUT(tid, ms) RECORD (tid, ms, "SWITCH OUT        ")
#define PREEMPT(tid, ms) RECORD (tid, ms, "SWITCH OUT preempt")
#define WIDE(tid, ms, way) RECORD (tid, ms, "SWITCH_CPU_WIDE " way "  next pid/tid: 9/9")
#define FIELDS(previous, state, next)                                                              \
  "sched:sched_switch: prev_comm=a b prev_pid=" #previous " prev_prio=120 prev_state=" state       \
  " ==> next_comm=c next_pid=" #next " next_prio=120\n"
#define SWITCH(tid, ms, state, next, name)                                                         \
  AT (tid, ms) FIELDS (tid, state, next) IN_SCHEDULER USER (name)
#define WAKE(ms, target)                                                                           \
  AT (0, ms) "sched:sched_waking: comm=a pid=" #target " prio=120 target_cpu=000\n" USER ("waker")
#define COUNTED(tid, ms, period, name)                                                             \
  AT (tid, ms) period " context-switches: \n" IN_SCHEDULER USER (name)

typedef struct
{
  const char *name;
  const char *text;
  const char *spans;   /* NULL if there is no wall time */
  const char *warning; /* a part of the last one; NULL if there is none */
} Case;

/* clang-format off */
static const Case cases[] = {
  { "records-and-tracepoints",
    TICK (1, 000, "a") TICK (1, 001, "b") SWITCH (1, 002, "S", 9, "lock") OUT (1, 002) IN (1, 010)
    SWITCH (1, 011, "R+", 9, "b") PREEMPT (1, 011) IN (1, 015) TICK (1, 016, "c")
    RECORD (1, 017, "EXIT(1:1):(9:9)"),
    "t1: 0-1 running a, 1-2 running b, 2-10 blocked lock, 10-11 running b, 11-15 runnable b, "
    "15-16 running b, 16-17 running c" },
  { "preemption-by-an-old-kernel",
    TICK (1, 000, "a") SWITCH (1, 001, "R", 9, "a") OUT (1, 001) IN (1, 005),
    "t1: 0-1 running a, 1-5 runnable a" },
  { "interrupt-is-trimmed",
    AT (1, 000) FIELDS (1, "R", 9) IN_SCHEDULER KERNEL ("irqentry_exit")
    KERNEL ("asm_sysvec_apic_timer_interrupt") USER ("schedule") PREEMPT (1, 000) IN (1, 005),
    "t1: 0-5 runnable schedule" },
  { "records-alone",
    TICK (1, 000, "a") OUT (1, 001) IN (2, 001) PREEMPT (2, 003) IN (1, 003) IN (2, 004),
    "t1: 0-1 running a, 1-3 blocked (off CPU); "
    "t2: 1-3 running (on CPU, not sampled), 3-4 runnable (off CPU)", "no stack" },
  { "records-without-a-cpu",
    TICK (1, 000, "a") "      t1     1 [-01] 1.002000: PERF_RECORD_SWITCH OUT\n",
    "t1: 0-2 running a" },
  { "counted-stacks",
    TICK (1, 000, "a") COUNTED (1, 001, "1", "read") OUT (1, 001) IN (1, 005) OUT (1, 006)
    IN (1, 009),
    "t1: 0-1 running a, 1-5 blocked read, 5-6 running a, 6-9 blocked (off CPU)", "no stack" },
  { "unsampled-running",
    TICK (1, 000, "a") SWITCH (1, 020, "S", 9, "read") OUT (1, 020),
    "t1: 0-5 running a, 5-20 running (on CPU, not sampled)" },
  { "time-zero-stays",
    IN (1, 000) TICK (1, 003, "a") OUT (1, 004), "t1: 0-1 running a" },
  { "wakeups",
    SWITCH (1, 000, "D", 9, "read") OUT (1, 000) WAKE (004, 1) WAKE (005, 1) IN (1, 006)
    WAKE (006, 1) SWITCH (1, 006, "S", 9, "lock") OUT (1, 006) IN (1, 008)
    SWITCH (1, 008, "S", 9, "poll") WAKE (008, 1) OUT (1, 008) IN (1, 009),
    "t1: 0-4 blocked read, 4-6 runnable read, 6-8 blocked lock, 8-9 runnable poll" },
  { "deadlock",
    SWITCH (1, 000, "S", 9, "lock") OUT (1, 000) TICK (2, 049, "a") TICK (2, 050, "a"),
    "t1: 0-50 blocked lock; t2: 49-50 running a" },
  { "system-wide-records",
    SWITCH (1, 000, "Z", 2, "exit") WIDE (1, 000, "OUT") WIDE (2, 000, "IN") TICK (2, 001, "a")
    SWITCH (2, 002, "S", 0, "lock") WIDE (2, 002, "OUT") WIDE (0, 002, "IN") TICK (0, 009, "idle"),
    "t2: 0-2 running a, 2-9 blocked lock" },
  { "death-or-wait",
    TICK (1, 000, "a") WIDE (1, 001, "OUT") TICK (0, 009, "idle"), "t1: 0-1 running a" },
  { "id-used-again",
    TICK (1, 000, "a") RECORD (1, 001, "EXIT(1:1):(9:9)") WIDE (1, 001, "OUT")
    RECORD (9, 005, "FORK(1:1):(9:9)") WIDE (1, 006, "IN") SWITCH (1, 007, "S", 0, "lock")
    WIDE (1, 007, "OUT") WIDE (1, 009, "IN"),
    "t1: 0-1 running a, 6-7 running a, 7-9 blocked lock" },
  { "system-wide-tracepoints",
    SWITCH (1, 000, "S", 2, "lock") TICK (2, 001, "a") SWITCH (2, 002, "R", 0, "a") WAKE (003, 1)
    SWITCH (0, 004, "R", 1, "idle") SWITCH (1, 005, "S", 2, "lock") TICK (0, 009, "idle"),
    "t1: 0-3 blocked lock, 3-4 runnable lock, 4-5 running (on CPU, not sampled); "
    "t2: 0-2 running a, 2-5 runnable a" },
  { "plugin",
    AT (1, 000) "sched:sched_switch: k/0:7:1 [120] D ==> swapper/0:0 [120]\n" USER ("read")
    AT (0, 002) "sched:sched_wakeup: k/0:7:1 [120] CPU:000\n" USER ("idle")
    AT (0, 003) "sched:sched_switch: swapper/0:0 [120] R ==> k/0:7:1 [120]\n" USER ("idle"),
    "t1: 0-2 blocked read, 2-3 runnable read" },
  { "container",
    AT (1, 000) FIELDS (501, "S", 502) USER ("lock") WAKE (001, 1) WAKE (002, 501)
    AT (2, 003) FIELDS (502, "S", 501) USER ("read"),
    "t1: 0-2 blocked lock, 2-3 runnable lock; t2: 0-3 running (on CPU, not sampled)" },
  { "estimate",
    SWITCH (1, 000, "S", 9, "lock") TICK (1, 010, "a") TICK (1, 011, "a")
    SWITCH (1, 011, "S", 9, "read") SWITCH (1, 020, "S", 9, "lock"),
    "t1: 0-9 blocked lock, 9-11 running a, 11-20 blocked read", "estimated" },
  { "estimate-by-count",
    COUNTED (1, 000, "1", "lock") TICK (1, 010, "a") COUNTED (1, 011, "1", "read"),
    "t1: 0-10 waiting lock, 10-11 running a", "estimated" },
  { "thinned-count",
    COUNTED (1, 000, "1", "lock") TICK (1, 010, "a") COUNTED (1, 011, "3", "read"), NULL,
    "only some" },
  { "thinned-tracepoint",
    SWITCH (1, 000, "S", 9, "lock") TICK (1, 020, "a") TICK (1, 030, "a")
    SWITCH (1, 031, "S", 9, "lock"), NULL, "only some" },
  { "silence-between-samples",
    SWITCH (1, 000, "S", 9, "lock") TICK (1, 012, "a") TICK (1, 019, "a")
    SWITCH (1, 020, "S", 9, "lock"),
    "t1: 0-12 blocked lock, 12-17 running a, 19-20 running a", "leaves out 10.0%" },
  { "no-return",
    SWITCH (1, 000, "S", 9, "lock") SWITCH (1, 010, "S", 9, "lock"), NULL, "no wall time" },
  { "only-pids",
    AT (1, 000) FIELDS (1, "S", 2) USER ("a") AT (1, 001) FIELDS (2, "S", 1) USER ("a"), NULL,
    "tell threads apart" },
  { "missing-record",
    SWITCH (1, 000, "S", 9, "a") OUT (1, 000) SWITCH (1, 002, "S", 9, "b") OUT (1, 002) IN (1, 010),
    "t1: 2-10 blocked b", "leaves out 20.0%" },
  { "lost-events",
    SWITCH (1, 000, "S", 9, "a") OUT (1, 000) RECORD (2, 003, "LOST lost 4") IN (1, 004)
    SWITCH (1, 004, "S", 9, "b") OUT (1, 004) IN (1, 010),
    "t1: 4-10 blocked b", "40.0% of the threads’ time, during which perf lost" },
};
/* clang-format on */

static char *
describe_spans (const PlateauProfile *profile)
{
  guint32 metric = plateau_profile_find_metric (profile, "wall");
  GString *text;

  if (metric == PLATEAU_NONE)
    return NULL;

  text = g_string_new (NULL);
  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      const double *values;
      const PlateauSamples *table = plateau_profile_get_samples (profile, track, metric, &values);

      for (guint32 row = 0; table != NULL && row < table->n_rows; row++)
        {
          const PlateauRunState *state = plateau_state_list (profile, metric);
          guint32 function = profile->frames[profile->stacks[table->stack[row]].frame].function;

          while (plateau_state_get_share (table, row, *state) != 1)
            state++;
          if (row == 0)
            g_string_append_printf (text, "%s%s:", text->len > 0 ? "; " : "",
                                    plateau_profile_string (profile, profile->tracks[track].name));
          g_assert_cmpfloat (values[row], ==, (double)table->duration[row]);
          g_string_append_printf (
              text, "%s %g-%g %s %s", row > 0 ? "," : "", (double)table->start[row] / 1e6,
              (double)(table->start[row] + table->duration[row]) / 1e6,
              plateau_run_state_ids[*state], plateau_profile_get_function_name (profile, function));
        }
    }
  return g_string_free (text, FALSE);
}

static void
test_case (gconstpointer data)
{
  const Case *own = data;
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (own->text);
  g_autofree char *spans = describe_spans (profile);
  guint n_warnings = g_strv_length (profile->warnings);

  g_assert_cmpstr (spans, ==, own->spans);
  g_assert_cmpuint (profile->n_markers, ==, 0);
  if (own->warning == NULL)
    g_assert_cmpstr (profile->warnings[0], ==, NULL);
  else
    g_assert_true (n_warnings > 0
                   && strstr (profile->warnings[n_warnings - 1], own->warning) != NULL);
}

/* A cut gives no time that the whole file lacks, and is told if it falls within a switch record. */
static void
test_every_cut (void)
{
  const char *text = cases[0].text;
  double before = 0;

  for (gsize length = strlen (TICK (1, 000, "a")); length <= strlen (text); length++)
    {
      g_autoptr (PlateauProfile) profile = plateau_test_try_load (text, (gssize)length, NULL);
      g_autofree char *spans = describe_spans (profile);
      const char *line = g_strrstr_len (text, (gssize)length, "\n") + 1;
      double total = spans != NULL ? plateau_test_total (profile, "wall", NULL) : 0;

      if (g_strstr_len (line, text + length - line, "SWITCH") != NULL)
        g_assert_true (profile->partial);
      g_assert_cmpfloat (total, >=, before);
      g_assert_true (spans == NULL || strstr (spans, "blocked b") == NULL);
      before = total;
    }
  g_assert_cmpfloat (before, ==, 17e6);
}

static PlateauProfile *
merge (const char *first, const char *second)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (PlateauProfile) a = plateau_test_load_text (first);
  g_autoptr (PlateauProfile) b = plateau_test_load_text (second);

  plateau_builder_add_runs (builder, a, PLATEAU_AFTER);
  plateau_builder_add_runs (builder, b, PLATEAU_AFTER);
  return plateau_builder_finish (builder, NULL);
}

static void
test_opening (void)
{
  const char *starved = cases[1].text;
  g_autoptr (PlateauProfile) both = merge (starved, starved);
  g_autoptr (PlateauProfile) one = merge (starved, TICK (1, 000, "a"));
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  g_array_unref (plateau_opening_choose (query, one, NULL));
  g_assert_null (query->metric);
  g_assert_cmpstr (plateau_query_describe_clock (query, both), ==, "on CPU only");
  g_assert_null (plateau_query_advise_on_waiting (query, both));

  g_array_unref (plateau_opening_choose (query, both, NULL));
  g_assert_cmpstr (query->metric, ==, "wall");
  g_assert_cmpint (query->state, ==, PLATEAU_STATE_ANY);
  g_assert_cmpuint (both->default_metric, ==, plateau_profile_find_metric (both, "cpu-clock"));
}

static void
test_advice (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load_text (TICK (1, 000, "a"));
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  g_assert_nonnull (strstr (plateau_query_advise_on_waiting (query, profile), "--switch-events"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/import/perf-switches/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/import/perf-switches/every-cut", test_every_cut);
  g_test_add_func ("/import/perf-switches/opening", test_opening);
  g_test_add_func ("/import/perf-switches/advice", test_advice);
  return g_test_run ();
}
