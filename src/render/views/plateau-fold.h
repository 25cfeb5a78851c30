/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* How many of the outermost depths are so nearly one unbranched chain that a single row can stand
 * for them; 0 if there are too few, or if the tree is inverted. Costs O(log² n). */
guint32 plateau_fold_get_depth (const PlateauResult *result);
/* "All tracks and 11 more frames"; with a @depth of 0, the tracks alone. */
char *plateau_fold_dup_title (const PlateauResult *result, guint32 depth);
