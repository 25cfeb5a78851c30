/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-builder-private.h"
#include "plateau-marker-group.h"

/* What a track, a table or a counter costs apart from its rows, roughly. */
#define OVERHEAD 512

PlateauBuilder *
plateau_builder_new (void)
{
  PlateauBuilder *self = g_new0 (PlateauBuilder, 1);
  PlateauBudget *budget = &self->budget;

  self->strings = plateau_strings_new (budget);
  self->runs = g_ptr_array_new_null_terminated (1, g_free, TRUE);
  self->default_metric = PLATEAU_NONE;
  self->scratch = g_string_new (NULL);

  plateau_stack_table_init (&self->stacks, budget);
  self->modules = PLATEAU_COLUMN (PlateauModule, budget);
  self->functions = PLATEAU_COLUMN (PlateauFunction, budget);
  self->mappings = PLATEAU_COLUMN (PlateauMapping, budget);
  self->frames = PLATEAU_COLUMN (PlateauFrame, budget);
  self->markers = PLATEAU_COLUMN (PlateauMarker, budget);
  self->fields = PLATEAU_COLUMN (PlateauField, budget);
  self->corrections = PLATEAU_COLUMN (PlateauCorrection, budget);
  self->categories = PLATEAU_COLUMN (PlateauCategory, NULL);
  self->metrics = PLATEAU_COLUMN (PlateauMetric, NULL);
  self->metric_keys = PLATEAU_COLUMN (PlateauMetricKey, NULL);
  self->run_facts = PLATEAU_COLUMN (PlateauRunFacts, NULL);
  self->tracks = PLATEAU_COLUMN (PlateauTrack, NULL);
  self->tables = PLATEAU_COLUMN (PlateauTableDraft, NULL);
  self->counters = PLATEAU_COLUMN (PlateauCounterDraft, NULL);
  self->warnings = PLATEAU_COLUMN (PlateauWarning, NULL);
  self->module_index = self->start_index = self->place_index = self->function_index =
      self->mapping_index = self->frame_index = self->place_modules = PLATEAU_MAP (budget);
  self->first_functions = self->groups = PLATEAU_COLUMN (guint32, budget);
  self->function_keys = PLATEAU_COLUMN (PlateauFunctionKey, budget);

  plateau_builder_category (self, NULL, PLATEAU_CATEGORY_OTHER);
  plateau_map_intern_row (&self->mapping_index, &self->mappings, &(PlateauMapping){ 0 });
  return self;
}

void
plateau_builder_forget_indexes (PlateauBuilder *self)
{
  PlateauMap *maps[] = { &self->module_index,  &self->place_index,   &self->function_index,
                         &self->mapping_index, &self->frame_index,   &self->category_index,
                         &self->warning_index, &self->place_modules, &self->start_index,
                         &self->stacks.index };

  for (gsize i = 0; i < G_N_ELEMENTS (maps); i++)
    plateau_map_clear (maps[i]);
  plateau_column_clear (&self->first_functions);
  plateau_column_clear (&self->function_keys);
  plateau_column_clear (&self->groups);
}

void
plateau_builder_free (PlateauBuilder *self)
{
  PlateauColumn *columns[] = { &self->modules,     &self->functions, &self->frames,
                               &self->markers,     &self->fields,    &self->categories,
                               &self->metrics,     &self->tracks,    &self->tables,
                               &self->counters,    &self->warnings,  &self->corrections,
                               &self->metric_keys, &self->run_facts, &self->mappings };

  for (gsize i = 0; i < self->tables.len; i++)
    plateau_sample_writer_free (plateau_column_at (&self->tables, PlateauTableDraft, i).writer);
  for (gsize i = 0; i < self->counters.len; i++)
    plateau_column_clear (&plateau_column_at (&self->counters, PlateauCounterDraft, i).points);
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    plateau_column_clear (columns[i]);
  plateau_builder_forget_indexes (self);

  plateau_stack_table_clear (&self->stacks);
  g_clear_pointer (&self->strings, plateau_strings_free);
  g_ptr_array_unref (self->runs);
  g_string_free (self->scratch, TRUE);
  g_clear_object (&self->baseline);
  g_free (self->format);
  g_free (self->producer);
  g_free (self);
}

