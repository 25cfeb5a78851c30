/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* How many of the outermost depths are so nearly one unbranched chain that a single row can stand
 * for them; 0 if there are too few, or if the tree is inverted. Costs O(log² n). */
guint32 plateau_fold_get_depth (const PlateauResult *result);
/* The first of the nodes from @first to @end, which share a depth, that ends after @x; else @end.
 */
guint32 plateau_tree_seek (const PlateauTree *tree, guint32 first, guint32 end, double x);
/* Where the children of @node end and its self weight begins. */
double plateau_tree_get_self_x (const PlateauTree *tree, guint32 node);
/* "All tracks and 11 more frames"; with a @depth of 0, the tracks alone. */
char *plateau_fold_dup_title (const PlateauResult *result, guint32 depth);
