/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-timeline-speech.h"
#include "plateau-timeline-strip.h"

#include <adwaita.h>
#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-sides.h"
#include "plateau-texture.h"
#include "plateau-timeline-data.h"
#include "plateau-timeline-legend.h"
#include "plateau-timeline-paint.h"
#include "plateau-widgets.h"

#define MARGIN PLATEAU_PICTURE_MARGIN
/* Narrower columns hold so few samples that they look like noise. */
#define COLUMN_WIDTH 2
#define FONT_SIZE 11
#define LINE_HEIGHT 16
#define MAX_ROWS_HEIGHT 187

struct _PlateauTimelineStrip
{
  GtkWidget parent_instance;

  GtkWidget *toggle;
  GtkWidget *scrollbar;
  GtkAdjustment *scroll;

  PlateauAnalysis *analysis;
  const PlateauProfile *profile;
  PlateauTimelineData *data;
  GdkTexture *texture; /* all but the range; NULL when out of date */
  gboolean swapped;    /* the sides in the texture */
};

G_DEFINE_FINAL_TYPE (PlateauTimelineStrip, plateau_timeline_strip, GTK_TYPE_WIDGET)

static const PlateauQuery *
get_query (PlateauTimelineStrip *self)
{
  return plateau_view_state_get_query (plateau_analysis_get_state (self->analysis));
}

static int
get_line (void)
{
  return (int)round (LINE_HEIGHT * plateau_style_get_text_scale ());
}

static PangoFontDescription *
create_font (PlateauTimelineStrip *self)
{
  PangoFontDescription *font = pango_font_description_copy (
      pango_context_get_font_description (gtk_widget_get_pango_context (GTK_WIDGET (self))));

  pango_font_description_set_absolute_size (font, (double)FONT_SIZE * PANGO_SCALE * get_line ()
                                                      / LINE_HEIGHT);
  return font;
}

static PangoLayout *
create_text (PlateauTimelineStrip *self, const char *text, int *width)
{
  g_autofree char *clipped = plateau_clip_text (text, PLATEAU_LINE_CHARS);
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), clipped);
  PangoFontDescription *font = create_font (self);

  pango_layout_set_font_description (layout, font);
  pango_font_description_free (font);
  pango_layout_get_pixel_size (layout, width, NULL);
  return layout;
}

static int
get_span (PlateauTimelineStrip *self)
{
  return MAX (gtk_widget_get_width (GTK_WIDGET (self)) - 2 * MARGIN, 1);
}

static int
get_overview_height (void)
{
  return plateau_timeline_get_overview_height (get_line ());
}

static double
get_rows_height (PlateauTimelineStrip *self)
{
  if (!gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->toggle)))
    return 0;
  return ((double)self->profile->n_counters + self->profile->n_tracks)
         * plateau_timeline_get_row_height (get_line ());
}

/* The row at @y, and as the fraction how far down it; negative in the overview. */
static double
get_row (PlateauTimelineStrip *self, double y)
{
  y -= get_overview_height ();
  if (y < 0)
    return -1;
  return (y + floor (gtk_adjustment_get_value (self->scroll)))
         / plateau_timeline_get_row_height (get_line ());
}

gint64
plateau_timeline_strip_get_time (PlateauTimelineStrip *self, double x)
{
  return plateau_round_time ((x - MARGIN) / get_span (self) * (double)self->profile->duration);
}

double
plateau_timeline_strip_get_x (PlateauTimelineStrip *self, gint64 time)
{
  double share = (double)time / (double)MAX (self->profile->duration, 1);

  return MARGIN + CLAMP (share, 0, 1) * get_span (self);
}

guint32
plateau_timeline_strip_pick_name (PlateauTimelineStrip *self, double x, double y)
{
  double track = get_row (self, y) - self->profile->n_counters;
  int line = get_line ();
  g_autofree char *title = NULL;
  int width;

  if (track < 0 || track >= self->profile->n_tracks
      || (track - floor (track)) * plateau_timeline_get_row_height (line) > line)
    return PLATEAU_NONE;
  title = plateau_side_dup_track_title (self->profile, get_query (self), (guint32)track);
  g_object_unref (create_text (self, title, &width));
  return x < MARGIN + width + 8 ? (guint32)track : PLATEAU_NONE;
}