void
plateau_builder_set_cancellable (PlateauBuilder *self, GCancellable *cancellable)
{
  self->budget.cancellable = cancellable;
}

GCancellable *
plateau_builder_get_cancellable (PlateauBuilder *self)
{
  return self->budget.cancellable;
}

gboolean
plateau_builder_is_stopped (PlateauBuilder *self)
{
  return plateau_budget_is_spent (&self->budget);
}

gboolean
plateau_builder_check (PlateauBuilder *self, GError **error)
{
  return plateau_budget_check (&self->budget, error);
}

PlateauBudget *
plateau_builder_get_budget (PlateauBuilder *self)
{
  return &self->budget;
}

const PlateauStrings *
plateau_builder_get_strings (PlateauBuilder *self)
{
  return self->strings;
}

static guint32
get_run (PlateauBuilder *self)
{
  return MAX (self->runs->len, 1) - 1;
}

void
plateau_builder_begin_run (PlateauBuilder *self, const char *display_name)
{
  g_ptr_array_add (self->runs, g_utf8_make_valid (display_name, -1));
  self->run_first_table = self->tables.len;
  self->run_first_marker = self->markers.len;
  plateau_column_append (&self->run_facts, &(PlateauRunFacts){ 0 }, 1);
}

void
plateau_builder_begin_file (PlateauBuilder *self, const char *display_name)
{
  plateau_builder_begin_run (self, display_name);
  self->run_first_metric = self->metrics.len;
  self->merges_files = TRUE;
}

void
plateau_builder_drop_run (PlateauBuilder *self)
{
  const PlateauTableDraft *tables = self->tables.data;
  const PlateauTrack *tracks = self->tracks.data;
  const PlateauCorrection *corrections = self->corrections.data;
  PlateauCounterDraft *counters = self->counters.data;
  PlateauWarning *warnings = self->warnings.data;
  guint32 run = get_run (self);

  g_return_if_fail (self->merges_files && !plateau_builder_run_has_data (self));

  while (self->tables.len > self->run_first_table)
    plateau_sample_writer_free (tables[--self->tables.len].writer);
  while (self->tracks.len > 0 && tracks[self->tracks.len - 1].run == run)
    self->tracks.len--;
  while (self->corrections.len > 0
         && corrections[self->corrections.len - 1].track >= self->tracks.len)
    self->corrections.len--;
  while (self->counters.len > 0 && counters[self->counters.len - 1].run == run)
    plateau_column_clear (&counters[--self->counters.len].points);

  /* Its warnings may say why it has nothing, so they stay, under its name. */
  for (gsize i = self->warnings.len; i > 0 && warnings[i - 1].run == run; i--)
    {
      g_string_printf (self->scratch, "%s: %s", (char *)self->runs->pdata[run],
                       plateau_strings_get (self->strings, warnings[i - 1].message));
      warnings[i - 1].message = plateau_builder_string (self, self->scratch->str, -1);
      warnings[i - 1].run = PLATEAU_NONE;
    }
  plateau_map_clear (&self->warning_index);

  self->metrics.len = self->metric_keys.len = self->run_first_metric;
  if (self->default_metric >= self->metrics.len)
    self->default_metric = PLATEAU_NONE;
  if (run == 0)
    self->estimated = FALSE;
  self->run_facts.len = run;
  g_ptr_array_remove_index (self->runs, run);
}

guint
plateau_builder_get_n_runs (PlateauBuilder *self)
{
  return self->runs->len;
}

static void
set_for_first_run (PlateauBuilder *self, char **member, const char *text)
{
  if (get_run (self) == 0 && text != NULL)
    {
      g_free (*member);
      *member = g_utf8_make_valid (text, -1);
    }
}

