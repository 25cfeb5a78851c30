/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* The first of the sorted @edges from @row to @end that is at @position or beyond; else @end. It
 * costs the logarithm of its distance from @guess rows on. */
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
  while (low < high)
    {
      gsize middle = low + (high - low) / 2;

      if (edges[middle] < position)
        low = middle + 1;
      else
        high = middle;
    }
  return (guint32)low;
}
