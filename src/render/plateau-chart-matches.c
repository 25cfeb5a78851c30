/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart-matches.h"

#include "plateau-fold.h"

/* The blocks of level n have 1 << shifts[n] rows. */
static const guint shifts[] = { 5, 8, 11, 14 };
#define N_LEVELS G_N_ELEMENTS (shifts)

/* The whole blocks of all lanes, one lane after another. */
typedef struct
{
  GArray *lane_start;  /* guint32 per lane: its first block */
  GArray *block_start; /* guint32 per block, and one more: its first hit */
  GArray *hits;
} Level;

struct _PlateauChartMatches
{
  guint32 *nearest;
  Level levels[N_LEVELS];
  guint n_levels;
};

PlateauChartMatches *
plateau_chart_matches_new_bare (const PlateauResult *result, const PlateauMatches *matches)
{
  const PlateauTree *tree = &result->upright->tree;
  PlateauChartMatches *index = g_atomic_rc_box_new0 (PlateauChartMatches);
  double least = plateau_result_get_least_width (result);

  index->nearest = g_new0 (guint32, tree->n_nodes);
  for (guint32 id = 1; id < tree->n_nodes; id++)
    {
      const PlateauNode *node = &tree->nodes[id];

      index->nearest[id] = matches->function_matches[node->function] && node->width >= least
                               ? id
                               : index->nearest[node->parent];
    }
  return index;
}

/* One level in the making. The two columns hold the number of the last block that met each. */
typedef struct
{
  const PlateauChartMatches *index;
  const PlateauChart *chart;
  const PlateauNode *nodes;
  Level *level;
  guint32 *node_blocks;
  guint32 *depth_blocks;
} Summary;

/* FALSE if the block has met @node, and with it its callers. */
static gboolean
add_hit (const Summary *summary, guint32 row, guint32 node)
{
  guint32 block = summary->level->block_start->len;
  guint32 depth = summary->nodes[node].depth;

  if (summary->node_blocks[node] == block)
    return FALSE;
  if (summary->depth_blocks[depth] != block)
    g_array_append_vals (summary->level->hits, &(PlateauChartHit){ row, node }, 1);
  summary->node_blocks[node] = summary->depth_blocks[depth] = block;
  return TRUE;
}

static void
add_block (const Summary *summary, guint32 lane, guint32 row, guint32 end)
{
  const guint32 *nearest = summary->index->nearest;

  while (row < end)
    {
      const PlateauChartHit *hits;
      guint32 n_hits = 0;
      guint32 n_rows =
          plateau_chart_matches_get_block (summary->index, lane, row, end, &hits, &n_hits);
      guint32 id = n_rows > 0 ? 0 : nearest[plateau_chart_get_row_node (summary->chart, lane, row)];

      for (guint32 i = 0; i < n_hits; i++)
        add_hit (summary, hits[i].row, hits[i].node);
      while (id != 0 && add_hit (summary, row, id))
        id = nearest[summary->nodes[id].parent];
      row += MAX (n_rows, 1);
    }
  g_array_append_val (summary->level->block_start, summary->level->hits->len);
}

static void
add_level (PlateauChartMatches *index,
           const PlateauTree *tree,
           const PlateauChart *chart,
           GCancellable *cancellable)
{
  g_autofree guint32 *node_blocks = g_new0 (guint32, tree->n_nodes);
  g_autofree guint32 *depth_blocks = g_new0 (guint32, tree->n_depths);
  Level *level = &index->levels[index->n_levels];
  Summary summary = { index, chart, tree->nodes, level, node_blocks, depth_blocks };
  guint shift = shifts[index->n_levels];

  level->lane_start = g_array_new (FALSE, FALSE, sizeof (guint32));
  level->block_start = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (guint32)), 1);
  level->hits = g_array_sized_new (FALSE, FALSE, sizeof (PlateauChartHit), 1);
  for (guint32 lane = 0; lane < plateau_chart_get_n_lanes (chart); lane++)
    {
      guint32 n_blocks = plateau_chart_get_lane (chart, lane)->n_rows >> shift;
      guint32 start = level->block_start->len - 1;

      g_array_append_val (level->lane_start, start);
      for (guint32 i = 0; i < n_blocks && !g_cancellable_is_cancelled (cancellable); i++)
        add_block (&summary, lane, i << shift, (i + 1) << shift);
    }
  index->n_levels++;
}

PlateauChartMatches *
plateau_chart_matches_new (const PlateauResult *result,
                           const PlateauChart *chart,
                           const PlateauMatches *matches,
                           GCancellable *cancellable)
{
  g_autoptr (PlateauChartMatches) index = plateau_chart_matches_new_bare (result, matches);

  while (index->n_levels < N_LEVELS)
    {
      add_level (index, &result->upright->tree, chart, cancellable);
      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
    }
  return g_steal_pointer (&index);
}

PlateauChartMatches *
plateau_chart_matches_ref (PlateauChartMatches *index)
{
  return g_atomic_rc_box_acquire (index);
}

static void
clear_index (gpointer data)
{
  PlateauChartMatches *index = data;

  g_free (index->nearest);
  for (guint i = 0; i < index->n_levels; i++)
    {
      g_array_unref (index->levels[i].lane_start);
      g_array_unref (index->levels[i].block_start);
      g_array_unref (index->levels[i].hits);
    }
}

void
plateau_chart_matches_unref (PlateauChartMatches *index)
{
  g_atomic_rc_box_release_full (index, clear_index);
}

const guint32 *
plateau_chart_matches_get_nearest (const PlateauChartMatches *index)
{
  return index->nearest;
}

guint32
plateau_chart_matches_get_block (const PlateauChartMatches *index,
                                 guint32 lane,
                                 guint32 row,
                                 guint32 end,
                                 const PlateauChartHit **hits,
                                 guint32 *n_hits)
{
  const Level *level;
  const guint32 *start;
  guint n = 0;

  while (n < index->n_levels && row % (1U << shifts[n]) == 0 && (end - row) >> shifts[n] > 0)
    n++;
  if (n == 0)
    return 0;
  level = &index->levels[n - 1];
  start =
      &g_array_index (level->block_start, guint32,
                      g_array_index (level->lane_start, guint32, lane) + (row >> shifts[n - 1]));
  *hits = &g_array_index (level->hits, PlateauChartHit, start[0]);
  *n_hits = start[1] - start[0];
  return 1U << shifts[n - 1];
}
