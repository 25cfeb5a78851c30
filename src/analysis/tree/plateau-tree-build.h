/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-paths.h"
#include "plateau-tree.h"
#include "plateau-weights.h"

/* The third stage of a query: the paths with weight at or under them become a sorted tree. */

/* What a caller of plateau_tree_build() charges for each link: the link, and its path's weight,
 * category and subtree. The paths and the nodes are charged where they are made. */
#define PLATEAU_BYTES_PER_LINK ((guint64)64)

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
  guint32 *sizes; /* in nodes; PLATEAU_NONE for a path without weight */
  guint32 most_children;
} PlateauSubtrees;

/* @weights has each path's own weight, and is turned into the totals. */
void plateau_subtrees_init (PlateauSubtrees *subtrees,
                            const PlateauPaths *paths,
                            PlateauWeight *weights);
void plateau_subtrees_clear (PlateauSubtrees *subtrees);

/* Takes the sizes from @subtrees. Returns each path's node, or PLATEAU_NONE. NULL once @budget is
 * spent; clear @tree then too. */
guint32 *plateau_tree_place (PlateauTree *tree,
                             const PlateauPaths *paths,
                             PlateauSubtrees *subtrees,
                             const guint32 *categories,
                             PlateauSiblingOrder order,
                             PlateauBudget *budget);
/* Both steps at once. */
guint32 *plateau_tree_build (PlateauTree *tree,
                             const PlateauPaths *paths,
                             PlateauWeight *weights,
                             const guint32 *categories,
                             PlateauSiblingOrder order,
                             PlateauBudget *budget);
/* Fills in n_depths and depth_start, once the nodes are placed. */
void plateau_tree_index_depths (PlateauTree *tree);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauSubtrees, plateau_subtrees_clear)
