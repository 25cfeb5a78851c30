/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* The lanes of the stack chart: their sizes, and all that they draw beside boxes and markers. A
 * size depends on the zoom but not on the position, so nothing moves during a pan. */

#define PLATEAU_LANE_GAP 6

typedef enum
{
  PLATEAU_LANE_EMPTY,  /* a heading */
  PLATEAU_LANE_FOLDED, /* a heading, and a strip that shows where it has samples */
  PLATEAU_LANE_SHORT,  /* its outer frames, and a row that opens the rest */
  PLATEAU_LANE_OPEN,
} PlateauLaneForm;

typedef struct
{
  PlateauLaneForm form;
  guint32 depth; /* the last that is drawn; 0 if it is empty or folded */
  double height;
} PlateauLaneShape;

gboolean plateau_lane_is_folded (const PlateauPicture *picture, guint32 lane);
PlateauLaneShape plateau_lane_measure (const PlateauLayout *layout, guint32 lane);
/* Where the heading of @lane is on screen, unless it sticks to the ruler. */
double plateau_lane_get_top (const PlateauLayout *layout, guint32 lane);
/* The first lane that ends under @y, else the last. */
guint32 plateau_lane_find (const PlateauLayout *layout, double y);
PlateauItem plateau_lane_get_item (guint32 lane);
/* Of a heading or the row for a lane's rest. FALSE if there is none. */
gboolean
plateau_lane_locate (const PlateauLayout *layout, const PlateauItem *item, PlateauRect *rect);

/* Fades the time that is not in the query's state, from @top to @bottom. The labels of the elements
 * from @first_element on stay above that. */
void plateau_lane_draw_veil (
    const PlateauLayout *layout, guint32 lane, guint first_element, double top, double bottom);
/* The heading at @y, and the strip or the row for the rest. Comes after the lane's boxes. */
void plateau_lane_draw_frame (PlateauLayout *layout,
                              guint32 lane,
                              double y,
                              guint32 n_marker_lines_left_out);
