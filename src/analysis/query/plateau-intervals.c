/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-intervals.h"

#include "plateau-bisect.h"
#include "plateau-buckets.h"
#include "plateau-matcher.h"

/* Beyond every time in a profile, yet the length between the two still fits. */
#define FOREVER (G_MAXINT64 / 2)

struct PlateauIntervals
{
  GArray *items;
  guint32 *track_start; /* per track, and one more */
  guint32 n_markers;
};

/* The first interval that ends after @time, or n_items. */
static guint32
find_interval (const PlateauIntervalList *list, gint64 time)
{
  return PLATEAU_BISECT (i, 0, list->n_items, list->items[i].end > time);
}

static PlateauIntervals *
create_intervals (const PlateauProfile *profile)
{
  PlateauIntervals *self = g_atomic_rc_box_new0 (PlateauIntervals);

  self->items = g_array_sized_new (FALSE, FALSE, sizeof (PlateauInterval), 1);
  self->track_start = g_new0 (guint32, (gsize)profile->n_tracks + 1);
  return self;
}

/* Tracks come in order, and so do the starts within one. */
static void
add_interval (PlateauIntervals *self, guint32 track, gint64 start, gint64 end)
{
  PlateauInterval interval = { start, end, 0 };

  if (start >= end)
    return;
  if (self->items->len > self->track_start[track])
    {
      PlateauInterval *last = &g_array_index (self->items, PlateauInterval, self->items->len - 1);

      if (start <= last->end)
        {
          last->end = MAX (last->end, end);
          return;
        }
      interval.before = last->before + (last->end - last->start);
    }
  g_array_append_val (self->items, interval);
}

static PlateauIntervals *
cover_range (const PlateauProfile *profile, const PlateauQuery *query)
{
  PlateauIntervals *self = create_intervals (profile);
  gint64 start = query->has_range ? MAX (query->range_start, -FOREVER) : -FOREVER;
  gint64 end = query->has_range ? MIN (query->range_end, FOREVER) : FOREVER;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      if (plateau_query_has_track (query, track))
        add_interval (self, track, start, end);
      self->track_start[track + 1] = self->items->len;
    }
  return self;
}

static void
add_markers (PlateauIntervals *self,
             const PlateauProfile *profile,
             const PlateauBuckets *markers,
             guint32 track,
             PlateauIntervalList within)
{
  gint64 reached = -FOREVER;

  for (guint32 i = markers->start[track]; i < markers->start[track + 1]; i++)
    {
      const PlateauMarker *marker = &profile->markers[markers->items[i]];
      gint64 start = MAX (marker->start, reached);

      self->n_markers += plateau_interval_list_overlaps (&within, marker->start, marker->end);
      for (guint32 k = find_interval (&within, start);
           k < within.n_items && within.items[k].start < marker->end; k++)
        add_interval (self, track, MAX (start, within.items[k].start),
                      MIN (marker->end, within.items[k].end));
      reached = MAX (reached, marker->end);
    }
}

/* @tracks has each marker's track, or PLATEAU_NONE to leave it out. */
static PlateauIntervals *
cover_markers (const PlateauProfile *profile, const guint32 *tracks, const PlateauIntervals *within)
{
  PlateauIntervals *self = create_intervals (profile);
  g_auto (PlateauBuckets) markers =
      plateau_buckets_sort (NULL, profile->n_markers, tracks, profile->n_tracks);

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      add_markers (self, profile, &markers, track, plateau_intervals_get (within, track));
      self->track_start[track + 1] = self->items->len;
    }
  return self;
}

static gboolean
is_chosen (const PlateauProfile *profile, const PlateauQuery *query, guint32 marker)
{
  const PlateauMarker *model = &profile->markers[query->during_marker];

  if (query->during == PLATEAU_DURING_MARKER)
    return marker == query->during_marker;
  return profile->markers[marker].name == model->name
         && profile->markers[marker].group == model->group;
}

PlateauIntervals *
plateau_intervals_new (const PlateauProfile *profile, const PlateauQuery *query)
{
  g_autoptr (PlateauIntervals) range = cover_range (profile, query);
  g_autoptr (PlateauMatcher) matcher = NULL;
  g_autofree guint32 *tracks = NULL;

  if (query->during == PLATEAU_DURING_ALWAYS)
    return g_steal_pointer (&range);
  if (query->during == PLATEAU_DURING_TEXT)
    matcher = plateau_matcher_new (profile, query->during_text, 0, NULL, NULL);

  tracks = g_new (guint32, profile->n_markers);
  for (guint32 i = 0; i < profile->n_markers; i++)
    {
      gboolean chosen = matcher != NULL ? plateau_matcher_test_marker_title (matcher, i)
                                        : is_chosen (profile, query, i);

      tracks[i] = chosen ? profile->markers[i].track : PLATEAU_NONE;
    }
  return cover_markers (profile, tracks, range);
}

PlateauIntervals *
plateau_intervals_new_pauses (const PlateauProfile *profile, const PlateauIntervals *within)
{
  g_autofree guint32 *tracks = g_new (guint32, profile->n_markers);

  for (guint32 i = 0; i < profile->n_markers; i++)
    tracks[i] = profile->markers[i].flags & PLATEAU_MARKER_GC_PAUSE ? profile->markers[i].track
                                                                    : PLATEAU_NONE;
  return cover_markers (profile, tracks, within);
}

PlateauIntervals *
plateau_intervals_ref (PlateauIntervals *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_intervals (gpointer data)
{
  PlateauIntervals *self = data;

  g_array_unref (self->items);
  g_free (self->track_start);
}

void
plateau_intervals_unref (PlateauIntervals *self)
{
  g_atomic_rc_box_release_full (self, clear_intervals);
}

PlateauIntervalList
plateau_intervals_get (const PlateauIntervals *self, guint32 track)
{
  guint32 first = self->track_start[track];

  return (PlateauIntervalList){ &g_array_index (self->items, PlateauInterval, first),
                                self->track_start[track + 1] - first };
}

double
plateau_intervals_get_length (const PlateauIntervals *self)
{
  double length = 0;

  for (guint i = 0; i < self->items->len; i++)
    {
      const PlateauInterval *interval = &g_array_index (self->items, PlateauInterval, i);

      length += (double)(interval->end - interval->start);
    }
  return length;
}

guint32
plateau_intervals_count_markers (const PlateauIntervals *self)
{
  return self->n_markers;
}

gboolean
plateau_interval_list_overlaps (const PlateauIntervalList *list, gint64 start, gint64 end)
{
  guint32 found = find_interval (list, start);

  return found < list->n_items && list->items[found].start < MAX (end, start + 1);
}

/* The length of the list's intervals up to @time, which is before the one after @interval. */
static gint64
measure_until (const PlateauInterval *interval, gint64 time)
{
  return interval->before + (CLAMP (time, interval->start, interval->end) - interval->start);
}

gint64
plateau_interval_list_measure (PlateauIntervalList *list, gint64 start, gint64 end)
{
  guint32 last = 0;

  for (; list->n_items > 0 && list->items->end <= start; list->n_items--)
    list->items++;
  if (list->n_items == 0)
    return 0;

  if (list->n_items > 1 && list->items[1].start < end)
    last = find_interval (list, end);
  return measure_until (&list->items[MIN (last, list->n_items - 1)], end)
         - measure_until (list->items, start);
}
