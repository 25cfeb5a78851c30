/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart.h"

#include <math.h>

#include "plateau-bisect.h"

#define FIRST_LEVEL 3

/* The first row of @lane that ends after @position. */
static guint32
find_ending_after (const PlateauChart *chart, guint32 lane, double position)
{
  const double *to = chart->to + chart->lane_start[lane];

  return PLATEAU_BISECT (row, 0, chart->lanes[lane].n_rows, to[row] > position);
}

guint32
plateau_chart_find_row (const PlateauChart *chart, guint32 lane, double position)
{
  const double *from = chart->from + chart->lane_start[lane];

  /* Rows of no width at @position count too. */
  return PLATEAU_BISECT (row, 0, find_ending_after (chart, lane, position), from[row] >= position);
}

guint32
plateau_chart_get_row_node (const PlateauChart *chart, guint32 lane, guint32 row)
{
  return row < chart->lanes[lane].n_rows ? chart->nodes[chart->lane_start[lane] + row] : 0;
}

double
plateau_chart_get_row_end (const PlateauChart *chart, guint32 lane, guint32 row)
{
  return chart->to[chart->lane_start[lane] + row];
}

static double
sum_other_time (const PlateauChart *chart, guint32 lane, double position)
{
  guint32 row = find_ending_after (chart, lane, position);
  guint32 i = chart->lane_start[lane] + row;
  const double *sum = &chart->other_time[i];

  if (row == chart->lanes[lane].n_rows || position <= chart->from[i])
    return sum[0];
  return sum[0] + (sum[1] - sum[0]) * (position - chart->from[i]) / (chart->to[i] - chart->from[i]);
}

double
plateau_chart_get_other_time (const PlateauChart *chart, guint32 lane, double from, double to)
{
  double time = sum_other_time (chart, lane, to) - sum_other_time (chart, lane, from);

  return CLAMP (time, 0, to - from);
}

guint32
plateau_chart_get_reach (const PlateauChart *chart, guint32 lane, double length)
{
  const PlateauLane *sizes = &chart->lanes[lane];
  /* The margin keeps the rounding of a pan from changing the level at a round zoom. */
  double level = ceil (log2 (sizes->covered / length) + 1e-3);

  return level < PLATEAU_LANE_LEVELS ? sizes->reach[(int)fmax (level, FIRST_LEVEL)]
                                     : sizes->max_depth;
}

static guint32
get_row_depth (const PlateauChart *chart, guint32 lane, guint32 row)
{
  return row < chart->lanes[lane].n_rows ? ~chart->shallow.levels[0][chart->lane_start[lane] + row]
                                         : 0;
}

static PlateauSpan
make_span (const PlateauChart *chart, guint32 lane, guint32 depth, guint32 row, guint32 node)
{
  guint32 base = chart->lane_start[lane];
  /* A lane's first row shares nothing, so neither search leaves the lane. */
  guint32 first = plateau_pyramid_find_previous (&chart->shared, base + row + 1, depth);
  guint32 end = plateau_pyramid_find_next (&chart->shared, base + row + 1, depth);

  return (PlateauSpan){
    .lane = lane,
    .depth = depth,
    .node = node,
    .first_row = first - base,
    .end_row = end - base,
    .from = chart->from[first],
    .to = chart->to[end - 1],
    .first_to = chart->to[end - 1],
  };
}

gboolean
plateau_chart_get_row_span (
    const PlateauChart *chart, guint32 lane, guint32 depth, guint32 row, PlateauSpan *span)
{
  guint32 node = plateau_chart_get_row_node (chart, lane, row);

  if (depth == 0 || get_row_depth (chart, lane, row) < depth)
    return FALSE;

  *span = make_span (chart, lane, depth, row,
                     plateau_tree_get_ancestor (&chart->result->tree, node, depth));
  return TRUE;
}

gboolean
plateau_chart_get_next_span (
    const PlateauChart *chart, guint32 lane, guint32 depth, guint32 row, PlateauSpan *span)
{
  guint32 base = chart->lane_start[lane];
  guint32 found;

  if (depth == 0 || row >= chart->lanes[lane].n_rows)
    return FALSE;
  found = plateau_pyramid_find_next (&chart->shallow, base + row, ~depth + 1);
  return plateau_chart_get_row_span (chart, lane, depth, found - base, span);
}

gboolean
plateau_chart_get_previous_span (
    const PlateauChart *chart, guint32 lane, guint32 depth, guint32 row, PlateauSpan *span)
{
  guint32 base = chart->lane_start[lane];
  guint32 end = base + MIN (row, chart->lanes[lane].n_rows);
  guint32 found = plateau_pyramid_find_previous (&chart->shallow, end, ~depth + 1);

  return found != PLATEAU_NONE && found >= base
         && plateau_chart_get_row_span (chart, lane, depth, found - base, span);
}

gboolean
plateau_chart_get_span (
    const PlateauChart *chart, guint32 lane, guint32 depth, double position, PlateauSpan *span)
{
  guint32 row = find_ending_after (chart, lane, position);
  PlateauSpan found;

  if (plateau_chart_get_row_span (chart, lane, depth, row, &found) && found.from <= position)
    {
      *span = found;
      return TRUE;
    }
  if (plateau_chart_get_previous_span (chart, lane, depth, row, &found) && found.from == position)
    {
      *span = found;
      return TRUE;
    }
  return FALSE;
}

gboolean
plateau_chart_find_longest (const PlateauChart *chart, guint32 node, PlateauSpan *span)
{
  const PlateauTree *tree = &chart->result->tree;
  guint32 depth = tree->nodes[node].depth;
  gboolean found = FALSE;

  for (guint32 lane = 0; lane < chart->n_lanes && depth > 0; lane++)
    for (guint32 row = 0; row < chart->lanes[lane].n_rows; row++)
      {
        PlateauSpan other;

        if (!plateau_tree_contains (tree, node, chart->nodes[chart->lane_start[lane] + row])
            || !plateau_chart_get_row_span (chart, lane, depth, row, &other))
          continue;
        if (!found || other.to - other.from > span->to - span->from)
          *span = other;
        found = TRUE;
        row = other.end_row - 1;
      }
  return found;
}
