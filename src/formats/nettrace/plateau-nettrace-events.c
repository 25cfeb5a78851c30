/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dotnet.h"
#include "plateau-nettrace.h"

#define RUNTIME "Microsoft-Windows-DotNETRuntime"
#define SAMPLE_IN_MANAGED_CODE 2
#define SUSPEND_FOR_GC 1
#define SUSPEND_FOR_GC_PREPARATION 6
/* The runtime records no more frames of a stack than this, from the leaf. */
#define MAX_RECORDED_DEPTH 100

typedef enum
{
  KIND_OTHER,
  KIND_SAMPLE,
  KIND_METHOD,
  KIND_MODULE,
  KIND_SUSPEND,
  KIND_RESUME,
} Kind;

/* The runtime's own events have neither names nor lists of fields in the file. */
static const struct
{
  const char *provider;
  guint32 id;
  Kind kind;
} kinds[] = {
  { "Microsoft-DotNETCore-SampleProfiler", 0, KIND_SAMPLE },
  { RUNTIME, 143, KIND_METHOD },
  { RUNTIME "Rundown", 144, KIND_METHOD },
  { RUNTIME, 152, KIND_MODULE },
  { RUNTIME "Rundown", 154, KIND_MODULE },
  { RUNTIME, 9, KIND_SUSPEND },
  { RUNTIME, 3, KIND_RESUME },
};

typedef struct
{
  guint64 id;
  guint32 track;               /* PLATEAU_NONE until it has something to show */
  PlateauSampleWriter *writer; /* likewise NULL */
  guint64 round;               /* the last that sampled it */
  gint64 pause_start;
  gboolean is_collecting;
} Thread;

typedef struct
{
  guint32 thread;
  guint32 stack;
  gboolean is_managed;
} Sample;

/* One compilation of a method. */
typedef struct
{
  guint64 start;
  guint64 size;
  guint64 module;
  guint32 name;  /* in `names` */
  guint32 order; /* in the file */
} Code;

struct _PlateauNettraceEvents
{
  PlateauBuilder *builder;
  GString *text;
  PlateauColumn threads;
  PlateauMap thread_index;
  PlateauColumn addresses;
  PlateauMap address_index;
  PlateauStackTable stacks; /* of rows of `addresses` */
  PlateauColumn code;
  PlateauColumn names;   /* each ends in a NUL; most are of methods that no sample has */
  PlateauMap assemblies; /* strings, by module */

  /* The sampler visits all threads in a round, then sleeps. */
  PlateauColumn samples; /* of the current round */
  guint64 round;
  gint64 round_start;
  gint64 interval; /* the length of the round before */
  gboolean has_waits;
  gboolean has_unnamed;
};

PlateauNettraceEvents *
plateau_nettrace_events_new (PlateauPool *pool, guint32 interval)
{
  PlateauNettraceEvents *self = plateau_pool_alloc (pool, sizeof *self);

  self->builder = pool->builder;
  self->text = plateau_pool_text (pool);
  self->round = 1;
  self->interval = interval;
  plateau_pool_column (pool, &self->threads, Thread);
  plateau_pool_map (pool, &self->thread_index);
  plateau_pool_column (pool, &self->addresses, guint64);
  plateau_pool_map (pool, &self->address_index);
  plateau_pool_stacks (pool, &self->stacks);
  plateau_pool_column (pool, &self->code, Code);
  plateau_pool_column (pool, &self->names, char);
  plateau_pool_map (pool, &self->assemblies);
  plateau_pool_column (pool, &self->samples, Sample);
  return self;
}

/* Appends UTF-16 that ends in a zero. */
static void
read_text (PlateauMessage *message, GString *text)
{
  for (gunichar unit; (unit = (gunichar)plateau_nettrace_read (message, 2)) != 0;)
    {
      PlateauMessage rest = *message;
      gunichar low = unit >> 10 == 0xd800 >> 10 ? (gunichar)plateau_nettrace_read (&rest, 2) : 0;

      if (low >> 10 == 0xdc00 >> 10)
        {
          unit = 0x10000 + ((unit & 0x3ff) << 10) + (low & 0x3ff);
          *message = rest;
        }
      g_string_append_unichar (text, g_unichar_validate (unit) ? unit : 0xfffd);
    }
}

