/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-nettrace.h"

#include "plateau-importers.h"

#define FILE_HEADER_SIZE 32
#define TYPE_HEADER_SIZE 15
#define TRACE_SIZE 48
#define MAX_TYPE_LENGTH 64
#define MAX_VERSION 5
/* The runtime writes blocks of about 100 KiB. */
#define MAX_BLOCK_SIZE (64 << 20)

#define TAG_END_OF_FILE 1
#define TAG_END_OF_OBJECT 6
#define TAGS_OF_TYPE 0x010505

/* What a record's header holds. The rest is as in the record before. */
enum
{
  HAS_METADATA = 1 << 0,
  HAS_SEQUENCE = 1 << 1,
  HAS_THREAD = 1 << 2,
  HAS_STACK = 1 << 3,
  HAS_ACTIVITY = 1 << 4,
  HAS_RELATED_ACTIVITY = 1 << 5,
  HAS_SIZE = 1 << 7,
};

typedef struct
{
  guint64 metadata, sequence, capturer, thread, stack, ticks, size;
} Header;

typedef struct
{
  PlateauInput *input;
  PlateauBuilder *builder;
  PlateauPool *pool;
  PlateauNettraceEvents *events; /* NULL before the Trace object */
  PlateauMap kinds;              /* by metadata id */
  PlateauMap stacks;             /* by id, plus 1 */
  PlateauMap sequences;          /* the last number of each capturing thread */
  guint64 first_tick;
  double tick; /* in nanoseconds */
  gsize pointer_size;
  gboolean is_cut;
} Reader;

/* As many of the next @size bytes as there are. They are valid until the next call. */
static PlateauMessage
fetch (Reader *self, gsize size)
{
  gsize length;
  const char *bytes = plateau_input_peek (self->input, size, &length);

  self->is_cut |= length < size;
  length = MIN (length, size);
  plateau_input_consume (self->input, length);
  return plateau_message_for_bytes (bytes, length);
}

static guint64
fetch_number (Reader *self, gsize size)
{
  PlateauMessage bytes = fetch (self, size);

  return plateau_nettrace_read (&bytes, size);
}

static guint64
read_varint (PlateauMessage *block)
{
  guint64 value = 0;

  if (!plateau_message_read_varint (block, &value))
    block->broken = TRUE;
  return value;
}

static void
read_header (PlateauMessage *block, Header *header)
{
  guint64 flags = plateau_nettrace_read (block, 1);

  if (flags & HAS_METADATA)
    header->metadata = read_varint (block);
  if (flags & HAS_SEQUENCE)
    {
      header->sequence += read_varint (block);
      header->capturer = read_varint (block);
      read_varint (block); /* the processor */
    }
  header->sequence++;
  if (flags & HAS_THREAD)
    header->thread = read_varint (block);
  if (flags & HAS_STACK)
    header->stack = read_varint (block);
  header->ticks += read_varint (block);
  plateau_nettrace_take (block, flags & HAS_ACTIVITY ? 16 : 0);
  plateau_nettrace_take (block, flags & HAS_RELATED_ACTIVITY ? 16 : 0);
  if (flags & HAS_SIZE)
    header->size = read_varint (block);
}

/* A thread numbers its events from 1, also those for which the buffer had no room. */
static gboolean
check_for_loss (Reader *self, const Header *header)
{
  guint32 last = plateau_map_get_or_zero (&self->sequences, header->capturer);
  guint32 number = (guint32)header->sequence;

  plateau_map_set (&self->sequences, header->capturer, number);
  if (number <= last || number - last == 1)
    return FALSE;

  plateau_builder_warn_once (self->builder,
                             _ ("The .NET runtime dropped events, so samples or names may be "
                                "missing. Record with a larger --buffersize"));
  return TRUE;
}

static gboolean
read_event (Reader *self, const Header *header, PlateauMessage payload)
{
  PlateauNettraceEvent event = {
    .kind = plateau_map_get (&self->kinds, header->metadata),
    .stack = plateau_map_get_or_zero (&self->stacks, header->stack) - 1,
    .thread = header->thread,
    .time = plateau_round_time ((double)(gint64)(header->ticks - self->first_tick) * self->tick),
    .follows_loss = check_for_loss (self, header),
    .payload = payload,
  };

  return event.kind != PLATEAU_NONE
         && (header->stack == 0 || plateau_map_get (&self->stacks, header->stack) != PLATEAU_NONE)
         && plateau_nettrace_add_event (self->events, &event);
}

static gboolean
read_metadata (Reader *self, PlateauMessage payload)
{
  guint64 id = plateau_nettrace_read (&payload, 4);

  plateau_map_set (&self->kinds, id, plateau_nettrace_classify (self->events, &payload));
  return !payload.broken;
}

static gboolean
read_records (Reader *self, PlateauMessage block, gboolean is_metadata)
{
  guint64 header_size = plateau_nettrace_read (&block, 2);
  gboolean is_compressed = (plateau_nettrace_read (&block, 2) & 1) != 0;
  Header header = { 0 };

  plateau_nettrace_take (&block, header_size - 4);
  while (is_compressed && block.at < block.end)
    {
      PlateauMessage payload;

      read_header (&block, &header);
      payload = plateau_nettrace_take (&block, header.size);
      if (!block.broken
          && !(is_metadata ? read_metadata (self, payload) : read_event (self, &header, payload)))
        plateau_builder_warn (self->builder, _ ("A damaged event was skipped"), _ ("byte %llu"),
                              (unsigned long long)(plateau_input_get_offset (self->input)
                                                   - (block.end - payload.at)));
    }
  return is_compressed && !block.broken;
}

