/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* Names @function without an index, so that it can be saved and found again in another profile.
 * The key is UTF-8 text, and is not for showing. Quick. */
char *plateau_profile_dup_function_key (const PlateauProfile *profile, guint32 function);
/* Per key of @keys, which ends in NULL, the same function in @profile by the rule of
 * plateau-function-match.h, or PLATEAU_NONE. Keys may repeat. Blocks, so ask for all at once. */
guint32 *plateau_profile_find_functions (const PlateauProfile *profile, const char *const *keys);
