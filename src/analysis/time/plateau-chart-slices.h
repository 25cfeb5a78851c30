/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-chart.h"
#include "plateau-search.h"

/* Which of a chart's spans are traced calls with arguments. */

/* The slice that the span of @node from @from to @to draws; NULL if there is none. */
const PlateauSlice *plateau_chart_find_slice (
    const PlateauChart *chart, guint32 lane, guint32 node, double from, double to);
/* Indexes the slices that match, by lane, depth and time. Nodes narrower than @least do not. */
GBytes *
plateau_chart_index_slices (const PlateauChart *chart, const PlateauMatches *matches, double least);
/* The first span in @sliver whose slice is in that @index, in O(log n). */
gboolean plateau_chart_find_slice_match (const PlateauChart *chart,
                                         GBytes *index,
                                         const PlateauSpan *sliver,
                                         PlateauSpan *span);
/* The span of the match after or before @current, which may be NULL. Wraps round. */
gboolean plateau_chart_step_slices (const PlateauChart *chart,
                                    const PlateauMatches *matches,
                                    const PlateauSlice *current,
                                    gboolean forward,
                                    PlateauSpan *span);
