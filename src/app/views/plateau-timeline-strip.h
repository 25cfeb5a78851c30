/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* Shows the whole of a profile's time, with the query's range on it. */
#define PLATEAU_TYPE_TIMELINE_STRIP (plateau_timeline_strip_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauTimelineStrip, plateau_timeline_strip, PLATEAU, TIMELINE_STRIP, GtkWidget)

GtkWidget *plateau_timeline_strip_new (PlateauAnalysis *analysis);
PlateauAnalysis *plateau_timeline_strip_get_analysis (PlateauTimelineStrip *self);
/* FALSE until it is drawn, and with a metric that has no times. */
gboolean plateau_timeline_strip_allows_range (PlateauTimelineStrip *self);
/* Beyond the margins, the time is outside the profile. */
gint64 plateau_timeline_strip_get_time (PlateauTimelineStrip *self, double x);
double plateau_timeline_strip_get_x (PlateauTimelineStrip *self, gint64 time);
/* The track whose name is at that point, or PLATEAU_NONE. */
guint32 plateau_timeline_strip_pick_name (PlateauTimelineStrip *self, double x, double y);
