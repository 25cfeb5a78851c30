/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* How a picture that is coloured by change looks. Hue, a sign and hatching each tell the direction,
 * so that it does not depend on colour vision. */

typedef enum
{
  PLATEAU_TREND_NONE, /* the same, or within noise */
  PLATEAU_TREND_GONE,
  PLATEAU_TREND_SHRUNK,
  PLATEAU_TREND_GROWN,
  PLATEAU_TREND_NEW,
  PLATEAU_N_TRENDS,
} PlateauTrend;

/* In the order of a legend. */
extern const PlateauTrend plateau_trends[PLATEAU_N_TRENDS];

typedef struct
{
  PlateauTrend trend;
  double strength; /* the change as a share of the larger side, up to 1 */
} PlateauShade;

const char *plateau_trend_get_title (PlateauTrend trend, gboolean brief);
PlateauShade plateau_shade_of_delta (const PlateauDelta *delta);
PlateauColor plateau_shade_get_color (PlateauShade shade, gboolean dark);
/* The change in the total of @item, which is a node. */
PlateauDelta plateau_change_of_item (const PlateauPicture *picture, const PlateauItem *item);
/* Adds the sign of @trend at the left end of @box, and returns how far a label must move for it. */
int plateau_change_add_sign (const PlateauLayout *layout,
                             PlateauRect box,
                             PlateauTrend trend,
                             PlateauColor ink);
/* Pins the legend over the top of the picture. */
void plateau_change_draw_legend (const PlateauLayout *layout);
