/* SPDX-License-Identifier: GPL-3.0-or-later */

/* A capture is a header and then records, which Sysprof calls frames. Names come after the samples
 * that need them, so it is read twice. libsysprof-capture's reader is not used: it cannot read a
 * stream, and version 3.46 takes a newer kind of record for the end of the file. */

#include "plateau-importers.h"
#include "plateau-sort.h"
#include "plateau-sysprof-names.h"

#define HEADER_SIZE 256
#define RECORD_HEADER_SIZE 24
#define DEFINITION_SIZE 128
#define GROUP_SIZE 96
#define GROUP_LENGTH 8
#define MAX_TIME ((guint64)1 << 61)

/* In a stack, these say whose the addresses after them are. */
#define CONTEXT_KERNEL ((guint64)-128)
#define CONTEXT_GUEST_KERNEL ((guint64)-2176)
#define FIRST_CONTEXT ((guint64)-4095)

enum
{
  SAMPLE = 2,
  MAP = 3,
  PROCESS = 4,
  FORK = 5,
  JIT_MAP = 7,
  COUNTER_DEFINITIONS = 8,
  COUNTER_VALUES = 9,
  MARK = 10,
  FILE_CHUNK = 13,
  ALLOCATION = 14,
};

typedef struct
{
  guint32 track;
  PlateauSampleWriter *samples;
  PlateauSampleWriter *allocations;
} Thread;

typedef struct
{
  guint32 name;
  guint32 counter; /* PLATEAU_NONE until it has a value */
  gboolean is_double;
} Counter;

typedef struct
{
  guint64 address;
  guint64 pid;
} Block;

/* Or, with a size of 0, a release. */
typedef struct
{
  gint64 time;
  double size;
  guint32 block;
  guint32 thread;
  guint32 stack;
  gboolean is_freed;
} Allocation;

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  PlateauSysprofNames *names;
  PlateauMap process_names;
  PlateauMap thread_index;
  PlateauColumn threads;
  PlateauMap counter_index;
  PlateauColumn counters;
  PlateauMap block_index;
  PlateauColumn blocks;
  PlateauColumn allocations;
  PlateauColumn frames; /* guint32: of the stack being read */
  GString *text;

  /* The current record. */
  const char *bytes;
  gsize length;
  guint32 pid;
  guint64 time;
} Reader;

/* FALSE if the record is damaged. */
typedef gboolean RecordFunc (Reader *self, guint type);

/* 0 past the end of the record. */
static guint64
get_number (const Reader *self, gsize offset, gsize size)
{
  return offset + size <= self->length ? plateau_sysprof_number (self->bytes + offset, size) : 0;
}

/* Ends with its NUL, its @size or the record. Valid until the next call. */
static const char *
get_text (Reader *self, gsize offset, gsize size)
{
  const char *text = self->bytes + MIN (offset, self->length);

  size = MIN (size, (gsize)(self->bytes + self->length - text));
  g_string_truncate (self->text, 0);
  return g_string_append_len (self->text, text, (gssize)strnlen (text, size))->str;
}

static guint32
get_string (Reader *self, gsize offset, gsize size)
{
  return plateau_builder_string (self->builder, get_text (self, offset, size), -1);
}

/* The path may be followed by "@" and a build id. */
static gboolean
read_map (Reader *self)
{
  PlateauSysprofRegion region = { self->pid, get_string (self, 56, G_MAXSIZE),
                                  .start = get_number (self, 24, 8),
                                  .end = get_number (self, 32, 8),
                                  .offset = get_number (self, 40, 8) };
  const char *rest = get_text (self, 56 + self->text->len + 1, G_MAXSIZE);

  if (*rest == '@' && rest[1 + strspn (rest + 1, "0123456789abcdef")] == '\0')
    region.build_id = plateau_builder_string (self->builder, rest + 1, -1);
  plateau_sysprof_names_add_region (self->names, &region);
  return self->length > 56;
}

/* Only the program's name is kept, as its arguments may be private. */
static void
read_process (Reader *self)
{
  const char *command = get_text (self, 24, G_MAXSIZE);

  g_string_truncate (self->text, strcspn (command, " "));
  if (*command == '/' || *command == '.')
    command = plateau_binary_get_name (command);
  if (*command != '\0')
    plateau_map_set (&self->process_names, self->pid,
                     plateau_builder_string (self->builder, command, -1));
}

