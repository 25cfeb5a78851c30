/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-firefox-schemas.h"
#include "plateau-firefox-symbols.h"
#include "plateau-firefox-timing.h"

/* The steps from a document to the builder, a file each. */

/* Gives the builder the functions, frames and stacks that @track's samples refer to, and fills
 * @stacks, a column of FirefoxStack. Sets @unnamed if a function is only an address. */
gboolean plateau_firefox_resolve_stacks (const FirefoxTrack *track,
                                         FirefoxSymbols *symbols,
                                         PlateauColumn *stacks,
                                         gboolean *unnamed,
                                         GError **error);
/* Adds the thread's samples, and sets the track's start and end. */
gboolean
plateau_firefox_add_samples (FirefoxTrack *track, const FirefoxTiming *timing, GError **error);
/* Pairs the thread's markers and adds them. Those that stand for allocations become rows of the
 * thread's allocation tables instead. */
gboolean
plateau_firefox_add_markers (const FirefoxTrack *track, FirefoxSchemas *schemas, GError **error);
/* Adds a table for each of the thread's two kinds of allocation. */
gboolean plateau_firefox_add_allocations (const FirefoxTrack *track, GError **error);
/* Turns the changes that the process's counters hold into levels. */
void plateau_firefox_add_counters (const FirefoxMeta *meta, const FirefoxProcess *process);
