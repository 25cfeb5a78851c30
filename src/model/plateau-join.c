/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-join.h"

#include <glib/gi18n-lib.h>

#include "plateau-builder-private.h"
#include "plateau-escape.h"
#include "plateau-function-match.h"
#include "plateau-metric-match.h"

/* One of the two profiles, and what its indexes become. Frames and stacks are not shared between
 * the sides, so each keeps its own lines and categories. */
typedef struct
{
  const PlateauProfile *profile;
  PlateauMetric *measures; /* its metrics, of which the default may have been given a unit */
  double factor;           /* what the default metric is multiplied by */
  guint32 *strings;
  guint32 *functions;
  guint32 *metrics;
  guint16 *categories;
  guint32 first_stack;
  guint32 first_track;
  guint32 first_run;
} Side;

static void
clear_side (Side *side)
{
  g_free (side->measures);
  g_free (side->strings);
  g_free (side->functions);
  g_free (side->metrics);
  g_free (side->categories);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Side, clear_side)

/* Makes room at the end of one of the joined profile's arrays for those of @side. */
#define GROW(self, side, items)                                                                    \
  ((self)->items =                                                                                 \
       g_realloc_n ((self)->items, (gsize)(self)->n_##items + (side)->profile->n_##items + 1,      \
                    sizeof *(self)->items))

static guint32
move_index (guint32 index, guint32 first)
{
  return index != PLATEAU_NONE ? first + index : PLATEAU_NONE;
}

static double
get_factor (const Side *side, guint32 metric)
{
  return metric == side->profile->default_metric ? side->factor : 1;
}

static gboolean
is_counted (const PlateauProfile *profile)
{
  return profile->metrics[profile->default_metric].unit == PLATEAU_UNIT_COUNT;
}

/* A count that is given a unit is a measurement, and no longer a number of samples. */
static void
measure (Side *side, PlateauUnit unit, double factor)
{
  const PlateauProfile *profile = side->profile;

  side->measures = g_memdup2 (profile->metrics, profile->n_metrics * sizeof *profile->metrics);
  side->factor = 1;
  if (unit == PLATEAU_UNIT_COUNT || !is_counted (profile))
    return;

  side->factor = factor;
  side->measures[profile->default_metric].unit = unit;
  for (guint32 i = 0; i < profile->n_metrics; i++)
    if (i == profile->default_metric || side->measures[i].counted_by == profile->default_metric)
      side->measures[i].counted_by = PLATEAU_NONE;
}

static void
add_strings (PlateauProfile *self, Side *side)
{
  guint32 n = plateau_strings_get_count (side->profile->strings);

  side->strings = g_new0 (guint32, n);
  for (guint32 i = 0; i < n; i++)
    side->strings[i] =
        plateau_strings_intern (self->strings, plateau_profile_string (side->profile, i), -1);
}

static void
add_categories (PlateauProfile *self, Side *side, PlateauMap *index)
{
  GROW (self, side, categories);
  side->categories = g_new0 (guint16, side->profile->n_categories);
  for (guint32 i = 0; i < side->profile->n_categories; i++)
    {
      PlateauCategory category = side->profile->categories[i];
      guint32 row;

      category.name = side->strings[category.name];
      row = plateau_map_intern (index, PLATEAU_PAIR (category.name, category.kind),
                                self->n_categories);
      if (row > G_MAXUINT16)
        continue;
      if (row == self->n_categories)
        self->categories[self->n_categories++] = category;
      side->categories[i] = (guint16)row;
    }
}

static PlateauFunction
copy_function (PlateauProfile *self, const Side *side, guint32 index, PlateauMap *modules)
{
  PlateauFunction function = side->profile->functions[index];
  PlateauModule module = side->profile->modules[function.module];

  module.name = side->strings[module.name];
  function.name = side->strings[function.name];
  function.file = side->strings[function.file];
  function.label = side->strings[function.label];
  function.module =
      plateau_map_intern (modules, PLATEAU_PAIR (module.name, module.kind), self->n_modules);
  if (function.module == self->n_modules)
    self->modules[self->n_modules++] = module;
  return function;
}

/* A function is described as in AFTER, which is the code that there is to edit, unless only BEFORE
 * knows its file. */
