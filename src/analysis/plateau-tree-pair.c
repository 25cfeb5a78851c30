/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-tree-pair.h"

#include <math.h>

#include "plateau-map.h"
#include "plateau-tree-build.h"

/* Returns the path of each node of @tree. */
static guint32 *
add_paths (PlateauPaths *paths, PlateauMap *children, const PlateauTree *tree, double scale)
{
  guint32 *node_paths = g_new0 (guint32, tree->n_nodes);

  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];
      guint32 parent = node_paths[node->parent];
      PlateauPath *path;

      node_paths[i] =
          plateau_map_intern (children, PLATEAU_PAIR (parent, node->function), paths->n_paths);
      path = &paths->paths[node_paths[i]];
      if (node_paths[i] == paths->n_paths)
        {
          *path = (PlateauPath){ parent, node->function, node->category };
          paths->n_paths++;
        }
      else if (path->category != node->category)
        path->category = 0;
      path->self.value = fmax (path->self.value, fabs (node->self) * scale);
    }
  return node_paths;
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

  side.nodes = g_memdup2 (merged->nodes, merged->n_nodes * sizeof *merged->nodes);
  for (guint32 i = 0; i < side.n_nodes; i++)
    {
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

void
plateau_tree_pair_init (PlateauTreePair *pair,
                        PlateauTree *merged,
                        const PlateauTree *const trees[PLATEAU_N_SIDES],
                        double scale,
                        const PlateauProfile *profile,
                        PlateauSiblingOrder order,
                        guint32 *merged_nodes[PLATEAU_N_SIDES])
{
  const double scales[PLATEAU_N_SIDES] = { scale, 1 };
  gsize most = (gsize)trees[PLATEAU_BEFORE]->n_nodes + trees[PLATEAU_AFTER]->n_nodes;
  g_auto (PlateauPaths) paths = { .paths = g_new (PlateauPath, most), .n_paths = 1 };
  PlateauMap children = PLATEAU_MAP (NULL);
  g_autofree guint32 *path_nodes = NULL;
  guint32 *nodes[PLATEAU_N_SIDES];

  paths.paths[0] = (PlateauPath){ .parent = PLATEAU_NONE, .function = PLATEAU_NONE };
  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    nodes[side] = add_paths (&paths, &children, trees[side], scales[side]);
  plateau_map_clear (&children);
  path_nodes = plateau_tree_build (merged, profile, &paths, order);

  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    {
      for (guint32 i = 0; i < trees[side]->n_nodes; i++)
        nodes[side][i] = path_nodes[nodes[side][i]];
      pair->sides[side] = align_side (merged, trees[side], nodes[side], scales[side]);
      if (merged_nodes != NULL)
        merged_nodes[side] = nodes[side];
      else
        g_free (nodes[side]);
    }
  for (guint32 i = 0; i < merged->n_nodes; i++)
    copy_figures (&merged->nodes[i], &pair->sides[PLATEAU_AFTER].nodes[i], 1);
}

void
plateau_tree_pair_clear (PlateauTreePair *pair)
{
  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    g_free (pair->sides[side].nodes);
  *pair = (PlateauTreePair){ 0 };
}
