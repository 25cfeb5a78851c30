/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-timeline-data.h"

#include <math.h>

#include "plateau-timeline-plan.h"

/* In pixels. Narrower columns hold so few samples that they look like noise. */
#define COLUMN_WIDTH 2
/* The share of a graph's height that its highest running column takes at least. */
#define LEAST_RUNNING_HEIGHT 0.6

PlateauTimelineData *
plateau_timeline_data_new (PlateauProfile *profile,
                           const PlateauQuery *query,
                           PlateauIntervals *intervals,
                           int span)
{
  PlateauTimelineData *self = g_new0 (PlateauTimelineData, 1);

  self->profile = g_object_ref (profile);
  self->query = plateau_query_new ();
  self->query->metric = g_strdup (query->metric);
  self->query->tracks = query->tracks != NULL ? g_array_copy (query->tracks) : NULL;
  self->query->swap = query->swap;
  self->intervals = intervals != NULL ? plateau_intervals_ref (intervals) : NULL;
  self->n_columns = (guint)MAX (span / COLUMN_WIDTH, 1);
  self->activities = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
  self->covers = g_hash_table_new_full (NULL, NULL, NULL, (GDestroyNotify)g_bytes_unref);
  return self;
}

void
plateau_timeline_data_free (PlateauTimelineData *self)
{
  g_hash_table_unref (self->activities);
  g_hash_table_unref (self->covers);
  g_clear_pointer (&self->wanted, g_array_unref);
  g_clear_pointer (&self->rows, plateau_timeline_rows_unref);
  g_clear_pointer (&self->timeline, plateau_timeline_unref);
  g_clear_pointer (&self->intervals, plateau_intervals_unref);
  plateau_query_free (self->query);
  g_object_unref (self->profile);
  g_free (self);
}

gboolean
plateau_timeline_data_same_rows (const PlateauTimelineData *a, const PlateauTimelineData *b)
{
  return a->profile == b->profile && a->query->swap == b->query->swap
         && g_strcmp0 (a->query->metric, b->query->metric) == 0;
}

static gboolean
has_same_timeline (const PlateauTimelineData *a, const PlateauTimelineData *b)
{
  return a->profile == b->profile && a->n_columns == b->n_columns
         && plateau_query_equal (a->query, b->query);
}

static gboolean
wants (const PlateauTimelineData *self, guint32 row)
{
  for (guint i = 0; self->wanted != NULL && i < self->wanted->len; i++)
    if (g_array_index (self->wanted, guint32, i) == row)
      return TRUE;
  return FALSE;
}

gboolean
plateau_timeline_data_includes (const PlateauTimelineData *self, const PlateauTimelineData *request)
{
  for (guint i = 0; request->wanted != NULL && i < request->wanted->len; i++)
    if (!wants (self, g_array_index (request->wanted, guint32, i)))
      return FALSE;
  return has_same_timeline (self, request) && self->intervals == request->intervals;
}

static void
share (GHashTable *to, GHashTable *from, guint32 row)
{
  GBytes *bytes = g_hash_table_lookup (from, GUINT_TO_POINTER (row));

  if (bytes != NULL)
    g_hash_table_insert (to, GUINT_TO_POINTER (row), g_bytes_ref (bytes));
}

void
plateau_timeline_data_reuse (PlateauTimelineData *self, const PlateauTimelineData *known)
{
  if (!plateau_timeline_data_same_rows (self, known))
    return;
  self->rows = plateau_timeline_rows_ref (known->rows);
  if (self->n_columns != known->n_columns)
    return;
  if (has_same_timeline (self, known))
    self->timeline = plateau_timeline_ref (known->timeline);
  share (self->activities, known->activities, known->rows->busiest);
  for (guint side = 0; side < PLATEAU_N_SIDES; side++)
    share (self->activities, known->activities, known->sides[side]);
  for (guint i = 0; self->wanted != NULL && i < self->wanted->len; i++)
    {
      share (self->activities, known->activities, g_array_index (self->wanted, guint32, i));
      if (self->intervals == known->intervals)
        share (self->covers, known->covers, g_array_index (self->wanted, guint32, i));
    }
}

static void
weigh_row (PlateauTimelineData *self, guint32 row, GCancellable *cancellable)
{
  const PlateauTrackGroup *group = self->rows->items[row].group;
  gsize size = sizeof (PlateauActivity) + self->n_columns * sizeof (double[PLATEAU_N_SERIES]);

  if (group != NULL && plateau_timeline_data_get_activity (self, row) == NULL)
    g_hash_table_insert (
        self->activities, GUINT_TO_POINTER (row),
        g_bytes_new_take (
            plateau_timeline_weigh_tracks (self->timeline, group->tracks, cancellable), size));
}

