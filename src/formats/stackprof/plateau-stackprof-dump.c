/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-stackprof-dump.h"
#include "plateau-fields.h"
#include "plateau-marshal.h"
#include "plateau-prefix.h"

/* No address has this bit, so it sets apart the digests that merged dumps have for ids. */
#define TEXT_ID (G_GUINT64_CONSTANT (1) << 63)

typedef struct
{
  StackprofDump *dump;
  PlateauBuilder *builder;
  PlateauJson *json; /* one of these two */
  PlateauMarshal *marshal;
  PlateauMap frames_by_id;
  gboolean has_mode;
  gboolean has_frames; /* all of them */
} Reader;

static void
fail (Reader *self, const char *cause)
{
  if (self->json != NULL)
    plateau_json_fail (self->json, "%s", cause);
  else
    plateau_marshal_fail (self->marshal, cause);
}

static gboolean
has_failed (const Reader *self)
{
  return self->json != NULL ? plateau_json_failed (self->json)
                            : plateau_marshal_failed (self->marshal);
}

static gboolean
is_truncated (const Reader *self)
{
  return self->json != NULL ? plateau_json_is_truncated (self->json)
                            : plateau_marshal_is_truncated (self->marshal);
}

static void
enter (Reader *self, PlateauMarshalType type)
{
  if (self->json == NULL)
    plateau_marshal_enter (self->marshal, type);
  else if (type == PLATEAU_MARSHAL_HASH)
    plateau_json_enter_object (self->json);
  else
    plateau_json_enter_array (self->json);
}

static gboolean
next_element (Reader *self)
{
  return self->json != NULL ? plateau_json_next_element (self->json)
                            : plateau_marshal_next (self->marshal);
}

/* The key's text is never NULL. */
static gboolean
next_key (Reader *self, PlateauMarshalValue *key)
{
  if (self->json != NULL)
    {
      *key = (PlateauMarshalValue){ PLATEAU_MARSHAL_TEXT, 0, plateau_json_next_key (self->json) };
      return key->text != NULL;
    }

  if (!plateau_marshal_next (self->marshal))
    return FALSE;
  *key = plateau_marshal_read (self->marshal);
  if (key->text == NULL)
    key->text = "";
  return TRUE;
}

static void
skip (Reader *self)
{
  if (self->json != NULL)
    plateau_json_skip (self->json);
  else
    plateau_marshal_read (self->marshal);
}

static gint64
read_integer (Reader *self, gint64 if_nil)
{
  PlateauMarshalValue value;

  if (self->json != NULL)
    return plateau_json_read_int (self->json, if_nil);

  value = plateau_marshal_read (self->marshal);
  if (value.type != PLATEAU_MARSHAL_INTEGER && value.type != PLATEAU_MARSHAL_NIL)
    fail (self, _ ("Expected a Ruby integer"));
  return value.type == PLATEAU_MARSHAL_INTEGER ? value.integer : if_nil;
}

static const char *
read_text (Reader *self)
{
  PlateauMarshalValue value;

  if (self->json != NULL)
    return plateau_json_read_string (self->json, NULL);

  value = plateau_marshal_read (self->marshal);
  if (value.type != PLATEAU_MARSHAL_TEXT && value.type != PLATEAU_MARSHAL_NIL)
    fail (self, _ ("Expected a Ruby string"));
  return value.text != NULL ? value.text : "";
}

static gint64
read_count (Reader *self)
{
  gint64 count = read_integer (self, 0);

  if (count < 0)
    fail (self, _ ("A count is negative"));
  return MAX (count, 0);
}

static guint32
find_frame (Reader *self, guint64 id)
{
  PlateauColumn *frames = &self->dump->frames;
  guint32 index = plateau_map_intern (&self->frames_by_id, id, frames->len);

  if (index == frames->len)
    plateau_column_push (frames, StackprofFrame, (StackprofFrame){ 0 });
  return index;
}

static guint32
find_frame_for_key (Reader *self, const PlateauMarshalValue *key)
{
  guint64 id = key->integer;

  if (key->type != PLATEAU_MARSHAL_INTEGER
      && !g_ascii_string_to_unsigned (key->text, 10, 0, G_MAXUINT64, &id, NULL))
    id = TEXT_ID | plateau_builder_string (self->builder, key->text, -1);
  return find_frame (self, id);
}

static void
read_edges (Reader *self, guint32 caller)
{
  PlateauMarshalValue key;

  enter (self, PLATEAU_MARSHAL_HASH);
  while (next_key (self, &key))
    {
      StackprofEdge edge = { caller, find_frame_for_key (self, &key) };

      edge.count = read_count (self);
      plateau_column_push (&self->dump->edges, StackprofEdge, edge);
    }
}

/* A pair of total and self, or in old files self alone. */
static gint64
read_line_self (Reader *self)
{
  PlateauMarshalValue value;
  gint64 count = 0;

  if (self->json == NULL)
    {
      value = plateau_marshal_read_or_enter (self->marshal, PLATEAU_MARSHAL_ARRAY);
      if (value.type != PLATEAU_MARSHAL_ARRAY)
        return value.type == PLATEAU_MARSHAL_INTEGER ? value.integer : 0;
    }
  else if (plateau_json_peek (self->json) == PLATEAU_JSON_ARRAY)
    plateau_json_enter_array (self->json);
  else
    return read_integer (self, 0);

  while (next_element (self))
    count = read_integer (self, 0);
  return count;
}

