/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-tree-build.h"

#include <math.h>

#include "plateau-buckets.h"

typedef struct
{
  PlateauWeight total;
  double width;
  guint32 n_nodes;
} Subtree;

static Subtree *
sum_subtrees (const PlateauPaths *paths)
{
  Subtree *sums = g_new0 (Subtree, paths->n_paths);

  for (guint32 i = paths->n_paths; i-- > 0;)
    {
      const PlateauPath *path = &paths->paths[i];
      Subtree *sum = &sums[i];

      plateau_weight_add (&sum->total, &path->self);
      sum->width += fabs (path->self.value);
      sum->n_nodes += sum->width > 0 || i == 0;
      if (i == 0)
        break;
      plateau_weight_add (&sums[path->parent].total, &sum->total);
      sums[path->parent].width += sum->width;
      sums[path->parent].n_nodes += sum->n_nodes;
    }
  return sums;
}

/* Each path's children that become nodes, by name. */
static PlateauBuckets
list_children (const PlateauProfile *profile, const PlateauPaths *paths, const Subtree *sums)
{
  g_autofree guint32 *keys = g_new (guint32, paths->n_paths);
  g_auto (PlateauBuckets) by_name = { 0 };

  keys[0] = PLATEAU_NONE;
  for (guint32 i = 1; i < paths->n_paths; i++)
    keys[i] = sums[i].n_nodes > 0 ? profile->name_rank[paths->paths[i].function] : PLATEAU_NONE;
  by_name = plateau_buckets_sort (NULL, paths->n_paths, keys, profile->n_functions);

  for (guint32 i = 1; i < paths->n_paths; i++)
    keys[i] = paths->paths[i].parent;
  return plateau_buckets_sort (by_name.items, sums[0].n_nodes - 1, keys, paths->n_paths);
}

static int
compare_widths (gconstpointer a, gconstpointer b, gpointer data)
{
  const Subtree *sums = data;
  double left = sums[*(const guint32 *)a].width;
  double right = sums[*(const guint32 *)b].width;

  return (left < right) - (left > right);
}

/* The sort is stable, so equals stay in order of name. */
static void
put_heaviest_first (PlateauBuckets *children, guint32 n_paths, Subtree *sums)
{
  for (guint32 i = 0; i < n_paths; i++)
    {
      guint32 n_children = children->start[i + 1] - children->start[i];

      if (n_children > 1)
        g_qsort_with_data (children->items + children->start[i], (int)n_children, sizeof (guint32),
                           compare_widths, sums);
    }
}

static PlateauNode
make_node (const PlateauPath *path, const Subtree *sum, guint32 parent, guint32 depth, double x)
{
  return (PlateauNode){
    .parent = parent,
    .function = path->function,
    .depth = depth,
    .category = (guint16)path->category,
    .self = path->self.value,
    .total = sum->total.value,
    .samples = sum->total.samples,
    .gc = sum->total.gc,
    .x = x,
    .width = sum->width,
  };
}

/* Breadth first, with the nodes made so far as the queue. */
static void
place_nodes (PlateauTree *tree,
             const PlateauPaths *paths,
             const Subtree *sums,
             const PlateauBuckets *children,
             guint32 *path_nodes)
{
  g_autofree guint32 *node_paths = g_new0 (guint32, tree->n_nodes);
  guint32 n_placed = 1;

  tree->nodes[0] = make_node (&paths->paths[0], &sums[0], PLATEAU_NONE, 0, 0);
  tree->enter[0] = 0;
  for (guint32 i = 0; i < n_placed; i++)
    {
      PlateauNode *node = &tree->nodes[i];
      guint32 path = node_paths[i];
      guint32 enter = tree->enter[i] + 1;
      double x = node->x;

      path_nodes[path] = i;
      tree->leave[i] = tree->enter[i] + sums[path].n_nodes;
      node->first_child = n_placed;
      node->n_children = children->start[path + 1] - children->start[path];
      for (guint32 k = 0; k < node->n_children; k++, n_placed++)
        {
          guint32 child = children->items[children->start[path] + k];

          /* Rounding must not put a node left of the one before it. */
          if (tree->nodes[n_placed - 1].depth > node->depth)
            x = MAX (x, tree->nodes[n_placed - 1].x);
          tree->nodes[n_placed] =
              make_node (&paths->paths[child], &sums[child], i, node->depth + 1, x);
          tree->enter[n_placed] = enter;
          node_paths[n_placed] = child;
          x += sums[child].width;
          enter += sums[child].n_nodes;
        }
    }
}

void
plateau_tree_index_depths (PlateauTree *tree)
{
  tree->n_depths = tree->nodes[tree->n_nodes - 1].depth + 1;
  tree->depth_start = g_new (guint32, (gsize)tree->n_depths + 1);
  tree->depth_start[0] = 0;
  /* Each depth starts with the children of the first node above it. */
  for (guint32 depth = 0; depth < tree->n_depths; depth++)
    tree->depth_start[depth + 1] = tree->nodes[tree->depth_start[depth]].first_child;
}

guint32 *
plateau_tree_build (PlateauTree *tree,
                    const PlateauProfile *profile,
                    const PlateauPaths *paths,
                    PlateauSiblingOrder order)
{
  g_autofree Subtree *sums = sum_subtrees (paths);
  g_auto (PlateauBuckets) children = list_children (profile, paths, sums);
  guint32 *path_nodes = g_new (guint32, paths->n_paths);

  if (order == PLATEAU_SORT_HEAVIEST_FIRST)
    put_heaviest_first (&children, paths->n_paths, sums);
  for (guint32 i = 0; i < paths->n_paths; i++)
    path_nodes[i] = PLATEAU_NONE;

  tree->n_nodes = sums[0].n_nodes;
  tree->nodes = g_new (PlateauNode, tree->n_nodes);
  tree->enter = g_new (guint32, tree->n_nodes);
  tree->leave = g_new (guint32, tree->n_nodes);
  place_nodes (tree, paths, sums, &children, path_nodes);
  plateau_tree_index_depths (tree);
  return path_nodes;
}
