/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-timeline-data.h"

/* In pixels. Narrower columns hold so few samples that they look like noise. */
#define COLUMN_WIDTH 2
/* Tracks this far off screen are kept ready for scrolling. */
#define SPARE_TRACKS 12

PlateauTimelineData *
plateau_timeline_data_new (PlateauProfile *profile,
                           const PlateauQuery *query,
                           int span,
                           guint32 first_track,
                           guint32 end_track)
{
  PlateauTimelineData *self = g_new0 (PlateauTimelineData, 1);

  self->profile = g_object_ref (profile);
  self->query = plateau_query_new ();
  self->query->metric = g_strdup (query->metric);
  self->query->tracks = query->tracks != NULL ? g_array_copy (query->tracks) : NULL;
  self->n_columns = (guint)MAX (span / COLUMN_WIDTH, 1);
  self->tracks = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
  if (end_track > first_track)
    {
      self->first_track = first_track - MIN (first_track, SPARE_TRACKS);
      self->end_track = MIN (end_track + SPARE_TRACKS, profile->n_tracks);
    }
  return self;
}

void
plateau_timeline_data_free (PlateauTimelineData *self)
{
  g_hash_table_unref (self->tracks);
  g_clear_pointer (&self->timeline, plateau_timeline_unref);
  plateau_query_free (self->query);
  g_object_unref (self->profile);
  g_free (self);
}

static gboolean
has_same_timeline (const PlateauTimelineData *a, const PlateauTimelineData *b)
{
  return a->profile == b->profile && a->n_columns == b->n_columns
         && plateau_query_equal (a->query, b->query);
}

gboolean
plateau_timeline_data_equal (const PlateauTimelineData *a, const PlateauTimelineData *b)
{
  return has_same_timeline (a, b) && a->first_track == b->first_track
         && a->end_track == b->end_track;
}

void
plateau_timeline_data_reuse (PlateauTimelineData *self, const PlateauTimelineData *known)
{
  if (!has_same_timeline (self, known))
    return;
  self->timeline = plateau_timeline_ref (known->timeline);
  for (guint32 track = MAX (self->first_track, known->first_track);
       track < MIN (self->end_track, known->end_track); track++)
    g_hash_table_insert (
        self->tracks, GUINT_TO_POINTER (track),
        g_bytes_ref (g_hash_table_lookup (known->tracks, GUINT_TO_POINTER (track))));
}

void
plateau_timeline_data_fill (PlateauTimelineData *self, GCancellable *cancellable)
{
  gsize size = sizeof (PlateauActivity) + self->n_columns * sizeof (double[PLATEAU_N_SERIES]);

  if (self->timeline == NULL)
    self->timeline =
        plateau_timeline_new (self->profile, self->query, self->n_columns, cancellable);
  for (guint32 track = self->first_track; track < self->end_track; track++)
    if (plateau_timeline_data_get_track (self, track) == NULL)
      g_hash_table_insert (
          self->tracks, GUINT_TO_POINTER (track),
          g_bytes_new_take (plateau_timeline_weigh_track (self->timeline, track, cancellable),
                            size));
}

const PlateauActivity *
plateau_timeline_data_get_track (const PlateauTimelineData *self, guint32 track)
{
  GBytes *activity = g_hash_table_lookup (self->tracks, GUINT_TO_POINTER (track));

  return activity != NULL ? g_bytes_get_data (activity, NULL) : NULL;
}
