/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"

/* A function's cost is its self weight plus that of the library code that it calls. So each sample
 * belongs to the innermost own function on its stack. In a comparison, weights are changes. */
typedef struct
{
  guint32 function;
  double cost;
  PlateauDelta change; /* in a comparison, the cost on both sides */
  guint32 node;        /* the one in result->upright that costs most */
  guint32 line;        /* the line that costs most, on the heavier side; 0 if unknown */
  guint32 call;        /* the library function that it calls at most cost, or PLATEAU_NONE */
  double call_cost;
} PlateauCost;

/* Fills @costs with the own functions of the largest cost, whatever its sign, and returns how many,
 * at most @limit. Changes within noise are left out. @unowned gets the cost of the samples with no
 * own function. Blocks; 0 once @budget is spent. */
guint plateau_find_costs (const PlateauResult *result,
                          PlateauCost *costs,
                          guint limit,
                          double *unowned,
                          PlateauBudget *budget);
