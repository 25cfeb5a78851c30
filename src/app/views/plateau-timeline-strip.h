/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* Shows the whole of a profile's time, with the query's range on it. It hides itself while the
 * profile has no times. */
#define PLATEAU_TYPE_TIMELINE_STRIP (plateau_timeline_strip_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauTimelineStrip, plateau_timeline_strip, PLATEAU, TIMELINE_STRIP, PlateauPane)

/* FALSE until it has data, and with a metric that has no times. */
gboolean plateau_timeline_strip_allows_range (gpointer strip);
