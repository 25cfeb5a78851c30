/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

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
/* All of the above and inversion, joined by " · "; may be empty. */
char *plateau_query_describe (const PlateauQuery *query, const PlateauProfile *profile);
