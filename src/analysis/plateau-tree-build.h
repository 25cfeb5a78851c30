/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-paths.h"
#include "plateau-tree.h"
#include "plateau-weights.h"

/* The third stage of a query: the paths with weight at or under them become the sorted @tree.
 * @weights has each path's own weight, and is left with its total. Returns each path's node, or
 * PLATEAU_NONE. NULL if cancelled; clear @tree then too. */
guint32 *plateau_tree_build (PlateauTree *tree,
                             const PlateauPaths *paths,
                             PlateauWeight *weights,
                             const guint32 *categories,
                             PlateauSiblingOrder order,
                             GCancellable *cancellable);
/* Fills in n_depths and depth_start, once the nodes are placed. */
void plateau_tree_index_depths (PlateauTree *tree);
