/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-paths.h"
#include "plateau-tree.h"

/* The third stage of a query: the paths with weight at or under them become the sorted @tree.
 * Returns each path's node, or PLATEAU_NONE. */
guint32 *plateau_tree_build (PlateauTree *tree,
                             const PlateauProfile *profile,
                             const PlateauPaths *paths,
                             PlateauSiblingOrder order);
/* Fills in n_depths and depth_start, once the nodes are placed. */
void plateau_tree_index_depths (PlateauTree *tree);
