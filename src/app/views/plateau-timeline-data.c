/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-timeline-data.h"

#include "plateau-runner.h"

/* Tracks this far off screen are kept ready for scrolling. */
#define SPARE_TRACKS 12

struct _PlateauTimelineData
{
  PlateauAnalysis *analysis;
  PlateauRunner *runner;
  void (*changed) (gpointer);
  gpointer owner;

  PlateauQuery *query;
  guint n_columns;
  guint32 first_track;
  guint32 end_track;

  PlateauTimeline *timeline;
  PlateauQuery *timeline_query;
  GHashTable *tracks;
};

typedef struct
{
  PlateauProfile *profile;
  PlateauQuery *query;
  guint n_columns;
  PlateauTimeline *timeline;
  GHashTable *tracks; /* the missing ones, with NULL for the worker to replace */
} Job;

static GHashTable *
create_track_table (void)
{
  return g_hash_table_new_full (NULL, NULL, NULL, g_free);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  g_object_unref (job->profile);
  g_clear_pointer (&job->query, plateau_query_free);
  g_clear_pointer (&job->timeline, plateau_timeline_unref);
  g_hash_table_unref (job->tracks);
  g_free (job);
}

static gpointer
prepare (gpointer owner)
{
  PlateauTimelineData *self = owner;
  Job *job = g_new0 (Job, 1);

  job->profile = g_object_ref (plateau_analysis_get_profile (self->analysis));
  job->query = plateau_query_copy (self->query);
  job->n_columns = self->n_columns;
  job->tracks = create_track_table ();
  if (self->timeline != NULL && self->timeline->n_columns == self->n_columns
      && plateau_query_equal (self->timeline_query, self->query))
    job->timeline = plateau_timeline_ref (self->timeline);

  for (guint32 track = self->first_track; track < self->end_track; track++)
    if (job->timeline == NULL || !g_hash_table_contains (self->tracks, GUINT_TO_POINTER (track)))
      g_hash_table_insert (job->tracks, GUINT_TO_POINTER (track), NULL);
  return job;
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  GHashTableIter iter;
  gpointer track;

  if (job->timeline == NULL)
    job->timeline = plateau_timeline_new (job->profile, job->query, job->n_columns, cancellable);
  g_hash_table_iter_init (&iter, job->tracks);
  while (g_hash_table_iter_next (&iter, &track, NULL))
    g_hash_table_iter_replace (
        &iter, plateau_timeline_weigh_track (job->timeline, GPOINTER_TO_UINT (track), cancellable));
}

static gboolean
is_far (gpointer key, gpointer activity, gpointer data)
{
  const PlateauTimelineData *self = data;

  return GPOINTER_TO_UINT (key) < self->first_track || GPOINTER_TO_UINT (key) >= self->end_track;
}

static gboolean
move_track (gpointer key, gpointer activity, gpointer table)
{
  g_hash_table_insert (table, key, activity);
  return TRUE;
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauTimelineData *self = owner;
  Job *job = data;

  if (job->timeline != self->timeline)
    {
      g_clear_pointer (&self->timeline, plateau_timeline_unref);
      g_clear_pointer (&self->timeline_query, plateau_query_free);
      self->timeline = g_steal_pointer (&job->timeline);
      self->timeline_query = g_steal_pointer (&job->query);
      g_hash_table_remove_all (self->tracks);
    }
  g_hash_table_foreach_steal (job->tracks, move_track, self->tracks);
  g_hash_table_foreach_remove (self->tracks, is_far, self);
  self->changed (self->owner);
}

PlateauTimelineData *
plateau_timeline_data_new (PlateauAnalysis *analysis, void (*changed) (gpointer), gpointer owner)
{
  static const PlateauJobType job_type = { prepare, work, deliver, free_job };
  PlateauTimelineData *self = g_new0 (PlateauTimelineData, 1);

  self->analysis = analysis;
  self->runner = plateau_runner_new (&job_type, self);
  self->changed = changed;
  self->owner = owner;
  self->query = plateau_query_new ();
  self->tracks = create_track_table ();
  return self;
}

void
plateau_timeline_data_free (PlateauTimelineData *self)
{
  plateau_runner_free (self->runner);
  plateau_query_free (self->query);
  g_clear_pointer (&self->timeline, plateau_timeline_unref);
  g_clear_pointer (&self->timeline_query, plateau_query_free);
  g_hash_table_unref (self->tracks);
  g_free (self);
}

void
plateau_timeline_data_request (PlateauTimelineData *self,
                               guint n_columns,
                               guint32 first_track,
                               guint32 end_track)
{
  const PlateauQuery *whole =
      plateau_view_state_get_query (plateau_analysis_get_state (self->analysis));
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  query->metric = g_strdup (whole->metric);
  query->tracks = whole->tracks != NULL ? g_array_copy (whole->tracks) : NULL;
  if (end_track > first_track)
    {
      first_track -= MIN (first_track, SPARE_TRACKS);
      end_track =
          MIN (end_track + SPARE_TRACKS, plateau_analysis_get_profile (self->analysis)->n_tracks);
    }
  if (n_columns == self->n_columns && first_track == self->first_track
      && end_track == self->end_track && plateau_query_equal (query, self->query))
    return;

  plateau_query_free (self->query);
  self->query = g_steal_pointer (&query);
  self->n_columns = n_columns;
  self->first_track = first_track;
  self->end_track = end_track;
  plateau_runner_request (self->runner);
}

const PlateauTimeline *
plateau_timeline_data_get_timeline (PlateauTimelineData *self)
{
  return self->timeline;
}

GHashTable *
plateau_timeline_data_get_tracks (PlateauTimelineData *self)
{
  return self->tracks;
}