void
plateau_builder_set_format (PlateauBuilder *self, const char *format)
{
  set_for_first_run (self, &self->format, format);
  if (self->run_facts.len > 0)
    plateau_column_at (&self->run_facts, PlateauRunFacts, get_run (self)).format =
        plateau_builder_string (self, format, -1);
}

void
plateau_builder_set_producer (PlateauBuilder *self, const char *producer)
{
  set_for_first_run (self, &self->producer, producer);
}

void
plateau_builder_set_estimated (PlateauBuilder *self)
{
  self->estimated = TRUE;
}

void
plateau_builder_set_baseline (PlateauBuilder *self, PlateauProfile *baseline)
{
  g_clear_object (&self->baseline);
  self->baseline = baseline;
}

void
plateau_builder_correct_total (PlateauBuilder *self, const PlateauCorrection *correction)
{
  plateau_column_append (&self->corrections, correction, 1);
}

gboolean
plateau_builder_run_has_data (PlateauBuilder *self)
{
  const PlateauTableDraft *tables = self->tables.data;

  for (gsize i = self->run_first_table; i < self->tables.len; i++)
    if (plateau_sample_writer_has_stacks (tables[i].writer))
      return TRUE;
  return self->markers.len > self->run_first_marker;
}

void
plateau_builder_warn (PlateauBuilder *self, const char *message, const char *place_format, ...)
{
  PlateauWarning warning = { get_run (self), plateau_builder_string (self, message, -1) };
  guint32 index = plateau_map_intern (
      &self->warning_index, PLATEAU_PAIR (warning.run, warning.message), self->warnings.len);

  if (index == self->warnings.len)
    {
      if (place_format != NULL)
        {
          va_list args;

          va_start (args, place_format);
          g_string_vprintf (self->scratch, place_format, args);
          va_end (args);
          warning.place = plateau_builder_string (self, self->scratch->str, -1);
        }
      plateau_column_append (&self->warnings, &warning, 1);
    }
  plateau_column_at (&self->warnings, PlateauWarning, index).count++;
}

void
plateau_builder_warn_once (PlateauBuilder *self, const char *message)
{
  guint64 key = PLATEAU_PAIR (get_run (self), plateau_builder_string (self, message, -1));

  if (plateau_map_get (&self->warning_index, key) == PLATEAU_NONE)
    plateau_builder_warn (self, message, NULL);
}

void
plateau_builder_count_stackless (PlateauBuilder *self, double n_samples)
{
  const char *message = _ ("Samples without a stack are left out of the figures");
  guint64 key;
  guint32 index;

  if (!(n_samples > 0))
    return;

  plateau_builder_warn_once (self, message);
  key = PLATEAU_PAIR (get_run (self), plateau_builder_string (self, message, -1));
  index = plateau_map_get (&self->warning_index, key);
  if (index != PLATEAU_NONE)
    plateau_column_at (&self->warnings, PlateauWarning, index).n_samples += n_samples;
}

static const char *
get_partial_message (void)
{
  return _ ("The file ends early, so the figures cover only a part of the run");
}

const char *
plateau_builder_get_cut (PlateauBuilder *self)
{
  const PlateauWarning *warnings = self->warnings.data;

  for (gsize i = self->warnings.len; i > 0 && warnings[i - 1].run == get_run (self); i--)
    if (g_str_equal (plateau_strings_get (self->strings, warnings[i - 1].message),
                     get_partial_message ()))
      return plateau_strings_get (self->strings, warnings[i - 1].place);
  return NULL;
}

void
plateau_builder_set_partial (PlateauBuilder *self, const char *place_format, ...)
{
  const char *message = get_partial_message ();
  guint64 key = PLATEAU_PAIR (get_run (self), plateau_builder_string (self, message, -1));
  g_autofree char *place = NULL;
  va_list args;

  self->partial = TRUE;
  if (plateau_map_get (&self->warning_index, key) != PLATEAU_NONE)
    return;
  if (place_format == NULL)
    {
      plateau_builder_warn (self, message, NULL);
      return;
    }

  va_start (args, place_format);
  place = g_strdup_vprintf (place_format, args);
  va_end (args);
  plateau_builder_warn (self, message, "%s", place);
}

