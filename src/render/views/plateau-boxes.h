/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* The boxes and slivers of frames, coloured by module or by change. */

/* The labelled box of @node, or of a span of it. A negative one is hollow, unless it is
 * coloured by its change. */
void plateau_layout_add_frame (const PlateauLayout *layout,
                               const PlateauItem *item,
                               const PlateauNode *node,
                               double y);
/* Along the bottom of @box, for the share of @node that fell in GC pauses. */
void plateau_layout_add_gc_stripe (const PlateauLayout *layout,
                                   PlateauRect box,
                                   const PlateauNode *node);
/* One mark from @from to @to for boxes that are too narrow to draw. @item is one of them. */
void plateau_layout_add_sliver (const PlateauLayout *layout,
                                const PlateauItem *item,
                                double from,
                                double to,
                                double y,
                                PlateauColor color,
                                gboolean matches);
