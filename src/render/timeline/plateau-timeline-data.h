/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-timeline.h"

/* What the timeline strip draws: a timeline, and the activity of the tracks that are on screen. */
typedef struct
{
  PlateauProfile *profile;
  PlateauQuery *query; /* only its metric and its tracks are set */
  guint n_columns;
  guint32 first_track;
  guint32 end_track;

  PlateauTimeline *timeline; /* NULL until it is filled */
  GHashTable *tracks;
} PlateauTimelineData;

/* Says what is wanted for an axis that is @span pixels wide, and computes nothing. */
PlateauTimelineData *plateau_timeline_data_new (PlateauProfile *profile,
                                                const PlateauQuery *query,
                                                int span,
                                                guint32 first_track,
                                                guint32 end_track);
void plateau_timeline_data_free (PlateauTimelineData *self);
/* Whether the two want the same. */
gboolean plateau_timeline_data_equal (const PlateauTimelineData *a, const PlateauTimelineData *b);
/* Shares as much of @known as is still valid. */
void plateau_timeline_data_reuse (PlateauTimelineData *self, const PlateauTimelineData *known);
/* Computes the rest. Blocks, and may run on any thread. */
void plateau_timeline_data_fill (PlateauTimelineData *self, GCancellable *cancellable);
/* NULL for a track that was not wanted. */
const PlateauActivity *plateau_timeline_data_get_track (const PlateauTimelineData *self,
                                                        guint32 track);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTimelineData, plateau_timeline_data_free)
