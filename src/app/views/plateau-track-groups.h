/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

typedef enum
{
  PLATEAU_TRACKS_BY_NAME,
  PLATEAU_TRACKS_BY_FILE,
  PLATEAU_TRACKS_APART,
  PLATEAU_N_TRACK_GROUPINGS,
} PlateauTrackGrouping;

/* Tracks that are chosen together. */
typedef struct
{
  GArray *tracks; /* guint32, ascending; never empty */
  char *title;
  double totals[PLATEAU_N_SIDES]; /* as joined; outside a comparison, all is AFTER */
  gboolean on_side[PLATEAU_N_SIDES];
} PlateauTrackGroup;

/* PlateauTrackGroup, heaviest first. */
GPtrArray *plateau_track_groups_new (const PlateauProfile *profile,
                                     PlateauTrackGrouping grouping,
                                     guint32 metric);
guint plateau_track_group_count_chosen (const PlateauTrackGroup *group, const PlateauQuery *query);
/* As plateau_query_describe_tracks(), but the tracks of one name go by that name. */
char *plateau_track_groups_describe (const PlateauQuery *query, const PlateauProfile *profile);
