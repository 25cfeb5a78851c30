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
  guint count;
  const PlateauMarkerGroup *longest; /* may be NULL */
} Pauses;

static Pauses
sum_pauses (const PlateauResult *result, const GArray *groups)
{
  Pauses pauses = { 0 };
  double duration = 0;

  if (!result->has_gc || result->query->state >= PLATEAU_STATE_WAITING)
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
  plateau_summary_row_set_share (row, result, pauses->weight, result->whole);
  row->count = count;
  if (longest != NULL)
    {
      row->evidence = PLATEAU_EVIDENCE_MARKER_GROUP;
      row->marker = longest->longest;
    }
}

/* The self weight of the collector's own frames, and the @heaviest of their nodes. */
static double
weigh_frames (const PlateauResult *result, guint32 *heaviest)
{
  const PlateauNode *nodes = result->tree.nodes;
  double weight = 0;

  *heaviest = 0;
  for (guint32 i = 1; result->profile->n_categories > 1 && i < result->tree.n_nodes; i++)
    if (result->profile->categories[nodes[i].category].kind == PLATEAU_CATEGORY_GC)
      {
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

  if (result->comparison != NULL || fmax (sampled, pauses.weight) <= result->whole * MIN_SHARE)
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
