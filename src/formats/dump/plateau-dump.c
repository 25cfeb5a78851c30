/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dump.h"

PlateauDump *
plateau_dump_new (PlateauPool *pool, PlateauInput *input)
{
  PlateauDump *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (PlateauDump){ input, pool->builder, pool };
  plateau_pool_column (pool, &self->frames, PlateauDumpFrame);
  plateau_pool_column (pool, &self->line, char);
  plateau_pool_column (pool, &self->tables, PlateauSampleWriter *);
  plateau_pool_column (pool, &self->rows, PlateauDumpRow);
  plateau_pool_map (pool, &self->tracks);
  plateau_pool_map (pool, &self->table_index);
  return self;
}

char *
plateau_dump_read_line (PlateauDump *self)
{
  gsize length = 0;
  const char *line = plateau_input_read_line (self->input, &length);

  if (line == NULL)
    return NULL;

  while (length > 0 && g_ascii_isspace (line[length - 1]))
    length--;
  self->is_unended = plateau_input_has_unended_line (self->input);
  self->line.len = 0;
  plateau_column_append (&self->line, line, length);
  return plateau_column_append (&self->line, "", 1) ? self->line.data : NULL;
}

void
plateau_dump_count_samples (PlateauDump *self, PlateauClock clock)
{
  self->target.metric = plateau_builder_samples_metric (self->builder, clock);
}

void
plateau_dump_push (PlateauDump *self, PlateauDumpFrame frame)
{
  plateau_column_append (&self->frames, &frame, 1);
}

guint32
plateau_dump_extend_stack (PlateauDump *self, guint32 stack, PlateauDumpFrame frame)
{
  PlateauBuilder *builder = self->builder;
  guint32 function = plateau_builder_function (builder, frame.name, frame.file, frame.library, 0);
  guint16 category = 0;

  if (plateau_builder_classify_binary (builder, frame.library) == PLATEAU_BINARY_KERNEL)
    category = plateau_builder_category (builder, "Kernel", PLATEAU_CATEGORY_KERNEL);
  return plateau_builder_stack (
      builder, stack,
      plateau_builder_frame (builder, function, frame.line, category, frame.is_inlined));
}

/* NULL once the budget is spent. */
static PlateauSampleWriter *
get_table (PlateauDump *self, PlateauDumpTarget target)
{
  PlateauBuilder *builder = self->builder;
  guint64 key = PLATEAU_PAIR (target.thread, target.process);
  guint32 track = plateau_map_get (&self->tracks, key);
  guint32 index;

  if (track == PLATEAU_NONE)
    {
      track = plateau_builder_add_track (builder, plateau_text (builder, target.thread),
                                         plateau_text (builder, target.process));
      plateau_map_set (&self->tracks, key, track);
    }
  index = plateau_map_intern (&self->table_index, PLATEAU_PAIR (track, target.metric),
                              self->tables.len);
  if (index == self->tables.len)
    plateau_column_push (
        &self->tables, PlateauSampleWriter *,
        plateau_builder_add_table (builder, track, PLATEAU_ORDER_NONE, &target.metric, 1));
  return index < self->tables.len ? plateau_column_at (&self->tables, PlateauSampleWriter *, index)
                                  : NULL;
}

static void
add_sample (PlateauDump *self, PlateauDumpTarget target, guint32 stack, double weight)
{
  PlateauSampleWriter *table = stack != PLATEAU_NONE ? get_table (self, target) : NULL;

  if (table == NULL)
    return;

  plateau_sample_writer_add (table, stack, 0, 0, &weight);
  if (self->is_unended && plateau_builder_get_cut (self->builder) == NULL)
    plateau_builder_warn_once (
        self->builder, _ ("The last line has no line break, so the last stack may be cut short"));
}

guint32
plateau_dump_take_stack (PlateauDump *self)
{
  guint32 stack = PLATEAU_NONE;

  while (self->frames.len > 0)
    stack = plateau_dump_extend_stack (
        self, stack, plateau_column_at (&self->frames, PlateauDumpFrame, --self->frames.len));
  return stack;
}

void
plateau_dump_add_stack (PlateauDump *self, double weight)
{
  add_sample (self, self->target, plateau_dump_take_stack (self), weight);
}

void
plateau_dump_set_cut (PlateauDump *self)
{
  self->frames.len = 0;
  plateau_builder_set_partial (self->builder, _ ("line %zu"),
                               plateau_input_get_line_number (self->input));
}

PlateauDumpRow *
plateau_dump_close_rows (PlateauDump *self, gsize indent)
{
  for (; self->rows.len > 0; self->rows.len--)
    {
      PlateauDumpRow *row = &plateau_column_at (&self->rows, PlateauDumpRow, self->rows.len - 1);

      if (row->indent < indent)
        return row;
      if (row->self > 0)
        add_sample (self, row->target, row->stack, row->self);
    }
  return NULL;
}

void
plateau_dump_open_row (PlateauDump *self, PlateauDumpRow row)
{
  if (row.has_callees && self->rows.len > 0)
    plateau_column_at (&self->rows, PlateauDumpRow, self->rows.len - 1).self -= row.self;
  plateau_column_append (&self->rows, &row, 1);
}

gboolean
plateau_dump_parse_number (const char *text, double *number)
{
  guint64 digits;
  const char *end = plateau_scan_digits (text + (*text == '-'), NULL, 10, &digits);

  *number = *text == '-' ? -(double)digits : (double)digits;
  return end != NULL && *end == '\0';
}

void
plateau_dump_cut_offset (char *name)
{
  char *plus = strrchr (name, '+');
  gboolean is_hex = plus != NULL && g_str_has_prefix (plus, "+0x");
  const char *end;
  guint64 offset;

  if (plus == NULL || plus == name)
    return;

  end = plateau_scan_digits (plus + (is_hex ? 3 : 1), NULL, is_hex ? 16 : 10, &offset);
  if (end != NULL && *end == '\0')
    *plus = '\0';
}

gboolean
plateau_dump_take_place (PlateauDump *self, char *text, PlateauDumpFrame *frame)
{
  char *colon = strrchr (text, ':');
  double line;

  if (colon == NULL || !plateau_dump_parse_number (colon + 1, &line))
    return FALSE;

  *colon = '\0';
  frame->file = plateau_dump_string (self, text);
  frame->line = plateau_to_line (line);
  return TRUE;
}
