/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-error.h"
#include "plateau-importers.h"
#include "plateau-json.h"
#include "plateau-speedscope-samples.h"
#include "plateau-split-sides.h"

#define ROWS_PER_POLL 65536

typedef struct
{
  const char *name;
  PlateauUnit unit;
  double factor;
} Unit;

static const Unit units[] = {
  { "none", PLATEAU_UNIT_COUNT, 1 },
  { "bytes", PLATEAU_UNIT_BYTES, 1 },
  { "nanoseconds", PLATEAU_UNIT_NANOSECONDS, 1 },
  { "microseconds", PLATEAU_UNIT_NANOSECONDS, 1e3 },
  { "milliseconds", PLATEAU_UNIT_NANOSECONDS, 1e6 },
  { "seconds", PLATEAU_UNIT_NANOSECONDS, 1e9 },
};

typedef struct
{
  double at;
  guint32 frame;
  gboolean opens;
} Event;

typedef struct
{
  PlateauSampleWriter *writer; /* NULL for a profile with nothing in it */
  guint32 metric;
} Table;

/* The frames may come last, so stacks are keyed on the file's indexes until the end. */
typedef struct
{
  PlateauBuilder *builder;
  PlateauBudget *budget;
  PlateauInput *input;
  PlateauJson *json;
  PlateauStackTable stacks;
  PlateauColumn frames; /* the builder's frame for each index */
  PlateauColumn tables; /* one per profile */
  gint64 active;
  gboolean is_own;  /* Plateau wrote it */
  PlateauSide side; /* the one that is read */
  gboolean has_before;
} Reader;

/* One entry of "profiles", held until all its keys are known. */
typedef struct
{
  gsize number; /* from 1 */
  char *name;
  char *type;
  const Unit *unit;
  double start;
  double end;
  PlateauColumn samples; /* stacks */
  PlateauColumn weights;
  PlateauColumn events;
  Table table;
  gboolean timed;

  /* From the keys that only Plateau writes. */
  char *metric;
  char *order;
  PlateauColumn counts;
  gboolean uncounted;
  gboolean negative;
  gboolean before;
} Entry;

static void
reader_clear (Reader *self)
{
  plateau_json_free (self->json);
  plateau_stack_table_clear (&self->stacks);
  plateau_column_clear (&self->frames);
  plateau_column_clear (&self->tables);
}

static void
entry_clear (Entry *entry)
{
  g_free (entry->name);
  g_free (entry->type);
  g_free (entry->metric);
  g_free (entry->order);
  plateau_column_clear (&entry->counts);
  plateau_column_clear (&entry->samples);
  plateau_column_clear (&entry->weights);
  plateau_column_clear (&entry->events);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reader, reader_clear)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Entry, entry_clear)

static guint32
read_string_id (Reader *self)
{
  gsize length;
  const char *text = plateau_json_read_string (self->json, &length);

  return plateau_builder_string (self->builder, text, (gssize)length);
}

static guint32
read_frame (Reader *self)
{
  guint32 name = 0;
  guint32 file = 0;
  guint32 binary = 0;
  guint32 twin = 0;
  guint32 function;
  gint64 line = 0;
  const char *key;

  plateau_json_enter_object (self->json);
  while ((key = plateau_json_next_key (self->json)) != NULL)
    if (g_str_equal (key, "name"))
      name = read_string_id (self);
    else if (g_str_equal (key, "file"))
      file = read_string_id (self);
    else if (g_str_equal (key, "line"))
      line = plateau_json_read_int (self->json, 0);
    else if (g_str_equal (key, "plateau:binary"))
      binary = read_string_id (self);
    else if (g_str_equal (key, "plateau:twin"))
      twin = (guint32)plateau_json_read_int (self->json, 0);
    else
      plateau_json_skip (self->json);

  if (line < 0 || line > G_MAXINT32)
    line = 0;
  function = twin != 0 ? plateau_builder_function_at (self->builder, name, file, line, twin)
                       : plateau_builder_function (self->builder, name, file, binary, line);
  return plateau_builder_frame (self->builder, function, self->is_own ? 0 : line, 0, FALSE);
}

