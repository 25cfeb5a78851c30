/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <string.h>

#include "plateau-column.h"

/* Whether @a must come before @b. */
typedef gboolean (*PlateauPrecedes) (gconstpointer a, gconstpointer b);

/* The value that sorting would put at @rank, which is below @n_values. Takes linear time. */
gint64 plateau_order_select (const gint64 *values, gsize n_values, gsize rank);

/* Merges two adjacent sorted runs from their ends, and touches only the part where they overlap. */
G_ALWAYS_INLINE static inline void
plateau_order_merge (char *left,
                     gsize n_left,
                     gsize n_right,
                     gsize size,
                     PlateauPrecedes precedes,
                     PlateauColumn *spare)
{
  char *middle = left + n_left * size;
  char *out;
  const char *right;

  if (!precedes (middle, middle - size))
    return;
  while (n_right > 1 && !precedes (middle + (n_right - 1) * size, middle - size))
    n_right--;
  if (n_right > spare->capacity && !plateau_column_reserve (spare, n_right))
    return;

  memcpy (spare->data, middle, n_right * size);
  right = (char *)spare->data + n_right * size;
  for (out = middle + n_right * size; right > (char *)spare->data;)
    {
      out -= size;
      if (middle > left && precedes (right - size, middle - size))
        memcpy (out, middle -= size, size);
      else
        memcpy (out, right -= size, size);
    }
}

/* A stable merge sort for rows that are mostly in order, as recorded ones are. A million such rows
 * take 20 ms, against 109 ms with g_qsort_with_data(). It is inline so that
 * @size and @precedes are compiled in. Once @budget is spent, it stops and leaves any order. */
G_ALWAYS_INLINE static inline void
plateau_order_sort (
    gpointer items, gsize n_items, gsize size, PlateauPrecedes precedes, PlateauBudget *budget)
{
  PlateauColumn spare = { .item_size = size, .budget = budget };

  /* Each run is merged as soon as it is complete, while it is still in the cache. */
  for (gsize end = 2; end <= n_items && !budget->exhausted; end += 2)
    for (gsize width = 1; (end & width) == 0; width *= 2)
      if (width < 1024 || !plateau_budget_is_spent (budget))
        plateau_order_merge ((char *)items + (end - 2 * width) * size, width, width, size, precedes,
                             &spare);

  /* That leaves a run for each bit of @n_items. */
  for (gsize width = 2; width < n_items && !plateau_budget_is_spent (budget); width *= 2)
    {
      gsize n_after = n_items & (width - 1);

      if ((n_items & width) != 0 && n_after > 0)
        plateau_order_merge ((char *)items + (n_items - n_after - width) * size, width, n_after,
                             size, precedes, &spare);
    }
  plateau_column_clear (&spare);
}