guint32
plateau_nettrace_classify (PlateauNettraceEvents *self, PlateauMessage *metadata)
{
  guint64 id;

  read_text (metadata, g_string_truncate (self->text, 0));
  id = plateau_nettrace_read (metadata, 4);
  for (gsize i = 0; i < G_N_ELEMENTS (kinds) && !metadata->broken; i++)
    if (kinds[i].id == id && g_str_equal (kinds[i].provider, self->text->str))
      return kinds[i].kind;
  return KIND_OTHER;
}

guint32
plateau_nettrace_add_frame (PlateauNettraceEvents *self, guint32 parent, guint64 address)
{
  guint32 row = plateau_map_intern_row (&self->address_index, &self->addresses, &address);

  return row != PLATEAU_NONE ? plateau_stack_table_intern (&self->stacks, parent, row) : row;
}

/* NULL once the budget is spent. */
static Thread *
find_thread (PlateauNettraceEvents *self, guint64 id)
{
  guint32 row = plateau_map_intern (&self->thread_index, id, (guint32)self->threads.len);

  if (row == self->threads.len)
    plateau_column_append (&self->threads, &(Thread){ .id = id, .track = PLATEAU_NONE }, 1);
  return row < self->threads.len ? &plateau_column_at (&self->threads, Thread, row) : NULL;
}

static guint32
get_track (PlateauNettraceEvents *self, Thread *thread)
{
  if (thread->track == PLATEAU_NONE)
    {
      g_autofree char *name = g_strdup_printf (_ ("Thread %llu"), (unsigned long long)thread->id);

      thread->track = plateau_builder_add_track (self->builder, name, NULL);
    }
  return thread->track;
}

static void
end_round (PlateauNettraceEvents *self)
{
  for (gsize i = 0; i < self->samples.len; i++)
    {
      const Sample *sample = &plateau_column_at (&self->samples, Sample, i);
      Thread *thread = &plateau_column_at (&self->threads, Thread, sample->thread);

      if (sample->stack == PLATEAU_NONE)
        continue;
      if (thread->writer == NULL)
        thread->writer =
            plateau_add_timed_table (self->builder, get_track (self, thread), PLATEAU_CLOCK_SPLIT);
      plateau_sample_writer_add (thread->writer, sample->stack, self->round_start, self->interval,
                                 (double[]){ (double)self->interval, 1 });
      plateau_sample_writer_set_running (thread->writer, sample->is_managed);
      self->has_waits |= !sample->is_managed;
    }
  self->samples.len = 0;
  self->round++;
}

/* A sample lasts as long as its round, which is well over the stated interval. So a thread gets no
 * time from rounds that it is missing from, and none gets that of dropped samples. */
static void
add_sample (PlateauNettraceEvents *self, PlateauNettraceEvent *event)
{
  gboolean is_managed = plateau_nettrace_read (&event->payload, 4) == SAMPLE_IN_MANAGED_CODE;
  Thread *thread = find_thread (self, event->thread);

  if (thread == NULL || event->payload.broken)
    return;

  if (thread->round == self->round && !event->follows_loss)
    self->interval = MAX (event->time - self->round_start, 0);
  if (thread->round == self->round || event->follows_loss)
    end_round (self);
  if (self->samples.len == 0)
    self->round_start = event->time;
  thread->round = self->round;
  plateau_column_append (
      &self->samples,
      &(Sample){ (guint32)(thread - (Thread *)self->threads.data), event->stack, is_managed }, 1);
}

