/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-palette.h"
#include "plateau-timeline.h"

/* The colours of the timeline, and the words that explain them. */

PlateauColor
plateau_timeline_get_series_color (const PlateauTimeline *timeline, guint series, gboolean dark);
PlateauColor
plateau_timeline_get_tick_color (const PlateauTimeline *timeline, guint row, gboolean dark);
PlateauColor plateau_timeline_get_counter_color (guint32 counter, gboolean dark);

/* Its name and the range of its values, as one printable line. */
char *plateau_timeline_dup_counter_title (const PlateauTimeline *timeline, guint32 counter);
/* Pango markup for a dark tooltip: the time, the shares of @activity, which may be NULL, and the
 * levels of @n_counters counters. The timeline's own activity comes with its markers. */
char *plateau_timeline_describe_column (const PlateauTimeline *timeline,
                                        const PlateauActivity *activity,
                                        guint32 first_counter,
                                        guint32 n_counters,
                                        guint column);
/* The same for the overview of a comparison, side after side. */
char *plateau_timeline_describe_sides (const PlateauTimeline *timeline,
                                       const PlateauQuery *query,
                                       guint column);
