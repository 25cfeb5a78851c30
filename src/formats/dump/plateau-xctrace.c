/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-dump.h"
#include "plateau-flamegraph-markup.h"
#include "plateau-importers.h"

/* The table "time-profile" from `xctrace export`. A value is written once, with an id, and is
 * later an empty element that refers to it. */

typedef enum
{
  TIME,
  WEIGHT,
  THREAD,
  PROCESS,
  BINARY,
  PATH,
  FRAME,
  BACKTRACE,
  TAGGED_BACKTRACE,
  N_KINDS,
} Kind;

static const char *const tags[N_KINDS] = { "sample-time", "weight",    "thread",
                                           "process",     "binary",    "path",
                                           "frame",       "backtrace", "tagged-backtrace" };

typedef struct
{
  PlateauDumpFrame frame; /* its name is also that of a thread, a process, a binary or a path */
  guint32 process;        /* of a thread */
  guint32 stack;
  double number;
} Value;

typedef struct
{
  PlateauDump *dump;
  PlateauMarkup markup;
  PlateauColumn values;
  PlateauMap ids[N_KINDS];
  guint64 open_ids[N_KINDS];
  Value row[N_KINDS]; /* the latest of each kind */
  PlateauMap table_index;
  PlateauColumn tables; /* PlateauSampleWriter * */
} Reader;

gboolean
plateau_sniff_xctrace (const PlateauProbe *probe)
{
  return probe->head[0] == '<' && strstr (probe->head, "<trace-query-result>") != NULL;
}

/* G_MAXUINT64 if @text is missing or no number. */
static guint64
parse_number (const char *text)
{
  guint64 number;

  return text != NULL && plateau_scan_digits (text, NULL, 10, &number) != NULL ? number
                                                                               : G_MAXUINT64;
}

static void
clear_row (Reader *self)
{
  for (Kind kind = 0; kind < N_KINDS; kind++)
    self->row[kind] = (Value){ .stack = PLATEAU_NONE, .number = -1 };
  self->dump->frames.len = 0;
}

/* Gives a whole value to the element around it. */
static void
use_value (Reader *self, Kind kind)
{
  const Value *value = &self->row[kind];

  if (kind == PROCESS)
    self->row[THREAD].process = value->frame.name;
  else if (kind == BINARY)
    self->row[FRAME].frame.library = value->frame.name;
  else if (kind == PATH)
    self->row[FRAME].frame.file = value->frame.name;
  else if (kind == FRAME)
    plateau_dump_push (self->dump, value->frame);
  else if (kind == BACKTRACE)
    self->row[TAGGED_BACKTRACE].stack = value->stack;
}

static void
end_value (Reader *self, Kind kind)
{
  if (kind >= BACKTRACE && self->dump->frames.len > 0)
    self->row[kind].stack = plateau_dump_take_stack (self->dump);
  if (self->open_ids[kind] != G_MAXUINT64
      && plateau_column_append (&self->values, &self->row[kind], 1))
    plateau_map_set (&self->ids[kind], self->open_ids[kind], self->values.len - 1);
  use_value (self, kind);
}

/* FALSE if it refers to nothing. */
static gboolean
begin_value (Reader *self, Kind kind)
{
  PlateauMarkup *markup = &self->markup;
  const char *ref = plateau_markup_get_attribute (markup, "ref");
  Value *value = &self->row[kind];
  const char *name;

  if (ref != NULL)
    {
      guint32 index = plateau_map_get (&self->ids[kind], parse_number (ref));

      if (index == PLATEAU_NONE)
        return FALSE;
      *value = plateau_column_at (&self->values, Value, index);
      self->open_ids[kind] = G_MAXUINT64;
      if (markup->is_empty)
        use_value (self, kind);
      return TRUE;
    }

  self->open_ids[kind] = parse_number (plateau_markup_get_attribute (markup, "id"));
  name = plateau_markup_get_attribute (markup, kind == THREAD || kind == PROCESS ? "fmt" : "name");
  *value =
      (Value){ { plateau_dump_string (self->dump, name) }, .stack = PLATEAU_NONE, .number = -1 };
  if (markup->is_empty)
    end_value (self, kind);
  else if (kind == PATH)
    value->frame.name = plateau_dump_string (self->dump, plateau_markup_read_text (markup));
  else if (kind == TIME || kind == WEIGHT)
    {
      guint64 number = parse_number (plateau_markup_read_text (markup));

      value->number = number < G_MAXINT64 / 4 ? (double)number : -1;
    }
  return TRUE;
}

