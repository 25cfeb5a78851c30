/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-column.h"

/* Indexes grouped by a small key: the outcome of a counting sort. */
typedef struct
{
  guint32 *items;
  guint32 *start; /* per key, and one more: its first place in items */
} PlateauBuckets;

/* Groups @items by keys[item], keeping their order, and leaves out those whose key is PLATEAU_NONE.
 * NULL @items stands for 0 to @n_items - 1. */
PlateauBuckets
plateau_buckets_sort (const guint32 *items, guint32 n_items, const guint32 *keys, guint32 n_keys);
void plateau_buckets_clear (PlateauBuckets *buckets);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauBuckets, plateau_buckets_clear)
