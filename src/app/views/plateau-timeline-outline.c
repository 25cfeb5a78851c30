/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-timeline-outline.h"

#include "plateau-widgets.h"

#define LEAST_ROOM 32
/* The rows leave the rest of the window's height to the graph. */
#define MAX_WINDOW_SHARE 0.6

static const PlateauQuery *
get_query (const PlateauTimelineOutline *self)
{
  return plateau_view_state_get_query (plateau_pane_get_state (self->pane));
}

void
plateau_timeline_outline_init (PlateauTimelineOutline *self,
                               gpointer pane,
                               void (*changed) (gpointer pane))
{
  *self = (PlateauTimelineOutline){ pane, changed, .room = PLATEAU_TIMELINE_ROOM,
                                    .cursor = PLATEAU_NONE, .pointed = PLATEAU_NONE };
  self->scroll = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  self->options.toggled = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

void
plateau_timeline_outline_clear (PlateauTimelineOutline *self)
{
  g_clear_pointer (&self->plan, plateau_timeline_plan_free);
  g_hash_table_unref (self->options.toggled);
  g_object_unref (self->scroll);
}

static int
get_most_room (const PlateauTimelineOutline *self)
{
  GtkRoot *root = gtk_widget_get_root (GTK_WIDGET (self->pane));
  int height = root != NULL ? gtk_widget_get_height (GTK_WIDGET (root)) : 0;

  return MAX ((int)(height * MAX_WINDOW_SHARE), PLATEAU_TIMELINE_ROOM);
}

/* The cursor stays on its row, if that is still shown. */
static void
make_plan (PlateauTimelineOutline *self, PlateauTimelineRows *rows)
{
  g_autoptr (PlateauTimelinePlan) old = g_steal_pointer (&self->plan);
  guint32 row = self->cursor != PLATEAU_NONE && old->rows == rows ? old->lines[self->cursor].row
                                                                  : PLATEAU_NONE;
  gboolean pointed = self->pointed == self->cursor;

  self->options.text_scale = plateau_style_get_text_scale ();
  self->options.room = self->options.named ? get_most_room (self) : self->room;
  self->plan = rows != NULL ? plateau_timeline_plan_new (rows, &self->options) : NULL;
  self->cursor = PLATEAU_NONE;
  for (guint32 i = 0; self->plan != NULL && i < self->plan->n_lines; i++)
    if (self->plan->lines[i].row == row)
      self->cursor = i;
  self->pointed = pointed ? self->cursor : PLATEAU_NONE;
  gtk_widget_queue_resize (GTK_WIDGET (self->pane));
  self->changed (self->pane);
}

void
plateau_timeline_outline_set_rows (PlateauTimelineOutline *self, PlateauTimelineRows *rows)
{
  self->stale = FALSE;
  if (rows != (self->plan != NULL ? self->plan->rows : NULL))
    make_plan (self, rows);
}

void
plateau_timeline_outline_arrange (PlateauTimelineOutline *self)
{
  make_plan (self, self->plan != NULL ? self->plan->rows : NULL);
}

void
plateau_timeline_outline_follow_query (PlateauTimelineOutline *self)
{
  const PlateauProfile *profile = plateau_pane_get_profile (self->pane);
  guint32 n_tracks[2] = { 0 }; /* busy, idle */
  guint32 n_chosen[2] = { 0 };

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      int idle = profile->tracks[track].is_idle ? 1 : 0;

      n_tracks[idle]++;
      n_chosen[idle] += plateau_query_has_track (get_query (self), track) ? 1 : 0;
    }
  self->n_idle = n_tracks[1];
  self->narrowed = n_chosen[0] < n_tracks[0] || (n_chosen[1] > 0 && n_chosen[1] < n_tracks[1]);
  if (self->options.idle != (n_chosen[1] > 0))
    {
      self->options.idle = n_chosen[1] > 0;
      plateau_timeline_outline_arrange (self);
    }
}

int
plateau_timeline_outline_get_height (const PlateauTimelineOutline *self)
{
  return self->plan != NULL ? MIN (self->plan->height, self->options.room) : LEAST_ROOM;
}

void
plateau_timeline_outline_resize (PlateauTimelineOutline *self, int room)
{
  int most = get_most_room (self);

  self->room = CLAMP (room, LEAST_ROOM, most);
  self->options.named = FALSE;
  plateau_timeline_outline_arrange (self);
}

guint32
plateau_timeline_outline_pick (const PlateauTimelineOutline *self, double y)
{
  double scroll = (int)gtk_adjustment_get_value (self->scroll);

  y -= plateau_timeline_get_ruler_height (self->options.text_scale);
  if (self->plan == NULL || self->stale || y < 0 || y >= gtk_adjustment_get_page_size (self->scroll)
      || y + scroll >= self->plan->height)
    return PLATEAU_NONE;
  return plateau_timeline_plan_find (self->plan, y + scroll);
}

