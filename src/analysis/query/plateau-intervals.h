/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* Includes its start, not its end. */
typedef struct
{
  gint64 start;
  gint64 end;
  gint64 before; /* the length of the earlier ones in its list */
} PlateauInterval;

/* In order; they are not empty, and neither overlap nor touch. */
typedef struct
{
  const PlateauInterval *items;
  guint32 n_items;
} PlateauIntervalList;

/* A list of intervals for each track of a profile. */
typedef struct PlateauIntervals PlateauIntervals;

static inline gboolean
plateau_query_limits_time (const PlateauQuery *query)
{
  return query->has_range || query->during != PLATEAU_DURING_ALWAYS;
}

/* The time that @query covers: its range and its markers. Tracks not chosen have none. */
PlateauIntervals *plateau_intervals_new (const PlateauProfile *profile, const PlateauQuery *query);
/* The parts of @within in which the garbage collector stopped the track. */
PlateauIntervals *plateau_intervals_new_pauses (const PlateauProfile *profile,
                                                const PlateauIntervals *within);
PlateauIntervals *plateau_intervals_ref (PlateauIntervals *intervals);
void plateau_intervals_unref (PlateauIntervals *intervals);
PlateauIntervalList plateau_intervals_get (const PlateauIntervals *intervals, guint32 track);

/* Summed over the tracks, in nanoseconds. */
double plateau_intervals_get_length (const PlateauIntervals *intervals);
/* How many markers they are made of; 0 for a range alone. */
guint32 plateau_intervals_count_markers (const PlateauIntervals *intervals);

/* Whether any of the time from @start to @end is in @list; if they are equal, that moment. */
gboolean plateau_interval_list_overlaps (const PlateauIntervalList *list, gint64 start, gint64 end);
/* How much of the time from @start to @end is in @list. Drops the intervals that end before it, so
 * a pass in order of start is linear. */
gint64 plateau_interval_list_measure (PlateauIntervalList *list, gint64 start, gint64 end);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauIntervals, plateau_intervals_unref)
