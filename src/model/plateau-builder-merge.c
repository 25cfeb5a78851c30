/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-builder-private.h"

/* How many files a warning names. */
#define MAX_NAMES 10
/* Timers drift, so samples count as alike until one is worth this many times another. */
#define WORTH_TOLERANCE 1.25

static const char *
get_text (PlateauBuilder *self, guint32 string)
{
  return plateau_strings_get (self->strings, string);
}

static void
add_warning (PlateauBuilder *self, const char *text)
{
  PlateauWarning warning = { PLATEAU_NONE, plateau_builder_string (self, text, -1), .count = 1 };

  plateau_column_append (&self->warnings, &warning, 1);
}

void
plateau_builder_warn_of_files (PlateauBuilder *self, const char *message, const GPtrArray *names)
{
  g_autoptr (GString) text = g_string_new (message);
  guint n_shown = MIN (names->len, MAX_NAMES);
  guint n_more = names->len - n_shown;

  for (guint i = 0; i < n_shown; i++)
    g_string_append_printf (text, "%s %s", i == 0 ? ":" : ",", (char *)names->pdata[i]);
  if (n_more > 0)
    g_string_append_printf (
        text, g_dngettext (GETTEXT_PACKAGE, " and %u more", " and %u more", n_more), n_more);
  if (n_shown > 0)
    add_warning (self, text->str);
}

static GPtrArray *
get_warned_runs (GHashTable *by_message, const PlateauWarning *warning)
{
  gpointer key = GUINT_TO_POINTER (warning->message);

  if (!g_hash_table_contains (by_message, key))
    g_hash_table_insert (by_message, key, g_ptr_array_new ());
  return g_hash_table_lookup (by_message, key);
}

void
plateau_builder_gather_warnings (PlateauBuilder *self)
{
  g_autoptr (GHashTable) by_message =
      g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
  gsize n_warnings = self->warnings.len;
  g_autofree PlateauWarning *warnings = plateau_column_steal (&self->warnings);

  for (gsize i = 0; i < n_warnings; i++)
    if (warnings[i].run != PLATEAU_NONE)
      g_ptr_array_add (get_warned_runs (by_message, &warnings[i]),
                       self->runs->pdata[warnings[i].run]);

  for (gsize i = 0; i < n_warnings; i++)
    {
      const GPtrArray *runs = get_warned_runs (by_message, &warnings[i]);

      if (warnings[i].run == PLATEAU_NONE || runs->len <= MAX_NAMES)
        plateau_column_append (&self->warnings, &warnings[i], 1);
      else if (runs->pdata[0] == self->runs->pdata[warnings[i].run])
        plateau_builder_warn_of_files (self, get_text (self, warnings[i].message), runs);
    }
}

static gboolean
is_samples (PlateauBuilder *self, const PlateauMetric *metric, const PlateauMetricKey *key)
{
  return metric->counted_by != PLATEAU_NONE && g_str_equal (get_text (self, key->name), "samples");
}

/* PLATEAU_CLOCK_NONE where the clock does not keep a metric apart. */
static PlateauClock
get_clock_kind (const PlateauMetric *metric)
{
  if (metric->unit != PLATEAU_UNIT_NANOSECONDS)
    return PLATEAU_CLOCK_NONE;
  return metric->clock == PLATEAU_CLOCK_SPLIT ? PLATEAU_CLOCK_WALL : metric->clock;
}

/* Equal for the metrics that may be added up. A count of samples stays one metric, because it tells
 * how sure each of the others is. */
static char *
dup_identity (PlateauBuilder *self, guint32 index, PlateauClock kind)
{
  const PlateauMetric *metric = &plateau_column_at (&self->metrics, PlateauMetric, index);
  const PlateauMetricKey *key = &plateau_column_at (&self->metric_keys, PlateauMetricKey, index);

  if (is_samples (self, metric, key))
    return g_strdup ("samples");
  return g_strdup_printf ("%u %u %u %u %d", key->name, key->measure, metric->unit, kind,
                          metric->counted_by != PLATEAU_NONE);
}

/* Time whose file names no clock goes with the first clock that another file gives for it. */
static PlateauClock *
resolve_clock_kinds (PlateauBuilder *self)
{
  g_autoptr (GHashTable) first = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  PlateauClock *kinds = g_new0 (PlateauClock, self->metrics.len);

  for (gsize i = self->metrics.len; i-- > 0;)
    {
      kinds[i] = get_clock_kind (&plateau_column_at (&self->metrics, PlateauMetric, i));
      if (kinds[i] != PLATEAU_CLOCK_NONE)
        g_hash_table_insert (first, dup_identity (self, i, PLATEAU_CLOCK_NONE), &kinds[i]);
    }
  for (gsize i = 0; i < self->metrics.len; i++)
    {
      g_autofree char *identity = dup_identity (self, i, kinds[i]);
      const PlateauClock *known = g_hash_table_lookup (first, identity);

      if (known != NULL)
        kinds[i] = *known;
    }
  return kinds;
}

