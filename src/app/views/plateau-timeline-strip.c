/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-timeline-strip.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-discard.h"
#include "plateau-painter.h"
#include "plateau-runner.h"
#include "plateau-texture.h"
#include "plateau-timeline-input.h"
#include "plateau-timeline-layout.h"
#include "plateau-timeline-legend.h"
#include "plateau-timeline-speech.h"
#include "plateau-widgets.h"

#define MAX_ROWS_HEIGHT 187

struct _PlateauTimelineStrip
{
  PlateauPane parent_instance;

  GtkWidget *toggle;
  GtkWidget *scrollbar;
  GtkAdjustment *scroll;
  gboolean expanded;

  PlateauRunner *runner;
  PlateauTimelineData *wanted; /* the last request, which is never filled */
  PlateauTimelineData *shown;
  PlateauPainter *painter;
  PlateauScene *scene; /* NULL when out of date */
  GdkTexture *texture; /* of the last scene */
};

G_DEFINE_FINAL_TYPE (PlateauTimelineStrip, plateau_timeline_strip, PLATEAU_TYPE_PANE)

static const PlateauQuery *
get_query (PlateauTimelineStrip *self)
{
  return plateau_view_state_get_query (plateau_pane_get_state (self));
}

static int
get_overview_height (void)
{
  return plateau_timeline_get_overview_height (plateau_style_get_text_scale ());
}

static int
get_row_height (void)
{
  return plateau_timeline_get_row_height (plateau_style_get_text_scale ());
}

static double
get_rows_height (PlateauTimelineStrip *self)
{
  const PlateauProfile *profile = plateau_pane_get_profile (self);

  return self->expanded ? ((double)profile->n_counters + profile->n_tracks) * get_row_height () : 0;
}

/* After a change of profile, the old texture stays on screen until this is true again. */
static gboolean
has_data (PlateauTimelineStrip *self)
{
  return self->shown != NULL && self->shown->profile == plateau_pane_get_profile (self);
}

static const PlateauScene *
get_scene (PlateauTimelineStrip *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  PlateauViewport viewport = { .scroll = floor (gtk_adjustment_get_value (self->scroll)),
                               .width = gtk_widget_get_width (widget),
                               .height = gtk_widget_get_height (widget),
                               .scale = gtk_widget_get_scale_factor (widget) };

  if (self->scene != NULL || !has_data (self))
    return self->scene;
  if (self->painter == NULL)
    self->painter = plateau_painter_new (pango_font_description_get_family (
        pango_context_get_font_description (gtk_widget_get_pango_context (widget))));
  self->scene = plateau_timeline_layout (self->shown, get_query (self), viewport,
                                         plateau_painter_get_labels (self->painter),
                                         plateau_style_get_text_scale (), plateau_style_is_dark ());
  g_clear_object (&self->texture);
  return self->scene;
}

static PlateauItem
pick (gpointer self, double x, double y)
{
  PlateauItem item = { PLATEAU_ITEM_NONE };

  if (get_scene (self) != NULL)
    plateau_scene_pick (get_scene (self), x, y, &item);
  return item;
}

gboolean
plateau_timeline_strip_allows_range (gpointer strip)
{
  PlateauTimelineStrip *self = strip;

  return has_data (self) && self->shown->timeline->timed && self->shown->profile->duration > 0;
}