static void
add_functions (PlateauProfile *self, Side *const sides[], const guint32 *groups)
{
  guint32 n_before = sides[PLATEAU_BEFORE]->profile->n_functions;
  gsize n = (gsize)n_before + sides[PLATEAU_AFTER]->profile->n_functions;
  g_autofree guint32 *sources = g_new0 (guint32, n + 1);
  g_auto (PlateauMap) modules = PLATEAU_MAP (NULL);

  for (guint32 s = 0, number = 0; s < PLATEAU_N_SIDES; s++)
    {
      const PlateauProfile *profile = sides[s]->profile;

      sides[s]->functions = g_new0 (guint32, profile->n_functions + 1);
      for (guint32 i = 0; i < profile->n_functions; i++, number++)
        {
          gboolean is_first = groups[number] == number;
          guint32 function =
              is_first ? self->n_functions++ : sides[PLATEAU_BEFORE]->functions[groups[number]];

          sides[s]->functions[i] = function;
          if (is_first
              || (s == PLATEAU_AFTER
                  && (profile->functions[i].file != 0
                      || sides[PLATEAU_BEFORE]->profile->functions[groups[number]].file == 0)))
            sources[function] = number;
        }
    }

  self->functions = g_new (PlateauFunction, self->n_functions);
  self->modules = g_new (PlateauModule, (gsize)sides[PLATEAU_BEFORE]->profile->n_modules
                                            + sides[PLATEAU_AFTER]->profile->n_modules);
  for (guint32 i = 0; i < self->n_functions; i++)
    self->functions[i] =
        sources[i] < n_before
            ? copy_function (self, sides[PLATEAU_BEFORE], sources[i], &modules)
            : copy_function (self, sides[PLATEAU_AFTER], sources[i] - n_before, &modules);
}

static void
add_stacks (PlateauProfile *self, Side *side)
{
  guint32 first_frame = self->n_frames;
  guint32 first_mapping = self->n_mappings;

  GROW (self, side, mappings);
  for (guint32 i = 0; i < side->profile->n_mappings; i++)
    {
      PlateauMapping mapping = side->profile->mappings[i];

      mapping.path = side->strings[mapping.path];
      mapping.build_id = side->strings[mapping.build_id];
      self->mappings[self->n_mappings++] = mapping;
    }

  GROW (self, side, frames);
  for (guint32 i = 0; i < side->profile->n_frames; i++)
    {
      PlateauFrame frame = side->profile->frames[i];

      frame.function = side->functions[frame.function];
      frame.category = side->categories[frame.category];
      frame.mapping += frame.mapping != 0 ? first_mapping : 0;
      self->frames[self->n_frames++] = frame;
    }

  GROW (self, side, stacks);
  side->first_stack = self->n_stacks;
  for (guint32 i = 0; i < side->profile->n_stacks; i++)
    self->stacks[self->n_stacks++] =
        (PlateauStack){ move_index (side->profile->stacks[i].parent, side->first_stack),
                        first_frame + side->profile->stacks[i].frame };
}

/* Takes @matches, which may be NULL. */
static void
add_metrics (PlateauProfile *self, Side *side, guint32 *matches)
{
  const PlateauProfile *profile = side->profile;

  GROW (self, side, metrics);
  side->metrics = matches != NULL ? matches : g_new0 (guint32, profile->n_metrics);
  for (guint32 i = 0; i < profile->n_metrics; i++)
    {
      PlateauMetric metric = side->measures[i];
      const char *name = plateau_profile_string (profile, metric.name);
      g_autofree char *with_unit = NULL;

      if (matches != NULL && matches[i] != PLATEAU_NONE)
        {
          PlateauMetric *known = &self->metrics[matches[i]];

          known->clock = plateau_builder_merge_clocks (known->clock, metric.clock);
          continue;
        }
      metric.title = side->strings[metric.title];
      if (metric.unit != profile->metrics[i].unit)
        {
          gboolean is_bytes = metric.unit == PLATEAU_UNIT_BYTES;

          name = is_bytes ? "bytes" : "time";
          metric.title =
              plateau_strings_intern (self->strings, is_bytes ? _ ("Bytes") : _ ("Time"), -1);
        }
      if (plateau_profile_find_metric (self, name) != PLATEAU_NONE)
        name = with_unit = g_strdup_printf ("%s-%s", name, plateau_unit_get_id (metric.unit));
      metric.name = plateau_strings_intern (self->strings, name, -1);
      metric.counted_by = PLATEAU_NONE;
      side->metrics[i] = self->n_metrics;
      self->metrics[self->n_metrics++] = metric;
    }

  for (guint32 i = 0; i < profile->n_metrics; i++)
    if (side->measures[i].counted_by != PLATEAU_NONE
        && self->metrics[side->metrics[i]].counted_by == PLATEAU_NONE)
      self->metrics[side->metrics[i]].counted_by = side->metrics[side->measures[i].counted_by];
}

