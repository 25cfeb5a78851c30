/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-search-cache.h"

struct PlateauSearchCache
{
  GMutex mutex;
  GHashTable *keys;   /* by slot */
  GHashTable *values; /* by slot */
};

PlateauSearchCache *
plateau_search_cache_new (void)
{
  PlateauSearchCache *cache = g_new0 (PlateauSearchCache, 1);

  g_mutex_init (&cache->mutex);
  cache->keys = g_hash_table_new (g_str_hash, g_str_equal);
  cache->values =
      g_hash_table_new_full (g_str_hash, g_str_equal, NULL, (GDestroyNotify)g_bytes_unref);
  return cache;
}

void
plateau_search_cache_free (PlateauSearchCache *cache)
{
  g_hash_table_unref (cache->keys);
  g_hash_table_unref (cache->values);
  g_mutex_clear (&cache->mutex);
  g_free (cache);
}

GBytes *
plateau_search_cache_get (PlateauSearchCache *cache, const char *slot, guint32 key)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->mutex);
  GBytes *value = g_hash_table_lookup (cache->values, slot);

  if (value == NULL || GPOINTER_TO_UINT (g_hash_table_lookup (cache->keys, slot)) != key)
    return NULL;
  return g_bytes_ref (value);
}

GBytes *
plateau_search_cache_put (PlateauSearchCache *cache, const char *slot, guint32 key, GBytes *value)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&cache->mutex);

  g_hash_table_insert (cache->keys, (gpointer)slot, GUINT_TO_POINTER (key));
  g_hash_table_insert (cache->values, (gpointer)slot, g_bytes_ref (value));
  return value;
}
