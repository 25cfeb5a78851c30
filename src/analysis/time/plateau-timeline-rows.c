/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-timeline-rows.h"

#include <glib/gi18n-lib.h>

#include "plateau-delta.h"
#include "plateau-escape.h"

/* More threads than this have no room for their names, so they get a heading even if it holds all.
 */
#define FEW_THREADS 8
/* More threads of one parent than this are a crowd. */
#define SMALL_FAMILY 4
#define FEW_COUNTERS 3
/* With more threads than this, markers and counters come first, or they would be scrolled away. */
#define SCREENFUL 56

typedef struct
{
  const PlateauProfile *profile;
  const PlateauQuery *query;
  guint32 metric;
  double (*sums)[PLATEAU_N_SERIES]; /* per track */
  GArray *rows;
} Build;

/* The tracks of one parent. */
typedef struct
{
  const GArray *tracks;
  gboolean one_name;
  gboolean one_process;
} Siblings;

/* Outermost first. */
static const PlateauTrackGrouping levels[] = { PLATEAU_TRACKS_BY_SIDE, PLATEAU_TRACKS_BY_PROCESS,
                                               PLATEAU_TRACKS_BY_LIKE_NAME, PLATEAU_TRACKS_BY_NAME,
                                               PLATEAU_TRACKS_APART };

static const PlateauTrack *
get_track (const Build *self, const GArray *tracks, guint i)
{
  return &self->profile->tracks[g_array_index (tracks, guint32, i)];
}

static gboolean
spans_runs (const Build *self, const GArray *tracks)
{
  return get_track (self, tracks, 0)->run != get_track (self, tracks, tracks->len - 1)->run;
}

static PlateauSide
get_side (const Build *self, const PlateauTrackGroup *group)
{
  return plateau_query_map_side (self->query,
                                 group->on_side[PLATEAU_BEFORE] ? PLATEAU_BEFORE : PLATEAU_AFTER);
}

static int
compare_tracks (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *)a > *(const guint32 *)b) - (*(const guint32 *)a < *(const guint32 *)b);
}

/* The busier comes first. */
static int
compare_sums (const PlateauTimelineRow *a, const PlateauTimelineRow *b)
{
  for (guint i = 0; i < PLATEAU_N_SERIES; i++)
    if (a->sums[i] != b->sums[i])
      return a->sums[i] > b->sums[i] ? -1 : 1;
  return compare_tracks (a->group->tracks->data, b->group->tracks->data);
}

static int
compare_rows (gconstpointer first, gconstpointer second, gpointer build)
{
  const PlateauTimelineRow *a = first;
  const PlateauTimelineRow *b = second;

  if (plateau_timeline_row_is_side (a))
    return (int)get_side (build, a->group) - (int)get_side (build, b->group);
  return compare_sums (a, b);
}

static gboolean
deserves_row (const PlateauTrackGroup *group,
              const Siblings *siblings,
              const PlateauTimelineRow *parent)
{
  if (group->grouping == PLATEAU_TRACKS_APART || group->grouping == PLATEAU_TRACKS_BY_SIDE)
    return TRUE;
  /* Two like names are read as quickly as the heading that would cost the graph a row. */
  if (group->tracks->len < siblings->tracks->len)
    return group->tracks->len > (group->grouping == PLATEAU_TRACKS_BY_LIKE_NAME ? 2 : 1);
  return parent == NULL && siblings->tracks->len > FEW_THREADS
         && group->grouping == PLATEAU_TRACKS_BY_LIKE_NAME;
}

static gboolean
uses_level (const Build *self,
            PlateauTrackGrouping grouping,
            const GArray *tracks,
            const PlateauTimelineRow *parent)
{
  if (grouping == PLATEAU_TRACKS_BY_SIDE)
    return parent == NULL && !get_track (self, tracks, 0)->is_idle
           && plateau_profile_is_comparison (self->profile);
  return grouping != PLATEAU_TRACKS_BY_NAME || self->profile->n_runs > 1;
}

/* The runs of one thread go by their files. */
static char *
dup_thread_title (const Build *self,
                  const PlateauTrackGroup *group,
                  const Siblings *siblings,
                  const PlateauTimelineRow *parent)
{
  const PlateauTrack *track = get_track (self, group->tracks, 0);

  if (siblings->one_name && spans_runs (self, siblings->tracks) && !track->has_namesake
      && (!track->among_processes || siblings->one_process))
    return plateau_escape_line (self->profile->runs[track->run].name);
  if (track->name == 0 || track->has_namesake || (track->among_processes && !siblings->one_process)
      || (parent == NULL && self->profile->n_runs > 1))
    return g_strdup (group->title);
  return plateau_escape_line (plateau_profile_string (self->profile, track->name));
}

