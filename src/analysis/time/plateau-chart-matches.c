/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart-matches.h"

/* An index has a mask for each node, then a binary tree of masks, with its root at entry 1. Each
 * leaf covers this many rows. */
#define LEAF_ROWS 16

static gsize
count_leaves (const PlateauChart *chart)
{
  return chart->shallow.lengths[0] / LEAF_ROWS;
}

static guint64
join_rows (const PlateauChart *chart, const guint64 *masks, gsize first, gsize end)
{
  guint64 mask = 0;

  for (gsize row = first; row < end; row++)
    mask |= masks[chart->nodes[row]];
  return mask;
}

GBytes *
plateau_chart_index_matches (const PlateauChart *chart,
                             const PlateauMatches *matches,
                             double least,
                             guint32 band)
{
  const PlateauTree *tree = &chart->result->tree;
  gsize n_leaves = count_leaves (chart);
  gsize n_masks = tree->n_nodes + 2 * n_leaves;
  guint64 *masks = g_new0 (guint64, n_masks);
  guint64 *joined = masks + tree->n_nodes;
  gboolean all = band == PLATEAU_BAND_ALL;

  for (guint32 id =
           tree->depth_start[all ? 1 : CLAMP (band * PLATEAU_BAND_DEPTHS, 1, tree->n_depths)];
       id < tree->n_nodes; id++)
    {
      const PlateauNode *node = &tree->nodes[id];

      masks[id] = masks[node->parent];
      if ((all || node->depth / PLATEAU_BAND_DEPTHS == band) && node->width >= least
          && plateau_matches_has_node (matches, tree, id))
        masks[id] |= all ? 1 : (guint64)1 << node->depth % PLATEAU_BAND_DEPTHS;
    }
  for (gsize i = 0; i < n_leaves; i++)
    joined[n_leaves + i] = join_rows (chart, masks, i * LEAF_ROWS, (i + 1) * LEAF_ROWS);
  for (gsize i = n_leaves; i-- > 1;)
    joined[i] = joined[2 * i] | joined[2 * i + 1];
  return g_bytes_new_take (masks, n_masks * sizeof *masks);
}

guint64
plateau_chart_get_match_depths (
    const PlateauChart *chart, GBytes *index, guint32 lane, guint32 first, guint32 end)
{
  const guint64 *masks = g_bytes_get_data (index, NULL);
  const guint64 *joined = masks + chart->result->tree.n_nodes;
  gsize from = (gsize)chart->lane_start[lane] + first;
  gsize to = (gsize)chart->lane_start[lane] + end;
  gsize low = (from + LEAF_ROWS - 1) / LEAF_ROWS;
  gsize high = to / LEAF_ROWS;
  guint64 mask;

  if (low >= high)
    return join_rows (chart, masks, from, to);
  mask = join_rows (chart, masks, from, low * LEAF_ROWS)
         | join_rows (chart, masks, high * LEAF_ROWS, to);
  for (low += count_leaves (chart), high += count_leaves (chart); low < high; low /= 2, high /= 2)
    {
      if (low % 2 != 0)
        mask |= joined[low++];
      if (high % 2 != 0)
        mask |= joined[--high];
    }
  return mask;
}
