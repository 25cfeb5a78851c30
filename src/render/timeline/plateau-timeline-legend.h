/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-palette.h"
#include "plateau-scene.h"
#include "plateau-timeline-data.h"

/* The colours of the timeline, and the words that explain them. */

PlateauColor
plateau_timeline_get_series_color (const PlateauTimeline *timeline, guint series, gboolean dark);
PlateauColor
plateau_timeline_get_tick_color (const PlateauTimeline *timeline, guint row, gboolean dark);
PlateauColor plateau_timeline_get_counter_color (gboolean dark);

/* The name beside @row. */
char *plateau_timeline_dup_title (const PlateauTimelineData *data,
                                  const PlateauQuery *query,
                                  guint32 row);
/* Its name in full and its figures over the whole time, as lines of plain text. */
char *plateau_timeline_summarize (const PlateauTimelineData *data,
                                  const PlateauQuery *query,
                                  guint32 row);
/* Pango markup for a dark tooltip: what @row shows at @time. */
char *plateau_timeline_describe (const PlateauTimelineData *data,
                                 const PlateauQuery *query,
                                 guint32 row,
                                 gint64 time);