gboolean
plateau_timeline_strip_allows_range (PlateauTimelineStrip *self)
{
  const PlateauTimeline *timeline = plateau_timeline_data_get_timeline (self->data);

  return timeline != NULL && timeline->timed && self->profile->duration > 0;
}

PlateauAnalysis *
plateau_timeline_strip_get_analysis (PlateauTimelineStrip *self)
{
  return self->analysis;
}

static void
repaint (gpointer data)
{
  PlateauTimelineStrip *self = data;

  g_clear_object (&self->texture);
  gtk_widget_queue_draw (data);
}

static void
request_data (PlateauTimelineStrip *self)
{
  int height = gtk_widget_get_height (GTK_WIDGET (self));
  double first = get_row (self, get_overview_height ()) - self->profile->n_counters;
  double end = get_row (self, height - 1) + 1 - self->profile->n_counters;

  if (height > 0)
    plateau_timeline_data_request (self->data, (guint)MAX (get_span (self) / COLUMN_WIDTH, 1),
                                   (guint32)fmax (first, 0),
                                   (guint32)CLAMP (end, 0, self->profile->n_tracks));
}

static void
on_moved (PlateauTimelineStrip *self)
{
  request_data (self);
  repaint (self);
}

static void
on_state_changed (PlateauTimelineStrip *self, guint what)
{
  if (!(what & PLATEAU_CHANGE_QUERY))
    return;
  if (self->swapped != get_query (self)->swap)
    repaint (self);
  self->swapped = get_query (self)->swap;
  request_data (self);
  gtk_widget_queue_draw (GTK_WIDGET (self));
}

static void
on_toggled (PlateauTimelineStrip *self)
{
  gtk_button_set_icon_name (GTK_BUTTON (self->toggle),
                            get_rows_height (self) > 0 ? "pan-up-symbolic" : "pan-down-symbolic");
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
  const PlateauTimeline *timeline = plateau_timeline_data_get_timeline (self->data);
  guint32 n_counters = self->profile->n_counters;
  double row = get_row (self, y);
  g_autofree char *markup = NULL;
  guint column;

  if (timeline == NULL || keyboard || x < MARGIN || x >= MARGIN + get_span (self))
    return FALSE;

  column = plateau_timeline_get_column (timeline, plateau_timeline_strip_get_time (self, x + 0.5));
  if (plateau_timeline_strip_pick_name (self, x, y) != PLATEAU_NONE)
    markup = g_markup_escape_text (_ ("Show Only This Track"), -1);
  else if (row < 0 && plateau_profile_is_comparison (self->profile))
    markup = plateau_timeline_describe_sides (timeline, get_query (self), column);
  else if (row < 0)
    markup = plateau_timeline_describe_column (timeline, timeline->activity, 0,
                                               MIN (n_counters, PLATEAU_OVERVIEW_COUNTERS), column);
  else if (row < n_counters)
    markup = plateau_timeline_describe_column (timeline, NULL, (guint32)row, 1, column);
  else
    markup = plateau_timeline_describe_column (
        timeline,
        g_hash_table_lookup (plateau_timeline_data_get_tracks (self->data),
                             GUINT_TO_POINTER ((guint32)row - n_counters)),
        0, 0, column);
  gtk_tooltip_set_markup (tooltip, markup);
  return TRUE;
}

static GdkRGBA
to_rgba (PlateauColor color, float alpha)
{
  return (GdkRGBA){ (float)(color >> 16 & 0xff) / 255, (float)(color >> 8 & 0xff) / 255,
                    (float)(color & 0xff) / 255, alpha };
}