void
plateau_builder_set_unended (PlateauBuilder *self)
{
  /* A run without data may be dropped. */
  if (plateau_builder_run_has_data (self))
    self->unended_run = self->runs->len;
}

guint32
plateau_builder_string (PlateauBuilder *self, const char *text, gssize length)
{
  return plateau_strings_intern (self->strings, text, length);
}

guint32
plateau_builder_stack (PlateauBuilder *self, guint32 parent, guint32 frame)
{
  return frame == PLATEAU_NONE ? parent : plateau_stack_table_intern (&self->stacks, parent, frame);
}

void
plateau_builder_import_stacks (PlateauBuilder *self,
                               const PlateauStackTable *table,
                               const guint32 *frames,
                               gsize n_frames,
                               PlateauColumn *map)
{
  const PlateauStack *rows = table->rows.data;
  guint32 *stacks;

  map->len = 0;
  if (!plateau_column_resize (map, table->rows.len))
    return;

  stacks = map->data;
  for (gsize i = 0; i < table->rows.len; i++)
    stacks[i] = plateau_builder_stack (
        self, rows[i].parent == PLATEAU_NONE ? PLATEAU_NONE : stacks[rows[i].parent],
        rows[i].frame < n_frames ? frames[rows[i].frame] : PLATEAU_NONE);
}

PlateauClock
plateau_builder_merge_clocks (PlateauClock a, PlateauClock b)
{
  if (a == b)
    return a;
  if (a == PLATEAU_CLOCK_NONE || b == PLATEAU_CLOCK_NONE)
    return PLATEAU_CLOCK_NONE;
  return a == PLATEAU_CLOCK_WALL || b == PLATEAU_CLOCK_WALL ? PLATEAU_CLOCK_WALL
                                                            : PLATEAU_CLOCK_SPLIT;
}

guint32
plateau_builder_metric (
    PlateauBuilder *self, const char *name, const char *title, PlateauUnit unit, PlateauClock clock)
{
  g_autofree char *with_unit = g_strdup_printf ("%s-%s", name, plateau_unit_get_id (unit));
  PlateauMetric metric = { plateau_builder_string (self, name, -1), 0, unit, clock, PLATEAU_NONE };
  PlateauMetric *metrics = self->metrics.data;
  PlateauMetricKey key = { metric.name };

  for (gsize i = self->run_first_metric; i < self->metrics.len; i++)
    if (metrics[i].name == metric.name && metrics[i].unit == unit)
      {
        metrics[i].clock = plateau_builder_merge_clocks (metrics[i].clock, clock);
        return i;
      }
    else if (metrics[i].name == metric.name)
      {
        /* Unlike units are never added up, and each needs a name that --metric can reach. */
        metric.name = plateau_builder_string (self, with_unit, -1);
      }

  metric.title = title != NULL ? plateau_builder_string (self, title, -1) : metric.name;
  plateau_column_append (&self->metrics, &metric, 1);
  plateau_column_append (&self->metric_keys, &key, 1);
  return self->metrics.len - 1;
}

guint32
plateau_builder_samples_metric (PlateauBuilder *self, PlateauClock clock)
{
  guint32 metric =
      plateau_builder_metric (self, "samples", _ ("Samples"), PLATEAU_UNIT_COUNT, clock);

  plateau_column_at (&self->metrics, PlateauMetric, metric).counted_by = metric;
  if (self->run_facts.len > 0)
    plateau_column_at (&self->run_facts, PlateauRunFacts, get_run (self)).sample_clock =
        plateau_column_at (&self->metrics, PlateauMetric, metric).clock;
  return metric;
}

