/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-query.h"

PlateauQuery *
plateau_query_new (void)
{
  return g_new0 (PlateauQuery, 1);
}

PlateauQuery *
plateau_query_copy (const PlateauQuery *query)
{
  PlateauQuery *copy = g_memdup2 (query, sizeof *query);

  copy->metric = g_strdup (query->metric);
  copy->tracks = query->tracks != NULL ? g_array_copy (query->tracks) : NULL;
  return copy;
}

void
plateau_query_free (PlateauQuery *query)
{
  if (query == NULL)
    return;
  g_free (query->metric);
  g_clear_pointer (&query->tracks, g_array_unref);
  g_free (query);
}

static gboolean
tracks_equal (const GArray *a, const GArray *b)
{
  if (a == NULL || b == NULL)
    return a == b;
  return a->len == b->len
         && (a->len == 0 || memcmp (a->data, b->data, a->len * sizeof (guint32)) == 0);
}

gboolean
plateau_query_equal (const PlateauQuery *a, const PlateauQuery *b)
{
  return g_strcmp0 (a->metric, b->metric) == 0 && a->order == b->order
         && tracks_equal (a->tracks, b->tracks);
}

static int
compare_tracks (gconstpointer a, gconstpointer b)
{
  guint32 left = *(const guint32 *)a;
  guint32 right = *(const guint32 *)b;

  return (left > right) - (left < right);
}

gboolean
plateau_query_has_track (const PlateauQuery *query, guint32 track)
{
  return query->tracks == NULL
         || g_array_binary_search (query->tracks, &track, compare_tracks, NULL);
}
