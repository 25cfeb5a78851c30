/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Indexes that views derive from a search, kept from one frame to the next. A view names its own
 * slots, with static strings. A slot holds the value of the last key put in it. Thread-safe. */
typedef struct PlateauSearchCache PlateauSearchCache;

PlateauSearchCache *plateau_search_cache_new (void);
void plateau_search_cache_free (PlateauSearchCache *cache);
/* A new reference, or NULL. */
GBytes *plateau_search_cache_get (PlateauSearchCache *cache, const char *slot, guint32 key);
/* Returns @value, whose reference stays the caller's. */
GBytes *
plateau_search_cache_put (PlateauSearchCache *cache, const char *slot, guint32 key, GBytes *value);