void
plateau_timeline_outline_point (PlateauTimelineOutline *self, guint32 line)
{
  if (line == self->pointed)
    return;
  self->pointed = line;
  self->changed (self->pane);
}

void
plateau_timeline_outline_move (PlateauTimelineOutline *self, gint64 line)
{
  const PlateauTimelineLine *target;

  self->pointed = self->cursor = (guint32)CLAMP (line, 0, self->plan->n_lines - 1);
  target = &self->plan->lines[self->cursor];
  gtk_adjustment_clamp_page (self->scroll, target->y, target->y + target->height);
  self->changed (self->pane);
}

gboolean
plateau_timeline_outline_fold (PlateauTimelineOutline *self, guint32 line, gboolean folded)
{
  const PlateauTimelineRow *row =
      line != PLATEAU_NONE ? plateau_timeline_plan_get_row (self->plan, line) : NULL;

  if (row == NULL || row->key == NULL)
    return FALSE;
  if (folded == row->starts_folded)
    g_hash_table_remove (self->options.toggled, row->key);
  else
    g_hash_table_add (self->options.toggled, g_strdup (row->key));
  plateau_timeline_outline_arrange (self);
  return TRUE;
}

/* Chooses the idle threads or not, as @idle says, and all others too if @all. */
static void
set_tracks (PlateauTimelineOutline *self, gboolean all, gboolean idle)
{
  const PlateauProfile *profile = plateau_pane_get_profile (self->pane);
  g_autoptr (PlateauQuery) query = plateau_query_copy (get_query (self));
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 track = 0; track < profile->n_tracks; track++)
    if (profile->tracks[track].is_idle ? idle : all || plateau_query_has_track (query, track))
      g_array_append_val (tracks, track);
  g_clear_pointer (&query->tracks, g_array_unref);
  if (tracks->len < profile->n_tracks)
    query->tracks = g_steal_pointer (&tracks);
  plateau_view_state_set_query (plateau_pane_get_state (self->pane), query);
}

void
plateau_timeline_outline_choose_all (PlateauTimelineOutline *self, gboolean idle)
{
  set_tracks (self, TRUE, idle);
}

void
plateau_timeline_outline_toggle_idle (PlateauTimelineOutline *self)
{
  const PlateauProfile *profile = plateau_pane_get_profile (self->pane);
  gboolean only_idle = TRUE;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    only_idle &=
        profile->tracks[track].is_idle || !plateau_query_has_track (get_query (self), track);
  set_tracks (self, only_idle, !self->options.idle);
}

gboolean
plateau_timeline_outline_can_choose (const PlateauTimelineOutline *self, guint32 line)
{
  const PlateauTimelineRow *row =
      line != PLATEAU_NONE ? plateau_timeline_plan_get_row (self->plan, line) : NULL;

  /* A comparison needs both its sides, so there is nothing to choose in a whole one. */
  return row != NULL && row->group != NULL
         && (self->narrowed
             || (self->plan->rows->n_threads > 1 && !plateau_timeline_row_is_side (row)));
}

/* Whether @query has a thread with a row; in a comparison, one on each side of @group. */
static gboolean
keeps_a_thread (const PlateauTimelineOutline *self,
                const PlateauTrackGroup *group,
                const PlateauQuery *query)
{
  const PlateauTimelineRows *rows = self->plan->rows;
  gboolean kept[PLATEAU_N_SIDES] = { !group->on_side[PLATEAU_BEFORE],
                                     !group->on_side[PLATEAU_AFTER] };

  for (const PlateauTimelineRow *row = rows->items; row < rows->items + rows->n_items; row++)
    if (row->kind == PLATEAU_TIMELINE_THREAD
        && plateau_track_group_count_chosen (row->group, query) > 0)
      kept[row->group->on_side[PLATEAU_BEFORE] ? PLATEAU_BEFORE : PLATEAU_AFTER] = TRUE;
  return kept[PLATEAU_BEFORE] && kept[PLATEAU_AFTER];
}

gboolean
plateau_timeline_outline_choose (PlateauTimelineOutline *self, guint32 line, gboolean toggle)
{
  g_autoptr (PlateauQuery) query = plateau_query_copy (get_query (self));
  PlateauChoice choice = PLATEAU_CHOOSE_ONLY;
  const PlateauTrackGroup *group;

  if (!plateau_timeline_outline_can_choose (self, line))
    return FALSE;
  group = plateau_timeline_plan_get_row (self->plan, line)->group;
  if (toggle)
    choice = plateau_track_group_count_chosen (group, query) == group->tracks->len
                 ? PLATEAU_CHOOSE_REMOVE
                 : PLATEAU_CHOOSE_ADD;
  plateau_track_group_choose (group, choice, plateau_pane_get_profile (self->pane), query);
  if (plateau_query_equal (query, get_query (self)) || !keeps_a_thread (self, group, query))
    plateau_timeline_outline_choose_all (self, self->options.idle);
  else
    plateau_view_state_set_query (plateau_pane_get_state (self->pane), query);
  return TRUE;
}