static void
append_box (GtkSnapshot *snapshot, const GdkRGBA *color, PlateauRect rect, float radius)
{
  GskRoundedRect outline;

  gsk_rounded_rect_init_from_rect (
      &outline,
      &GRAPHENE_RECT_INIT ((float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height),
      radius);
  gtk_snapshot_push_rounded_clip (snapshot, &outline);
  gtk_snapshot_append_color (snapshot, color, &outline.bounds);
  gtk_snapshot_pop (snapshot);
}

static void
append_duration (PlateauTimelineStrip *self,
                 GtkSnapshot *snapshot,
                 const GdkRGBA *accent,
                 double middle)
{
  const PlateauQuery *query = get_query (self);
  g_autofree char *text = plateau_format_value ((double)(query->range_end - query->range_start),
                                                PLATEAU_UNIT_NANOSECONDS);
  int width;
  g_autoptr (PangoLayout) layout = create_text (self, text, &width);
  int limit = gtk_widget_get_width (GTK_WIDGET (self)) - PLATEAU_TIMELINE_CORNER - width;
  double x = fmax (fmin (round (middle - width / 2.0), limit), MARGIN);

  append_box (snapshot, accent, (PlateauRect){ x - 7, 1, width + 14, get_line () - 1 }, 7);
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((float)x, 1));
  gtk_snapshot_append_layout (snapshot, layout, &(GdkRGBA){ 1, 1, 1, 1 });
  gtk_snapshot_restore (snapshot);
}

/* Over the graphs only, so that the names stay legible. */
static void
append_veil (PlateauTimelineStrip *self, GtkSnapshot *snapshot, double from, double to)
{
  GdkRGBA veil = to_rgba (plateau_palette_get_theme (plateau_style_is_dark ())->background, 0.58F);
  int line = get_line ();
  int top = get_overview_height ();
  int pitch = plateau_timeline_get_row_height (line);
  int height = gtk_widget_get_height (GTK_WIDGET (self));

  append_box (snapshot, &veil, (PlateauRect){ from, line, to - from, top - line - 1 }, 0);
  for (int y = top - (int)gtk_adjustment_get_value (self->scroll) % pitch; y < height; y += pitch)
    {
      int start = MAX (y + line, top);
      int end = MIN (y + pitch, height) - 1;

      if (end > start)
        append_box (snapshot, &veil, (PlateauRect){ from, start, to - from, end - start }, 0);
    }
}

static void
append_range (PlateauTimelineStrip *self, GtkSnapshot *snapshot)
{
  const PlateauQuery *query = get_query (self);
  GdkRGBA accent = to_rgba (0x1c71d8, 1);
  GdkRGBA tint = to_rgba (0x3584e4, 0.05F);
  int width = gtk_widget_get_width (GTK_WIDGET (self));
  int height = gtk_widget_get_height (GTK_WIDGET (self)) - 1;
  int line = get_line ();
  double edges[] = { round (plateau_timeline_strip_get_x (self, query->range_start)),
                     round (plateau_timeline_strip_get_x (self, query->range_end)) };

  append_veil (self, snapshot, 0, edges[0]);
  append_veil (self, snapshot, edges[1], width);
  append_box (snapshot, &tint, (PlateauRect){ edges[0], 0, edges[1] - edges[0], height }, 0);
  for (gsize i = 0; i < G_N_ELEMENTS (edges); i++)
    {
      append_box (snapshot, &accent, (PlateauRect){ edges[i] - 1, 0, 2, height }, 0);
      append_box (snapshot, &accent, (PlateauRect){ edges[i] - 3, line + 8, 6, 20 }, 3);
    }
  append_duration (self, snapshot, &accent, (edges[0] + edges[1]) / 2);
}

static GdkTexture *
paint (PlateauTimelineStrip *self, const PlateauTimeline *timeline)
{
  PangoFontDescription *font = create_font (self);
  PlateauTimelinePicture picture = {
    .timeline = timeline,
    .query = get_query (self),
    .tracks = plateau_timeline_data_get_tracks (self->data),
    .font = font,
    .line = get_line (),
    .width = gtk_widget_get_width (GTK_WIDGET (self)),
    .height = gtk_widget_get_height (GTK_WIDGET (self)),
    .scale = gtk_widget_get_scale_factor (GTK_WIDGET (self)),
    .scroll = (int)gtk_adjustment_get_value (self->scroll),
    .dark = plateau_style_is_dark (),
  };
  cairo_surface_t *surface = plateau_timeline_paint (&picture);

  pango_font_description_free (font);
  return plateau_texture_new_take_surface (surface);
}

