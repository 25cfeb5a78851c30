/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* The ruler of the charts and of the timeline, and the headings of the charts' tracks. */

/* Comes before the rows. */
void plateau_axis_draw_grid (const PlateauLayout *layout);
/* The ruler's ticks and figures, up to the x of @limit. */
void plateau_axis_draw_labels (const PlateauLayout *layout,
                               PlateauUnit unit,
                               gboolean timed,
                               double limit);
/* Comes last: it covers what has scrolled under it, and shades what is outside the range. */
void plateau_axis_draw_ruler (PlateauLayout *layout, PlateauUnit unit, gboolean timed);
/* Where plateau_axis_draw_heading() puts one. */
PlateauRect plateau_axis_place_heading (const PlateauLayout *layout, double y, double end);
/* A track's heading at @y. It stays under the ruler until its rows, which end at @end, are gone.
 * @note may be NULL. */
void plateau_axis_draw_heading (
    PlateauLayout *layout, guint32 track, const char *note, double y, double end);
/* The same with any @text. */
void plateau_axis_draw_band (PlateauLayout *layout, const char *text, double y, double end);
