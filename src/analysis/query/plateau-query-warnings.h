/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* The warnings of @profile that bear on the answer to @query, as sentences. @with_markers says that
 * markers, counters or anything derived from them is shown beside the samples. */
char **plateau_query_list_warnings (const PlateauQuery *query,
                                    const PlateauProfile *profile,
                                    gboolean with_markers);
