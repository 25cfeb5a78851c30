/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-marker-line.h"

#define PLATEAU_MAX_LANE_LINES 8

/* The lines of markers that the stack chart shows between a lane's heading and its stacks. */
typedef struct
{
  guint32 lines[PLATEAU_MAX_LANE_LINES]; /* of marker_rows, from the top */
  guint32 n_lines;
  guint32 n_left_out; /* lines for which there is no room */
  double height;
} PlateauLaneMarkers;

/* No lines unless the picture asks for them, and the chart has times. */
PlateauLaneMarkers plateau_lane_markers_choose (const PlateauPicture *picture, guint32 lane);
/* The height of those lines, without the cost of choosing them. */
double plateau_lane_markers_get_height (const PlateauPicture *picture, guint32 lane);
/* The place of @line among the lines, or PLATEAU_NONE. */
guint32 plateau_lane_markers_find (const PlateauLaneMarkers *markers, guint32 line);
/* The lines start at @y. */
PlateauRect plateau_lane_markers_get_rect (const PlateauLayout *layout,
                                           const PlateauItem *item,
                                           guint32 place,
                                           double y);
/* Comes after the stacks, as the GC pauses are laid over those, down to @bottom. */
void plateau_lane_markers_draw (const PlateauLayout *layout,
                                const PlateauLaneMarkers *markers,
                                double y,
                                double bottom);
