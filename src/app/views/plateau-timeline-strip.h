/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* Shows the whole of a profile's time, a row per thread, with the query's range and tracks on it.
 * Of a profile without times it shows only the line for idle threads, and hides itself if there are
 * none. */
#define PLATEAU_TYPE_TIMELINE_STRIP (plateau_timeline_strip_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauTimelineStrip, plateau_timeline_strip, PLATEAU, TIMELINE_STRIP, PlateauPane)

/* FALSE until it has data, and with a metric that has no times. */
gboolean plateau_timeline_strip_allows_range (gpointer strip);