static void
plateau_timeline_strip_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlateauTimelineStrip *self = PLATEAU_TIMELINE_STRIP (widget);
  const PlateauTimeline *timeline = plateau_timeline_data_get_timeline (self->data);
  graphene_rect_t bounds = GRAPHENE_RECT_INIT (0, 0, (float)gtk_widget_get_width (widget),
                                               (float)gtk_widget_get_height (widget));

  if (timeline != NULL && bounds.size.width > 0)
    {
      if (self->texture == NULL)
        self->texture = paint (self, timeline);
      gtk_snapshot_append_texture (snapshot, self->texture, &bounds);
      if (get_query (self)->has_range)
        append_range (self, snapshot);
    }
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
                            plateau_timeline_get_row_height (get_line ()), page, page);
  gtk_widget_get_preferred_size (self->toggle, NULL, &size);
  gtk_widget_size_allocate (
      self->toggle, &(GtkAllocation){ width - size.width - 4, 0, size.width, size.height }, -1);

  gtk_widget_get_preferred_size (self->scrollbar, NULL, &size);
  gtk_widget_set_child_visible (self->scrollbar, rows > page && page >= size.height);
  if (gtk_widget_get_child_visible (self->scrollbar))
    gtk_widget_size_allocate (self->scrollbar,
                              &(GtkAllocation){ width - size.width, top, size.width, page }, -1);
  on_moved (self);
}

static void
plateau_timeline_strip_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (plateau_timeline_strip_parent_class)->system_setting_changed (widget, setting);
  gtk_widget_queue_resize (widget);
}

static void
plateau_timeline_strip_dispose (GObject *object)
{
  PlateauTimelineStrip *self = PLATEAU_TIMELINE_STRIP (object);

  if (self->analysis != NULL)
    g_signal_handlers_disconnect_by_data (plateau_analysis_get_state (self->analysis), self);
  g_clear_pointer (&self->toggle, gtk_widget_unparent);
  g_clear_pointer (&self->scrollbar, gtk_widget_unparent);
  g_clear_pointer (&self->data, plateau_timeline_data_free);
  g_clear_object (&self->texture);
  g_clear_object (&self->analysis);
  G_OBJECT_CLASS (plateau_timeline_strip_parent_class)->dispose (object);
}

static void
plateau_timeline_strip_class_init (PlateauTimelineStripClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_timeline_strip_dispose;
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

  self->scroll = gtk_adjustment_new (0, 0, 0, 0, 0, 0);
  self->scrollbar = gtk_scrollbar_new (GTK_ORIENTATION_VERTICAL, self->scroll);
  plateau_widget_set_name (self->scrollbar, _ ("Tracks"));
  gtk_widget_set_cursor_from_name (self->scrollbar, "default");
  gtk_widget_set_parent (self->scrollbar, GTK_WIDGET (self));
  g_signal_connect_swapped (self->scroll, "value-changed", G_CALLBACK (on_moved), self);
}

static void
plateau_timeline_strip_init (PlateauTimelineStrip *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkEventController *keys = gtk_event_controller_key_new ();

  gtk_widget_set_focusable (widget, TRUE);
  gtk_widget_set_has_tooltip (widget, TRUE);
  plateau_widget_set_name (self, _ ("Timeline"));
  add_children (self);

  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_scroll), self);
  g_signal_connect_swapped (keys, "key-pressed", G_CALLBACK (on_key), self);
  gtk_widget_add_controller (widget, wheel);
  gtk_widget_add_controller (widget, keys);
  g_signal_connect (self, "notify::scale-factor", G_CALLBACK (repaint), NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify::dark", G_CALLBACK (repaint),
                           self, G_CONNECT_SWAPPED);
}

GtkWidget *
plateau_timeline_strip_new (PlateauAnalysis *analysis)
{
  PlateauTimelineStrip *self = g_object_new (PLATEAU_TYPE_TIMELINE_STRIP, NULL);

  self->analysis = g_object_ref (analysis);
  self->profile = plateau_analysis_get_profile (analysis);
  self->data = plateau_timeline_data_new (analysis, repaint, self);
  g_signal_connect_swapped (plateau_analysis_get_state (analysis), "changed",
                            G_CALLBACK (on_state_changed), self);
  on_state_changed (self, PLATEAU_CHANGE_QUERY);
  plateau_timeline_strip_add_speech (self);
  return GTK_WIDGET (self);
}
