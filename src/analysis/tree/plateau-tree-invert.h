/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-tree-build.h"

/* Like plateau_tree_build(), with each path read from its innermost function outwards. Returns the
 * node at which each path with weight of its own ends, or PLATEAU_NONE. Such a tree can be far
 * larger than the profile, so this may fail with PLATEAU_ERROR_TOO_LARGE; clear @tree then too. */
guint32 *plateau_tree_build_inverted (PlateauTree *tree,
                                      const PlateauProfile *profile,
                                      const PlateauPaths *paths,
                                      const PlateauWeight *weights,
                                      const guint32 *categories,
                                      PlateauSiblingOrder order,
                                      PlateauBudget *budget,
                                      GError **error);
