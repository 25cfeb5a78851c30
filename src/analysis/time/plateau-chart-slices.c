/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart-slices.h"

#include "plateau-bisect.h"

/* Where a slice is drawn. */
typedef struct
{
  guint32 lane;
  guint32 depth;
  double from;
  double to;
} Place;

/* The node whose box is the call's own, not a caller's that hides or folds it; else PLATEAU_NONE.
 */
static guint32
get_node (const PlateauResult *result, const PlateauSlice *slice)
{
  const PlateauProfile *profile = result->profile;
  guint32 node = result->stack_nodes[slice->stack];

  if (node == PLATEAU_NONE || node == 0
      || result->tree.nodes[node].function
             != profile->frames[profile->stacks[slice->stack].frame].function)
    return PLATEAU_NONE;
  return node;
}

const PlateauSlice *
plateau_chart_find_slice (
    const PlateauChart *chart, guint32 lane, guint32 node, double from, double to)
{
  const PlateauProfile *profile = chart->result->profile;
  const PlateauTrack *track = &profile->tracks[chart->lanes[lane].track];
  const PlateauNode *nodes = chart->result->tree.nodes;
  const PlateauSlice *slices;
  guint32 end;

  if (track->n_slices == 0 || !chart->timed)
    return NULL;
  slices = profile->slices + track->first_slice;
  end = PLATEAU_BISECT (k, 0, track->n_slices, (double)slices[k].start > from);
  for (guint32 i = end > 0 ? end - 1 : PLATEAU_NONE; i != PLATEAU_NONE; i = slices[i].parent)
    {
      guint32 own = get_node (chart->result, &slices[i]);

      if (own == node && (double)slices[i].end >= to)
        return &slices[i];
      if (own != PLATEAU_NONE && nodes[own].depth < nodes[node].depth)
        break;
    }
  return NULL;
}

/* A range may have cut off the start of the call. */
static gboolean
find_span (const PlateauChart *chart, guint32 lane, const PlateauSlice *slice, PlateauSpan *span)
{
  guint32 node = get_node (chart->result, slice);
  PlateauSpan found;

  if (node == PLATEAU_NONE || !chart->timed
      || !plateau_chart_get_next_span (chart, lane, chart->result->tree.nodes[node].depth,
                                       plateau_chart_find_row (chart, lane, (double)slice->start),
                                       &found)
      || found.node != node
      || plateau_chart_find_slice (chart, lane, node, found.from, found.to) != slice)
    return FALSE;
  *span = found;
  return TRUE;
}

static int
compare_places (gconstpointer a, gconstpointer b)
{
  const Place *left = a;
  const Place *right = b;

  if (left->lane != right->lane)
    return left->lane < right->lane ? -1 : 1;
  if (left->depth != right->depth)
    return left->depth < right->depth ? -1 : 1;
  return (left->from > right->from) - (left->from < right->from);
}

GBytes *
plateau_chart_index_slices (const PlateauChart *chart, const PlateauMatches *matches, double least)
{
  const PlateauProfile *profile = chart->result->profile;
  GArray *places = g_array_new (FALSE, FALSE, sizeof (Place));
  PlateauSpan span;
  gsize size;

  for (guint32 lane = 0; lane < chart->n_lanes; lane++)
    {
      const PlateauTrack *track = &profile->tracks[chart->lanes[lane].track];

      for (guint32 i = track->first_slice; i < track->first_slice + track->n_slices; i++)
        if (matches->slice_matches[i] && find_span (chart, lane, &profile->slices[i], &span)
            && chart->result->tree.nodes[span.node].width >= least)
          g_array_append_vals (places, &(Place){ lane, span.depth, span.from, span.to }, 1);
    }
  g_array_sort (places, compare_places);
  size = places->len * sizeof (Place);
  return g_bytes_new_take (g_array_free (places, FALSE), size);
}

gboolean
plateau_chart_find_slice_match (const PlateauChart *chart,
                                GBytes *index,
                                const PlateauSpan *sliver,
                                PlateauSpan *span)
{
  gsize size;
  const Place *places = g_bytes_get_data (index, &size);
  guint32 n_places = size / sizeof *places;
  Place wanted = { sliver->lane, sliver->depth, sliver->from };
  guint32 i = PLATEAU_BISECT (k, 0, n_places, compare_places (&places[k], &wanted) >= 0);

  return i < n_places && places[i].lane == wanted.lane && places[i].depth == wanted.depth
         && places[i].from < sliver->to
         && plateau_chart_get_span (chart, wanted.lane, wanted.depth, places[i].from, span);
}

gboolean
plateau_chart_step_slices (const PlateauChart *chart,
                           const PlateauMatches *matches,
                           const PlateauSlice *current,
                           gboolean forward,
                           PlateauSpan *span)
{
  const PlateauProfile *profile = chart->result->profile;
  gint64 n = profile->n_slices;
  gint64 origin = forward ? -1 : n;
  gint64 nearest = n;

  if (current != NULL)
    origin = current - profile->slices;
  for (guint32 lane = 0; lane < chart->n_lanes; lane++)
    {
      const PlateauTrack *track = &profile->tracks[chart->lanes[lane].track];

      for (guint32 k = 0; k < track->n_slices; k++)
        {
          guint32 i = track->first_slice + (forward ? k : track->n_slices - 1 - k);
          gint64 between = ((forward ? i - origin : origin - i) - 1 + n) % n;

          if (between < nearest && matches->slice_matches[i]
              && find_span (chart, lane, &profile->slices[i], span))
            nearest = between;
        }
    }
  return nearest < n;
}