static double *
copy_values (const double *values, gsize n, double factor)
{
  double *copy;

  if (values == NULL && factor == 1)
    return NULL;
  copy = g_new (double, n);
  for (gsize i = 0; i < n; i++)
    copy[i] = (values != NULL ? values[i] : 1) * factor;
  return copy;
}

static PlateauSamples
copy_table (const Side *side, const PlateauSamples *table)
{
  PlateauSamples copy = *table;
  gsize n = table->n_rows;

  copy.stack = g_new (guint32, n);
  for (gsize i = 0; i < n; i++)
    copy.stack[i] = move_index (table->stack[i], side->first_stack);
  copy.start = g_memdup2 (table->start, n * sizeof *table->start);
  copy.duration = g_memdup2 (table->duration, n * sizeof *table->duration);
  copy.running = g_memdup2 (table->running, n * sizeof *table->running);
  copy.weights = g_new (PlateauWeights, table->n_weights);
  for (guint32 i = 0; i < table->n_weights; i++)
    copy.weights[i] = (PlateauWeights){ side->metrics[table->weights[i].metric],
                                        copy_values (table->weights[i].values, n,
                                                     get_factor (side, table->weights[i].metric)) };
  return copy;
}

static void
add_tracks (PlateauProfile *self, Side *side)
{
  const PlateauProfile *profile = side->profile;

  GROW (self, side, tracks);
  side->first_track = self->n_tracks;
  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      PlateauTrack track = profile->tracks[i];

      track.name = side->strings[track.name];
      track.process = side->strings[track.process];
      track.run += side->first_run;
      track.tables = g_new (PlateauSamples, track.n_tables);
      for (guint32 t = 0; t < track.n_tables; t++)
        track.tables[t] = copy_table (side, &profile->tracks[i].tables[t]);
      for (guint32 m = 0; m < profile->n_metrics; m++)
        self->totals[(gsize)self->n_tracks * self->n_metrics + side->metrics[m]] =
            plateau_profile_get_track_total (profile, i, m) * get_factor (side, m);
      self->tracks[self->n_tracks++] = track;
    }

  GROW (self, side, corrections);
  for (guint32 i = 0; i < profile->n_corrections; i++)
    {
      PlateauCorrection correction = profile->corrections[i];

      correction.track += side->first_track;
      correction.amount *= get_factor (side, correction.metric);
      correction.metric = side->metrics[correction.metric];
      correction.function = side->functions[correction.function];
      self->corrections[self->n_corrections++] = correction;
    }
}

static void
add_markers (PlateauProfile *self, const Side *side)
{
  GROW (self, side, markers);
  for (guint32 i = 0; i < side->profile->n_markers; i++)
    {
      PlateauMarker marker = side->profile->markers[i];

      marker.track += side->first_track;
      marker.name = side->strings[marker.name];
      marker.label = side->strings[marker.label];
      marker.group = side->strings[marker.group];
      marker.cause = move_index (marker.cause, side->first_stack);
      marker.category = side->categories[marker.category];
      marker.first_field += self->n_fields;
      self->markers[self->n_markers++] = marker;
    }

  GROW (self, side, fields);
  for (guint32 i = 0; i < side->profile->n_fields; i++)
    {
      PlateauField field = side->profile->fields[i];

      field.key = side->strings[field.key];
      field.title = side->strings[field.title];
      field.text = side->strings[field.text];
      self->fields[self->n_fields++] = field;
    }
}

/* A counter is in no track, so its name says whose it is. */
static void
add_counters (PlateauProfile *self, const Side *side)
{
  g_autofree char *title = plateau_profile_dup_title (side->profile);

  GROW (self, side, counters);
  for (guint32 i = 0; i < side->profile->n_counters; i++)
    {
      PlateauCounter counter = side->profile->counters[i];
      g_autofree char *name =
          g_strdup_printf ("%s · %s", plateau_profile_string (side->profile, counter.name), title);

      counter.name = plateau_strings_intern (self->strings, name, -1);
      counter.time = g_memdup2 (counter.time, counter.n_points * sizeof *counter.time);
      counter.value = g_memdup2 (counter.value, counter.n_points * sizeof *counter.value);
      self->counters[self->n_counters++] = counter;
    }
}

