/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-metric-match.h"

/* From best to worst. */
typedef enum
{
  SAME_NAME,
  SAME_MEANING,
  SAME_UNIT,
  UNLIKE,
} Likeness;

static gboolean
includes_waiting (const PlateauMetric *metric)
{
  return metric->clock == PLATEAU_CLOCK_WALL || metric->clock == PLATEAU_CLOCK_SPLIT;
}

static gboolean
is_retained (const char *name)
{
  return strstr (name, "inuse") != NULL || strstr (name, "retained") != NULL;
}

/* Unlike a folded file's count, which may be of anything. */
static gboolean
counts_ticks (const PlateauMetric *metric, const char *name)
{
  return metric->clock != PLATEAU_CLOCK_NONE && g_str_equal (name, "samples");
}

static Likeness
get_likeness (const PlateauProfile *before,
              const PlateauMetric *a,
              const PlateauProfile *after,
              const PlateauMetric *b)
{
  const char *name_a = plateau_profile_string (before, a->name);
  const char *name_b = plateau_profile_string (after, b->name);

  if (a->unit != b->unit)
    return UNLIKE;
  if (g_str_equal (name_a, name_b))
    return SAME_NAME;
  if (a->unit == PLATEAU_UNIT_NANOSECONDS && a->clock != PLATEAU_CLOCK_NONE
      && b->clock != PLATEAU_CLOCK_NONE && includes_waiting (a) == includes_waiting (b))
    return SAME_MEANING;
  if (a->unit == PLATEAU_UNIT_BYTES && is_retained (name_a) == is_retained (name_b))
    return SAME_MEANING;
  if ((counts_ticks (a, name_a) && b->counted_by == PLATEAU_NONE)
      || (counts_ticks (b, name_b) && a->counted_by == PLATEAU_NONE))
    return UNLIKE;
  /* The unit alone is enough only for the metric that the comparison opens on. */
  return a->name == before->metrics[before->default_metric].name ? SAME_UNIT : UNLIKE;
}

/* The default metric, and then the others. */
static guint32
get_nth_choice (const PlateauProfile *profile, guint32 n)
{
  return n == 0 ? profile->default_metric : n - (n <= profile->default_metric);
}

guint32 *
plateau_match_metrics (const PlateauProfile *before,
                       const PlateauMetric *metrics_before,
                       const PlateauProfile *after,
                       const PlateauMetric *metrics_after)
{
  guint32 *matches = g_new (guint32, after->n_metrics);
  g_autofree guint8 *taken = g_new0 (guint8, before->n_metrics);

  memset (matches, 0xff, after->n_metrics * sizeof *matches);
  for (Likeness wanted = SAME_NAME; wanted < UNLIKE; wanted++)
    for (guint32 n = 0; n < before->n_metrics; n++)
      for (guint32 m = 0; m < after->n_metrics; m++)
        {
          guint32 i = get_nth_choice (before, n);
          guint32 k = get_nth_choice (after, m);

          if (!taken[i] && matches[k] == PLATEAU_NONE
              && get_likeness (before, &metrics_before[i], after, &metrics_after[k]) == wanted)
            {
              matches[k] = i;
              taken[i] = TRUE;
            }
        }
  return matches;
}
