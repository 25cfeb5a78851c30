/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* The two sides of a comparison: their names, and their graphs next to each other. The axis of such
 * a picture is that of the merged tree, and each side shows the call paths that are in view there.
 */

PlateauSide
plateau_side_of_track (const PlateauProfile *profile, const PlateauQuery *query, guint32 track);
/* The track's title, and in a comparison its side under @query before that. */
char *plateau_side_dup_track_title (const PlateauProfile *profile,
                                    const PlateauQuery *query,
                                    guint32 track);

/* Makes @half the part of @layout that shows @side, along that side's own axis. FALSE if the side
 * has nothing in view. */
gboolean plateau_sides_split (const PlateauLayout *layout, PlateauSide side, PlateauLayout *half);
/* The place on the merged axis that is drawn at the pixel column @x. */
double plateau_sides_get_position (const PlateauLayout *layout, double x);
/* Its name, total and file. */
char *plateau_sides_dup_title (const PlateauResult *result, PlateauSide side);
/* Pins each side's title over its graph. */
void plateau_sides_draw_titles (const PlateauLayout *layout);
