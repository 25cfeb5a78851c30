/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-chart.h"
#include "plateau-search.h"

#define PLATEAU_BAND_DEPTHS 64

/* At which depths the rows of a chart have a match, for one band of depths. Depth d is in band
 * d / PLATEAU_BAND_DEPTHS, and the rest is its bit. */
typedef struct
{
  const PlateauChart *chart;
  GBytes *masks;
} PlateauChartMatches;

/* Reads the tree and all rows the first time; @matches remembers the outcome. Nodes narrower than
 * @least, which is always the same for one result, do not match. */
PlateauChartMatches plateau_chart_matches_get (const PlateauChart *chart,
                                               const PlateauMatches *matches,
                                               double least,
                                               guint32 band);
void plateau_chart_matches_clear (PlateauChartMatches *self);
/* The bits of the rows from @first to @end, in O(log n). */
guint64 plateau_chart_matches_get_depths (const PlateauChartMatches *self,
                                          guint32 lane,
                                          guint32 first,
                                          guint32 end);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauChartMatches, plateau_chart_matches_clear)