static void
read_lines (Reader *self, StackprofFrame *frame)
{
  PlateauColumn *lines = &self->dump->self_lines;
  PlateauMarshalValue key;

  frame->first_line = lines->len;
  enter (self, PLATEAU_MARSHAL_HASH);
  while (next_key (self, &key))
    {
      gint64 number =
          key.type == PLATEAU_MARSHAL_INTEGER ? key.integer : g_ascii_strtoll (key.text, NULL, 10);
      StackprofLine line = { (guint32)number, read_line_self (self) };

      if (number > 0 && number <= G_MAXINT32 && line.self > 0)
        plateau_column_push (lines, StackprofLine, line);
    }
  frame->n_lines = lines->len - frame->first_line;
}

static void
read_frame (Reader *self, guint32 index)
{
  StackprofFrame frame = { .defined = TRUE, .total = -1 };
  PlateauMarshalValue key;

  if (index < self->dump->frames.len
      && plateau_column_at (&self->dump->frames, StackprofFrame, index).defined)
    fail (self, _ ("A frame is described twice"));

  enter (self, PLATEAU_MARSHAL_HASH);
  while (next_key (self, &key))
    if (g_str_equal (key.text, "name"))
      frame.name = plateau_builder_string (self->builder, read_text (self), -1);
    else if (g_str_equal (key.text, "file"))
      frame.file = plateau_builder_string (self->builder, read_text (self), -1);
    else if (g_str_equal (key.text, "line"))
      frame.line = plateau_to_line ((double)read_integer (self, 0));
    else if (g_str_equal (key.text, "samples"))
      frame.self = read_count (self);
    else if (g_str_equal (key.text, "total_samples"))
      frame.total = read_count (self);
    else if (g_str_equal (key.text, "edges"))
      read_edges (self, index);
    else if (g_str_equal (key.text, "lines"))
      read_lines (self, &frame);
    else
      skip (self);

  if (index < self->dump->frames.len)
    plateau_column_at (&self->dump->frames, StackprofFrame, index) = frame;
}

static void
read_frames (Reader *self)
{
  PlateauMarshalValue key;

  enter (self, PLATEAU_MARSHAL_HASH);
  while (next_key (self, &key))
    read_frame (self, find_frame_for_key (self, &key));
  self->has_frames = !has_failed (self);
}

/* Fills a gint64 column up to @length from the array being read. FALSE if that ends first. */
static gboolean
read_integers (Reader *self, guint64 length, PlateauColumn *column)
{
  while (column->len < length && !column->budget->exhausted)
    {
      if (self->marshal != NULL)
        plateau_marshal_take_integers (self->marshal, length - column->len, column);
      if (column->len == length)
        break;
      if (!next_element (self))
        return FALSE;
      plateau_column_push (column, gint64, read_integer (self, 0));
    }
  return column->len == length;
}

static guint32
intern_items (Reader *self, StackprofRaw *raw, const PlateauColumn *items, PlateauPrefix *prefix)
{
  const gint64 *item = items->data;
  PlateauPrefixStep step =
      plateau_prefix_resume (prefix, items->len > 0 ? items->data : "", items->len * sizeof *item);

  for (gsize depth = step.next / sizeof *item; depth < items->len; depth++)
    {
      step.key = raw == &self->dump->lines ? plateau_to_line ((double)item[depth])
                                           : find_frame (self, item[depth]);
      step.stack = plateau_stack_table_intern (&raw->stacks, step.stack, step.key);
      step.next += sizeof *item;
      plateau_prefix_add_step (prefix, step);
    }
  return step.stack;
}

/* The last number of a truncated file may have lost digits (JSON) or be missing (Marshal). */
static void
drop_last_if_failed (const Reader *self, PlateauColumn *column)
{
  if (has_failed (self) && column->len > 0)
    column->len--;
}

/* A flat run of records: a depth, that many items from the root, and a count. */
static void
read_raw (Reader *self, StackprofRaw *raw)
{
  g_auto (PlateauColumn) items = PLATEAU_COLUMN (gint64, raw->records.budget);
  g_auto (PlateauPrefix) prefix = PLATEAU_PREFIX (raw->records.budget);

  enter (self, PLATEAU_MARSHAL_ARRAY);
  while (next_element (self))
    {
      StackprofRecord record;

      items.len = 0;
      if (!read_integers (self, read_count (self), &items) || !next_element (self))
        {
          fail (self, _ ("The raw samples end in the middle of a stack"));
          return;
        }

      record.stack = intern_items (self, raw, &items, &prefix);
      record.depth = items.len;
      record.count = read_count (self);
      plateau_column_push (&raw->records, StackprofRecord, record);
    }
  drop_last_if_failed (self, &raw->records);
}

