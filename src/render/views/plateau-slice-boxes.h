/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* What the arguments of traced calls add to the stack chart. */

/* Labels the box that is the scene's element @index, if any, and colours it if they match. */
void plateau_slice_box_dress (const PlateauLayout *layout, guint index);
/* Marks the first call in @sliver whose arguments match. @top is that of the lane's root. */
void plateau_slice_box_mark (const PlateauLayout *layout, const PlateauSpan *sliver, double top);
/* Builds the index for those marks, or takes it from the search's cache. */
GBytes *plateau_slice_box_index_matches (const PlateauLayout *layout);
