/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-marker-groups.h"
#include "plateau-summary-sections.h"

/* The share of the whole from which the collector matters. */
#define MIN_SHARE 0.05

typedef struct
{
  double weight;
  double whole;
  guint count;
  const PlateauMarkerGroup *longest; /* may be NULL */
} Pauses;

/* The time that the collector took of one marker, whichever state is shown. */
static double
measure_pauses (const PlateauResult *result)
{
  g_autoptr (PlateauIntervals) pauses =
      plateau_intervals_new_pauses (result->profile, result->intervals);

  return plateau_intervals_get_length (pauses);
}

static Pauses
sum_pauses (const PlateauResult *result, const GArray *groups)
{
  gboolean has_subject = plateau_summary_get_subject (result) != NULL;
  Pauses pauses = { .whole = result->whole };
  double duration = 0;

  if (!result->has_gc || (result->query->state >= PLATEAU_STATE_WAITING && !has_subject))
    return pauses;

  for (guint i = 0; i < groups->len; i++)
    {
      const PlateauMarkerGroup *group = &g_array_index (groups, PlateauMarkerGroup, i);

      if (!(result->profile->markers[group->longest].flags & PLATEAU_MARKER_GC_PAUSE))
        continue;
      pauses.count += group->count;
      duration += (double)group->total;
      if (pauses.longest == NULL || group->max > pauses.longest->max)
        pauses.longest = group;
    }

  if (has_subject && result->unit == PLATEAU_UNIT_NANOSECONDS)
    {
      pauses.weight = measure_pauses (result);
      pauses.whole = plateau_intervals_get_length (result->intervals);
      return pauses;
    }

  /* The tree counts a pause on every thread, even on those that were waiting anyway. */
  pauses.weight = result->tree.nodes[0].gc;
  if (result->unit == PLATEAU_UNIT_NANOSECONDS)
    pauses.weight = fmin (pauses.weight, duration);
  return pauses;
}

static void
add_pauses (PlateauSummarySection *section, const PlateauResult *result, const Pauses *pauses)
{
  const PlateauMarkerGroup *longest = pauses->longest;
  guint count = pauses->count;
  g_autofree char *detail = NULL;
  PlateauSummaryRow *row;

  if (longest != NULL)
    {
      g_autofree char *number = plateau_format_value (count, PLATEAU_UNIT_COUNT);
      g_autofree char *max = plateau_summary_format_duration (result, longest->max, longest->max);

      /* Translators: a count, and a duration. */
      detail = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%s pause of %s", "%s pauses, the longest %s", count),
          number, max);
    }

  row = plateau_summary_section_add (section, g_strdup (_ ("Paused for the collector")),
                                     g_steal_pointer (&detail));
  plateau_summary_row_set_share (row, result, pauses->weight, pauses->whole);
  row->count = count;
  if (longest != NULL)
    {
      row->evidence = PLATEAU_EVIDENCE_MARKER_GROUP;
      row->marker = longest->longest;
    }
}

typedef enum
{
  GO_OTHER,
  GO_COLLECTS,
  GO_PARKS, /* a collector's worker that sleeps, in a profile of wall time or of goroutines */
} GoRole;

/* Go's collector is ordinary code of its runtime, so only the names of its entry points tell. */
static GoRole
find_go_role (const char *name)
{
  static const char *const entries[] = { "_GC",           "bgscavenge",     "bgsweep",
                                         "gcAssistAlloc", "gcBgMarkWorker", "gcDrain",
                                         "gcMarkDone",    "gcStart",        "gcWriteBarrier",
                                         "sweepone",      "wbBufFlush" };

  if (!g_str_has_prefix (name, "runtime."))
    return GO_OTHER;
  name += strlen ("runtime.");
  for (gsize i = 0; i < G_N_ELEMENTS (entries); i++)
    if (g_str_has_prefix (name, entries[i]))
      return GO_COLLECTS;
  return g_str_has_prefix (name, "gopark") ? GO_PARKS : GO_OTHER;
}

/* A GoRole per function; NULL if none collects, or if the metric is of memory. */
static guint8 *
find_go_roles (const PlateauResult *result)
{
  const PlateauMetric *metric = &result->profile->metrics[result->metric];
  g_autofree guint8 *roles = g_new0 (guint8, (gsize)result->profile->n_functions + 1);
  gboolean collects = FALSE;

  if (result->unit != PLATEAU_UNIT_NANOSECONDS && !metric->counts_samples
      && metric->clock == PLATEAU_CLOCK_NONE)
    return NULL;
  for (guint32 i = 0; i < result->n_functions; i++)
    {
      guint32 function = result->functions[i];

      roles[function] =
          find_go_role (plateau_profile_get_function_name (result->profile, function));
      collects |= roles[function] == GO_COLLECTS;
    }
  return collects ? g_steal_pointer (&roles) : NULL;
}

/* The self weight of the collector's own frames, and the @heaviest of their nodes. */
static double
weigh_frames (const PlateauResult *result, guint32 *heaviest)
{
  const PlateauNode *nodes = result->tree.nodes;
  g_autofree guint8 *roles = find_go_roles (result);
  g_autofree guint8 *inside = roles != NULL ? g_new0 (guint8, result->tree.n_nodes) : NULL;
  double weight = 0;

  *heaviest = 0;
  if (roles == NULL && result->profile->n_categories <= 1)
    return 0;
  for (guint32 i = 1; i < result->tree.n_nodes; i++)
    {
      if (roles != NULL)
        inside[i] = MAX (inside[nodes[i].parent], roles[nodes[i].function]);
      if (result->profile->categories[nodes[i].category].kind != PLATEAU_CATEGORY_GC
          && (roles == NULL || inside[i] != GO_COLLECTS))
        continue;
      weight += nodes[i].self;
      if (*heaviest == 0 || nodes[i].total > nodes[*heaviest].total)
        *heaviest = i;
    }
  return weight;
}

void
plateau_summarize_gc (PlateauSummarySection *section,
                      const PlateauResult *result,
                      const GArray *groups)
{
  guint32 node;
  double sampled = weigh_frames (result, &node);
  Pauses pauses = sum_pauses (result, groups);
  double least = plateau_summary_get_subject (result) != NULL ? 0 : result->whole * MIN_SHARE;

  if (fmax (sampled, pauses.weight) <= least)
    return;

  /* A file may record one collection both ways, so the two are not added. */
  section->title = _ ("Garbage collection");
  if (pauses.weight >= sampled)
    add_pauses (section, result, &pauses);
  else
    {
      PlateauSummaryRow *row =
          plateau_summary_section_add (section, g_strdup (_ ("In the collector")), NULL);

      plateau_summary_row_set_share (row, result, sampled, result->whole);
      row->evidence = PLATEAU_EVIDENCE_FUNCTION;
      row->function = result->tree.nodes[node].function;
      row->node = node;
    }
}