/* What tells @metric from @other, which took its name first. */
static const char *
get_difference (PlateauBuilder *self,
                const PlateauMetric *metric,
                const PlateauMetricKey *key,
                const PlateauMetric *other)
{
  if (key->measure != 0)
    return get_text (self, key->measure);
  if (metric->unit != other->unit)
    return plateau_unit_get_id (metric->unit);
  if (metric->unit != PLATEAU_UNIT_NANOSECONDS)
    return metric->counted_by != PLATEAU_NONE ? "samples" : "count";
  return metric->clock == PLATEAU_CLOCK_CPU ? "cpu" : "wall";
}

/* Gives the metric at @index a name that --metric can reach, and a title of its own. */
static void
claim_name (PlateauBuilder *self, PlateauMap *names, guint32 index, const PlateauMetricKey *key)
{
  PlateauMetric *metrics = self->metrics.data;
  PlateauMetric *metric = &metrics[index];
  guint32 owner = plateau_map_intern (names, metric->name, index);
  g_autofree char *stem = NULL;

  if (owner == index || owner == PLATEAU_NONE)
    return;

  stem = g_strdup_printf ("%s-%s", get_text (self, key->name),
                          get_difference (self, metric, key, &metrics[owner]));
  metric->name = plateau_builder_string (self, stem, -1);
  for (guint n = 2;
       !self->budget.exhausted && plateau_map_intern (names, metric->name, index) != index; n++)
    {
      g_string_printf (self->scratch, "%s-%u", stem, n);
      metric->name = plateau_builder_string (self, self->scratch->str, -1);
    }
  if (metric->title == metrics[owner].title)
    metric->title = metric->name;
}

void
plateau_builder_join_metrics (PlateauBuilder *self)
{
  g_autoptr (GHashTable) joined = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autofree PlateauClock *kinds = resolve_clock_kinds (self);
  g_autofree guint32 *map = g_new0 (guint32, self->metrics.len + 1);
  PlateauMetric *metrics = self->metrics.data;
  PlateauMetricKey *keys = self->metric_keys.data;
  PlateauCorrection *corrections = self->corrections.data;
  PlateauMap names = PLATEAU_MAP (NULL);
  guint32 n = 0;

  for (gsize i = 0; i < self->metrics.len; i++)
    {
      g_autofree char *identity = dup_identity (self, i, kinds[i]);
      PlateauMetric *same = g_hash_table_lookup (joined, identity);

      if (same != NULL)
        {
          same->clock = plateau_builder_merge_clocks (same->clock, metrics[i].clock);
          map[i] = same - metrics;
          continue;
        }

      metrics[n] = metrics[i];
      keys[n] = keys[i];
      if (metrics[n].counted_by != PLATEAU_NONE)
        metrics[n].counted_by = n;
      claim_name (self, &names, n, &keys[n]);
      g_hash_table_insert (joined, g_steal_pointer (&identity), &metrics[n]);
      map[i] = n++;
    }
  plateau_map_clear (&names);

  for (gsize i = 0; i < self->tables.len; i++)
    plateau_sample_writer_map_metrics (
        plateau_column_at (&self->tables, PlateauTableDraft, i).writer, map);
  for (gsize i = 0; i < self->corrections.len; i++)
    corrections[i].metric = map[corrections[i].metric];
  if (self->default_metric != PLATEAU_NONE)
    self->default_metric = map[self->default_metric];
  self->metrics.len = self->metric_keys.len = n;
}

typedef enum
{
  HAS_SAMPLES = 1 << 0,
  HAS_METRIC = 1 << 1,
  HAS_TIMES = 1 << 2,
} RunFlags;

static guint32
get_table_run (PlateauBuilder *self, const PlateauTableDraft *table)
{
  return plateau_column_at (&self->tracks, PlateauTrack, table->track).run;
}

/* The names of the runs that have all of @wanted and none of @unwanted. */
static GPtrArray *
find_runs (PlateauBuilder *self, guint32 metric, RunFlags wanted, RunFlags unwanted)
{
  const PlateauTableDraft *tables = self->tables.data;
  g_autofree guint8 *flags = g_new0 (guint8, self->runs->len);
  GPtrArray *names = g_ptr_array_new ();

  for (gsize i = 0; i < self->tables.len; i++)
    flags[get_table_run (self, &tables[i])] |=
        HAS_SAMPLES | (plateau_sample_writer_has_metric (tables[i].writer, metric) ? HAS_METRIC : 0)
        | (plateau_sample_writer_get_order (tables[i].writer) == PLATEAU_ORDER_TIME ? HAS_TIMES
                                                                                    : 0);

  for (guint run = 0; run < self->runs->len; run++)
    if ((flags[run] & (wanted | unwanted)) == wanted)
      g_ptr_array_add (names, self->runs->pdata[run]);
  return names;
}

static gboolean
are_same_runs (const GPtrArray *a, const GPtrArray *b)
{
  return a->len == b->len
         && (a->len == 0 || memcmp (a->pdata, b->pdata, a->len * sizeof (gpointer)) == 0);
}

