/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-buckets.h"

#include "plateau-pages.h"

PlateauBuckets
plateau_buckets_sort (const guint32 *items, guint32 n_items, const guint32 *keys, guint32 n_keys)
{
  guint32 *start = g_new0 (guint32, (gsize)n_keys + 1);
  guint32 *sorted;

  for (guint32 i = 0; i < n_items; i++)
    {
      guint32 key = keys[items != NULL ? items[i] : i];

      if (key != PLATEAU_NONE)
        start[key]++;
    }
  for (guint32 key = 0; key < n_keys; key++)
    start[key + 1] += start[key];

  /* Filling from the back moves each bucket's end down to its start. */
  sorted = plateau_pages_new (guint32, (gsize)start[n_keys] + 1);
  for (guint32 i = n_items; i-- > 0;)
    {
      guint32 item = items != NULL ? items[i] : i;

      if (keys[item] != PLATEAU_NONE)
        sorted[--start[keys[item]]] = item;
    }
  return (PlateauBuckets){ sorted, start };
}

void
plateau_buckets_clear (PlateauBuckets *buckets)
{
  g_clear_pointer (&buckets->items, g_free);
  g_clear_pointer (&buckets->start, g_free);
}
