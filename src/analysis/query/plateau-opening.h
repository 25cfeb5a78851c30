/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* Changes @query to what a first look at @profile should show. It takes the opening metric, leaves
 * out the idle threads, and chooses the running time if the rest were runnable for more than half
 * of theirs, because that waiting falls on whatever happened to give way. A metric, tracks or a
 * state that @query already has stay, and so does all of a query that does not fit @profile.
 * Blocks.
 *
 * Returns the tracks that it left out: guint32, ascending, never NULL. */
GArray *plateau_opening_choose (PlateauQuery *query,
                                const PlateauProfile *profile,
                                GCancellable *cancellable);

/* Only the choice of metric. */
void plateau_opening_choose_metric (PlateauQuery *query, const PlateauProfile *profile);

/* Adds the busy threads to the tracks of @query. Leaving out one run's idle threads must not hide a
 * thread that is new or busy in the next. */
void plateau_query_add_busy_tracks (PlateauQuery *query, const PlateauProfile *profile);
/* How many idle threads @query leaves out, if its tracks are exactly the others; else 0. */
guint32 plateau_query_count_idle_left_out (const PlateauQuery *query,
                                           const PlateauProfile *profile);
/* How many threads are not idle. Tracks without samples do not count. */
guint32 plateau_profile_count_busy_tracks (const PlateauProfile *profile);
