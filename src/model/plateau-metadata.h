/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* What files say about their recordings, put in words. @swap is that of the query. */

#define PLATEAU_MAX_METADATA 32 /* per run */
#define PLATEAU_MAX_METADATA_CHARS 200

/* Whether a pair looks like a secret, a command line or a process's environment. */
gboolean plateau_metadata_is_private (const char *key, const char *value);

/* Keys and values in turn, each a printable line. A key's values in all runs are joined, with an
 * arrow between the sides of a comparison. */
GStrv plateau_profile_list_metadata (const PlateauProfile *profile, gboolean swap);
/* The user's short values, on which a side's runs agree: "abc123 · staging". May be empty. */
char *plateau_profile_dup_tags (const PlateauProfile *profile, gboolean swap);
/* One printable line for a heading: "Vernier · abc123 · staging · recorded over 84 s". */
char *plateau_profile_dup_byline (const PlateauProfile *profile, gboolean swap);
