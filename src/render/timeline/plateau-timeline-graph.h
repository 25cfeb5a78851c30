/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-scene-private.h"
#include "plateau-timeline-data.h"

#define PLATEAU_TIMELINE_ACCENT 0x3584e4

/* Draws what @row shows over time into @rect. @fading is the share of the background in its
 * colours. */
void plateau_timeline_graph_draw (PlateauScene *scene,
                                  const PlateauTimelineData *data,
                                  guint32 row,
                                  PlateauRect rect,
                                  double fading,
                                  gboolean dark);
