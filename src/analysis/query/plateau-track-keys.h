/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* Per track: its side (-1 outside a comparison), its run's number and name, and its own name. */
#define PLATEAU_TRACK_KEYS_TYPE "a(iuss)"

/* Names the tracks of @profile, so that a choice among them can be made again in another. Floating.
 */
GVariant *plateau_profile_create_track_keys (const PlateauProfile *profile);
/* The tracks of @profile that correspond to @chosen, which are places in @keys. NULL, which is all
 * tracks, if the choice leaves nothing to show or to compare. */
GArray *
plateau_profile_find_tracks (const PlateauProfile *profile, GVariant *keys, const GArray *chosen);
