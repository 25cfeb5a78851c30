/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-chart.h"
#include "plateau-search.h"

/* Where in a stack chart the matches of a search are, so that drawing need not look at every
 * sample. Immutable and reference counted. */
typedef struct _PlateauChartMatches PlateauChartMatches;

/* A row, and a matching node on its stack. */
typedef struct
{
  guint32 row;
  guint32 node;
} PlateauChartHit;

/* Blocks; NULL if cancelled. @chart and @matches are those of @result. */
PlateauChartMatches *plateau_chart_matches_new (const PlateauResult *result,
                                                const PlateauChart *chart,
                                                const PlateauMatches *matches,
                                                GCancellable *cancellable);
/* One that summarises no rows, and so costs only a pass over the tree. */
PlateauChartMatches *plateau_chart_matches_new_bare (const PlateauResult *result,
                                                     const PlateauMatches *matches);
PlateauChartMatches *plateau_chart_matches_ref (PlateauChartMatches *index);
void plateau_chart_matches_unref (PlateauChartMatches *index);

/* Per node of the upright tree: the nearest match among itself and its callers, or 0. */
const guint32 *plateau_chart_matches_get_nearest (const PlateauChartMatches *index);
/* Summarises as many rows from @row as it can without passing @end, by the first hit at each depth.
 * Returns how many rows that is, which may be 0. */
guint32 plateau_chart_matches_get_block (const PlateauChartMatches *index,
                                         guint32 lane,
                                         guint32 row,
                                         guint32 end,
                                         const PlateauChartHit **hits,
                                         guint32 *n_hits);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauChartMatches, plateau_chart_matches_unref)
