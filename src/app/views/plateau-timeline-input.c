/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-timeline-input.h"

#include <math.h>

#include "plateau-widgets.h"

/* Pixels */
#define EDGE_REACH 6
#define DRAG_THRESHOLD 3
#define BOTTOM_REACH 4
#define RESIZE_STEP 50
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
  GRIP_NAMES,
  GRIP_BOTTOM,
} Grip;

typedef struct
{
  GtkWidget *strip;
  gboolean (*allows_range) (gpointer pane);
  PlateauTimelineOutline *outline;

  /* The drag in progress, and the range that it found. */
  Grip grip;
  double x;
  double y;
  gint64 start;
  gint64 end;
  int height; /* of the rows */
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
get_left (gpointer pane)
{
  return plateau_timeline_get_left (gtk_widget_get_width (pane), plateau_style_get_text_scale ());
}

static int
get_span (gpointer pane)
{
  return plateau_timeline_get_span (gtk_widget_get_width (pane), plateau_style_get_text_scale ());
}

gint64
plateau_timeline_input_get_time (gpointer pane, double x)
{
  return plateau_round_time ((x - get_left (pane)) / get_span (pane) * (double)get_duration (pane));
}

static double
get_x (gpointer pane, gint64 time)
{
  double share = (double)time / (double)MAX (get_duration (pane), 1);

  return get_left (pane) + CLAMP (share, 0, 1) * get_span (pane);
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

static Grip
find_grip (Input *self, double x, double y)
{
  const PlateauQuery *query = get_query (self);
  double left = get_x (self->strip, query->range_start);
  double right = get_x (self->strip, query->range_end);
  /* A narrow range keeps a middle to move it by. */
  double inner = fmin (EDGE_REACH, (right - left) / 4);

  if (y >= gtk_widget_get_height (self->strip) - BOTTOM_REACH && self->outline->plan != NULL)
    return GRIP_BOTTOM;
  if (x < get_left (self->strip) - EDGE_REACH)
    return GRIP_NAMES;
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
  guint32 line = plateau_timeline_outline_pick (self->outline, y);
  Grip grip = find_grip (self, x, y);
  const char *cursor = NULL;

  if (self->grip != GRIP_NONE)
    return;
  if (grip == GRIP_BOTTOM)
    cursor = "ns-resize";
  else if (grip == GRIP_NAMES)
    cursor = plateau_timeline_outline_can_choose (self->outline, line) ? "pointer" : NULL;
  else if (self->allows_range (self->strip))
    cursor = cursors[grip];
  gtk_widget_set_cursor_from_name (self->strip, cursor);
  plateau_timeline_outline_point (
      self->outline,
      plateau_timeline_outline_can_choose (self->outline, line) ? line : PLATEAU_NONE);
}

static void
on_leave (Input *self)
{
  if (gtk_widget_get_mapped (self->strip))
    plateau_timeline_outline_point (self->outline, PLATEAU_NONE);
}

static void
on_drag_begin (Input *self, double x, double y)
{
  const PlateauQuery *query = get_query (self);
  GtkWidget *widget = self->strip;
  GtkWidget *target = gtk_widget_pick (widget, x, y, GTK_PICK_DEFAULT);

  if (target != NULL && target != widget)
    return;
  self->grip = find_grip (self, x, y);
  self->height = plateau_timeline_outline_get_height (self->outline);
  self->x = x;
  self->y = y;
  self->start = query->range_start;
  self->end = query->range_end;
  self->moved = self->changed = FALSE;
  gtk_widget_grab_focus (widget);
}

static void
on_drag_update (Input *self, double dx, double dy)
{
  gint64 origin = plateau_timeline_input_get_time (self->strip, self->x);
  gint64 shift = plateau_timeline_input_get_time (self->strip, self->x + dx) - origin;

  self->moved |= fabs (self->grip == GRIP_BOTTOM ? dy : dx) >= DRAG_THRESHOLD;
  if (self->grip == GRIP_BOTTOM && self->moved)
    plateau_timeline_outline_resize (self->outline, self->height + (int)dy);
  if (self->grip == GRIP_NONE || self->grip == GRIP_BOTTOM || !self->moved
      || !self->allows_range (self->strip))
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

/* A row that cannot be chosen folds wherever its name is clicked; others only by their arrow. */
static void
click (Input *self, gboolean toggle)
{
  PlateauTimelineOutline *outline = self->outline;
  guint32 line = plateau_timeline_outline_pick (outline, self->y);

  if (line != PLATEAU_NONE && self->grip == GRIP_NAMES
      && (self->x
              < plateau_timeline_get_name_x (plateau_timeline_plan_get_row (outline->plan, line))
          || !plateau_timeline_outline_can_choose (outline, line))
      && plateau_timeline_outline_fold (outline, line, !outline->plan->lines[line].folded))
    return;
  if (plateau_timeline_outline_can_choose (outline, line))
    {
      plateau_timeline_outline_move (outline, line);
      plateau_timeline_outline_choose (outline, line, toggle);
    }
  else if (self->grip == GRIP_OUTSIDE)
    clear_range (self);
}

static void
on_drag_end (Input *self, double dx, double dy, GtkEventController *gesture)
{
  /* A hand that shakes a little in a name does not mean a range. */
  if (self->grip != GRIP_NONE && (!self->moved || (self->grip == GRIP_NAMES && !self->changed)))
    click (self, (gtk_event_controller_get_current_event_state (gesture) & GDK_CONTROL_MASK) != 0);
  end_drag (self);
  on_motion (self, self->x + dx, self->y + dy);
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

/* The line that is a page below the cursor, or above it. */
static guint32
turn_page (const PlateauTimelineOutline *outline, int direction)
{
  int y = outline->cursor != PLATEAU_NONE ? outline->plan->lines[outline->cursor].y : 0;

  return plateau_timeline_plan_find (
      outline->plan, y + direction * gtk_adjustment_get_page_size (outline->scroll));
}

static gboolean
work_rows (PlateauTimelineOutline *outline, guint key, GdkModifierType modifiers)
{
  gint64 cursor = outline->cursor != PLATEAU_NONE ? (gint64)outline->cursor : -1;
  int direction = key == GDK_KEY_Up || key == GDK_KEY_Page_Up || key == GDK_KEY_Home ? -1 : 1;
  gboolean control = (modifiers & GDK_CONTROL_MASK) != 0;

  if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter || key == GDK_KEY_space)
    return plateau_timeline_outline_choose (outline, outline->cursor, control)
           || (cursor >= 0
               && plateau_timeline_outline_fold (outline, outline->cursor,
                                                 !outline->plan->lines[cursor].folded));
  if (control)
    return FALSE;
  if (key == GDK_KEY_minus || key == GDK_KEY_KP_Subtract)
    return plateau_timeline_outline_fold (outline, outline->cursor, TRUE);
  if (key == GDK_KEY_plus || key == GDK_KEY_equal || key == GDK_KEY_KP_Add)
    return plateau_timeline_outline_fold (outline, outline->cursor, FALSE);

  if ((key == GDK_KEY_Up || key == GDK_KEY_Down) && (modifiers & GDK_SHIFT_MASK))
    plateau_timeline_outline_resize (
        outline,
        (direction < 0 ? plateau_timeline_outline_get_height (outline) : outline->options.room)
            + direction * RESIZE_STEP);
  else if (key == GDK_KEY_Up || key == GDK_KEY_Down)
    plateau_timeline_outline_move (outline, cursor + direction);
  else if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    plateau_timeline_outline_move (outline, turn_page (outline, direction));
  else if (key == GDK_KEY_Home || key == GDK_KEY_End)
    plateau_timeline_outline_move (outline, (gint64)direction * G_MAXINT32);
  else
    return FALSE;
  return TRUE;
}

/* Clears the range or, if there is none, the choice of threads. */
static gboolean
escape (Input *self)
{
  end_drag (self);
  if (clear_range (self))
    return TRUE;
  if (!self->outline->narrowed)
    return FALSE;
  plateau_timeline_outline_choose_all (self->outline, self->outline->options.idle);
  return TRUE;
}

static gboolean
on_scroll (Input *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  GtkAdjustment *scroll = self->outline->scroll;

  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL)
    dy *= gtk_adjustment_get_step_increment (scroll);
  plateau_timeline_outline_point (self->outline, PLATEAU_NONE);
  gtk_adjustment_set_value (scroll, gtk_adjustment_get_value (scroll) + dy);
  return gtk_adjustment_get_upper (scroll) > gtk_adjustment_get_page_size (scroll);
}

static gboolean
on_key (Input *self, guint key, guint code, GdkModifierType modifiers)
{
  gboolean left = key == GDK_KEY_Left || key == GDK_KEY_KP_Left;
  gboolean right = key == GDK_KEY_Right || key == GDK_KEY_KP_Right;

  if (modifiers & GDK_ALT_MASK)
    return FALSE;
  if (self->outline->plan != NULL && !self->outline->stale
      && work_rows (self->outline, key, modifiers))
    return TRUE;
  if ((modifiers & GDK_CONTROL_MASK) && gdk_keyval_to_lower (key) == GDK_KEY_a)
    {
      plateau_timeline_outline_choose_all (self->outline, TRUE);
      return TRUE;
    }
  if (modifiers & GDK_CONTROL_MASK)
    return FALSE;
  /* Shift+Escape removes every filter, which the window does. */
  if (key == GDK_KEY_Escape && !(modifiers & GDK_SHIFT_MASK))
    return escape (self);
  if (!(left || right) || !self->allows_range (self->strip))
    return FALSE;
  step_range (self, left ? -1 : 1, (modifiers & GDK_SHIFT_MASK) != 0);
  return TRUE;
}

void
plateau_timeline_input_add (PlateauTimelineOutline *outline,
                            gboolean (*allows_range) (gpointer pane))
{
  gpointer pane = outline->pane;
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *drag = GTK_EVENT_CONTROLLER (gtk_gesture_drag_new ());
  GtkEventController *motion = gtk_event_controller_motion_new ();
  GtkEventController *focus = gtk_event_controller_focus_new ();
  GtkEventController *keys = gtk_event_controller_key_new ();
  Input *self = g_new0 (Input, 1);

  *self = (Input){ pane, allows_range, outline };
  g_object_set_data_full (pane, "plateau-input", self, g_free);

  gtk_event_controller_set_name (drag, "range-drag");
  gtk_event_controller_set_name (keys, "range-keys");
  g_signal_connect_swapped (drag, "drag-begin", G_CALLBACK (on_drag_begin), self);
  g_signal_connect_swapped (drag, "drag-update", G_CALLBACK (on_drag_update), self);
  g_signal_connect_swapped (drag, "drag-end", G_CALLBACK (on_drag_end), self);
  g_signal_connect_swapped (drag, "cancel", G_CALLBACK (end_drag), self);
  g_signal_connect_swapped (motion, "motion", G_CALLBACK (on_motion), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  g_signal_connect_swapped (motion, "leave", G_CALLBACK (on_leave), self);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (focus, "leave", G_CALLBACK (on_leave), self);
  gtk_widget_add_controller (pane, focus);
  gtk_widget_add_controller (pane, wheel);
  gtk_widget_add_controller (pane, drag);
  gtk_widget_add_controller (pane, motion);
  gtk_widget_add_controller (pane, keys);
}
