/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-metric-match.h"

#include "plateau-builder-private.h"

/* From best to worst. */
typedef enum
{
  SAME_NAME,
  SAME_MEANING,
  SAME_UNIT,
  UNLIKE,
} Likeness;

static const char *
get_text (PlateauBuilder *self, guint32 string)
{
  return plateau_strings_get (self->strings, string);
}

/* Whether it includes waiting, as PLATEAU_CLOCK_WALL or _CPU; _NONE if unknown or not a time. */
static PlateauClock
get_clock_kind (const PlateauMetric *metric)
{
  PlateauClock clock = metric->clock != PLATEAU_CLOCK_NONE ? metric->clock : metric->some_clock;

  if (metric->unit != PLATEAU_UNIT_NANOSECONDS)
    return PLATEAU_CLOCK_NONE;
  return clock == PLATEAU_CLOCK_SPLIT ? PLATEAU_CLOCK_WALL : clock;
}

static gboolean
is_retained (const char *name)
{
  return strstr (name, "inuse") != NULL || strstr (name, "retained") != NULL;
}

/* Unlike a folded file's count, which may be of anything. */
static gboolean
counts_ticks (PlateauBuilder *self, const PlateauMetric *metric)
{
  return metric->clock != PLATEAU_CLOCK_NONE
         && g_str_equal (get_text (self, metric->name), "samples");
}

/* Time whose file names no clock goes with any. Counts of samples are one metric, whatever they
 * measure, because that tells how sure each of the others is. */
static gboolean
can_add (PlateauBuilder *self, const PlateauMetric *a, const PlateauMetric *b)
{
  return a->stem == b->stem && a->unit == b->unit && a->counts_samples == b->counts_samples
         && (a->measure == b->measure
             || (a->counts_samples && g_str_equal (get_text (self, a->stem), "samples")))
         && (get_clock_kind (a) == get_clock_kind (b) || get_clock_kind (a) == PLATEAU_CLOCK_NONE
             || get_clock_kind (b) == PLATEAU_CLOCK_NONE);
}

static Likeness
get_likeness (PlateauBuilder *self, guint32 known, const PlateauMetric *b, gboolean compares)
{
  const PlateauMetric *a = &plateau_column_at (&self->metrics, PlateauMetric, known);

  if (!compares)
    return can_add (self, a, b) ? SAME_NAME : UNLIKE;
  if (a->unit != b->unit)
    return UNLIKE;
  if (a->name == b->name)
    return SAME_NAME;
  if (get_clock_kind (a) != PLATEAU_CLOCK_NONE && get_clock_kind (a) == get_clock_kind (b))
    return SAME_MEANING;
  if (a->unit == PLATEAU_UNIT_BYTES
      && is_retained (get_text (self, a->name)) == is_retained (get_text (self, b->name)))
    return SAME_MEANING;
  if ((counts_ticks (self, a) && b->counted_by == PLATEAU_NONE)
      || (counts_ticks (self, b) && a->counted_by == PLATEAU_NONE))
    return UNLIKE;
  /* The unit alone is enough only for the metric that the comparison opens on. */
  return known == self->compared_metric ? SAME_UNIT : UNLIKE;
}

/* What tells @metric from @other, which took its name first. */
static const char *
get_difference (PlateauBuilder *self, const PlateauMetric *metric, const PlateauMetric *other)
{
  if (metric->measure != 0)
    return get_text (self, metric->measure);
  if (metric->unit != other->unit)
    return plateau_unit_get_id (metric->unit);
  if (metric->unit != PLATEAU_UNIT_NANOSECONDS)
    return metric->counts_samples ? "samples" : "count";
  return metric->clock == PLATEAU_CLOCK_CPU ? "cpu" : "wall";
}

static const PlateauMetric *
find_by_name (PlateauBuilder *self, guint32 name)
{
  for (gsize i = 0; i < self->metrics.len; i++)
    if (plateau_column_at (&self->metrics, PlateauMetric, i).name == name)
      return &plateau_column_at (&self->metrics, PlateauMetric, i);
  return NULL;
}

/* Gives it a name that --metric can reach, and a title of its own. */
static guint32
add_metric (PlateauBuilder *self, PlateauMetric metric)
{
  const PlateauMetric *owner = find_by_name (self, metric.name);

  if (owner != NULL)
    {
      g_autofree char *name = g_strdup_printf ("%s-%s", get_text (self, metric.stem),
                                               get_difference (self, &metric, owner));

      metric.name = plateau_builder_string (self, name, -1);
      for (guint n = 2; !self->budget.exhausted && find_by_name (self, metric.name) != NULL; n++)
        {
          g_string_printf (self->scratch, "%s-%u", name, n);
          metric.name = plateau_builder_string (self, self->scratch->str, -1);
        }
      if (metric.title == owner->title)
        metric.title = metric.name;
    }
  metric.counted_by = PLATEAU_NONE;
  plateau_column_append (&self->metrics, &metric, 1);
  return self->metrics.len - 1;
}

/* @first, and then the others in their order. */
static guint32
get_nth_choice (guint32 first, guint32 n)
{
  return n == 0 ? first : n - (n <= first);
}

guint32 *
plateau_match_metrics (PlateauBuilder *self,
                       const PlateauMetric *metrics,
                       guint32 n_metrics,
                       guint32 first_choice,
                       gboolean compares)
{
  guint32 *matches = g_new (guint32, n_metrics + 1);
  g_autofree guint8 *taken = g_new0 (guint8, self->metrics.len + 1);

  memset (matches, 0xff, (n_metrics + 1) * sizeof *matches);
  for (Likeness wanted = SAME_NAME; wanted < (compares ? UNLIKE : SAME_MEANING); wanted++)
    for (guint32 n = 0; n < self->metrics.len; n++)
      for (guint32 m = 0; m < n_metrics; m++)
        {
          guint32 i = get_nth_choice (self->compared_metric, n);
          guint32 k = get_nth_choice (first_choice, m);

          if (!taken[i] && matches[k] == PLATEAU_NONE
              && get_likeness (self, i, &metrics[k], compares) == wanted)
            {
              matches[k] = i;
              taken[i] = TRUE;
            }
        }

  for (guint32 k = 0; k < n_metrics; k++)
    if (matches[k] == PLATEAU_NONE)
      matches[k] = add_metric (self, metrics[k]);
    else
      {
        PlateauMetric *known = &plateau_column_at (&self->metrics, PlateauMetric, matches[k]);

        known->some_clock = MAX (get_clock_kind (known), get_clock_kind (&metrics[k]));
        known->clock = plateau_builder_merge_clocks (known->clock, metrics[k].clock);
        known->counts_samples |= metrics[k].counts_samples;
        /* Runs that are runnable for different reasons do not add up to one state. */
        known->tells_runnable &=
            metrics[k].tells_runnable && known->contended == metrics[k].contended;
      }

  for (guint32 k = 0; k < n_metrics; k++)
    {
      PlateauMetric *known = &plateau_column_at (&self->metrics, PlateauMetric, matches[k]);

      if (known->counted_by == PLATEAU_NONE && metrics[k].counted_by != PLATEAU_NONE)
        known->counted_by = matches[metrics[k].counted_by];
    }
  return matches;
}
