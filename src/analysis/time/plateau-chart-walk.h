/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-tree.h"

/* Finds the depth of two nodes' lowest common ancestor in constant time: it is one less than the
 * least depth between them in a depth-first walk. A sparse table holds the minima of the walk's
 * blocks. */

#define PLATEAU_WALK_BLOCK 32

typedef struct
{
  guint32 place; /* in the walk */
  guint32 depth;
  guint32 before; /* the least depth in its block up to it */
  guint32 after;  /* and after it */
} PlateauWalkStep;

typedef struct
{
  PlateauWalkStep *steps; /* per node */
  guint32 *depths;        /* per place */
  guint32 *minima;        /* per level and block: the least depth in 2^level blocks from there */
  gsize n_blocks;
} PlateauWalk;

void plateau_walk_init (PlateauWalk *walk, const PlateauTree *tree);
void plateau_walk_clear (PlateauWalk *walk);

static inline guint32
plateau_walk_get_shared_depth (const PlateauWalk *walk,
                               const PlateauWalkStep *a,
                               const PlateauWalkStep *b)
{
  const PlateauWalkStep *first = a->place < b->place ? a : b;
  const PlateauWalkStep *last = a->place < b->place ? b : a;
  guint32 from = first->place / PLATEAU_WALK_BLOCK + 1;
  guint32 end = last->place / PLATEAU_WALK_BLOCK;
  guint32 least = MIN (first->after, last->before);

  if (from > end)
    {
      least = first->depth + 1;
      for (guint32 place = first->place + 1; place <= last->place; place++)
        least = MIN (least, walk->depths[place]);
    }
  else if (from < end)
    {
      guint level = g_bit_storage (end - from) - 1;
      const guint32 *minima = walk->minima + level * walk->n_blocks;

      least = MIN (least, MIN (minima[from], minima[end - (1U << level)]));
    }
  return least - 1;
}
