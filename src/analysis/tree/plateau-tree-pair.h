/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-budget.h"
#include "plateau-query.h"
#include "plateau-tree.h"

/* BEFORE and AFTER in the shape of the tree that merges them: a call path is the same node in all
 * three, and is of no width in a side that lacks it. Each side has its own x and width.
 *
 * The merged tree has AFTER's figures. Its widths add up the larger of the two self weights, so a
 * removed path is as visible as a new one. */
typedef struct
{
  PlateauTree sides[PLATEAU_N_SIDES]; /* they own their nodes, and borrow the rest */
} PlateauTreePair;

/* Fills @pair and @merged. BEFORE's weights, but not its samples, are multiplied by @scale. Unless
 * @merged_nodes is NULL, it gets for each side a map from that tree's nodes to the merged ones.
 * FALSE once @budget is spent; clear @pair, @merged and @merged_nodes then too. */
gboolean plateau_tree_pair_init (PlateauTreePair *pair,
                                 PlateauTree *merged,
                                 const PlateauTree *const trees[PLATEAU_N_SIDES],
                                 double scale,
                                 const PlateauProfile *profile,
                                 PlateauSiblingOrder order,
                                 guint32 *merged_nodes[PLATEAU_N_SIDES],
                                 PlateauBudget *budget);
void plateau_tree_pair_clear (PlateauTreePair *pair);