static gboolean
read_jit_map (Reader *self)
{
  gsize at = 28;

  for (guint64 n = get_number (self, 24, 4); n > 0; n--)
    {
      if (at + 8 >= self->length)
        return FALSE;
      plateau_sysprof_names_add_jit (self->names, get_number (self, at, 8),
                                     get_string (self, at + 8, G_MAXSIZE));
      at += 8 + self->text->len + 1;
    }
  return TRUE;
}

static gboolean
read_definitions (Reader *self)
{
  gsize end = 32 + get_number (self, 24, 2) * DEFINITION_SIZE;

  for (gsize at = 32; end <= self->length && at < end; at += DEFINITION_SIZE)
    {
      g_autofree char *category = g_strdup (get_text (self, at, 32));
      g_autofree char *name =
          g_strconcat (category, *category != '\0' ? ": " : "", get_text (self, at + 32, 32), NULL);
      Counter counter = { plateau_builder_string (self->builder, name, -1), PLATEAU_NONE,
                          get_number (self, at + 119, 1) == 1 };

      if (plateau_map_intern (&self->counter_index, get_number (self, at + 116, 3),
                              self->counters.len)
          == self->counters.len)
        plateau_column_append (&self->counters, &counter, 1);
    }
  return end <= self->length;
}

static gboolean
read_chunk (Reader *self)
{
  gsize length = get_number (self, 26, 2);

  if (284 + length > self->length)
    return FALSE;
  plateau_sysprof_names_add_chunk (self->names, get_text (self, 28, 256), self->bytes + 284, length,
                                   get_number (self, 24, 1) % 2 == 1);
  return TRUE;
}

static gboolean
read_description (Reader *self, guint type)
{
  switch (type)
    {
    case MAP:
      return read_map (self);
    case PROCESS:
      read_process (self);
      return TRUE;
    case FORK:
      plateau_sysprof_names_add_fork (self->names, self->pid, get_number (self, 24, 4));
      return TRUE;
    case JIT_MAP:
      return read_jit_map (self);
    case COUNTER_DEFINITIONS:
      return read_definitions (self);
    case FILE_CHUNK:
      return read_chunk (self);
    default:
      return TRUE;
    }
}

/* Threads have no names, and Sysprof's own records have a pid of -1. */
static guint32
add_track (Reader *self, guint32 tid)
{
  const char *program =
      plateau_text (self->builder, plateau_map_get_or_zero (&self->process_names, self->pid));
  g_autofree char *process = NULL;
  g_autofree char *thread = NULL;

  if ((gint32)self->pid < 0)
    return plateau_builder_add_track (self->builder, _ ("System"), NULL);

  process = *program != '\0' ? g_strdup_printf ("%s (%u)", program, self->pid)
                             : g_strdup_printf ("%u", self->pid);
  thread =
      *program != '\0' ? g_strdup_printf ("%s (%u)", program, tid) : g_strdup_printf ("%u", tid);
  return plateau_builder_add_track (self->builder, thread, process);
}

/* NULL once the budget is spent. */
static Thread *
find_thread (Reader *self, guint32 tid)
{
  guint32 row;

  if ((gint32)tid <= 0 || (gint32)self->pid < 0)
    tid = self->pid;
  row = plateau_map_intern (&self->thread_index, PLATEAU_PAIR (self->pid, tid), self->threads.len);
  if (row == self->threads.len)
    plateau_column_push (&self->threads, Thread, (Thread){ add_track (self, tid) });
  return row < self->threads.len ? &plateau_column_at (&self->threads, Thread, row) : NULL;
}

/* The addresses from @start to @end, innermost first. */
static guint32
read_stack (Reader *self, gsize start, gsize end)
{
  guint32 stack = PLATEAU_NONE;
  gboolean in_kernel = FALSE;

  self->frames.len = 0;
  for (gsize at = start; at < end; at += 8)
    {
      guint64 address = get_number (self, at, 8);

      if (address >= FIRST_CONTEXT)
        in_kernel = address == CONTEXT_KERNEL || address == CONTEXT_GUEST_KERNEL;
      else
        plateau_column_push (
            &self->frames, guint32,
            plateau_sysprof_names_get_frame (self->names, self->pid, address, in_kernel));
    }

  for (gsize i = self->frames.len; i-- > 0;)
    stack =
        plateau_builder_stack (self->builder, stack, plateau_column_at (&self->frames, guint32, i));
  if (stack == PLATEAU_NONE)
    plateau_builder_count_stackless (self->builder, 1);
  return stack;
}