static void
repaint (PlateauTimelineStrip *self)
{
  g_clear_pointer (&self->scene, plateau_scene_free);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static PlateauTimelineData *
create_request (PlateauTimelineStrip *self)
{
  PlateauProfile *profile = plateau_pane_get_profile (self);
  double top = gtk_adjustment_get_value (self->scroll);
  double bottom = top + gtk_adjustment_get_page_size (self->scroll);
  double first = floor (top / get_row_height ()) - profile->n_counters;
  double end = ceil (bottom / get_row_height ()) - profile->n_counters;

  return plateau_timeline_data_new (
      profile, get_query (self),
      gtk_widget_get_width (GTK_WIDGET (self)) - 2 * PLATEAU_PICTURE_MARGIN,
      (guint32)fmax (first, 0), (guint32)CLAMP (end, 0, profile->n_tracks));
}

static void
discard_data (gpointer data)
{
  if (data != NULL)
    plateau_discard (data, (GDestroyNotify)plateau_timeline_data_free);
}

static gpointer
prepare (gpointer owner)
{
  PlateauTimelineStrip *self = owner;
  PlateauTimelineData *job = create_request (self);

  if (self->shown != NULL)
    plateau_timeline_data_reuse (job, self->shown);
  return job;
}

static void
work (gpointer job, GCancellable *cancellable)
{
  plateau_timeline_data_fill (job, cancellable);
}

/* The old data go with the job. */
static void
deliver (gpointer owner, gpointer data)
{
  PlateauTimelineStrip *self = owner;
  PlateauTimelineData *job = data;
  PlateauTimelineData filled = *job;

  if (self->shown == NULL)
    self->shown = create_request (self);
  *job = *self->shown;
  *self->shown = filled;
  repaint (self);
}

/* A request cancels the job under way, so one that asks for the same is not made. */
static void
refresh (PlateauTimelineStrip *self)
{
  g_autoptr (PlateauTimelineData) request = create_request (self);

  repaint (self);
  if (gtk_widget_get_height (GTK_WIDGET (self)) == 0
      || plateau_analysis_is_opening (plateau_pane_get_analysis (self))
      || (self->wanted != NULL && plateau_timeline_data_equal (request, self->wanted)))
    return;
  discard_data (self->wanted);
  self->wanted = g_steal_pointer (&request);
  plateau_runner_request (self->runner);
}

static void
plateau_timeline_strip_changed (PlateauPane *pane, guint what)
{
  PlateauTimelineStrip *self = PLATEAU_TIMELINE_STRIP (pane);

  if (what & PLATEAU_ANSWER_PROFILE)
    {
      gtk_widget_set_visible (GTK_WIDGET (self), plateau_pane_get_profile (self)->has_times);
      gtk_widget_queue_resize (GTK_WIDGET (self));
    }
  /* A hidden strip gets no new data, and would keep the old profile in memory. */
  if (!gtk_widget_get_visible (GTK_WIDGET (self)))
    {
      g_clear_pointer (&self->scene, plateau_scene_free);
      g_clear_pointer (&self->wanted, discard_data);
      g_clear_pointer (&self->shown, discard_data);
      return;
    }
  if (what & PLATEAU_CHANGE_QUERY)
    refresh (self);
  if (what & (PLATEAU_ANSWER_RESULT | PLATEAU_CHANGE_SELECTION))
    {
      g_autofree char *text = plateau_timeline_dup_speech (pane);

      gtk_accessible_update_property (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                      text, -1);
    }
}

static void
on_toggled (PlateauTimelineStrip *self, GtkToggleButton *toggle)
{
  self->expanded = gtk_toggle_button_get_active (toggle);
  gtk_button_set_icon_name (GTK_BUTTON (toggle),
                            self->expanded ? "pan-up-symbolic" : "pan-down-symbolic");
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

static gboolean
on_scroll (PlateauTimelineStrip *self, double dx, double dy, GtkEventControllerScroll *controller)
{
  if (gtk_event_controller_scroll_get_unit (controller) == GDK_SCROLL_UNIT_WHEEL)
    dy *= gtk_adjustment_get_step_increment (self->scroll);
  gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_value (self->scroll) + dy);
  return gtk_widget_get_child_visible (self->scrollbar);
}

static gboolean
on_key (PlateauTimelineStrip *self, guint key)
{
  double step = gtk_adjustment_get_step_increment (self->scroll);

  if (key == GDK_KEY_Page_Up || key == GDK_KEY_Page_Down)
    step = gtk_adjustment_get_page_increment (self->scroll);
  else if (key != GDK_KEY_Up && key != GDK_KEY_Down)
    return FALSE;
  if (key == GDK_KEY_Up || key == GDK_KEY_Page_Up)
    step = -step;
  gtk_adjustment_set_value (self->scroll, gtk_adjustment_get_value (self->scroll) + step);
  return gtk_widget_get_child_visible (self->scrollbar);
}

static gboolean
plateau_timeline_strip_query_tooltip (
    GtkWidget *widget, int x, int y, gboolean keyboard, GtkTooltip *tooltip)
{
  PlateauTimelineStrip *self = PLATEAU_TIMELINE_STRIP (widget);
  PlateauItem item = pick (self, x, y);
  gint64 time = plateau_timeline_input_get_time (self, x + 0.5);
  g_autofree char *markup = NULL;

  if (item.kind == PLATEAU_ITEM_NONE || keyboard || time < 0
      || time > self->shown->profile->duration)
    return FALSE;
  markup = item.kind == PLATEAU_ITEM_TRACK_NAME
               ? g_markup_escape_text (_ ("Show Only This Track"), -1)
               : plateau_timeline_describe (self->shown, get_query (self), &item, time);
  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static void
plateau_timeline_strip_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlateauTimelineStrip *self = PLATEAU_TIMELINE_STRIP (widget);

  if (get_scene (self) != NULL && self->texture == NULL)
    self->texture =
        plateau_texture_new_take_surface (plateau_painter_paint (self->painter, self->scene));
  if (self->texture != NULL)
    gtk_snapshot_append_texture (snapshot, self->texture,
                                 &GRAPHENE_RECT_INIT (0, 0, (float)gtk_widget_get_width (widget),
                                                      (float)gtk_widget_get_height (widget)));
  GTK_WIDGET_CLASS (plateau_timeline_strip_parent_class)->snapshot (widget, snapshot);
}

static void
plateau_timeline_strip_measure (GtkWidget *widget,
                                GtkOrientation orientation,
                                int for_size,
                                int *minimum,
                                int *natural,
                                int *minimum_baseline,
                                int *natural_baseline)
{
  PlateauTimelineStrip *self = PLATEAU_TIMELINE_STRIP (widget);

  *minimum = *natural = 4 * PLATEAU_TIMELINE_CORNER;
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    return;
  *minimum = get_overview_height ();
  *natural = *minimum + (int)fmin (get_rows_height (self), MAX_ROWS_HEIGHT);
}

static void
plateau_timeline_strip_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlateauTimelineStrip *self = PLATEAU_TIMELINE_STRIP (widget);
  int top = get_overview_height ();
  int page = height - top;
  double rows = get_rows_height (self);
  GtkRequisition size;

  gtk_adjustment_configure (self->scroll, gtk_adjustment_get_value (self->scroll), 0, rows,
                            get_row_height (), page, page);
  gtk_widget_get_preferred_size (self->toggle, NULL, &size);
  gtk_widget_size_allocate (
      self->toggle, &(GtkAllocation){ width - size.width - 4, 0, size.width, size.height }, -1);

  gtk_widget_get_preferred_size (self->scrollbar, NULL, &size);
  gtk_widget_set_child_visible (self->scrollbar, rows > page && page >= size.height);
  if (gtk_widget_get_child_visible (self->scrollbar))
    gtk_widget_size_allocate (self->scrollbar,
                              &(GtkAllocation){ width - size.width, top, size.width, page }, -1);
  refresh (self);
}