/* FALSE if it has no time or no weight. */
static gboolean
add_row (Reader *self)
{
  PlateauBuilder *builder = self->dump->builder;
  const Value *thread = &self->row[THREAD];
  double weight = self->row[WEIGHT].number;
  guint32 stack = self->row[TAGGED_BACKTRACE].stack;
  guint32 index;

  if (stack == PLATEAU_NONE)
    {
      plateau_builder_count_stackless (builder, 1);
      return TRUE;
    }
  if (weight < 0 || self->row[TIME].number < 0)
    return FALSE;

  index = plateau_map_intern (&self->table_index, thread->frame.name, self->tables.len);
  if (index == self->tables.len)
    {
      guint32 track =
          plateau_builder_add_track (builder, plateau_text (builder, thread->frame.name),
                                     plateau_text (builder, thread->process));

      plateau_column_push (&self->tables, PlateauSampleWriter *,
                           plateau_add_timed_table (builder, track, PLATEAU_CLOCK_NONE));
    }
  if (index < self->tables.len)
    plateau_sample_writer_add (plateau_column_at (&self->tables, PlateauSampleWriter *, index),
                               stack, (gint64)self->row[TIME].number, (gint64)weight,
                               (double[]){ weight, 1 });
  return TRUE;
}

/* Returns what is wrong with the tag, or NULL. */
static const char *
read_tag (Reader *self)
{
  const char *tag = self->markup.text.data;
  gboolean closes = *tag == '/';

  for (Kind kind = 0; kind < N_KINDS; kind++)
    if (g_str_equal (tag + closes, tags[kind]))
      {
        if (closes)
          end_value (self, kind);
        return closes || begin_value (self, kind)
                   ? NULL
                   : _ ("this refers to a value that the file lacks");
      }

  if (g_str_equal (tag, "source"))
    self->row[FRAME].frame.line = plateau_to_line (
        (double)parse_number (plateau_markup_get_attribute (&self->markup, "line")));
  else if (g_str_equal (tag, "row"))
    clear_row (self);
  else if (g_str_equal (tag, "/row") && !add_row (self))
    return _ ("this sample has no time or no weight. Export the table “time-profile”");
  return NULL;
}

gboolean
plateau_import_xctrace (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  g_autoptr (PlateauPool) pool = plateau_pool_new (builder);
  Reader *self = plateau_pool_alloc (pool, sizeof *self);
  gboolean is_whole = FALSE;

  self->dump = plateau_dump_new (pool, input);
  plateau_markup_init (&self->markup, input);
  plateau_pool_take (pool, &self->markup, (GDestroyNotify)plateau_markup_clear);
  plateau_pool_column (pool, &self->values, Value);
  plateau_pool_column (pool, &self->tables, PlateauSampleWriter *);
  plateau_pool_map (pool, &self->table_index);
  for (Kind kind = 0; kind < N_KINDS; kind++)
    plateau_pool_map (pool, &self->ids[kind]);
  clear_row (self);

  while (plateau_markup_next_tag (&self->markup))
    {
      const char *fault;

      is_whole = plateau_markup_tag_is (&self->markup, "/trace-query-result");
      fault = read_tag (self);
      if (fault != NULL)
        return plateau_fail (error, PLATEAU_ERROR_MALFORMED, _ ("Line %u: %s"),
                             (guint)self->markup.line, fault);
    }
  if (!is_whole)
    plateau_builder_set_partial (builder, _ ("line %zu"), self->markup.line);
  return TRUE;
}
