/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* One line of the picture's marker_rows, as high as a row of the layout. */

PlateauItem plateau_marker_line_get_item (const PlateauProfile *profile, guint32 id);
PlateauRect
plateau_marker_line_get_rect (const PlateauLayout *layout, const PlateauItem *item, double y);
void plateau_marker_line_draw (const PlateauLayout *layout,
                               guint32 line,
                               double y,
                               PlateauTextStyle style);
/* Moves @item to the marker of @line that is nearest to its middle. */
void plateau_marker_line_step_to (const PlateauLayout *layout, guint32 line, PlateauItem *item);
/* Moves the marker @item left or right. FALSE at the end of its line. */
gboolean
plateau_marker_line_step_along (const PlateauLayout *layout, PlateauStep step, PlateauItem *item);
/* For each index into the rows' markers, the next index that matches, or PLATEAU_NONE. It is cached
 * in the matches. NULL if no marker matches. */
GBytes *plateau_marker_line_index_matches (const PlateauPicture *picture);