static void
plateau_timeline_strip_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (plateau_timeline_strip_parent_class)->system_setting_changed (widget, setting);
  g_clear_pointer (&PLATEAU_TIMELINE_STRIP (widget)->painter, plateau_painter_free);
  repaint (PLATEAU_TIMELINE_STRIP (widget));
  gtk_widget_queue_resize (widget);
}

static void
plateau_timeline_strip_finalize (GObject *object)
{
  PlateauTimelineStrip *self = PLATEAU_TIMELINE_STRIP (object);

  plateau_runner_free (self->runner);
  plateau_scene_free (self->scene);
  plateau_painter_free (self->painter);
  discard_data (self->wanted);
  discard_data (self->shown);
  g_clear_object (&self->texture);
  g_object_unref (self->scroll);
  G_OBJECT_CLASS (plateau_timeline_strip_parent_class)->finalize (object);
}

static void
plateau_timeline_strip_class_init (PlateauTimelineStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = plateau_timeline_strip_finalize;
  PLATEAU_PANE_CLASS (klass)->changed = plateau_timeline_strip_changed;
  widget_class->measure = plateau_timeline_strip_measure;
  widget_class->size_allocate = plateau_timeline_strip_size_allocate;
  widget_class->system_setting_changed = plateau_timeline_strip_system_setting_changed;
  widget_class->snapshot = plateau_timeline_strip_snapshot;
  widget_class->query_tooltip = plateau_timeline_strip_query_tooltip;
  gtk_widget_class_set_css_name (widget_class, "timeline");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
}

static void
add_children (PlateauTimelineStrip *self)
{
  self->toggle =
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "pan-down-symbolic", "has-frame", FALSE,
                    "tooltip-text", _ ("Show a Row per Track"), NULL);
  plateau_widget_set_name (self->toggle, _ ("Show a Row per Track"));
  gtk_widget_set_cursor_from_name (self->toggle, "default");
  gtk_widget_set_parent (self->toggle, GTK_WIDGET (self));
  g_signal_connect_swapped (self->toggle, "toggled", G_CALLBACK (on_toggled), self);

  self->scroll = g_object_ref_sink (gtk_adjustment_new (0, 0, 0, 0, 0, 0));
  self->scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->scroll);
  plateau_widget_set_name (self->scrollbar, _ ("Tracks"));
  gtk_widget_set_cursor_from_name (self->scrollbar, "default");
  gtk_widget_set_parent (self->scrollbar, GTK_WIDGET (self));
  g_signal_connect_swapped (self->scroll, "value-changed", G_CALLBACK (refresh), self);
}

static void
plateau_timeline_strip_init (PlateauTimelineStrip *self)
{
  static const PlateauJobType job_type = { prepare, work, deliver, discard_data };
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  self->runner = plateau_runner_new (&job_type, self);
  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  plateau_widget_set_name (self, _ ("Timeline"));
  add_children (self);

  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (widget, wheel);
  gtk_widget_add_controller (widget, keys);
  plateau_timeline_input_add (self, plateau_timeline_strip_allows_range, pick);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (repaint), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (repaint),
                           self, G_CONNECT_SWAPPED);
}
