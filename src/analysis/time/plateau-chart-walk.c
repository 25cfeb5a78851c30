/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart-walk.h"

#include "plateau-pages.h"

/* Returns the least depth in @block. */
static guint32
index_block (PlateauWalk *walk, const guint32 *nodes, guint32 n_nodes, gsize block)
{
  guint32 first = (guint32)block * PLATEAU_WALK_BLOCK;
  guint32 count = MIN (n_nodes - first, PLATEAU_WALK_BLOCK);
  const guint32 *depths = walk->depths + first;
  guint32 after[PLATEAU_WALK_BLOCK];
  guint32 least = G_MAXUINT32;

  for (guint32 i = count; i-- > 0;)
    {
      after[i] = least;
      least = MIN (least, depths[i]);
    }
  least = G_MAXUINT32;
  for (guint32 i = 0; i < count; i++)
    {
      least = MIN (least, depths[i]);
      walk->steps[nodes[first + i]] = (PlateauWalkStep){ first + i, depths[i], least, after[i] };
    }
  return least;
}

void
plateau_walk_init (PlateauWalk *walk, const PlateauTree *tree)
{
  g_autofree guint32 *nodes = plateau_pages_new0 (guint32, tree->n_nodes);
  gsize n_blocks = (tree->n_nodes - 1) / PLATEAU_WALK_BLOCK + 1;
  guint n_levels = g_bit_storage (n_blocks);

  walk->steps = plateau_pages_new (PlateauWalkStep, tree->n_nodes);
  walk->depths = plateau_pages_new0 (guint32, tree->n_nodes);
  walk->minima = g_new0 (guint32, n_levels * n_blocks);
  walk->n_blocks = n_blocks;
  for (guint32 depth = 0; depth < tree->n_depths; depth++)
    for (guint32 id = tree->depth_start[depth]; id < tree->depth_start[depth + 1]; id++)
      {
        nodes[tree->enter[id]] = id;
        walk->depths[tree->enter[id]] = depth;
      }
  for (gsize block = 0; block < n_blocks; block++)
    walk->minima[block] = index_block (walk, nodes, tree->n_nodes, block);
  for (guint level = 1; level < n_levels; level++)
    {
      const guint32 *below = walk->minima + (level - 1) * n_blocks;
      gsize half = (gsize)1 << (level - 1);

      for (gsize block = 0; block + 2 * half <= n_blocks; block++)
        walk->minima[level * n_blocks + block] = MIN (below[block], below[block + half]);
    }
}

void
plateau_walk_clear (PlateauWalk *walk)
{
  g_free (walk->steps);
  g_free (walk->depths);
  g_free (walk->minima);
}
