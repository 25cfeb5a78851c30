/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* Builds the tree of @source, which is neither compact nor a comparison, once over the root of each
 * process or thread. Each node's weight by state goes to @states, if it is not NULL and @source has
 * them. FALSE once @budget is spent; clear @tree then too. */
gboolean plateau_tree_build_rooted (PlateauTree *tree,
                                    PlateauStateWeight **states,
                                    const PlateauResult *source,
                                    PlateauGrouping grouping,
                                    PlateauBudget *budget);