static gboolean
read_stacks (Reader *self, PlateauMessage block)
{
  guint64 first = plateau_nettrace_read (&block, 4);
  guint64 count = plateau_nettrace_read (&block, 4);

  for (guint64 id = first; id < first + count && !block.broken; id++)
    {
      guint64 size = plateau_nettrace_read (&block, 4);
      PlateauMessage addresses = plateau_nettrace_take (&block, size);
      guint32 stack = PLATEAU_NONE;

      if (size % self->pointer_size != 0)
        return FALSE;
      for (; addresses.end > addresses.at; addresses.end -= self->pointer_size)
        {
          PlateauMessage last = { addresses.end - self->pointer_size, addresses.end, FALSE };

          stack = plateau_nettrace_add_frame (self->events, stack,
                                              plateau_nettrace_read (&last, self->pointer_size));
        }
      plateau_map_set (&self->stacks, id, stack + 1);
    }
  return !block.broken;
}

static gboolean
read_block (Reader *self, const char *type)
{
  guint64 size = fetch_number (self, 4);
  PlateauMessage block;

  if (size > MAX_BLOCK_SIZE || self->events == NULL)
    return FALSE;

  fetch (self, -plateau_input_get_offset (self->input) % 4);
  block = fetch (self, size);
  if (g_str_equal (type, "StackBlock"))
    return read_stacks (self, block);
  if (g_str_equal (type, "EventBlock") || g_str_equal (type, "MetadataBlock"))
    return read_records (self, block, *type == 'M');

  /* A sequence point, after which the ids of stacks are used anew. */
  plateau_map_clear (&self->stacks);
  return g_str_equal (type, "SPBlock");
}

static gboolean
read_trace (Reader *self)
{
  PlateauMessage trace = fetch (self, TRACE_SIZE);
  gint64 frequency;
  guint32 interval;

  plateau_nettrace_take (&trace, 16); /* the date */
  self->first_tick = plateau_nettrace_read (&trace, 8);
  frequency = (gint64)plateau_nettrace_read (&trace, 8);
  self->pointer_size = plateau_nettrace_read (&trace, 4);
  plateau_nettrace_take (&trace, 8); /* the process, and the number of processors */
  interval = (guint32)plateau_nettrace_read (&trace, 4);
  if (self->events != NULL || frequency <= 0
      || (self->pointer_size != 4 && self->pointer_size != 8))
    return FALSE;

  self->tick = 1e9 / (double)frequency;
  self->events = plateau_nettrace_events_new (self->pool, interval);
  return TRUE;
}

static gboolean
read_object (Reader *self)
{
  PlateauMessage header = fetch (self, TYPE_HEADER_SIZE);
  guint64 tags = plateau_nettrace_read (&header, 3);
  guint64 oldest_reader = plateau_nettrace_read (&header, 8) >> 32;
  guint64 length = plateau_nettrace_read (&header, 4);
  char type[MAX_TYPE_LENGTH + 1] = "";
  PlateauMessage name;

  if (tags != TAGS_OF_TYPE || oldest_reader > MAX_VERSION || length > MAX_TYPE_LENGTH)
    return FALSE;

  name = fetch (self, length);
  memcpy (type, name.at, name.end - name.at);
  return fetch_number (self, 1) == TAG_END_OF_OBJECT
         && (g_str_equal (type, "Trace") ? read_trace (self) : read_block (self, type))
         && fetch_number (self, 1) == TAG_END_OF_OBJECT;
}

static gboolean
is_at_end (Reader *self)
{
  gsize length;
  const char *next = plateau_input_peek (self->input, 1, &length);

  return length > 0 && *next == TAG_END_OF_FILE;
}

gboolean
plateau_import_nettrace (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (Reader){ .input = input, .builder = builder, .pool = pool };
  plateau_pool_map (pool, &self->kinds);
  plateau_pool_map (pool, &self->stacks);
  plateau_pool_map (pool, &self->sequences);

  fetch (self, FILE_HEADER_SIZE);
  while (!self->is_cut && !is_at_end (self) && !plateau_builder_is_stopped (builder))
    {
      guint64 start = plateau_input_get_offset (input);

      if (!read_object (self) && !self->is_cut)
        return plateau_fail (error, PLATEAU_ERROR_MALFORMED,
                             _ ("The block of the .NET trace at byte %llu is damaged, or of a kind "
                                "that Plateau does not read"),
                             (unsigned long long)start);
    }

  if (self->is_cut)
    plateau_builder_set_partial (builder, _ ("byte %llu"),
                                 (unsigned long long)plateau_input_get_offset (input));
  else if (plateau_input_read_bytes (input, 2) != NULL)
    plateau_builder_warn_once (builder, _ ("What follows the end of the trace was left out"));
  if (self->events != NULL)
    plateau_nettrace_finish (self->events);
  return TRUE;
}
