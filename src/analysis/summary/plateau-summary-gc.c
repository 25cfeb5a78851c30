/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-marker-groups.h"
#include "plateau-summary-sections.h"

/* The share of the whole from which the collector matters. */
#define MIN_SHARE 0.05

static void
add_pauses (PlateauSummarySection *section, const PlateauResult *result, const GArray *groups)
{
  const PlateauMarkerGroup *longest = NULL;
  g_autofree char *detail = NULL;
  PlateauSummaryRow *row;
  guint count = 0;

  for (guint i = 0; i < groups->len; i++)
    {
      const PlateauMarkerGroup *group = &g_array_index (groups, PlateauMarkerGroup, i);

      if (!(result->profile->markers[group->longest].flags & PLATEAU_MARKER_GC_PAUSE))
        continue;
      count += group->count;
      if (longest == NULL || group->max > longest->max)
        longest = group;
    }
  if (longest != NULL)
    {
      g_autofree char *number = plateau_format_value (count, PLATEAU_UNIT_COUNT);
      g_autofree char *max = plateau_format_value ((double)longest->max, PLATEAU_UNIT_NANOSECONDS);

      /* Translators: a count, and a duration. */
      detail = g_strdup_printf (
          g_dngettext (GETTEXT_PACKAGE, "%s pause of %s", "%s pauses, the longest %s", count),
          number, max);
    }

  row = plateau_summary_section_add (section, g_strdup (_ ("Paused for the collector")),
                                     g_steal_pointer (&detail));
  plateau_summary_row_set_weight (row, result, result->tree.nodes[0].gc);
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
  double paused = result->has_gc ? result->tree.nodes[0].gc : 0;

  if (result->comparison != NULL || fmax (sampled, paused) <= result->whole * MIN_SHARE)
    return;

  /* A file may record one collection both ways, so the two are not added. */
  section->title = _ ("Garbage collection");
  if (paused >= sampled)
    add_pauses (section, result, groups);
  else
    {
      PlateauSummaryRow *row =
          plateau_summary_section_add (section, g_strdup (_ ("In the collector")), NULL);

      plateau_summary_row_set_weight (row, result, sampled);
      row->evidence = PLATEAU_EVIDENCE_FUNCTION;
      row->function = result->tree.nodes[node].function;
      row->node = node;
    }
}
