/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-analysis.h"
#include "plateau-timeline.h"

/* Keeps a timeline, and the activity of the tracks on screen, up to date off the main thread. */
typedef struct _PlateauTimelineData PlateauTimelineData;

/* @changed is called with @owner whenever there is something new. @analysis must outlive it. */
PlateauTimelineData *
plateau_timeline_data_new (PlateauAnalysis *analysis, void (*changed) (gpointer), gpointer owner);
void plateau_timeline_data_free (PlateauTimelineData *self);
/* Starts what is missing for the current query; cheap if nothing is. */
void plateau_timeline_data_request (PlateauTimelineData *self,
                                    guint n_columns,
                                    guint32 first_track,
                                    guint32 end_track);
/* NULL until the first is ready. */
const PlateauTimeline *plateau_timeline_data_get_timeline (PlateauTimelineData *self);
/* From track to PlateauActivity, for that timeline. */
GHashTable *plateau_timeline_data_get_tracks (PlateauTimelineData *self);
