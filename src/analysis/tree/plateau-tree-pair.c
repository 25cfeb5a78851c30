/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-tree-pair.h"

#include <math.h>

#include "plateau-pages.h"
#include "plateau-tree-build.h"

/* The nodes of both trees, one after the other, are the links. The roots count as hidden. */
static gboolean
merge_nodes (PlateauPaths *paths,
             const PlateauProfile *profile,
             const PlateauTree *const trees[PLATEAU_N_SIDES],
             PlateauBudget *budget)
{
  g_autofree PlateauLink *links = plateau_pages_new (
      PlateauLink, (gsize)trees[PLATEAU_BEFORE]->n_nodes + trees[PLATEAU_AFTER]->n_nodes);
  guint32 n_links = 0;

  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    {
      const PlateauNode *nodes = trees[side]->nodes;

      links[n_links] = (PlateauLink){ PLATEAU_NONE, PLATEAU_NONE };
      for (guint32 i = 1; i < trees[side]->n_nodes; i++)
        links[n_links + i] = (PlateauLink){ n_links + nodes[i].parent, nodes[i].function };
      n_links += trees[side]->n_nodes;
    }
  return plateau_paths_init (paths, profile, links, n_links, budget);
}

/* Gives @nodes the node in @merged of each node of @trees. */
static gboolean
build_merged (PlateauTree *merged,
              const PlateauPaths *paths,
              const PlateauTree *const trees[PLATEAU_N_SIDES],
              const double scales[PLATEAU_N_SIDES],
              PlateauSiblingOrder order,
              guint32 *nodes[PLATEAU_N_SIDES],
              PlateauBudget *budget)
{
  const guint32 *node_paths[PLATEAU_N_SIDES] = {
    paths->link_paths, paths->link_paths + trees[PLATEAU_BEFORE]->n_nodes
  };
  g_autofree PlateauWeight *weights = plateau_pages_new0 (PlateauWeight, paths->n_paths);
  g_autofree guint32 *categories = plateau_paths_new_categories (paths);
  g_autofree guint32 *path_nodes = NULL;

  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    for (guint32 i = 1; i < trees[side]->n_nodes; i++)
      {
        const PlateauNode *node = &trees[side]->nodes[i];
        guint32 path = node_paths[side][i];

        weights[path].value =
            MAX (weights[path].value, plateau_tree_get_self_width (trees[side], i) * scales[side]);
        plateau_category_merge (&categories[path], plateau_node_pack_category (node));
      }
  path_nodes = plateau_tree_build (merged, paths, weights, categories, order, budget);
  if (path_nodes == NULL)
    return FALSE;

  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    {
      nodes[side] = plateau_pages_new (guint32, trees[side]->n_nodes);
      for (guint32 i = 0; i < trees[side]->n_nodes; i++)
        nodes[side][i] = path_nodes[node_paths[side][i]];
    }
  return TRUE;
}

static void
copy_figures (PlateauNode *to, const PlateauNode *from, double scale)
{
  to->self = from->self * scale;
  to->total = from->total * scale;
  to->gc = from->gc * scale;
  to->samples = from->samples;
}

static void
place_side (PlateauTree *side)
{
  for (guint32 i = 0; i < side->n_nodes; i++)
    {
      const PlateauNode *node = &side->nodes[i];
      double x = node->x;

      for (guint32 child = node->first_child; child < node->first_child + node->n_children; child++)
        {
          /* Rounding must not put a node left of the one before it. */
          if (side->nodes[child - 1].depth > node->depth)
            x = fmax (x, side->nodes[child - 1].x);
          side->nodes[child].x = x;
          x += side->nodes[child].width;
        }
    }
}

static PlateauTree
align_side (const PlateauTree *merged, const PlateauTree *tree, const guint32 *nodes, double scale)
{
  PlateauTree side = *merged;

  side.nodes = plateau_pages_new (PlateauNode, merged->n_nodes);
  for (guint32 i = 0; i < side.n_nodes; i++)
    {
      side.nodes[i] = merged->nodes[i];
      copy_figures (&side.nodes[i], &(PlateauNode){ 0 }, 1);
      side.nodes[i].width = 0;
    }
  for (guint32 i = 0; i < tree->n_nodes; i++)
    if (nodes[i] != PLATEAU_NONE)
      {
        copy_figures (&side.nodes[nodes[i]], &tree->nodes[i], scale);
        side.nodes[nodes[i]].width = tree->nodes[i].width * scale;
      }
  place_side (&side);
  return side;
}

gboolean
plateau_tree_pair_init (PlateauTreePair *pair,
                        PlateauTree *merged,
                        const PlateauTree *const trees[PLATEAU_N_SIDES],
                        double scale,
                        const PlateauProfile *profile,
                        PlateauSiblingOrder order,
                        guint32 *merged_nodes[PLATEAU_N_SIDES],
                        PlateauBudget *budget)
{
  const double scales[PLATEAU_N_SIDES] = { scale, 1 };
  guint64 n_links = (guint64)trees[PLATEAU_BEFORE]->n_nodes + trees[PLATEAU_AFTER]->n_nodes;
  g_auto (PlateauPaths) paths = { 0 };
  guint32 *nodes[PLATEAU_N_SIDES];

  if (!plateau_budget_charge (budget, n_links * PLATEAU_BYTES_PER_LINK)
      || !merge_nodes (&paths, profile, trees, budget)
      || !build_merged (merged, &paths, trees, scales, order, nodes, budget))
    return FALSE;
  plateau_paths_clear (&paths);
  plateau_budget_release (budget, n_links * PLATEAU_BYTES_PER_LINK);

  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    {
      if (plateau_budget_charge (budget, (guint64)merged->n_nodes * sizeof (PlateauNode)))
        pair->sides[side] = align_side (merged, trees[side], nodes[side], scales[side]);
      if (merged_nodes != NULL)
        merged_nodes[side] = nodes[side];
      else
        g_free (nodes[side]);
    }
  for (guint32 i = 0; !budget->exhausted && i < merged->n_nodes; i++)
    copy_figures (&merged->nodes[i], &pair->sides[PLATEAU_AFTER].nodes[i], 1);
  return !budget->exhausted;
}

void
plateau_tree_pair_clear (PlateauTreePair *pair)
{
  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    g_free (pair->sides[side].nodes);
  *pair = (PlateauTreePair){ 0 };
}
