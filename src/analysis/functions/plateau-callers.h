/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"

typedef struct
{
  guint32 function;
  double total;        /* of the samples that hold this call, once each */
  PlateauDelta change; /* in a comparison, that on both sides; the largest comes first */
} PlateauCall;

/* These look at all appearances of @functions, several where a name is ambiguous. They return
 * PlateauCall, heaviest first, and block. */
GArray *
plateau_list_callers (const PlateauResult *result, const guint32 *functions, guint n_functions);
GArray *
plateau_list_callees (const PlateauResult *result, const guint32 *functions, guint n_functions);
/* The nearest frames of the user's own code above them. What has none is listed under
 * PLATEAU_NONE. */
GArray *
plateau_list_own_callers (const PlateauResult *result, const guint32 *functions, guint n_functions);
/* The weight of the samples that hold any of @functions, once each. */
double
plateau_weigh_functions (const PlateauResult *result, const guint32 *functions, guint n_functions);