static void
read_shared (Reader *self)
{
  const char *key;

  plateau_json_enter_object (self->json);
  while ((key = plateau_json_next_key (self->json)) != NULL)
    if (g_str_equal (key, "frames"))
      {
        plateau_json_enter_array (self->json);
        while (plateau_json_next_element (self->json))
          plateau_column_push (&self->frames, guint32, read_frame (self));
      }
    else
      plateau_json_skip (self->json);
}

static Event
read_event (PlateauJson *json)
{
  double at = (double)NAN;
  gint64 frame = -1;
  int type = 0;
  const char *key;

  plateau_json_enter_object (json);
  while ((key = plateau_json_next_key (json)) != NULL)
    if (g_str_equal (key, "type"))
      type = (guchar)*plateau_json_read_string (json, NULL);
    else if (g_str_equal (key, "frame"))
      frame = plateau_json_read_int (json, -1);
    else if (g_str_equal (key, "at"))
      at = plateau_json_read_double (json, (double)NAN);
    else
      plateau_json_skip (json);

  if ((type != 'O' && type != 'C') || frame < 0 || frame >= PLATEAU_NONE || isnan (at))
    plateau_json_fail (json, _ ("An event lacks a valid “type”, “frame” or “at”"));
  return (Event){ at, (guint32)frame, type == 'O' };
}

static void
read_events (Reader *self, Entry *entry)
{
  plateau_json_enter_array (self->json);
  while (plateau_json_next_element (self->json))
    plateau_column_push (&entry->events, Event, read_event (self->json));
}

static const Unit *
read_unit (PlateauJson *json)
{
  const char *name = plateau_json_read_string (json, NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (units); i++)
    if (g_str_equal (name, units[i].name))
      return &units[i];
  return &units[0];
}

static void
read_text (PlateauJson *json, char **text)
{
  g_free (*text);
  *text = g_strdup (plateau_json_read_string (json, NULL));
}

static guint32
make_metric (PlateauBuilder *builder, const Entry *entry)
{
  PlateauUnit unit = entry->unit->unit;
  const char *usual = unit == PLATEAU_UNIT_COUNT   ? "samples"
                      : unit == PLATEAU_UNIT_BYTES ? "bytes"
                                                   : "time";

  if (entry->metric != NULL && *entry->metric != '\0' && !g_str_equal (entry->metric, usual))
    return plateau_builder_metric (builder, entry->metric, NULL, unit, PLATEAU_CLOCK_NONE);
  if (unit == PLATEAU_UNIT_COUNT)
    return plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
  return plateau_builder_metric (builder, usual,
                                 unit == PLATEAU_UNIT_BYTES ? _ ("Bytes") : _ ("Time"), unit,
                                 PLATEAU_CLOCK_NONE);
}

static PlateauOrder
get_order (const Entry *entry)
{
  if (g_strcmp0 (entry->order, "none") == 0)
    return PLATEAU_ORDER_NONE;
  return entry->order == NULL && entry->unit->unit == PLATEAU_UNIT_NANOSECONDS ? PLATEAU_ORDER_TIME
                                                                               : PLATEAU_ORDER_FILE;
}

static void
open_table (Reader *self, Entry *entry, gboolean sampled)
{
  PlateauBuilder *builder = self->builder;
  guint32 track = plateau_builder_add_track (builder, entry->name, NULL);
  guint32 metrics[2] = { make_metric (builder, entry) };

  metrics[1] = sampled && !entry->uncounted
                   ? plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE)
                   : metrics[0];
  entry->timed = get_order (entry) == PLATEAU_ORDER_TIME;
  entry->table.metric = metrics[0];
  entry->table.writer = plateau_builder_add_table (builder, track, get_order (entry), metrics,
                                                   metrics[1] != metrics[0] ? 2 : 1);
}