static void
add_method (PlateauNettraceEvents *self, PlateauMessage *payload)
{
  Code code = { .name = (guint32)self->names.len, .order = (guint32)self->code.len };

  plateau_nettrace_take (payload, 8); /* the method's id */
  code.module = plateau_nettrace_read (payload, 8);
  code.start = plateau_nettrace_read (payload, 8);
  code.size = plateau_nettrace_read (payload, 4);
  plateau_nettrace_take (payload, 8); /* its token and flags */
  read_text (payload, g_string_truncate (self->text, 0));
  if (self->text->len > 0)
    g_string_append_c (self->text, '.');
  read_text (payload, self->text);
  if (!payload->broken && code.size > 0
      && plateau_column_append (&self->names, self->text->str, self->text->len + 1))
    plateau_column_append (&self->code, &code, 1);
}

/* A function's library is its assembly's name. A path that ends in ".dll" would make a dependency
 * of the program itself. */
static void
add_module (PlateauNettraceEvents *self, PlateauMessage *payload)
{
  guint64 module = plateau_nettrace_read (payload, 8);
  const char *name;

  plateau_nettrace_take (payload, 16); /* its assembly and flags */
  read_text (payload, g_string_truncate (self->text, 0));
  if (g_str_has_suffix (self->text->str, ".dll") || g_str_has_suffix (self->text->str, ".exe"))
    g_string_truncate (self->text, self->text->len - strlen (".dll"));
  name = strrchr (g_strdelimit (self->text->str, "\\", '/'), '/');
  if (!payload->broken)
    plateau_map_set (
        &self->assemblies, module,
        plateau_builder_string (self->builder, name != NULL ? name + 1 : self->text->str, -1));
}

/* The sampler suspends the threads too, for another reason. */
static void
add_suspension (PlateauNettraceEvents *self, PlateauNettraceEvent *event)
{
  guint64 reason = event->kind == KIND_SUSPEND ? plateau_nettrace_read (&event->payload, 4) : 0;
  Thread *thread = find_thread (self, event->thread);

  if (thread == NULL)
    return;

  if (event->kind == KIND_RESUME && thread->is_collecting && !event->follows_loss)
    {
      PlateauMarker pause = {
        .start = thread->pause_start,
        .end = MAX (event->time, thread->pause_start),
        .track = get_track (self, thread),
        .name = plateau_builder_string (self->builder, "GC pause", -1),
        .cause = PLATEAU_NONE,
        .category = plateau_builder_category (self->builder, "GC", PLATEAU_CATEGORY_GC),
        .flags = PLATEAU_MARKER_GC_PAUSE,
      };

      plateau_builder_add_marker (self->builder, &pause, NULL, 0);
    }
  thread->is_collecting = reason == SUSPEND_FOR_GC || reason == SUSPEND_FOR_GC_PREPARATION;
  thread->pause_start = event->time;
}

gboolean
plateau_nettrace_add_event (PlateauNettraceEvents *self, PlateauNettraceEvent *event)
{
  if (event->kind == KIND_SAMPLE)
    add_sample (self, event);
  else if (event->kind == KIND_METHOD)
    add_method (self, &event->payload);
  else if (event->kind == KIND_MODULE)
    add_module (self, &event->payload);
  else if (event->kind != KIND_OTHER)
    add_suspension (self, event);
  return !event->payload.broken;
}

static int
compare_code (const void *a, const void *b)
{
  const Code *first = a, *second = b;

  return first->start != second->start ? PLATEAU_COMPARE (first->start, second->start)
                                       : PLATEAU_COMPARE (first->order, second->order);
}

static gboolean
holds (const Code *code, guint64 address)
{
  return address - code->start < code->size;
}

