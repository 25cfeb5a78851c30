/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart-private.h"

static inline void
add_row (PlateauSpanWeight *sum, PlateauRowWeight weight, gboolean own)
{
  sum->total += weight.value;
  sum->self += own ? weight.value : 0;
  sum->samples += weight.samples;
}

PlateauChartBlock
plateau_chart_block_make (const PlateauRowWeight *weights, const guint32 *depths, guint32 n_rows)
{
  PlateauChartBlock block = { .depth = G_MAXUINT32, .each = weights[0] };
  PlateauSpanWeight sum = { 0 };
  gboolean mixed = FALSE;

  for (guint32 i = 0; i < n_rows; i++)
    block.depth = MIN (block.depth, ~depths[i]);
  for (guint32 i = 0; i < n_rows; i++)
    {
      add_row (&sum, weights[i], ~depths[i] == block.depth);
      mixed |= weights[i].value != block.each.value || weights[i].samples != block.each.samples;
    }
  block.sum = sum;
  if (mixed)
    block.rows = g_memdup2 (weights, n_rows * sizeof *weights);
  return block;
}

/* No row of a span is shallower than the span, so a block's own rows are its shallowest or none. */
PlateauSpanWeight
plateau_chart_weigh_span (const PlateauChart *chart, const PlateauSpan *span)
{
  guint32 end = chart->lane_start[span->lane] + span->end_row;
  PlateauSpanWeight sum = { 0 };

  for (guint32 row = chart->lane_start[span->lane] + span->first_row; row < end;)
    {
      const PlateauChartBlock *block = &chart->blocks[row / PLATEAU_CHART_BLOCK];
      guint32 place = row % PLATEAU_CHART_BLOCK;

      if (place == 0 && end - row >= PLATEAU_CHART_BLOCK)
        {
          sum.total += block->sum.total;
          sum.self += block->depth == span->depth ? block->sum.self : 0;
          sum.samples += block->sum.samples;
          row += PLATEAU_CHART_BLOCK;
        }
      else
        add_row (&sum, block->rows != NULL ? block->rows[place] : block->each,
                 ~chart->shallow.levels[0][row++] == span->depth);
    }
  return sum;
}
