/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-tree.h"

#include <math.h>

#include "plateau-bisect.h"

GArray *
plateau_tree_dup_path (const PlateauTree *tree, guint32 node)
{
  GArray *path = g_array_new (FALSE, FALSE, sizeof (guint32));

  if (tree->folding != NULL)
    {
      node = tree->folding->boxes[node].origin;
      tree = tree->folding->full;
    }
  g_array_set_size (path, tree->nodes[node].depth);
  for (guint i = path->len; i-- > 0; node = tree->nodes[node].parent)
    g_array_index (path, guint32, i) = tree->nodes[node].function;
  return path;
}

static guint32
find_child (const PlateauTree *tree, guint32 node, guint32 function)
{
  const PlateauNode *parent = &tree->nodes[node];

  for (guint32 child = parent->first_child; child < parent->first_child + parent->n_children;
       child++)
    if (tree->nodes[child].function == function)
      return child;
  return PLATEAU_NONE;
}

/* Moves @node along @path, and returns whether it got to the end. */
static gboolean
walk_path (const PlateauTree *tree, const GArray *path, guint32 *node)
{
  guint kept = 0; /* the next frame that a compact tree keeps */

  for (guint i = 0; path != NULL && i < path->len; i++)
    {
      const guint32 *functions = (const guint32 *)path->data;
      guint32 child = PLATEAU_NONE;

      for (kept = MAX (kept, i);
           tree->folding != NULL && kept < path->len && functions[kept] != PLATEAU_NONE
           && !plateau_folding_keeps (tree->folding, functions[kept], kept + 1);)
        kept++;
      if (i < kept && kept < path->len)
        child = find_child (tree, *node, PLATEAU_FOLDED);

      if (child != PLATEAU_NONE)
        i = kept - 1;
      else
        child = find_child (tree, *node, functions[i]);
      if (child == PLATEAU_NONE)
        return FALSE;
      *node = child;
    }
  return TRUE;
}

guint32
plateau_tree_follow (const PlateauTree *tree, const GArray *path)
{
  guint32 node = 0;

  walk_path (tree, path, &node);
  return node;
}

guint32
plateau_tree_find (const PlateauTree *tree, const GArray *path)
{
  guint32 node = 0;

  return walk_path (tree, path, &node) ? node : PLATEAU_NONE;
}

guint32
plateau_tree_get_ancestor (const PlateauTree *tree, guint32 node, guint32 depth)
{
  guint32 low;

  g_return_val_if_fail (depth <= tree->nodes[node].depth, node);

  /* The last node of that depth that the walk enters no later than this one. Written so that it
   * compiles without a branch, which could not be predicted. */
  low = tree->depth_start[depth];
  for (guint32 count = tree->depth_start[depth + 1] - low; count > 1; count -= count / 2)
    low += tree->enter[low + count / 2] <= tree->enter[node] ? count / 2 : 0;
  return low;
}

guint32
plateau_tree_seek (const PlateauTree *tree, guint32 first, guint32 end, double x)
{
  return PLATEAU_BISECT (id, first, end, tree->nodes[id].x + tree->nodes[id].width > x);
}

double
plateau_tree_get_self_x (const PlateauTree *tree, guint32 node)
{
  const PlateauNode *parent = &tree->nodes[node];
  const PlateauNode *last;

  if (parent->n_children == 0)
    return parent->x;
  last = &tree->nodes[parent->first_child + parent->n_children - 1];
  return last->x + last->width;
}

double
plateau_tree_get_self_width (const PlateauTree *tree, guint32 id)
{
  const PlateauNode *node = &tree->nodes[id];
  double rest = node->x + node->width - plateau_tree_get_self_x (tree, id);

  return rest - fabs (node->self) > tree->nodes[0].width * 1e-9 ? rest : fabs (node->self);
}

gboolean
plateau_tree_contains (const PlateauTree *tree, guint32 ancestor, guint32 node)
{
  return tree->enter[ancestor] <= tree->enter[node] && tree->enter[node] < tree->leave[ancestor];
}

double
plateau_tree_get_self_samples (const PlateauTree *tree, guint32 node)
{
  const PlateauNode *entry = &tree->nodes[node];
  double samples = entry->samples;

  if (entry->self == 0)
    return 0;
  for (guint32 i = 0; i < entry->n_children; i++)
    samples -= tree->nodes[entry->first_child + i].samples;
  return MAX (samples, 0);
}

PlateauTally
plateau_tree_sum_functions (const PlateauTree *tree, const guint8 *wanted)
{
  g_autofree guint8 *covered = g_new0 (guint8, tree->n_nodes);
  PlateauTally sum = { 0 };

  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];

      covered[i] = covered[node->parent] || wanted[node->function];
      if (covered[i] && !covered[node->parent])
        sum = (PlateauTally){ sum.value + node->total, sum.samples + node->samples };
    }
  return sum;
}

guint32 *
plateau_tree_dup_walk (const PlateauTree *tree)
{
  guint32 *walk = g_new0 (guint32, tree->n_nodes);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    walk[tree->enter[i]] = i;
  return walk;
}

void
plateau_tree_clear (PlateauTree *tree)
{
  if (tree->folding != NULL)
    {
      g_free (tree->folding->own);
      g_free (tree->folding->boxes);
      g_free (tree->folding->images);
      g_free (tree->folding);
    }
  g_free (tree->nodes);
  g_free (tree->depth_start);
  g_free (tree->enter);
  g_free (tree->leave);
  *tree = (PlateauTree){ 0 };
}
