/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-chart.h"
#include "plateau-search.h"

#define PLATEAU_BAND_DEPTHS 64
/* In place of a band: bit 0 stands for every depth. */
#define PLATEAU_BAND_ALL G_MAXUINT32

/* Indexes the depths at which the rows of @chart have a match, for one band of depths. Depth d is
 * bit d % PLATEAU_BAND_DEPTHS of band d / PLATEAU_BAND_DEPTHS. Nodes narrower than @least do not
 * match. Reads the whole tree and all rows. */
GBytes *plateau_chart_index_matches (const PlateauChart *chart,
                                     const PlateauMatches *matches,
                                     double least,
                                     guint32 band);
/* The bits of the rows from @first to @end in that @index, in O(log n). */
guint64 plateau_chart_get_match_depths (
    const PlateauChart *chart, GBytes *index, guint32 lane, guint32 first, guint32 end);