/* Takes over @group. */
static PlateauTimelineRow
make_row (const Build *self,
          PlateauTrackGroup *group,
          const Siblings *siblings,
          const PlateauTimelineRow *parent)
{
  PlateauTimelineRow row = { .kind = PLATEAU_TIMELINE_THREAD,
                             .depth = parent != NULL ? parent->depth + 1 : 0,
                             .idle = get_track (self, group->tracks, 0)->is_idle,
                             .group = group };
  gboolean side = plateau_timeline_row_is_side (&row);

  for (guint i = 0; i < group->tracks->len; i++)
    for (guint series = 0; series < PLATEAU_N_SERIES; series++)
      row.sums[series] += self->sums[g_array_index (group->tracks, guint32, i)][series];
  if (group->grouping == PLATEAU_TRACKS_APART)
    {
      row.title = dup_thread_title (self, group, siblings, parent);
      return row;
    }
  row.kind = PLATEAU_TIMELINE_GROUP;
  row.title = g_strdup (side ? plateau_side_get_title (get_side (self, group)) : group->title);
  row.key = g_strdup_printf ("%s\n%d %d %s", parent != NULL ? parent->key : "", row.idle,
                             group->grouping, row.title);
  row.starts_folded = side
                      || (group->one_name && spans_runs (self, group->tracks)
                          && group->tracks->len < siblings->tracks->len);
  return row;
}

/* Pushes the rows that divide @tracks onto @pending, so that the busiest is on top. Tracks that one
 * level leaves ungrouped go on to the next. */
static void
push_children (Build *self, GArray *pending, GArray *tracks, const PlateauTimelineRow *parent)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (PlateauTimelineRow));
  g_autoptr (GArray) rest = g_array_copy (tracks);
  Siblings siblings = { tracks, TRUE, TRUE };
  guint n_threads = 0;

  for (guint i = 1; i < tracks->len; i++)
    {
      siblings.one_name &= get_track (self, tracks, i)->name == get_track (self, tracks, 0)->name;
      siblings.one_process &=
          get_track (self, tracks, i)->process == get_track (self, tracks, 0)->process;
    }
  for (gsize level = 0; level < G_N_ELEMENTS (levels) && rest->len > 0; level++)
    {
      g_autofree PlateauTrackGroup **groups = NULL;
      g_autoptr (GPtrArray) found = NULL;
      gsize n_groups;

      if (!uses_level (self, levels[level], tracks, parent))
        continue;
      found = plateau_track_groups_new (self->profile, rest, levels[level], self->metric);
      groups = (PlateauTrackGroup **)g_ptr_array_steal (found, &n_groups);
      n_threads = levels[level] == PLATEAU_TRACKS_APART ? rest->len : 0;
      g_array_set_size (rest, 0);
      for (gsize i = 0; i < n_groups; i++)
        if (deserves_row (groups[i], &siblings, parent))
          {
            PlateauTimelineRow row = make_row (self, groups[i], &siblings, parent);

            row.in_crowd = n_threads > SMALL_FAMILY;
            g_array_append_val (rows, row);
          }
        else
          {
            g_array_append_vals (rest, groups[i]->tracks->data, groups[i]->tracks->len);
            plateau_track_group_free (groups[i]);
          }
      g_array_sort (rest, compare_tracks);
    }
  g_array_sort_with_data (rows, compare_rows, self);
  for (guint i = rows->len; i-- > 0;)
    g_array_append_val (pending, g_array_index (rows, PlateauTimelineRow, i));
}

static void
add_threads (Build *self, GArray *tracks)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (PlateauTimelineRow));

  push_children (self, pending, tracks, NULL);
  while (pending->len > 0)
    {
      PlateauTimelineRow row = g_array_index (pending, PlateauTimelineRow, pending->len - 1);

      g_array_set_size (pending, pending->len - 1);
      g_array_append_val (self->rows, row);
      if (row.kind == PLATEAU_TIMELINE_GROUP)
        push_children (self, pending, row.group->tracks, &row);
    }
}

static void
add_row (Build *self, PlateauTimelineRow row, const char *title)
{
  row.title = plateau_escape_line (title);
  g_array_append_val (self->rows, row);
}