static void G_GNUC_PRINTF (2, 3) add_warning (GStrvBuilder *warnings, const char *format, ...)
{
  g_autofree char *text = NULL;
  g_autofree char *line = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  line = plateau_escape_line (text);
  g_strv_builder_add (warnings, line);
}

static void
carry_warnings (GStrvBuilder *warnings, const PlateauProfile *profile, const PlateauProfile *other)
{
  g_autofree char *title = plateau_profile_dup_title (profile);

  /* Those of a merged profile name their file already. */
  for (char **warning = profile->warnings; *warning != NULL; warning++)
    if (profile->n_runs > 1)
      g_strv_builder_add (warnings, *warning);
    else
      add_warning (warnings, "%s: %s", title, *warning);
  if (profile->estimated && !other->estimated)
    add_warning (warnings, _ ("%s: The stacks of this side alone are estimated"), title);
}

/* Equal units do not make equal meanings. */
static void
warn_of_unlike_metrics (GStrvBuilder *warnings, const PlateauProfile *before, const Side *after)
{
  const PlateauMetric *a = &before->metrics[before->default_metric];
  const char *name_a = plateau_profile_string (before, a->name);
  g_autofree char *title_a = plateau_profile_dup_title (before);
  g_autofree char *title_b = plateau_profile_dup_title (after->profile);

  for (guint32 i = 0; i < after->profile->n_metrics; i++)
    {
      const PlateauMetric *b = &after->profile->metrics[i];
      const char *name_b = plateau_profile_string (after->profile, b->name);

      if (after->metrics[i] != before->default_metric)
        continue;
      if (a->clock != PLATEAU_CLOCK_NONE && b->clock != PLATEAU_CLOCK_NONE
          && (a->clock == PLATEAU_CLOCK_CPU) != (b->clock == PLATEAU_CLOCK_CPU))
        add_warning (warnings, _ ("%s includes time spent waiting, and %s does not"),
                     a->clock == PLATEAU_CLOCK_CPU ? title_b : title_a,
                     a->clock == PLATEAU_CLOCK_CPU ? title_a : title_b);
      else if (!g_str_equal (name_a, name_b))
        add_warning (warnings, _ ("“%s” of %s is compared with “%s” of %s"), name_a, title_a,
                     name_b, title_b);
    }
}

static void
describe (PlateauProfile *self, const PlateauProfile *before, const Side *after_side)
{
  const PlateauProfile *after = after_side->profile;
  g_autoptr (GStrvBuilder) warnings = g_strv_builder_new ();

  self->runs = g_new (PlateauRun, before->n_runs + after->n_runs);
  for (guint32 i = 0; i < before->n_runs; i++)
    self->runs[self->n_runs++] = (PlateauRun){ g_strdup (before->runs[i].name), PLATEAU_BEFORE };
  for (guint32 i = 0; i < after->n_runs; i++)
    self->runs[self->n_runs++] = (PlateauRun){ g_strdup (after->runs[i].name), PLATEAU_AFTER };

  if (before == after->baseline)
    {
      g_free (self->runs[0].name);
      g_free (self->runs[1].name);
      self->runs[0].name = g_strdup_printf (_ ("%s (before)"), after->runs[0].name);
      self->runs[1].name = g_strdup_printf (_ ("%s (after)"), after->runs[0].name);
      /* The same lines were read for both, and AFTER adds only that it is shown alone. */
      g_strv_builder_addv (warnings, (const char **)before->warnings);
    }
  else
    {
      carry_warnings (warnings, before, after);
      carry_warnings (warnings, after, before);
    }
  warn_of_unlike_metrics (warnings, before, after_side);

  self->format = g_strdup (before->format);
  self->producer = g_strdup ((before == after->baseline ? after : before)->producer);
  self->empty_run = g_strdup (before->empty_run != NULL ? before->empty_run : after->empty_run);
  self->warnings = g_strv_builder_end (warnings);
  self->estimated = before->estimated || after->estimated;
  self->partial = before->partial || after->partial;
  self->has_times = before->has_times || after->has_times;
  self->duration = MAX (before->duration, after->duration);
  self->preferred_metric = before->preferred_metric;
  /* Growth from nothing, such as a new leak, must not hide behind BEFORE's stand-in. */
  self->default_metric = after_side->metrics[after->default_metric] == before->preferred_metric
                             ? before->preferred_metric
                             : before->default_metric;
}

