/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-bisect.h"

/* The first of the sorted @edges from @row to @end that is at @position or beyond; else @end. A
 * galloping search, which starts @guess rows after @row. */
static inline guint32
plateau_edges_find (const double *edges, guint32 row, guint32 end, guint32 guess, double position)
{
  gsize low = row;
  gsize high = MIN (low + guess, end);

  for (gsize step = 1; high < end && edges[high] < position; step *= 4)
    {
      low = high + 1;
      high = MIN (high + step, end);
    }
  for (gsize step = 1; high - low > step; step *= 4)
    {
      if (edges[high - step] < position)
        {
          low = high - step + 1;
          break;
        }
      high -= step;
    }
  return PLATEAU_BISECT (i, (guint32)low, (guint32)high, edges[i] >= position);
}
