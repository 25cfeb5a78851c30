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
  PlateauTimelineStrip *strip;
  PlateauViewState *state;
  gint64 duration;

  /* The drag in progress, and the range that it found. */
  Grip grip;
  double x;
  guint32 name;
  gint64 start;
  gint64 end;
  gboolean moved;
  gboolean changed;
} Input;

/* FALSE if that changes nothing. */
static gboolean
set_range (Input *self, gint64 from, gint64 to, gboolean join)
{
  const PlateauQuery *old = plateau_view_state_get_query (self->state);
  g_autoptr (PlateauQuery) query = plateau_query_copy (old);

  query->has_range = TRUE;
  query->range_start = MAX (MIN (from, to), 0);
  query->range_end = MIN (MAX (from, to), self->duration);
  if (query->range_start >= query->range_end || plateau_query_equal (query, old))
    return FALSE;
  if (join)
    plateau_view_state_join_next (self->state);
  plateau_view_state_set_query (self->state, query);
  return TRUE;
}

/* It keeps its length at the ends of the profile. */
static gboolean
move_range (Input *self, gint64 start, gint64 end, gint64 shift, gboolean join)
{
  shift = MAX (MIN (shift, self->duration - end), -start);
  return set_range (self, start + shift, end + shift, join);
}

static gboolean
clear_range (Input *self)
{
  g_autoptr (PlateauQuery) query = plateau_query_copy (plateau_view_state_get_query (self->state));

  if (!query->has_range)
    return FALSE;
  query->has_range = FALSE;
  query->range_start = query->range_end = 0;
  plateau_view_state_set_query (self->state, query);
  return TRUE;
}

static void
choose_track (Input *self, guint32 track)
{
  g_autoptr (PlateauQuery) query = plateau_query_copy (plateau_view_state_get_query (self->state));

  g_clear_pointer (&query->tracks, g_array_unref);
  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_append_val (query->tracks, track);
  plateau_view_state_set_query (self->state, query);
}

static Grip
find_grip (Input *self, double x)
{
  const PlateauQuery *query = plateau_view_state_get_query (self->state);
  double left = plateau_timeline_strip_get_x (self->strip, query->range_start);
  double right = plateau_timeline_strip_get_x (self->strip, query->range_end);
  /* A narrow range keeps a middle to move it by. */
  double inner = fmin (EDGE_REACH, (right - left) / 4);

  if (!query->has_range || !plateau_timeline_strip_allows_range (self->strip)
      || x < left - EDGE_REACH || x > right + EDGE_REACH)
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
  if (plateau_timeline_strip_pick_name (self->strip, x, y) != PLATEAU_NONE)
    cursor = "pointer";
  else if (plateau_timeline_strip_allows_range (self->strip))
    cursor = cursors[find_grip (self, x)];
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->strip), cursor);
}

static void
on_drag_begin (Input *self, double x, double y)
{
  const PlateauQuery *query = plateau_view_state_get_query (self->state);
  GtkWidget *widget = GTK_WIDGET (self->strip);
  GtkWidget *target = gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT);

  if (target != NULL && target != widget)
    return;
  self->grip = find_grip (self, x);
  self->x = x;
  self->name = plateau_timeline_strip_pick_name (self->strip, x, y);
  self->start = query->range_start;
  self->end = query->range_end;
  self->moved = self->changed = FALSE;
  gtk_widget_grab_focus (widget);
}

static void
on_drag_update (Input *self, double dx)
{
  gint64 origin = plateau_timeline_strip_get_time (self->strip, self->x);
  gint64 shift = plateau_timeline_strip_get_time (self->strip, self->x + dx) - origin;

  self->moved |= fabs (dx) >= DRAG_THRESHOLD;
  if (self->grip == GRIP_NONE || !self->moved || !plateau_timeline_strip_allows_range (self->strip))
    return;

  gtk_widget_set_has_tooltip (GTK_WIDGET (self->strip), FALSE);
  gtk_widget_set_cursor_from_name (GTK_WIDGET (self->strip),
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
  gtk_widget_set_has_tooltip (GTK_WIDGET (self->strip), TRUE);
}

static void
on_drag_end (Input *self, double dx)
{
  gboolean clicked = self->grip != GRIP_NONE && !self->moved;

  if (clicked && self->name != PLATEAU_NONE)
    choose_track (self, self->name);
  else if (clicked && self->grip == GRIP_OUTSIDE)
    clear_range (self);
  end_drag (self);
  on_motion (self, self->x + dx, 0);
}

static void
step_range (Input *self, int direction, gboolean resize)
{
  const PlateauQuery *query = plateau_view_state_get_query (self->state);
  gint64 step = direction * MAX ((query->range_end - query->range_start) / KEY_STEPS, 1);
  gint64 first = MAX (self->duration / FIRST_RANGE_PARTS, 1);

  if (!query->has_range)
    move_range (self, 0, first, direction > 0 ? 0 : self->duration, FALSE);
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
  /* With Shift it removes every filter, which the window does. */
  if (key == GDK_KEY_Escape && !(modifiers & GDK_SHIFT_MASK))
    {
      end_drag (self);
      return clear_range (self);
    }
  if (!(left || right) || !plateau_timeline_strip_allows_range (self->strip))
    return FALSE;
  step_range (self, left ? -1 : 1, (modifiers & GDK_SHIFT_MASK) != 0);
  return TRUE;
}

void
plateau_timeline_strip_add_input (PlateauTimelineStrip *strip)
{
  PlateauAnalysis *analysis = plateau_timeline_strip_get_analysis (strip);
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  Input *self = g_new0 (Input, 1);

  self->strip = strip;
  self->state = plateau_analysis_get_state (analysis);
  self->duration = plateau_analysis_get_profile (analysis)->duration;
  g_object_set_data_full (G_OBJECT (strip), "plateau-input", self, g_free);

  gtk_event_controller_set_name (drag, "range-drag");
  gtk_event_controller_set_name (keys, "range-keys");
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (end_drag), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (GTK_WIDGET (strip), drag);
  gtk_widget_add_controller (GTK_WIDGET (strip), motion);
  gtk_widget_add_controller (GTK_WIDGET (strip), keys);
}