/* Neighbouring metrics that the same files lack share a warning. */
static void
warn_of_missing_metrics (PlateauBuilder *self)
{
  const PlateauMetric *metrics = self->metrics.data;

  for (guint32 first = 0, end = 0; first < self->metrics.len; first = end)
    {
      g_autoptr (GPtrArray) lacking = find_runs (self, first, HAS_SAMPLES, HAS_METRIC);
      g_autoptr (GString) names = g_string_new (NULL);
      g_autofree char *message = NULL;

      for (; end < self->metrics.len; end++)
        {
          g_autoptr (GPtrArray) others = find_runs (self, end, HAS_SAMPLES, HAS_METRIC);

          if (!are_same_runs (lacking, others))
            break;
          g_string_append (names, end > first ? ", " : "");
          g_string_append_printf (names, _ ("“%s”"), get_text (self, metrics[end].name));
        }

      message = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "The metric %s leaves out the files that do not have it",
                       "The metrics %s leave out the files that do not have them", end - first),
          names->str);
      plateau_builder_warn_of_files (self, message, lacking);
    }
}

static void
warn_of_missing_times (PlateauBuilder *self)
{
  g_autoptr (GPtrArray) timed = find_runs (self, PLATEAU_NONE, HAS_TIMES, 0);
  g_autoptr (GPtrArray) untimed = find_runs (self, PLATEAU_NONE, HAS_SAMPLES, HAS_TIMES);

  if (timed->len > 0)
    plateau_builder_warn_of_files (
        self, _ ("A range or a marker leaves out the files that have no times"), untimed);
}

/* What a run's samples stand for: so much of the first other metric in their table. */
typedef struct
{
  guint32 metric;
  double amount;
  double n_samples;
} Worth;

static Worth *
measure_worths (PlateauBuilder *self, guint32 samples)
{
  const PlateauTableDraft *tables = self->tables.data;
  Worth *worths = g_new0 (Worth, self->runs->len);

  for (gsize i = 0; i < self->tables.len; i++)
    {
      Worth *worth = &worths[get_table_run (self, &tables[i])];

      if (!plateau_sample_writer_has_metric (tables[i].writer, samples))
        continue;
      if (worth->n_samples == 0)
        worth->metric = plateau_sample_writer_get_other_metric (tables[i].writer, samples);
      worth->amount += plateau_sample_writer_sum (tables[i].writer, worth->metric);
      worth->n_samples += plateau_sample_writer_sum (tables[i].writer, samples);
    }
  return worths;
}

static gboolean
are_worth_alike (const Worth *a, const Worth *b)
{
  double first = ABS (a->amount / a->n_samples);
  double second = ABS (b->amount / b->n_samples);

  return a->metric == b->metric && MAX (first, second) <= MIN (first, second) * WORTH_TOLERANCE;
}

static void
warn_of_unlike_samples (PlateauBuilder *self, guint32 samples)
{
  const PlateauRunFacts *facts = self->run_facts.data;
  g_autofree Worth *worths = measure_worths (self, samples);
  g_autoptr (GPtrArray) unlike = g_ptr_array_new ();
  g_autofree char *message = NULL;
  guint first = 0;

  while (first < self->runs->len && worths[first].n_samples == 0)
    first++;
  for (guint run = first + 1; run < self->runs->len; run++)
    if (worths[run].n_samples != 0
        && (!are_worth_alike (&worths[first], &worths[run])
            || facts[run].sample_clock != facts[first].sample_clock))
      g_ptr_array_add (unlike, self->runs->pdata[run]);
  if (unlike->len == 0)
    return;

  message = g_strdup_printf (_ ("The metric “samples” counts every sample as one, although those "
                                "of %s may differ in rate or kind from those of"),
                             (char *)self->runs->pdata[first]);
  plateau_builder_warn_of_files (self, message, unlike);
}

/* Such a file is often an export of the others. */
static void
warn_of_other_formats (PlateauBuilder *self)
{
  const PlateauRunFacts *facts = self->run_facts.data;
  g_autoptr (GPtrArray) others = g_ptr_array_new ();
  g_autofree char *message = g_strdup_printf (
      _ ("Files in another format than %s were merged with it"), (char *)self->runs->pdata[0]);

  for (guint run = 1; run < self->runs->len; run++)
    if (facts[run].format != facts[0].format)
      g_ptr_array_add (others, self->runs->pdata[run]);
  plateau_builder_warn_of_files (self, message, others);
}

void
plateau_builder_compare_runs (PlateauBuilder *self)
{
  warn_of_other_formats (self);
  warn_of_missing_metrics (self);
  warn_of_missing_times (self);
  for (guint32 i = 0; i < self->metrics.len; i++)
    if (is_samples (self, &plateau_column_at (&self->metrics, PlateauMetric, i),
                    &plateau_column_at (&self->metric_keys, PlateauMetricKey, i)))
      warn_of_unlike_samples (self, i);
}
