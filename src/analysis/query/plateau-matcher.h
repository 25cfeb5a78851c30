/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-profile.h"

/* Without flags, a string matches if it contains the text in any case. */
typedef enum
{
  PLATEAU_MATCH_REGEX = 1 << 0,
  PLATEAU_MATCH_CASE = 1 << 1,  /* upper and lower case differ */
  PLATEAU_MATCH_WHOLE = 1 << 2, /* plain text must be the whole string */
} PlateauMatchFlags;

/* Tests a profile's strings against what the user typed, each string once. For one thread. */
typedef struct _PlateauMatcher PlateauMatcher;

/* Borrows @profile and @cancellable. A bad regular expression is PLATEAU_ERROR_USAGE. */
PlateauMatcher *plateau_matcher_new (const PlateauProfile *profile,
                                     const char *text,
                                     PlateauMatchFlags flags,
                                     GCancellable *cancellable,
                                     GError **error);
void plateau_matcher_free (PlateauMatcher *matcher);
gboolean plateau_matcher_test_string (PlateauMatcher *matcher, guint32 string);
/* Tests the function's name and label. */
gboolean plateau_matcher_test_name (PlateauMatcher *matcher, guint32 function);
/* Tests its file too. */
gboolean plateau_matcher_test_function (PlateauMatcher *matcher, guint32 function);
/* Tests the marker's name and label. */
gboolean plateau_matcher_test_marker_title (PlateauMatcher *matcher, guint32 marker);
/* Tests the values that are text, arrays or objects. */
gboolean
plateau_matcher_test_fields (PlateauMatcher *matcher, guint32 first_field, guint32 n_fields);
/* Tests the marker's name, label and fields. */
gboolean plateau_matcher_test_marker (PlateauMatcher *matcher, guint32 marker);
/* Fails if the matcher was cancelled, or a regular expression gave up on a string. No string has
 * matched since then. */
gboolean plateau_matcher_check (const PlateauMatcher *matcher, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauMatcher, plateau_matcher_free)