void
plateau_builder_set_counts_samples (PlateauBuilder *self, guint32 metric)
{
  if (metric < self->metrics.len)
    plateau_column_at (&self->metrics, PlateauMetric, metric).counted_by = metric;
}

void
plateau_builder_set_measure (PlateauBuilder *self, guint32 metric, const char *measure)
{
  if (metric < self->metrics.len)
    plateau_column_at (&self->metric_keys, PlateauMetricKey, metric).measure =
        plateau_builder_string (self, measure, -1);
}

void
plateau_builder_set_default_metric (PlateauBuilder *self, guint32 metric)
{
  if (self->default_metric == PLATEAU_NONE)
    self->default_metric = metric;
}

guint32
plateau_builder_add_track (PlateauBuilder *self, const char *name, const char *process)
{
  PlateauTrack track = { .run = get_run (self) };

  track.name = plateau_builder_string (self, name, -1);
  track.process = plateau_builder_string (self, process, -1);
  plateau_budget_charge (&self->budget, OVERHEAD);
  plateau_column_append (&self->tracks, &track, 1);
  return self->tracks.len - 1;
}

void
plateau_builder_set_track_average (PlateauBuilder *self, guint32 track, double nanoseconds)
{
  g_return_if_fail (track < self->tracks.len);

  plateau_column_at (&self->tracks, PlateauTrack, track).average = nanoseconds;
}

PlateauSampleWriter *
plateau_builder_add_table (PlateauBuilder *self,
                           guint32 track,
                           PlateauOrder order,
                           const guint32 *metrics,
                           guint n_metrics)
{
  PlateauTableDraft table = { track };

  g_assert (track < self->tracks.len);

  plateau_budget_charge (&self->budget, OVERHEAD + n_metrics * sizeof (PlateauColumn));
  table.writer = plateau_sample_writer_new (&self->budget, order, metrics, n_metrics);
  plateau_column_append (&self->tables, &table, 1);
  return table.writer;
}

static guint32
get_group (PlateauBuilder *self, guint32 label)
{
  guint32 *group;

  if (label >= self->groups.len && !plateau_column_resize (&self->groups, (gsize)label + 1))
    return 0;

  group = &plateau_column_at (&self->groups, guint32, label);
  if (*group == 0 && label != 0)
    {
      plateau_marker_blank_label (plateau_strings_get (self->strings, label), self->scratch);
      *group = plateau_builder_string (self, self->scratch->str, (gssize)self->scratch->len);
    }
  return *group;
}

void
plateau_builder_add_marker (PlateauBuilder *self,
                            const PlateauMarker *marker,
                            const PlateauField *fields,
                            guint n_fields)
{
  PlateauMarker copy = *marker;

  g_return_if_fail (marker->track < self->tracks.len);

  if (plateau_builder_is_stopped_at (self, self->markers.len))
    return;

  copy.end = copy.flags & PLATEAU_MARKER_INSTANT ? copy.start : MAX (copy.start, copy.end);
  copy.group = get_group (self, marker->label);
  copy.first_field = self->fields.len;
  copy.n_fields = n_fields;
  if (plateau_column_append (&self->fields, fields, n_fields))
    plateau_column_append (&self->markers, &copy, 1);
}

guint32
plateau_builder_add_counter (PlateauBuilder *self, const char *name, PlateauUnit unit)
{
  PlateauCounterDraft counter = { plateau_builder_string (self, name, -1), unit, get_run (self),
                                  PLATEAU_COLUMN (PlateauCounterPoint, &self->budget) };

  plateau_budget_charge (&self->budget, OVERHEAD);
  plateau_column_append (&self->counters, &counter, 1);
  return self->counters.len - 1;
}

void
plateau_builder_add_counter_point (PlateauBuilder *self, guint32 counter, gint64 time, double value)
{
  g_return_if_fail (counter < self->counters.len);

  plateau_column_append (&plateau_column_at (&self->counters, PlateauCounterDraft, counter).points,
                         &(PlateauCounterPoint){ time, value }, 1);
}
