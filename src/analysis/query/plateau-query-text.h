/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* The field of @marker with @key, in any case, if it has text; else NULL. */
const PlateauField *plateau_marker_find_text (const PlateauProfile *profile,
                                              const PlateauMarker *marker,
                                              const char *key);
/* The path or the address that a request asks for. Empty without one, or if its label has it. */
const char *plateau_marker_get_path (const PlateauProfile *profile, const PlateauMarker *marker);

/* A query in words, for chips, headings and the command line. Each is one printable line. */

/* "Focus: parse", "Hide: /^Rack/", "Only My Code" */
char *plateau_transform_describe (const PlateauTransform *transform);
/* These are NULL where the query has no such part. */
char *plateau_query_describe_range (const PlateauQuery *query); /* "1.50 s – 2.00 s" */
char *plateau_query_describe_during (const PlateauQuery *query, const PlateauProfile *profile);
char *plateau_query_describe_min_share (const PlateauQuery *query);
/* How to record waiting, if the profile has only CPU time and its profiler could do more; or NULL.
 */
const char *plateau_query_advise_on_waiting (const PlateauQuery *query,
                                             const PlateauProfile *profile);
/* Whether waiting is included: "running and waiting", "on CPU only", "waiting was not recorded". */
const char *plateau_query_describe_clock (const PlateauQuery *query, const PlateauProfile *profile);
/* All of the above, the count and length of the markers of `during`, and inversion, joined by " ·
 * "; may be empty. */
char *plateau_query_describe (const PlateauQuery *query, const PlateauProfile *profile);