static gboolean
read_sample (Reader *self)
{
  gsize end = 32 + 8 * get_number (self, 24, 2);
  Thread *thread = end <= self->length ? find_thread (self, get_number (self, 28, 4)) : NULL;

  if (thread == NULL)
    return FALSE;
  if (thread->samples == NULL)
    {
      guint32 metric = plateau_builder_samples_metric (self->builder, PLATEAU_CLOCK_CPU);

      plateau_builder_set_default_metric (self->builder, metric);
      thread->samples =
          plateau_builder_add_table (self->builder, thread->track, PLATEAU_ORDER_TIME, &metric, 1);
    }
  plateau_sample_writer_add (thread->samples, read_stack (self, 32, end), (gint64)self->time, 0,
                             NULL);
  return TRUE;
}

static gboolean
read_allocation (Reader *self)
{
  gsize end = 48 + 8 * get_number (self, 44, 2);
  Block block = { get_number (self, 24, 8), self->pid };
  Allocation allocation = { (gint64)self->time, (double)(gint64)get_number (self, 32, 8) };

  if (end > self->length)
    return FALSE;
  if (allocation.size > 0)
    {
      const Thread *thread = find_thread (self, get_number (self, 40, 4));

      if (thread == NULL)
        return FALSE;
      allocation.thread = thread - (const Thread *)self->threads.data;
      allocation.stack = read_stack (self, 48, end);
    }
  allocation.block = plateau_map_intern_row (&self->block_index, &self->blocks, &block);
  return plateau_column_append (&self->allocations, &allocation, 1);
}

/* A mark names no thread, so it goes to the main one of its process. */
static gboolean
read_mark (Reader *self)
{
  gint64 duration = MAX ((gint64)get_number (self, 24, 8), 0);
  PlateauMarker marker = { (gint64)self->time, .cause = PLATEAU_NONE };
  const Thread *thread;

  if (self->length < 96 || duration > (gint64)MAX_TIME
      || (thread = find_thread (self, self->pid)) == NULL)
    return FALSE;

  marker.end = marker.start + duration;
  marker.flags = duration == 0 ? PLATEAU_MARKER_INSTANT : 0;
  marker.track = thread->track;
  marker.name = get_string (self, 56, 40);
  marker.label = get_string (self, 96, G_MAXSIZE);
  if (*get_text (self, 32, 24) != '\0')
    marker.category =
        plateau_builder_category (self->builder, self->text->str, PLATEAU_CATEGORY_OTHER);
  plateau_builder_add_marker (self->builder, &marker, NULL, 0);
  return TRUE;
}

static void
add_point (Reader *self, guint32 id, guint64 bits)
{
  guint32 row = plateau_map_get (&self->counter_index, id);
  double value = (double)(gint64)bits;
  Counter *counter;

  if (id == 0 || row >= self->counters.len)
    return;

  counter = &plateau_column_at (&self->counters, Counter, row);
  if (counter->is_double)
    memcpy (&value, &bits, sizeof value);
  /* Sysprof divides by zero for a CPU that had no tick. */
  if (!isfinite (value))
    return;
  if (counter->counter == PLATEAU_NONE)
    {
      g_string_assign (self->text, plateau_text (self->builder, counter->name));
      counter->counter =
          plateau_builder_add_counter (self->builder, self->text->str, PLATEAU_UNIT_COUNT);
    }
  plateau_builder_add_counter_point (self->builder, counter->counter, (gint64)self->time, value);
}

/* Each group has eight ids, and then their values. */
static gboolean
read_values (Reader *self)
{
  gsize end = 32 + get_number (self, 24, 2) * GROUP_SIZE;

  for (gsize at = 32; end <= self->length && at < end; at += GROUP_SIZE)
    for (gsize i = 0; i < GROUP_LENGTH && get_number (self, at + 4 * i, 4) != 0; i++)
      add_point (self, get_number (self, at + 4 * i, 4), get_number (self, at + 32 + 8 * i, 8));
  return end <= self->length;
}

static gboolean
read_event (Reader *self, guint type)
{
  gboolean has_time = self->time <= MAX_TIME;

  switch (type)
    {
    case SAMPLE:
      return has_time && read_sample (self);
    case ALLOCATION:
      return has_time && read_allocation (self);
    case MARK:
      return has_time && read_mark (self);
    case COUNTER_VALUES:
      return has_time && read_values (self);
    default:
      return TRUE;
    }
}

