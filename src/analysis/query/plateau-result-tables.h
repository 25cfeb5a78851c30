/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"
#include "plateau-stack-paths.h"
#include "plateau-tree-build.h"

/* The figures of a result that need no tree, in two steps. */

/* Makes the rows, from each path's own weight. */
void plateau_result_sum_selves (PlateauResult *result,
                                const PlateauPaths *paths,
                                const PlateauWeight *weights);
/* Adds all totals, and lists the functions. The widest node of those with weight is left at 0. */
void plateau_result_sum_totals (PlateauResult *result,
                                const PlateauStackPaths *shared,
                                const PlateauSubtrees *subtrees);
/* Points each row at its function's widest node in the result's tree. */
void plateau_result_find_widest (PlateauResult *result);
