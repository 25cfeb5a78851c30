/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-palette.h"
#include "plateau-scene.h"
#include "plateau-timeline-data.h"

/* The colours of the timeline, and the words that explain them. */

/* The overview has room for this many counters. */
#define PLATEAU_OVERVIEW_COUNTERS 2

PlateauColor
plateau_timeline_get_series_color (const PlateauTimeline *timeline, guint series, gboolean dark);
PlateauColor
plateau_timeline_get_tick_color (const PlateauTimeline *timeline, guint row, gboolean dark);
PlateauColor plateau_timeline_get_counter_color (guint32 counter, gboolean dark);

/* Its name and the range of its values, as one printable line. */
char *plateau_timeline_dup_counter_title (const PlateauTimeline *timeline, guint32 counter);
/* Pango markup for a dark tooltip: what @item, of the timeline's scene, shows at @time. */
char *plateau_timeline_describe (const PlateauTimelineData *data,
                                 const PlateauQuery *query,
                                 const PlateauItem *item,
                                 gint64 time);