static void
read_times (Reader *self, PlateauColumn *times)
{
  enter (self, PLATEAU_MARSHAL_ARRAY);
  read_integers (self, G_MAXSIZE, times);
  drop_last_if_failed (self, times);
}

static StackprofMode
read_mode (Reader *self)
{
  const char *mode = read_text (self);

  self->has_mode = !has_failed (self);
  if (g_str_equal (mode, "cpu"))
    return STACKPROF_MODE_CPU;
  if (g_str_equal (mode, "wall"))
    return STACKPROF_MODE_WALL;
  return g_str_equal (mode, "object") ? STACKPROF_MODE_OBJECT : STACKPROF_MODE_CUSTOM;
}

/* The user's hash may hold any Ruby object. */
static void
read_metadata (Reader *self)
{
  PlateauMarshalValue key;

  if (self->json != NULL)
    plateau_json_read_metadata (self->json, self->builder);
  else if (plateau_marshal_read_or_enter (self->marshal, PLATEAU_MARSHAL_HASH).type
           == PLATEAU_MARSHAL_HASH)
    while (next_key (self, &key))
      {
        PlateauMarshalValue value = plateau_marshal_read (self->marshal);
        char number[24];

        g_snprintf (number, sizeof number, "%" G_GINT64_FORMAT, value.integer);
        if (value.type == PLATEAU_MARSHAL_INTEGER)
          plateau_builder_add_metadata (self->builder, key.text, number, FALSE);
        else if (value.type == PLATEAU_MARSHAL_TEXT)
          plateau_builder_add_metadata (self->builder, key.text, value.text, TRUE);
      }
}

static void
read_root (Reader *self)
{
  StackprofDump *dump = self->dump;
  PlateauMarshalValue key;

  enter (self, PLATEAU_MARSHAL_HASH);
  while (next_key (self, &key))
    if (g_str_equal (key.text, "mode"))
      dump->mode = read_mode (self);
    else if (g_str_equal (key.text, "interval"))
      dump->interval = read_count (self);
    else if (g_str_equal (key.text, "samples"))
      dump->n_samples = read_integer (self, -1);
    else if (g_str_equal (key.text, "frames"))
      read_frames (self);
    else if (g_str_equal (key.text, "raw"))
      read_raw (self, &dump->raw);
    else if (g_str_equal (key.text, "raw_lines"))
      read_raw (self, &dump->lines);
    else if (g_str_equal (key.text, "raw_timestamp_deltas"))
      read_times (self, &dump->deltas);
    else if (g_str_equal (key.text, "raw_sample_timestamps"))
      read_times (self, &dump->timestamps);
    else if (g_str_equal (key.text, "metadata"))
      read_metadata (self);
    else if (g_str_equal (key.text, "missed_samples"))
      dump->n_missed = read_integer (self, 0);
    else
      skip (self);
}

static gboolean
is_marshal (PlateauInput *input)
{
  gsize length;
  const char *head = plateau_input_peek (input, 1, &length);

  return length > 0 && *head == *PLATEAU_MARSHAL_MAGIC;
}

gboolean
plateau_stackprof_dump_read (StackprofDump *dump,
                             PlateauPool *pool,
                             PlateauInput *input,
                             GError **error)
{
  PlateauBuilder *builder = pool->builder;
  g_autoptr (PlateauPool) reading = plateau_pool_new (builder);
  PlateauMarshal *marshal = is_marshal (input) ? plateau_marshal_new (reading, input) : NULL;
  PlateauJson *json = marshal == NULL ? plateau_pool_json (reading, input) : NULL;
  Reader reader = { dump, builder, json, marshal, PLATEAU_MAP (pool->budget) };
  gsize rest;

  dump->n_samples = -1;
  plateau_pool_column (pool, &dump->frames, StackprofFrame);
  plateau_pool_column (pool, &dump->edges, StackprofEdge);
  plateau_pool_column (pool, &dump->self_lines, StackprofLine);
  plateau_pool_column (pool, &dump->deltas, gint64);
  plateau_pool_column (pool, &dump->timestamps, gint64);
  plateau_pool_column (pool, &dump->raw.records, StackprofRecord);
  plateau_pool_column (pool, &dump->lines.records, StackprofRecord);
  plateau_pool_stacks (pool, &dump->raw.stacks);
  plateau_pool_stacks (pool, &dump->lines.stacks);

  read_root (&reader);
  plateau_map_clear (&reader.frames_by_id);
  if (!plateau_builder_check (builder, error))
    return FALSE;

  dump->is_partial = is_truncated (&reader) && reader.has_frames && reader.has_mode;
  if (dump->is_partial)
    {
      plateau_builder_set_partial (builder, _ ("byte %llu"),
                                   (unsigned long long)plateau_input_get_offset (input));
      return TRUE;
    }
  if (json != NULL)
    return plateau_json_finish (json, error);
  if (!plateau_marshal_check (marshal, error))
    return FALSE;

  plateau_input_peek (input, 2, &rest);
  if (rest > 1)
    plateau_builder_warn (builder, _ ("What follows the first Ruby dump was left out"),
                          _ ("byte %llu"), (unsigned long long)plateau_input_get_offset (input));
  return TRUE;
}
