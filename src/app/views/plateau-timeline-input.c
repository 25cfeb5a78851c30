/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-timeline-input.h"

#include <math.h>

/* Pixels */
#define EDGE_REACH 6
#define DRAG_THRESHOLD 3
/* A key moves a range by one part in this many of its length. */
#define KEY_STEPS 4
/* The first key chooses one part in this many of the profile. */
#define FIRST_RANGE_PARTS 10

typedef enum
{
  GRIP_NONE,
  GRIP_OUTSIDE,
  GRIP_INSIDE,
  GRIP_START,
  GRIP_END,
} Grip;

typedef struct
{
  GtkWidget *strip;
  gboolean (*allows_range) (gpointer pane);
  PlateauItem (*pick) (gpointer pane, double x, double y);

  /* The drag in progress, and the range that it found. */
  Grip grip;
  double x;
  double y;
  gint64 start;
  gint64 end;
  gboolean moved;
  gboolean changed;
} Input;

static const PlateauQuery *
get_query (Input *self)
{
  return plateau_view_state_get_query (plateau_pane_get_state (self->strip));
}

static gint64
get_duration (gpointer pane)
{
  return plateau_pane_get_profile (pane)->duration;
}

static int
get_span (gpointer pane)
{
  return MAX (gtk_widget_get_width (pane) - 2 * PLATEAU_PICTURE_MARGIN, 1);
}

gint64
plateau_timeline_input_get_time (gpointer pane, double x)
{
  return plateau_round_time ((x - PLATEAU_PICTURE_MARGIN) / get_span (pane)
                             * (double)get_duration (pane));
}

static double
get_x (gpointer pane, gint64 time)
{
  double share = (double)time / (double)MAX (get_duration (pane), 1);

  return PLATEAU_PICTURE_MARGIN + CLAMP (share, 0, 1) * get_span (pane);
}

/* FALSE if that changes nothing. */
static gboolean
set_range (Input *self, gint64 from, gint64 to, gboolean join)
{
  const PlateauQuery *old = get_query (self);
  g_autoptr (PlateauQuery) query = plateau_query_copy (old);

  query->has_range = TRUE;
  query->range_start = MAX (MIN (from, to), 0);
  query->range_end = MIN (MAX (from, to), get_duration (self->strip));
  if (query->range_start >= query->range_end || plateau_query_equal (query, old))
    return FALSE;
  if (join)
    plateau_view_state_join_next (plateau_pane_get_state (self->strip));
  plateau_view_state_set_query (plateau_pane_get_state (self->strip), query);
  return TRUE;
}

/* The range keeps its length at the ends of the profile. */
static gboolean
move_range (Input *self, gint64 start, gint64 end, gint64 shift, gboolean join)
{
  shift = MAX (MIN (shift, get_duration (self->strip) - end), -start);
  return set_range (self, start + shift, end + shift, join);
}

static gboolean
clear_range (Input *self)
{
  g_autoptr (PlateauQuery) query = plateau_query_copy (get_query (self));

  if (!query->has_range)
    return FALSE;
  query->has_range = FALSE;
  query->range_start = query->range_end = 0;
  plateau_view_state_set_query (plateau_pane_get_state (self->strip), query);
  return TRUE;
}

static void
choose_track (Input *self, guint32 track)
{
  g_autoptr (PlateauQuery) query = plateau_query_copy (get_query (self));

  g_clear_pointer (&query->tracks, g_array_unref);
  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_append_val (query->tracks, track);
  plateau_view_state_set_query (plateau_pane_get_state (self->strip), query);
}

static Grip
find_grip (Input *self, double x)
{
  const PlateauQuery *query = get_query (self);
  double left = get_x (self->strip, query->range_start);
  double right = get_x (self->strip, query->range_end);
  /* A narrow range keeps a middle to move it by. */
  double inner = fmin (EDGE_REACH, (right - left) / 4);

  if (!query->has_range || !self->allows_range (self->strip) || x < left - EDGE_REACH
      || x > right + EDGE_REACH)
    return GRIP_OUTSIDE;
  if (x < left + inner)
    return GRIP_START;
  return x > right - inner ? GRIP_END : GRIP_INSIDE;
}

