/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* The groups of tracks that the track chooser lists and the timeline folds. */

typedef enum
{
  PLATEAU_TRACKS_BY_NAME,
  PLATEAU_TRACKS_BY_FILE,
  PLATEAU_TRACKS_BY_PROCESS,
  PLATEAU_TRACKS_BY_LIKE_NAME, /* names that differ only in their numbers: "worker-*" */
  PLATEAU_TRACKS_APART,
  PLATEAU_TRACKS_BY_SIDE,
} PlateauTrackGrouping;

/* Tracks that are chosen together. */
typedef struct
{
  PlateauTrackGrouping grouping;
  GArray *tracks; /* guint32, ascending; never empty */
  char *title;
  gboolean one_name;              /* all its tracks have the same name */
  double totals[PLATEAU_N_SIDES]; /* as joined; outside a comparison, all is AFTER */
  gboolean on_side[PLATEAU_N_SIDES];
} PlateauTrackGroup;

typedef enum
{
  PLATEAU_CHOOSE_ONLY,
  PLATEAU_CHOOSE_ADD,
  PLATEAU_CHOOSE_REMOVE,
} PlateauChoice;

/* PlateauTrackGroup, heaviest first, of the ascending tracks in @among or, with NULL, of all. */
GPtrArray *plateau_track_groups_new (const PlateauProfile *profile,
                                     const GArray *among,
                                     PlateauTrackGrouping grouping,
                                     guint32 metric);
void plateau_track_group_free (PlateauTrackGroup *group);
guint plateau_track_group_count_chosen (const PlateauTrackGroup *group, const PlateauQuery *query);
/* Changes the tracks of @query. In a comparison, a group that lies on one side leaves the other
 * side as it is, unless it is one of PLATEAU_TRACKS_BY_NAME. */
void plateau_track_group_choose (const PlateauTrackGroup *group,
                                 PlateauChoice choice,
                                 const PlateauProfile *profile,
                                 PlateauQuery *query);
/* As plateau_query_describe_tracks(), but the tracks of one group go by its title. */
char *plateau_track_groups_describe (const PlateauQuery *query, const PlateauProfile *profile);
