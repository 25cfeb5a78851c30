/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder-private.h"

/* The function of that name, if it has no source file. */
static guint32
find_function (PlateauBuilder *self, const char *text)
{
  guint32 name = plateau_builder_string (self, text, -1);
  guint32 first = name < self->first_functions.len
                      ? plateau_column_at (&self->first_functions, guint32, name)
                      : 0;

  if (first == 0 || first > self->functions.len
      || plateau_column_at (&self->functions, PlateauFunction, first - 1).file != 0)
    return PLATEAU_NONE;
  return first - 1;
}

/* FALSE if no row ends in either function. */
static gboolean
convert_table (PlateauBuilder *self, PlateauSampleWriter *writer, guint32 running, guint32 waiting)
{
  const PlateauStack *stacks = self->stacks.rows.data;
  const PlateauFrame *frames = self->frames.data;
  gboolean found = FALSE;

  for (guint32 row = 0; row < plateau_sample_writer_get_n_rows (writer); row++)
    {
      guint32 stack = plateau_sample_writer_get_stack (writer, row);
      guint32 function;

      if (stack == PLATEAU_NONE || stacks[stack].parent == PLATEAU_NONE)
        continue;

      function = frames[stacks[stack].frame].function;
      if (function == running || function == waiting)
        {
          plateau_sample_writer_change_row (writer, row, stacks[stack].parent, function == running);
          found = TRUE;
        }
    }
  return found;
}

gboolean
plateau_builder_leaves_to_states (PlateauBuilder *self, const char *running, const char *waiting)
{
  guint32 runs = find_function (self, running);
  guint32 waits = find_function (self, waiting);
  gboolean found = FALSE;

  if (runs == PLATEAU_NONE && waits == PLATEAU_NONE)
    return FALSE;

  for (gsize i = 0; i < self->tables.len && !plateau_builder_is_stopped (self); i++)
    {
      PlateauSampleWriter *writer = plateau_column_at (&self->tables, PlateauTableDraft, i).writer;

      if (!convert_table (self, writer, runs, waits))
        continue;

      found = TRUE;
      for (guint32 metric = 0; metric < self->metrics.len; metric++)
        if (plateau_sample_writer_has_metric (writer, metric))
          plateau_column_at (&self->metrics, PlateauMetric, metric).clock = PLATEAU_CLOCK_SPLIT;
    }
  return found;
}

void
plateau_builder_set_tells_runnable (PlateauBuilder *self, guint32 metric, const char *contended)
{
  guint32 word = contended != NULL ? plateau_builder_string (self, contended, -1) : 0;

  if (metric >= self->metrics.len)
    return;
  plateau_column_at (&self->metrics, PlateauMetric, metric).tells_runnable = TRUE;
  plateau_column_at (&self->metrics, PlateauMetric, metric).contended = word;
}
