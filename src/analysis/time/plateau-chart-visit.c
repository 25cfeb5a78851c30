/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart.h"

#include <math.h>

#include "plateau-edges.h"

/* More cells than any picture needs. Past it, spans are not merged into slivers. */
#define MAX_CELLS (1 << 17)
/* In cells: a first span that would make its sliver wider than this stays alone. */
#define MAX_SLIVER_WIDTH 1.5

/* The axis is divided into cells, the same at every depth, and slivers end at their edges. A cell
 * remembers the sliver of the depth under it, whose caller is usually the next depth's node. */
typedef struct
{
  guint32 cut;    /* the first row that reaches the cell's right edge, or the lane's end */
  guint32 row;    /* where its last sliver began */
  guint32 depth;  /* of that sliver */
  guint32 caller; /* of that sliver's node */
} Cell;

typedef struct
{
  const PlateauChart *chart;
  guint32 lane;
  guint32 base; /* rows here count through all lanes */
  guint32 first;
  guint32 end;
  double to;
  double min_width;
  double origin; /* the right edge of the first cell */
  Cell *cells;
  guint32 n_cells;
} Visit;

static guint32 *
cut_rows (const double *edges, guint32 n_rows, double from, double pitch, guint32 n_cuts)
{
  guint32 *cuts = g_new0 (guint32, n_cuts);

  for (guint32 i = 0; i < n_cuts; i++)
    cuts[i] = plateau_edges_find (edges, i > 0 ? cuts[i - 1] : 0, n_rows,
                                  i > 1 ? cuts[i - 1] - cuts[i - 2] : 0, from + i * pitch);
  return cuts;
}

guint32 *
plateau_chart_cut (
    const PlateauChart *chart, guint32 lane, double from, double pitch, guint32 n_edges)
{
  return cut_rows (chart->from + chart->lane_start[lane], chart->lanes[lane].n_rows, from, pitch,
                   n_edges);
}

/* Cells are fixed to the axis, so that slivers do not flicker while it moves. */
static void
make_cells (Visit *visit, double from)
{
  double count = (visit->to - from) / visit->min_width + 3;
  g_autofree guint32 *cuts = NULL;

  if (!(count > 0 && count < MAX_CELLS))
    return;
  visit->origin = floor (from / visit->min_width) * visit->min_width;
  visit->n_cells = (guint32)count;
  visit->cells = g_new0 (Cell, visit->n_cells);
  cuts = cut_rows (visit->chart->to + visit->base, visit->end - visit->base, visit->origin,
                   visit->min_width, visit->n_cells);
  for (guint32 i = 0; i < visit->n_cells; i++)
    visit->cells[i].cut = visit->base + cuts[i];
}

/* The node of the span from @row to @end. */
static guint32
find_node (const PlateauChart *chart, const Cell *cell, guint32 row, guint32 end, guint32 depth)
{
  if (cell != NULL && cell->row >= row && cell->row < end && cell->depth == depth + 1)
    return cell->caller;
  if (~chart->shallow.levels[0][row] == depth)
    return chart->nodes[row];
  if (~chart->shallow.levels[0][row] == depth + 1)
    return chart->result->tree.nodes[chart->nodes[row]].parent;
  return plateau_tree_get_ancestor (&chart->result->tree, chart->nodes[row], depth);
}

/* Extends a sliver over the spans from @end on that end inside @cell, and returns its new end. */
static guint32
grow_sliver (const Visit *visit, const Cell *cell, guint32 depth, guint32 end)
{
  const PlateauChart *chart = visit->chart;
  guint32 cut = cell->cut;

  if (cut <= end)
    return end;
  if (cut < visit->end && chart->shared.levels[0][cut] >= depth)
    cut = plateau_pyramid_find_previous (&chart->shared, cut, depth);
  return plateau_pyramid_find_previous (&chart->shallow, cut, ~depth + 1) + 1;
}

static void
visit_depth (const Visit *visit, guint32 depth, PlateauSpanFunc func, gpointer data)
{
  const PlateauChart *chart = visit->chart;
  const PlateauNode *nodes = chart->result->tree.nodes;
  guint32 row = plateau_pyramid_find_next (&chart->shallow, visit->first, ~depth + 1);
  guint32 index = 0;

  if (row < visit->end)
    row = plateau_pyramid_find_previous (&chart->shared, row + 1, depth);
  while (row < visit->end && chart->from[row] <= visit->to)
    {
      guint32 end = plateau_pyramid_find_next (&chart->shared, row + 1, depth);
      PlateauSpan span = { .lane = visit->lane,
                           .depth = depth,
                           .first_row = row - visit->base,
                           .from = chart->from[row],
                           .first_to = chart->to[end - 1] };
      Cell *cell;

      while (index < visit->n_cells && visit->cells[index].cut < end)
        index++;
      span.sliver = span.first_to - span.from < visit->min_width;
      cell = span.sliver && index < visit->n_cells ? &visit->cells[index] : NULL;
      span.node = find_node (chart, cell, row, end, depth);
      if (cell != NULL)
        {
          *cell = (Cell){ cell->cut, row, depth, nodes[span.node].parent };
          __builtin_prefetch (&nodes[cell->caller]);
          if (visit->origin + (index - MAX_SLIVER_WIDTH) * visit->min_width <= span.from
              && index > 0)
            end = grow_sliver (visit, cell, depth, end);
        }
      span.end_row = end - visit->base;
      span.to = chart->to[end - 1];
      func (&span, data);
      row = plateau_pyramid_find_next (&chart->shallow, end, ~depth + 1);
    }
}

void
plateau_chart_visit (const PlateauChart *chart,
                     guint32 lane,
                     guint32 first_depth,
                     guint32 end_depth,
                     double from,
                     double to,
                     double min_width,
                     PlateauSpanFunc func,
                     gpointer data)
{
  guint32 base = chart->lane_start[lane];
  Visit visit = { .chart = chart,
                  .lane = lane,
                  .base = base,
                  .first = base + plateau_chart_find_row (chart, lane, from),
                  .end = base + chart->lanes[lane].n_rows,
                  .to = to,
                  .min_width = min_width };

  make_cells (&visit, from);
  for (guint32 depth = end_depth; depth-- > MAX (first_depth, 1);)
    visit_depth (&visit, depth, func, data);
  g_free (visit.cells);
}
