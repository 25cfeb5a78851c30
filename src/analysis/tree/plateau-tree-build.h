/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-paths.h"
#include "plateau-tree.h"
#include "plateau-weights.h"

/* The third stage of a query: the paths with weight at or under them become a sorted tree. */

typedef struct
{
  double self;
  double width;
} PlateauExtent;

/* What each path has at and under it. */
typedef struct
{
  const PlateauWeight *totals;
  PlateauExtent *extents;
  guint32 *sizes; /* in nodes; PLATEAU_NONE for a path that is none */
  guint32 most_children;
} PlateauSubtrees;

/* @weights has each path's own weight, and is turned into the totals. */
void plateau_subtrees_init (PlateauSubtrees *subtrees,
                            const PlateauPaths *paths,
                            PlateauWeight *weights);
void plateau_subtrees_clear (PlateauSubtrees *subtrees);

/* Uses up @subtrees. Returns each path's node, or PLATEAU_NONE. NULL if cancelled or out of memory;
 * clear @tree then too. */
guint32 *plateau_tree_place (PlateauTree *tree,
                             const PlateauPaths *paths,
                             PlateauSubtrees *subtrees,
                             const guint32 *categories,
                             PlateauSiblingOrder order,
                             GCancellable *cancellable);
/* Both steps at once. */
guint32 *plateau_tree_build (PlateauTree *tree,
                             const PlateauPaths *paths,
                             PlateauWeight *weights,
                             const guint32 *categories,
                             PlateauSiblingOrder order,
                             GCancellable *cancellable);
/* Fills in n_depths and depth_start, once the nodes are placed. */
void plateau_tree_index_depths (PlateauTree *tree);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauSubtrees, plateau_subtrees_clear)
