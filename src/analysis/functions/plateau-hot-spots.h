/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"

/* Weight spent in one function on behalf of one function of the user's. */
typedef struct
{
  guint32 function; /* where the samples end */
  guint32 owner;    /* the nearest of the user's own, maybe the same; PLATEAU_NONE if none is */
  double self;
  guint32 node;        /* the one in result->upright with the most of that weight */
  PlateauDelta change; /* in a comparison, that weight on both sides */
} PlateauHotSpot;

/* PlateauHotSpot, heaviest first, or in a comparison by the size of their change. Blocks. */
GArray *plateau_list_hot_spots (const PlateauResult *result);