static guint32
make_frame (PlateauNettraceEvents *self, guint64 address)
{
  const Code *code = self->code.data;
  const char *names = self->names.data;
  guint32 name, assembly = 0;
  gsize low = 0;

  for (gsize high = self->code.len; low < high;)
    {
      gsize middle = low + (high - low) / 2;

      if (code[middle].start <= address)
        low = middle + 1;
      else
        high = middle;
    }

  if (low > 0 && holds (&code[low - 1], address))
    {
      name = plateau_builder_string (self->builder, names + code[low - 1].name, -1);
      assembly = plateau_map_get_or_zero (&self->assemblies, code[low - 1].module);
      if (low > 1 && holds (&code[low - 2], address)
          && !g_str_equal (names + code[low - 2].name, names + code[low - 1].name))
        plateau_builder_warn_once (self->builder,
                                   _ ("Methods were compiled to the addresses of unloaded ones, so "
                                      "some frames may have the wrong name"));
    }
  else
    {
      name = plateau_builder_name_unknown (self->builder, 0, &address);
      self->has_unnamed = TRUE;
    }
  return plateau_builder_frame (
      self->builder, plateau_builder_function (self->builder, name, 0, assembly, 0), 0, 0, FALSE);
}

/* Fills @map with the builder's stacks, and @depths, which starts as zeros. Stacks of other events
 * than samples are left out. */
static void
name_stacks (PlateauNettraceEvents *self, guint32 *map, guint32 *depths)
{
  const PlateauStack *rows = self->stacks.rows.data;
  gsize n_rows = self->stacks.rows.len;
  guint32 deepest = 0;

  for (gsize i = 0; i < self->threads.len; i++)
    {
      PlateauSampleWriter *writer = plateau_column_at (&self->threads, Thread, i).writer;

      for (guint32 row = 0; writer != NULL && row < plateau_sample_writer_get_n_rows (writer);
           row++)
        for (guint32 stack = plateau_sample_writer_get_stack (writer, row);
             stack < n_rows && depths[stack] == 0; stack = rows[stack].parent)
          depths[stack] = 1;
    }

  for (gsize i = 0; i < n_rows && !plateau_builder_is_stopped_at (self->builder, i); i++)
    if (depths[i] > 0)
      {
        guint32 parent = rows[i].parent;

        depths[i] += parent != PLATEAU_NONE ? depths[parent] : 0;
        deepest = MAX (deepest, depths[i]);
        map[i] = plateau_builder_stack (
            self->builder, parent != PLATEAU_NONE ? map[parent] : parent,
            make_frame (self, plateau_column_at (&self->addresses, guint64, rows[i].frame)));
      }

  if (deepest == MAX_RECORDED_DEPTH)
    plateau_builder_warn_once (self->builder,
                               _ (".NET records at most 100 frames of a stack, so the deepest "
                                  "stacks lack their outermost callers"));
}

void
plateau_nettrace_finish (PlateauNettraceEvents *self)
{
  PlateauBudget *budget = plateau_builder_get_budget (self->builder);
  g_auto (PlateauColumn) map = PLATEAU_COLUMN (guint32, budget);
  g_auto (PlateauColumn) depths = PLATEAU_COLUMN (guint32, budget);

  end_round (self);
  plateau_stack_table_check_depth (&self->stacks);
  if (plateau_builder_is_stopped (self->builder)
      || !plateau_column_resize (&map, self->stacks.rows.len)
      || !plateau_column_resize (&depths, self->stacks.rows.len))
    return;

  if (self->code.len > 0)
    qsort (self->code.data, self->code.len, sizeof (Code), compare_code);
  name_stacks (self, map.data, depths.data);
  for (gsize i = 0; i < self->threads.len; i++)
    if (plateau_column_at (&self->threads, Thread, i).writer != NULL)
      plateau_sample_writer_map_stacks (plateau_column_at (&self->threads, Thread, i).writer,
                                        map.data, map.len);

  if (self->has_unnamed && (self->assemblies.len == 0 || plateau_builder_get_cut (self->builder)))
    plateau_builder_warn_once (self->builder,
                               _ (".NET names its methods at the end of a trace. That is missing, "
                                  "so some are shown as addresses"));
  if (self->has_waits)
    plateau_dotnet_warn_of_native_code (self->builder);
}
