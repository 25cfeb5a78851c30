/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-timeline-rows.h"

/* What the timeline strip draws: a timeline, its rows, and the activity of those near the screen.
 */
typedef struct
{
  PlateauProfile *profile;
  PlateauQuery *query;         /* only its metric, tracks and swap are set */
  PlateauIntervals *intervals; /* to be marked, or NULL */
  guint n_columns;
  GArray *wanted; /* guint32: rows; NULL for those that are on screen at first */

  /* NULL until it is filled. */
  PlateauTimeline *timeline;
  PlateauTimelineRows *rows;
  guint32 sides[PLATEAU_N_SIDES]; /* in a comparison, their rows; else 0 */
  GHashTable *activities;         /* by row */
  GHashTable *covers;
} PlateauTimelineData;

/* Says what is wanted for an axis that is @span pixels wide, and computes nothing. */
PlateauTimelineData *plateau_timeline_data_new (PlateauProfile *profile,
                                                const PlateauQuery *query,
                                                PlateauIntervals *intervals,
                                                int span);
void plateau_timeline_data_free (PlateauTimelineData *self);
/* Whether the two have the same rows, once they are filled. */
gboolean plateau_timeline_data_same_rows (const PlateauTimelineData *a,
                                          const PlateauTimelineData *b);
/* Whether @self, once filled, has all that @request wants. */
gboolean plateau_timeline_data_includes (const PlateauTimelineData *self,
                                         const PlateauTimelineData *request);
/* Shares as much of @known, which is filled, as is still valid. */
void plateau_timeline_data_reuse (PlateauTimelineData *self, const PlateauTimelineData *known);
/* Computes the rest. Blocks, and may run on any thread. */
void plateau_timeline_data_fill (PlateauTimelineData *self, GCancellable *cancellable);
/* NULL for a row that was not wanted, or has no tracks. The sides of a comparison and the busiest
 * thread are always there, since they set the scale. */
const PlateauActivity *plateau_timeline_data_get_activity (const PlateauTimelineData *self,
                                                           guint32 row);
/* See plateau_timeline_cover(). NULL too without intervals. */
const float *plateau_timeline_data_get_cover (const PlateauTimelineData *self, guint32 row);
/* The most that a column of @row can show. */
double plateau_timeline_data_get_ceiling (const PlateauTimelineData *self, guint32 row);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTimelineData, plateau_timeline_data_free)
