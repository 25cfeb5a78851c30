/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* The marks of a search in the stack chart: one for each pixel column with a matching span that is
 * too narrow for a box. One sample in a million may be the match. */

/* How far under the top of its lane's root the box of @node is. */
double plateau_chart_get_offset (const PlateauLayout *layout, guint32 node);

/* For the depths from @first_depth to @end_depth of @lane, whose root is at @top.
 * @boxes holds the PlateauSpan of each match that has a box. */
void plateau_chart_marks_draw (const PlateauLayout *layout,
                               guint32 lane,
                               guint32 first_depth,
                               guint32 end_depth,
                               double top,
                               const GArray *boxes);
/* For the strip of a folded lane: the columns with a match at any depth. */
void
plateau_chart_marks_draw_strip (const PlateauLayout *layout, guint32 lane, double y, double height);
/* plateau_chart_index_matches() for the picture, through its search cache. */
GBytes *plateau_chart_marks_index_matches (const PlateauLayout *layout, guint32 band);