static void
add_markers (Build *self)
{
  gboolean pauses = FALSE;
  gboolean others = FALSE;

  for (guint32 i = 0; i < self->profile->n_markers; i++)
    {
      guint flags = self->profile->markers[i].flags;

      pauses |= (flags & PLATEAU_MARKER_GC_PAUSE) != 0;
      others |= (flags & (PLATEAU_MARKER_GC_PAUSE | PLATEAU_MARKER_STATE)) == 0;
    }
  if (pauses && others)
    add_row (self, (PlateauTimelineRow){ PLATEAU_TIMELINE_MARKERS }, _ ("Markers and GC"));
  else if (pauses || others)
    add_row (self, (PlateauTimelineRow){ PLATEAU_TIMELINE_MARKERS },
             pauses ? _ ("GC pauses") : _ ("Markers"));
}

static void
add_markers_and_counters (Build *self)
{
  const PlateauProfile *profile = self->profile;
  guint depth = profile->n_counters > (profile->n_runs > 1 ? 1 : FEW_COUNTERS) ? 1 : 0;

  if (!plateau_profile_is_comparison (profile))
    add_markers (self);
  if (depth > 0)
    add_row (self,
             (PlateauTimelineRow){ PLATEAU_TIMELINE_COUNTERS, .key = g_strdup ("counters"),
                                   .starts_folded = TRUE },
             _ ("Counters"));
  for (guint32 i = 0; i < profile->n_counters; i++)
    add_row (self, (PlateauTimelineRow){ PLATEAU_TIMELINE_COUNTER, depth, .counter = i },
             plateau_profile_string (profile, profile->counters[i].name));
}

static guint32
find_busiest (const PlateauTimelineRows *self)
{
  guint32 best = PLATEAU_NONE;

  for (guint32 i = 0; i < self->n_items; i++)
    if (self->items[i].kind == PLATEAU_TIMELINE_THREAD
        && (best == PLATEAU_NONE || compare_sums (&self->items[i], &self->items[best]) < 0))
      best = i;
  return best;
}

PlateauTimelineRows *
plateau_timeline_rows_new (const PlateauTimeline *timeline,
                           const PlateauQuery *query,
                           GCancellable *cancellable)
{
  const PlateauProfile *profile = timeline->profile;
  PlateauTimelineRows *self = g_atomic_rc_box_new0 (PlateauTimelineRows);
  g_autoptr (GArray) busy = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_autoptr (GArray) idle = g_array_new (FALSE, FALSE, sizeof (guint32));
  Build build = { profile, query, timeline->metric,
                  g_malloc_n (profile->n_tracks, sizeof *build.sums),
                  g_array_new (FALSE, FALSE, sizeof (PlateauTimelineRow)) };

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      double *sums = build.sums[track];

      plateau_timeline_sum_track (timeline, track, sums, cancellable);
      if (sums[PLATEAU_SERIES_RUNNING] + sums[PLATEAU_SERIES_RUNNABLE]
              + sums[PLATEAU_SERIES_BLOCKED]
          > 0)
        g_array_append_val (profile->tracks[track].is_idle ? idle : busy, track);
    }
  self->n_threads = busy->len + idle->len;
  self->compared = plateau_profile_is_comparison (profile);

  add_row (&build, (PlateauTimelineRow){ PLATEAU_TIMELINE_SUM }, "");
  if (busy->len > SCREENFUL && !self->compared)
    add_markers_and_counters (&build);
  add_threads (&build, busy);
  add_threads (&build, idle);
  if (busy->len <= SCREENFUL || self->compared)
    add_markers_and_counters (&build);

  self->n_items = build.rows->len;
  self->items = (PlateauTimelineRow *)(gpointer)g_array_free (build.rows, FALSE);
  self->busiest = find_busiest (self);
  g_free (build.sums);
  return self;
}

PlateauTimelineRows *
plateau_timeline_rows_ref (PlateauTimelineRows *self)
{
  return g_atomic_rc_box_acquire (self);
}

static void
clear_rows (gpointer data)
{
  PlateauTimelineRows *self = data;

  for (guint32 i = 0; i < self->n_items; i++)
    {
      g_free (self->items[i].title);
      g_free (self->items[i].key);
      g_clear_pointer (&self->items[i].group, plateau_track_group_free);
    }
  g_free (self->items);
}

void
plateau_timeline_rows_unref (PlateauTimelineRows *self)
{
  g_atomic_rc_box_release_full (self, clear_rows);
}
