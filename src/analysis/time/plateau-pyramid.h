/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-column.h"

#define PLATEAU_PYRAMID_LEVELS 9

/* A column of numbers under ever coarser levels of their minima, for searches in O(log n). */
typedef struct
{
  guint32 *levels[PLATEAU_PYRAMID_LEVELS]; /* level 0 is the column */
  guint32 lengths[PLATEAU_PYRAMID_LEVELS];
} PlateauPyramid;

/* Takes over @values. */
void plateau_pyramid_init (PlateauPyramid *pyramid, guint32 *values, guint32 n_values);
void plateau_pyramid_clear (PlateauPyramid *pyramid);
/* The first index from @from on whose value is below @limit; the length if there is none. */
guint32 plateau_pyramid_find_next (const PlateauPyramid *pyramid, guint32 from, guint32 limit);
/* The last index before @end whose value is below @limit, or PLATEAU_NONE. */
guint32 plateau_pyramid_find_previous (const PlateauPyramid *pyramid, guint32 end, guint32 limit);
/* G_MAXUINT32 for an empty range. */
guint32 plateau_pyramid_get_minimum (const PlateauPyramid *pyramid, guint32 from, guint32 end);