/* @from and @to are positions in the file's unit. Both are rounded, so that rows meet exactly. */
static void
add_row (const Entry *entry, guint32 stack, double from, double to, double weight, double count)
{
  double factor = entry->unit->factor;
  gint64 start = entry->timed ? plateau_round_time (from * factor) : 0;
  gint64 end = entry->timed ? plateau_round_time (to * factor) : 0;

  plateau_sample_writer_add (entry->table.writer, stack, start, end - start,
                             (double[]){ (entry->negative ? -weight : weight) * factor, count });
}

static gboolean
may_go_on (const Reader *self, gsize row)
{
  return row % ROWS_PER_POLL != 0 || plateau_input_poll (self->input);
}

static void
add_samples (Reader *self, Entry *entry)
{
  double position = 0;

  if (entry->samples.len != entry->weights.len)
    {
      plateau_json_fail (
          self->json, _ ("The numbers of samples and weights differ in profile %zu: %zu and %zu"),
          entry->number, entry->samples.len, entry->weights.len);
      return;
    }

  if (entry->samples.len > 0)
    open_table (self, entry, TRUE);
  for (gsize i = 0; i < entry->samples.len && may_go_on (self, i); i++)
    {
      double weight = plateau_column_at (&entry->weights, double, i);
      double count = i < entry->counts.len ? plateau_column_at (&entry->counts, double, i) : 1;

      if (!(weight >= 0))
        {
          plateau_json_fail (self->json, _ ("Weight %zu of profile %zu is negative or null"), i + 1,
                             entry->number);
          return;
        }
      if (weight > 0)
        add_row (entry, plateau_column_at (&entry->samples, guint32, i), position,
                 position + weight, weight, isfinite (count) ? count : 1);
      position += weight;
    }
}

typedef struct
{
  Reader *reader;
  const Entry *entry;
  gsize event; /* from 1 */
  double now;
  guint32 stack;
  gboolean just_closed;
  PlateauMap *n_open; /* by frame */
} Replay;

static void
warn_at_event (const Replay *replay, const char *message)
{
  plateau_builder_warn (replay->reader->builder, message, _ ("event %zu of profile %zu"),
                        replay->event, replay->entry->number);
}

static void
advance (Replay *replay, double to)
{
  double origin = replay->entry->start;

  add_row (replay->entry, replay->stack, replay->now - origin, to - origin, to - replay->now, 1);
  replay->now = to;
  replay->just_closed = FALSE;
}

static guint32
count_open (const Replay *replay, guint32 frame)
{
  guint32 count = plateau_map_get (replay->n_open, frame);

  return count == PLATEAU_NONE ? 0 : count;
}

static void
open_frame (Replay *replay, guint32 frame)
{
  /* An empty row of the caller keeps back-to-back calls of one function apart. */
  if (replay->just_closed)
    advance (replay, replay->now);

  replay->stack = plateau_stack_table_intern (&replay->reader->stacks, replay->stack, frame);
  plateau_map_set (replay->n_open, frame, count_open (replay, frame) + 1);
}

static void
close_frame (Replay *replay, guint32 frame)
{
  if (count_open (replay, frame) == 0)
    {
      warn_at_event (replay, _ ("An event that closes a frame that is not open was skipped"));
      return;
    }

  replay->just_closed = TRUE;
  while (replay->stack != PLATEAU_NONE)
    {
      PlateauStack top =
          plateau_column_at (&replay->reader->stacks.rows, PlateauStack, replay->stack);

      replay->stack = top.parent;
      plateau_map_set (replay->n_open, top.frame, count_open (replay, top.frame) - 1);
      if (top.frame == frame)
        break;
      warn_at_event (replay, _ ("A frame that was still open was closed with its caller"));
    }
}

