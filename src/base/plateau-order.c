/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-order.h"

/* Radix selection: one byte at a time, from the highest in which the values differ. */
gint64
plateau_order_select (const gint64 *values, gsize n_values, gsize rank)
{
  gint64 least = G_MAXINT64;
  gint64 most = G_MININT64;
  guint64 found = 0;

  g_return_val_if_fail (rank < n_values, 0);

  for (gsize i = 0; i < n_values; i++)
    {
      least = MIN (least, values[i]);
      most = MAX (most, values[i]);
    }

  for (int shift = 56; shift >= 0; shift -= 8)
    {
      gsize counts[256] = { 0 };
      guint byte = 0;

      if (((guint64)most - (guint64)least) >> shift == 0)
        continue;

      for (gsize i = 0; i < n_values; i++)
        {
          guint64 head = ((guint64)values[i] - (guint64)least) >> shift;

          counts[head & 0xff] += head >> 8 == found;
        }
      while (rank >= counts[byte])
        rank -= counts[byte++];
      found = found << 8 | byte;
    }
  return (gint64)(found + (guint64)least);
}