static void
cover_row (PlateauTimelineData *self, guint32 index)
{
  const PlateauTimelineRow *row = &self->rows->items[index];
  g_autoptr (GArray) all = g_array_new (FALSE, FALSE, sizeof (guint32));
  float *shares;

  if ((row->group == NULL && row->kind != PLATEAU_TIMELINE_SUM)
      || plateau_timeline_data_get_cover (self, index) != NULL)
    return;
  for (guint32 track = 0; row->group == NULL && track < self->profile->n_tracks; track++)
    g_array_append_val (all, track);
  shares = plateau_timeline_cover (self->timeline, self->intervals,
                                   row->group != NULL ? row->group->tracks : all);
  g_hash_table_insert (self->covers, GUINT_TO_POINTER (index),
                       g_bytes_new_take (shares, self->n_columns * sizeof *shares));
}

static GArray *
list_first_rows (PlateauTimelineRows *rows)
{
  PlateauTimelineOptions options = { .room = PLATEAU_TIMELINE_ROOM, .text_scale = 1 };
  g_autoptr (PlateauTimelinePlan) plan = plateau_timeline_plan_new (rows, &options);

  return plateau_timeline_plan_list (plan, 0, options.room, 0);
}

void
plateau_timeline_data_fill (PlateauTimelineData *self, GCancellable *cancellable)
{
  guint n_sides = 0;

  if (self->timeline == NULL)
    self->timeline =
        plateau_timeline_new (self->profile, self->query, self->n_columns, cancellable);
  if (self->rows == NULL)
    self->rows = plateau_timeline_rows_new (self->timeline, self->query, cancellable);
  if (self->wanted == NULL)
    self->wanted = list_first_rows (self->rows);

  for (guint32 row = 0; self->rows->compared && row < self->rows->n_items; row++)
    if (plateau_timeline_row_is_side (&self->rows->items[row]))
      weigh_row (self, self->sides[n_sides++] = row, cancellable);
  if (self->rows->busiest != PLATEAU_NONE)
    weigh_row (self, self->rows->busiest, cancellable);
  for (guint i = 0; i < self->wanted->len && !g_cancellable_is_cancelled (cancellable); i++)
    {
      weigh_row (self, g_array_index (self->wanted, guint32, i), cancellable);
      if (self->intervals != NULL)
        cover_row (self, g_array_index (self->wanted, guint32, i));
    }
}

static gconstpointer
look_up (GHashTable *table, guint32 row)
{
  GBytes *bytes = g_hash_table_lookup (table, GUINT_TO_POINTER (row));

  return bytes != NULL ? g_bytes_get_data (bytes, NULL) : NULL;
}

const PlateauActivity *
plateau_timeline_data_get_activity (const PlateauTimelineData *self, guint32 row)
{
  return self->rows->items[row].kind == PLATEAU_TIMELINE_SUM ? self->timeline->activity
                                                             : look_up (self->activities, row);
}

const float *
plateau_timeline_data_get_cover (const PlateauTimelineData *self, guint32 row)
{
  return look_up (self->covers, row);
}

/* Many waiting threads would flatten the running ones, so their waiting is clipped at the top. */
static double
get_own_ceiling (const PlateauTimelineData *self, guint32 row)
{
  const PlateauActivity *activity = plateau_timeline_data_get_activity (self, row);
  double running = (double)self->timeline->duration / self->n_columns;

  if (activity == NULL || activity->peak <= 0)
    return 0;
  if (self->profile->metrics[self->timeline->metric].unit != PLATEAU_UNIT_NANOSECONDS)
    return activity->peak;
  for (guint i = 0; i < self->n_columns; i++)
    running = fmax (running, activity->columns[i][PLATEAU_SERIES_RUNNING]);
  return fmin (activity->peak, running / LEAST_RUNNING_HEIGHT);
}

double
plateau_timeline_data_get_ceiling (const PlateauTimelineData *self, guint32 index)
{
  const PlateauTimelineRow *row = &self->rows->items[index];
  double ceiling = get_own_ceiling (self, index);

  /* Threads share a scale, so that one with few samples does not look busy; and so do sides. */
  if (row->kind == PLATEAU_TIMELINE_THREAD)
    return fmax (ceiling, get_own_ceiling (self, self->rows->busiest));
  for (guint side = 0; plateau_timeline_row_is_side (row) && side < PLATEAU_N_SIDES; side++)
    if (self->sides[side] != 0)
      ceiling = fmax (ceiling, get_own_ceiling (self, self->sides[side]));
  return ceiling;
}
