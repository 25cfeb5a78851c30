/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-trace.h"

typedef struct
{
  guint32 pid;
  guint32 name;
  guint32 id;
  guint32 key;
  guint32 counter; /* the builder's, once the processes have their names */
} Series;

typedef struct
{
  gint64 time;
  double value;
  guint32 series;
} Level;

struct _TraceCounters
{
  Trace *trace;
  PlateauColumn series;
  PlateauMap series_index;
  PlateauColumn levels;
};

TraceCounters *
plateau_trace_counters_new (Trace *trace)
{
  TraceCounters *self = plateau_pool_alloc (trace->pool, sizeof *self);

  self->trace = trace;
  plateau_pool_column (trace->pool, &self->series, Series);
  plateau_pool_column (trace->pool, &self->levels, Level);
  plateau_pool_map (trace->pool, &self->series_index);
  return self;
}

static double
get_level (PlateauBuilder *builder, const PlateauField *field)
{
  const char *text = plateau_text (builder, field->text);
  char *end = NULL;
  double value;

  if (field->type == PLATEAU_FIELD_NUMBER)
    return field->number;

  value = g_ascii_strtod (text, &end);
  return end > text && *end == '\0' ? value : (double)NAN;
}

void
plateau_trace_counters_add (TraceCounters *self, const TraceRecord *record)
{
  for (gsize i = 0; i < self->trace->fields.len; i++)
    {
      const PlateauField *field = &plateau_column_at (&self->trace->fields, PlateauField, i);
      Level level = { record->time, get_level (self->trace->builder, field) };

      if (!isfinite (level.value))
        {
          plateau_builder_warn_about (self->trace->builder,
                                      (PlateauWarningScope){ PLATEAU_ABOUT_MARKERS },
                                      _ ("A counter’s value that is not a number was skipped"),
                                      _ ("event %u"), record->number);
          continue;
        }

      level.series =
          plateau_map_intern_row (&self->series_index, &self->series,
                                  &(Series){ record->pid, record->name, record->id, field->key });
      plateau_column_append (&self->levels, &level, 1);
    }
}

static void
add_counter (TraceCounters *self, Series *series, gboolean with_process)
{
  PlateauBuilder *builder = self->trace->builder;
  g_autoptr (GString) name = g_string_new (plateau_text (builder, series->name));
  g_autofree char *process = plateau_trace_dup_process_name (self->trace, series->pid);
  const char *key = plateau_text (builder, series->key);

  if (series->id != 0)
    g_string_append_printf (name, " %s", plateau_text (builder, series->id));
  if (series->key != series->name && !g_str_equal (key, "value"))
    g_string_append_printf (name, ": %s", key);
  if (with_process)
    g_string_append_printf (name, " — %s", process);
  series->counter = plateau_builder_add_counter (builder, name->str, PLATEAU_UNIT_COUNT);
}

void
plateau_trace_counters_finish (TraceCounters *self)
{
  Series *series = self->series.data;
  const Level *levels = self->levels.data;
  gboolean with_process = FALSE;

  for (gsize i = 0; i < self->series.len; i++)
    with_process |= series[i].pid != series[0].pid;
  for (gsize i = 0; i < self->series.len; i++)
    add_counter (self, &series[i], with_process);
  for (gsize i = 0; i < self->levels.len && !plateau_budget_is_spent (self->trace->budget); i++)
    plateau_builder_add_counter_point (self->trace->builder, series[levels[i].series].counter,
                                       levels[i].time, levels[i].value);
}
