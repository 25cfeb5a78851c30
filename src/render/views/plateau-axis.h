/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* The ruler and the headings that the stack chart and the marker chart hang under. */

/* Comes before the rows. */
void plateau_axis_draw_grid (PlateauLayout *layout, PlateauUnit unit, gboolean timed);
/* Comes last: it covers what has scrolled under it, and shades what is outside the range. */
void plateau_axis_draw_ruler (PlateauLayout *layout, PlateauUnit unit, gboolean timed);
/* A track's heading at @y. It stays under the ruler until its rows, which end at @end, are gone.
 * @note may be NULL. */
void plateau_axis_draw_heading (
    PlateauLayout *layout, guint32 track, const char *note, double y, double end);