static void
add_events (Reader *self, Entry *entry)
{
  g_auto (PlateauMap) n_open = PLATEAU_MAP (self->budget);
  const Event *events = entry->events.data;
  Replay replay = { self, entry, .stack = PLATEAU_NONE, .n_open = &n_open };

  if (entry->events.len == 0)
    return;

  open_table (self, entry, FALSE);
  replay.now = MIN (entry->start, events[0].at);
  for (gsize i = 0; i < entry->events.len && may_go_on (self, i); i++)
    {
      replay.event = i + 1;
      if (events[i].at > replay.now)
        advance (&replay, events[i].at);
      else if (events[i].at < replay.now)
        warn_at_event (&replay, _ ("An event that goes back in time was moved to the one before"));

      if (events[i].opens)
        open_frame (&replay, events[i].frame);
      else
        close_frame (&replay, events[i].frame);
    }

  if (replay.stack != PLATEAU_NONE)
    {
      plateau_builder_warn (self->builder, _ ("Frames that were left open were closed at the end"),
                            _ ("profile %zu"), entry->number);
      advance (&replay, MAX (entry->end, replay.now));
    }
}

static void
read_own_key (PlateauJson *json, const char *key, Entry *entry)
{
  if (g_str_equal (key, "plateau:name"))
    read_text (json, &entry->name);
  else if (g_str_equal (key, "plateau:metric"))
    read_text (json, &entry->metric);
  else if (g_str_equal (key, "plateau:order"))
    read_text (json, &entry->order);
  else if (g_str_equal (key, "plateau:counts"))
    plateau_json_read_doubles (json, &entry->counts);
  else if (g_str_equal (key, "plateau:uncounted"))
    entry->uncounted = plateau_json_read_boolean (json);
  else if (g_str_equal (key, "plateau:negative"))
    entry->negative = plateau_json_read_boolean (json);
  else if (g_str_equal (key, "plateau:before"))
    entry->before = plateau_json_read_boolean (json);
  else
    plateau_json_skip (json);
}

static void
read_entry (Reader *self, Entry *entry)
{
  PlateauJson *json = self->json;
  const char *key;

  plateau_json_enter_object (json);
  while ((key = plateau_json_next_key (json)) != NULL)
    if (g_str_equal (key, "name"))
      read_text (json, &entry->name);
    else if (g_str_equal (key, "type"))
      read_text (json, &entry->type);
    else if (g_str_equal (key, "unit"))
      entry->unit = read_unit (json);
    else if (g_str_equal (key, "startValue"))
      entry->start = plateau_json_read_double (json, 0);
    else if (g_str_equal (key, "endValue"))
      entry->end = plateau_json_read_double (json, 0);
    else if (g_str_equal (key, "samples"))
      plateau_speedscope_read_samples (json, self->input, &self->stacks, &entry->samples);
    else if (g_str_equal (key, "weights"))
      plateau_json_read_doubles (json, &entry->weights);
    else if (g_str_equal (key, "events"))
      read_events (self, entry);
    else
      read_own_key (json, key, entry);
}

static void
read_profile (Reader *self)
{
  g_auto (Entry) entry = {
    .number = self->tables.len + 1,
    .unit = &units[0],
    .samples = PLATEAU_COLUMN (guint32, self->budget),
    .weights = PLATEAU_COLUMN (double, self->budget),
    .events = PLATEAU_COLUMN (Event, self->budget),
    .counts = PLATEAU_COLUMN (double, self->budget),
  };

  read_entry (self, &entry);
  if (plateau_json_failed (self->json))
    return;

  self->has_before |= entry.before;
  if (entry.before != (self->side == PLATEAU_BEFORE))
    plateau_warn_of_sides (self->builder, self->side);
  else if (g_strcmp0 (entry.type, "sampled") == 0)
    add_samples (self, &entry);
  else if (g_strcmp0 (entry.type, "evented") == 0)
    add_events (self, &entry);
  else
    plateau_builder_warn (self->builder,
                          _ ("A profile that is neither “sampled” nor “evented” was skipped"),
                          _ ("profile %zu"), entry.number);
  plateau_column_push (&self->tables, Table, entry.table);
}