static void
on_motion (Input *self, double x, double y)
{
  static const char *const cursors[] = {
    [GRIP_OUTSIDE] = "text",
    [GRIP_INSIDE] = "grab",
    [GRIP_START] = "ew-resize",
    [GRIP_END] = "ew-resize",
  };
  const char *cursor = NULL;

  if (self->grip != GRIP_NONE)
    return;
  if (self->pick (self->strip, x, y).kind == PLATEAU_ITEM_TRACK_NAME)
    cursor = "pointer";
  else if (self->allows_range (self->strip))
    cursor = cursors[find_grip (self, x)];
  gtk_widget_set_cursor_from_name (self->strip, cursor);
}

static void
on_drag_begin (Input *self, double x, double y)
{
  const PlateauQuery *query = get_query (self);
  GtkWidget *widget = self->strip;
  GtkWidget *target = gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT);

  if (target != NULL && target != widget)
    return;
  self->grip = find_grip (self, x);
  self->x = x;
  self->y = y;
  self->start = query->range_start;
  self->end = query->range_end;
  self->moved = self->changed = FALSE;
  gtk_widget_grab_focus (widget);
}

static void
on_drag_update (Input *self, double dx)
{
  gint64 origin = plateau_timeline_input_get_time (self->strip, self->x);
  gint64 shift = plateau_timeline_input_get_time (self->strip, self->x + dx) - origin;

  self->moved |= fabs (dx) >= DRAG_THRESHOLD;
  if (self->grip == GRIP_NONE || !self->moved || !self->allows_range (self->strip))
    return;

  gtk_widget_set_has_tooltip (self->strip, FALSE);
  gtk_widget_set_cursor_from_name (self->strip,
                                   self->grip == GRIP_INSIDE ? "grabbing" : "ew-resize");
  if (self->grip == GRIP_INSIDE)
    self->changed |= move_range (self, self->start, self->end, shift, self->changed);
  else if (self->grip == GRIP_START)
    self->changed |= set_range (self, self->start + shift, self->end, self->changed);
  else if (self->grip == GRIP_END)
    self->changed |= set_range (self, self->start, self->end + shift, self->changed);
  else
    self->changed |= set_range (self, origin, origin + shift, self->changed);
}

static void
end_drag (Input *self)
{
  self->grip = GRIP_NONE;
  gtk_widget_set_has_tooltip (self->strip, TRUE);
}

static void
on_drag_end (Input *self, double dx)
{
  gboolean clicked = self->grip != GRIP_NONE && !self->moved;
  PlateauItem item = self->pick (self->strip, self->x, self->y);

  if (clicked && item.kind == PLATEAU_ITEM_TRACK_NAME)
    choose_track (self, item.id);
  else if (clicked && self->grip == GRIP_OUTSIDE)
    clear_range (self);
  end_drag (self);
  on_motion (self, self->x + dx, 0);
}

static void
step_range (Input *self, int direction, gboolean resize)
{
  const PlateauQuery *query = get_query (self);
  gint64 step = direction * MAX ((query->range_end - query->range_start) / KEY_STEPS, 1);
  gint64 first = MAX (get_duration (self->strip) / FIRST_RANGE_PARTS, 1);

  if (!query->has_range)
    move_range (self, 0, first, direction > 0 ? 0 : get_duration (self->strip), FALSE);
  else if (resize)
    set_range (self, query->range_start, query->range_end + step, FALSE);
  else
    move_range (self, query->range_start, query->range_end, step, FALSE);
}

static gboolean
on_key (Input *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean left = key == GDK_KEY_Left || key == GDK_KEY_KP_Left;
  gboolean right = key == GDK_KEY_Right || key == GDK_KEY_KP_Right;

  if (modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK))
    return FALSE;
  /* Shift+Escape removes every filter, which the window does. */
  if (key == GDK_KEY_Escape && !(modifiers & GDK_SHIFT_MASK))
    {
      end_drag (self);
      return clear_range (self);
    }
  if (!(left || right) || !self->allows_range (self->strip))
    return FALSE;
  step_range (self, left ? -1 : 1, (modifiers & GDK_SHIFT_MASK) != 0);
  return TRUE;
}

void
plateau_timeline_input_add (gpointer pane,
                            gboolean (*allows_range) (gpointer pane),
                            PlateauItem (*pick) (gpointer pane, double x, double y))
{
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  Input *self = g_new0 (Input, 1);

  *self = (Input){ pane, allows_range, pick };
  g_object_set_data_full (pane, "plateau-input", self, g_free);

  gtk_event_controller_set_name (drag, "range-drag");
  gtk_event_controller_set_name (keys, "range-keys");
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (end_drag), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (pane, drag);
  gtk_widget_add_controller (pane, motion);
  gtk_widget_add_controller (pane, keys);
}