static gboolean
read_records (Reader *self, RecordFunc *func, GError **error)
{
  unsigned long long offset = 0;
  gboolean is_whole;

  plateau_input_rewind (self->input);
  is_whole = plateau_input_read_bytes (self->input, HEADER_SIZE) != NULL;
  while (is_whole)
    {
      gsize n_left;
      const char *next = plateau_input_peek (self->input, 2, &n_left);

      if (n_left == 0)
        return TRUE;

      /* A recorder that was killed may leave zeros. */
      offset = plateau_input_get_offset (self->input);
      self->length = n_left >= 2 ? plateau_sysprof_number (next, 2) : 0;
      if (self->length == 0)
        break;
      if (self->length < RECORD_HEADER_SIZE || self->length % 8 != 0)
        return plateau_fail (error, PLATEAU_ERROR_MALFORMED, _ ("Byte %llu: %s"), offset,
                             _ ("a record of the capture has an impossible length"));

      self->bytes = plateau_input_read_bytes (self->input, self->length);
      if (self->bytes == NULL)
        break;
      self->pid = get_number (self, 4, 4);
      self->time = get_number (self, 8, 8);
      if (!func (self, get_number (self, 16, 1)))
        plateau_builder_warn (self->builder, _ ("A damaged record was skipped"), _ ("byte %llu"),
                              offset);
    }
  plateau_builder_set_partial (self->builder, _ ("byte %llu"), offset);
  return TRUE;
}

/* The next event at a block's address, in order of time, ends it. */
static void
find_freed (Reader *self)
{
  Allocation *allocations = self->allocations.data;
  g_autofree PlateauKeyed *order = g_new0 (PlateauKeyed, self->allocations.len + 1);
  g_autofree guint8 *has_later = g_new0 (guint8, self->blocks.len + 1);

  for (guint32 i = 0; i < self->allocations.len; i++)
    order[i] = (PlateauKeyed){ allocations[i].time, i };
  plateau_sort_keyed (order, self->allocations.len);
  for (gsize i = self->allocations.len; i-- > 0;)
    {
      Allocation *allocation = &allocations[order[i].item];

      allocation->is_freed = has_later[allocation->block];
      has_later[allocation->block] = TRUE;
    }
}

static void
write_allocations (Reader *self)
{
  if (!plateau_budget_charge (self->allocations.budget,
                              self->allocations.len * (2 * sizeof (PlateauKeyed) + 1))
      || plateau_builder_is_stopped (self->builder))
    return;

  find_freed (self);
  for (gsize i = 0; i < self->allocations.len; i++)
    {
      const Allocation *row = &plateau_column_at (&self->allocations, Allocation, i);
      Thread *thread;

      if (row->size <= 0)
        continue;
      thread = &plateau_column_at (&self->threads, Thread, row->thread);
      if (thread->allocations == NULL)
        {
          guint32 metrics[2];

          metrics[0] = plateau_builder_metric (self->builder, "allocated", _ ("Allocated Memory"),
                                               PLATEAU_UNIT_BYTES, PLATEAU_CLOCK_NONE);
          metrics[1] = plateau_builder_metric (self->builder, "retained", _ ("Retained Memory"),
                                               PLATEAU_UNIT_BYTES, PLATEAU_CLOCK_NONE);
          thread->allocations = plateau_builder_add_table (self->builder, thread->track,
                                                           PLATEAU_ORDER_TIME, metrics, 2);
        }
      plateau_sample_writer_add (thread->allocations, row->stack, row->time, 0,
                                 (double[]){ row->size, row->is_freed ? 0 : row->size });
    }
}

gboolean
plateau_import_sysprof (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (Reader){ input, builder, plateau_sysprof_names_new (pool),
                    .text = plateau_pool_text (pool) };
  plateau_pool_map (pool, &self->process_names);
  plateau_pool_map (pool, &self->thread_index);
  plateau_pool_column (pool, &self->threads, Thread);
  plateau_pool_map (pool, &self->counter_index);
  plateau_pool_column (pool, &self->counters, Counter);
  plateau_pool_map (pool, &self->block_index);
  plateau_pool_column (pool, &self->blocks, Block);
  plateau_pool_column (pool, &self->allocations, Allocation);
  plateau_pool_column (pool, &self->frames, guint32);

  if (!read_records (self, read_description, error))
    return FALSE;
  plateau_sysprof_names_finish (self->names);
  if (!read_records (self, read_event, error))
    return FALSE;
  write_allocations (self);
  return TRUE;
}