static void
read_exporter (Reader *self)
{
  g_autofree char *exporter = g_strdup (plateau_json_read_string (self->json, NULL));
  char *version = strrchr (exporter, '@');

  if (version != NULL && version != exporter)
    *version = '\0';
  self->is_own = g_str_equal (exporter, "plateau");
  if (*exporter != '\0')
    plateau_builder_set_producer (self->builder, exporter);
}

static void
read_file (Reader *self)
{
  const char *key;

  plateau_json_enter_object (self->json);
  while ((key = plateau_json_next_key (self->json)) != NULL)
    if (g_str_equal (key, "shared"))
      read_shared (self);
    else if (g_str_equal (key, "exporter"))
      read_exporter (self);
    else if (g_str_equal (key, "plateau:estimated"))
      {
        if (plateau_json_read_boolean (self->json))
          plateau_builder_set_estimated (self->builder);
      }
    else if (g_str_equal (key, "plateau:partial"))
      {
        if (plateau_json_read_boolean (self->json))
          plateau_builder_set_partial (self->builder, NULL);
      }
    else if (g_str_equal (key, "activeProfileIndex"))
      self->active = plateau_json_read_int (self->json, 0);
    else if (g_str_equal (key, "profiles"))
      {
        plateau_json_enter_array (self->json);
        while (plateau_json_next_element (self->json))
          read_profile (self);
      }
    else
      plateau_json_skip (self->json);
}

static gboolean
check_references (const Reader *self, GError **error)
{
  const PlateauStack *rows = self->stacks.rows.data;

  for (gsize i = 0; i < self->stacks.rows.len; i++)
    if (rows[i].frame >= self->frames.len)
      {
        g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED,
                     _ ("A stack refers to frame %d, which is not in “shared.frames”"),
                     (int)rows[i].frame);
        return FALSE;
      }
  return TRUE;
}

static void
resolve_stacks (Reader *self)
{
  g_auto (PlateauColumn) map = PLATEAU_COLUMN (guint32, self->budget);
  const Table *tables = self->tables.data;

  plateau_builder_import_stacks (self->builder, &self->stacks, self->frames.data, self->frames.len,
                                 &map);
  for (gsize i = 0; i < self->tables.len; i++)
    if (tables[i].writer != NULL)
      {
        plateau_sample_writer_map_stacks (tables[i].writer, map.data, map.len);
        if ((gint64)i == self->active && plateau_sample_writer_has_stacks (tables[i].writer))
          plateau_builder_set_default_metric (self->builder, tables[i].metric);
      }
}

static gboolean
read_side (PlateauInput *input,
           PlateauBuilder *builder,
           PlateauSide side,
           gboolean *has_two,
           GError **error)
{
  PlateauBudget *budget = plateau_builder_get_budget (builder);
  g_auto (Reader) reader = {
    .builder = builder,
    .budget = budget,
    .side = side,
    .input = input,
    .json = plateau_json_new (input),
    .frames = PLATEAU_COLUMN (guint32, budget),
    .tables = PLATEAU_COLUMN (Table, budget),
  };

  plateau_stack_table_init (&reader.stacks, budget);
  read_file (&reader);
  plateau_input_poll (input);
  if (!plateau_input_check (input, error) || !plateau_json_finish (reader.json, error)
      || !check_references (&reader, error))
    return FALSE;

  if (reader.tables.len == 0)
    {
      g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_EMPTY,
                           _ ("This speedscope file holds no profile"));
      return FALSE;
    }

  resolve_stacks (&reader);
  *has_two = reader.has_before;
  return TRUE;
}

gboolean
plateau_import_speedscope (PlateauInput *input, PlateauBuilder *builder, GError **error)
{
  return plateau_import_sides (input, builder, "speedscope", read_side, error);
}