/* What matching the functions of @profile, and then copying it, allocates at most. */
static guint64
estimate_side (const PlateauProfile *profile, guint64 n_metrics)
{
  guint64 bytes = plateau_strings_get_cost (profile->strings) + (guint64)profile->n_functions * 160
                  + (guint64)profile->n_frames * sizeof (PlateauFrame)
                  + (guint64)profile->n_stacks * 2 * sizeof (PlateauStack)
                  + (guint64)profile->n_markers * (2 * sizeof (PlateauMarker) + 16)
                  + (guint64)profile->n_fields * sizeof (PlateauField)
                  + (guint64)profile->n_corrections * sizeof (PlateauCorrection)
                  + profile->n_tracks * (256 + n_metrics * sizeof (double));

  for (guint32 i = 0; i < profile->n_counters; i++)
    bytes += profile->counters[i].n_points * (guint64)sizeof (PlateauCounterPoint);
  for (guint32 i = 0; i < profile->n_tracks; i++)
    for (guint32 t = 0; t < profile->tracks[i].n_tables; t++)
      {
        const PlateauSamples *table = &profile->tracks[i].tables[t];

        bytes += (guint64)table->n_rows
                 * (sizeof *table->stack + (table->start != NULL ? 2 * sizeof *table->start : 0)
                    + sizeof *table->running + table->n_weights * sizeof (double));
      }
  return bytes;
}

gboolean
plateau_join_takes_unit (const PlateauProfile *before, const PlateauProfile *after)
{
  return is_counted (before) != is_counted (after);
}

PlateauProfile *
plateau_profile_join (const PlateauProfile *before,
                      const PlateauProfile *after,
                      GCancellable *cancellable,
                      GError **error)
{
  return plateau_profile_join_with_unit (before, after, PLATEAU_UNIT_COUNT, 1, cancellable, error);
}

PlateauProfile *
plateau_profile_join_with_unit (const PlateauProfile *before,
                                const PlateauProfile *after,
                                PlateauUnit unit,
                                double factor,
                                GCancellable *cancellable,
                                GError **error)
{
  g_autoptr (PlateauProfile) self = NULL;
  g_auto (Side) first = { .profile = before };
  g_auto (Side) second = { .profile = after, .first_run = before->n_runs };
  Side *const sides[] = { &first, &second };
  g_auto (PlateauMap) categories = PLATEAU_MAP (NULL);
  g_autofree guint32 *groups = NULL;
  guint64 n_metrics = (guint64)before->n_metrics + after->n_metrics;

  g_return_val_if_fail (!plateau_profile_is_comparison (before), NULL);
  g_return_val_if_fail (!plateau_profile_is_comparison (after), NULL);

  if (!plateau_budget_require (estimate_side (before, n_metrics) + estimate_side (after, n_metrics),
                               error))
    return NULL;
  groups = plateau_group_functions (before, after, cancellable);
  if (g_cancellable_set_error_if_cancelled (cancellable, error) || groups == NULL)
    return NULL;

  self = g_object_new (PLATEAU_TYPE_PROFILE, NULL);
  self->strings = plateau_strings_new (NULL);
  add_strings (self, &first);
  add_strings (self, &second);
  add_functions (self, sides, groups);
  for (int i = 0; i < PLATEAU_N_SIDES; i++)
    measure (sides[i], plateau_join_takes_unit (before, after) ? unit : PLATEAU_UNIT_COUNT, factor);
  add_metrics (self, &first, NULL);
  add_metrics (self, &second,
               plateau_match_metrics (before, first.measures, after, second.measures));
  add_counters (self, &first);
  add_counters (self, &second);
  plateau_strings_freeze (self->strings);

  self->totals = g_new0 (double, ((gsize)before->n_tracks + after->n_tracks) * self->n_metrics);
  for (int i = 0; i < PLATEAU_N_SIDES; i++)
    {
      add_categories (self, sides[i], &categories);
      add_stacks (self, sides[i]);
      add_tracks (self, sides[i]);
      add_markers (self, sides[i]);
    }
  describe (self, before, &second);
  plateau_profile_sort (self);

  return g_cancellable_set_error_if_cancelled (cancellable, error) ? NULL : g_steal_pointer (&self);
}
