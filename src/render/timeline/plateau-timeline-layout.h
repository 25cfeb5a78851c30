/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-labels.h"
#include "plateau-timeline-data.h"
#include "plateau-view.h"

/* The strip is an overview, and under it, when expanded, a row per counter and then per track.
 * Lengths are logical pixels. */

/* Left free at the right end of the ruler, for a button. */
#define PLATEAU_TIMELINE_CORNER 34

int plateau_timeline_get_overview_height (double text_scale);
int plateau_timeline_get_row_height (double text_scale);
/* The whole of the profile's time, with the range and the tracks of @query marked. @data is filled.
 * The rows are scrolled as @viewport says; its from and to are not read. */
PlateauScene *plateau_timeline_layout (const PlateauTimelineData *data,
                                       const PlateauQuery *query,
                                       PlateauViewport viewport,
                                       PlateauLabels *labels,
                                       double text_scale,
                                       gboolean dark);
