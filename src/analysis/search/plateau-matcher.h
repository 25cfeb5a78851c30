/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* Looks for text in a profile's strings, in any case, and tries each string once. For one thread.
 */
typedef struct _PlateauMatcher PlateauMatcher;

/* Borrows @profile. A bad regular expression is PLATEAU_ERROR_USAGE. */
PlateauMatcher *plateau_matcher_new (const PlateauProfile *profile,
                                     const char *text,
                                     gboolean regex,
                                     GError **error);
void plateau_matcher_free (PlateauMatcher *matcher);
/* Its name or its file. */
gboolean plateau_matcher_test_function (PlateauMatcher *matcher, guint32 function);
/* Its name or its label. */
gboolean plateau_matcher_test_marker (PlateauMatcher *matcher, guint32 marker);
/* Fails if a regular expression gave up on a string: the answers since then are void. */
gboolean plateau_matcher_check (const PlateauMatcher *matcher, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauMatcher, plateau_matcher_free)
