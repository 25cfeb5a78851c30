/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-timeline-outline.h"

/* Lets the pointer and the keys choose a range and work the rows of a timeline strip. */
void plateau_timeline_input_add (PlateauTimelineOutline *outline,
                                 gboolean (*allows_range) (gpointer pane));
/* Left or right of the axis, the time is outside the profile. */
gint64 plateau_timeline_input_get_time (gpointer pane, double x);
