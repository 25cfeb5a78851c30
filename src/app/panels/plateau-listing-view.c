/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-clipboard.h"
#include "plateau-highlight.h"
#include "plateau-listing-view.h"
#include "plateau-speech.h"
#include "plateau-widgets.h"

#define SPACING 12
#define WHEEL_STEP 40

struct _PlateauListingView
{
  GtkWidget parent_instance;

  GtkWidget *scroller;
  GtkTextView *text;
  PlateauListing *listing;
  GArray *edges; /* int per column of the gutter: where it ends, or 0 if it is left out */
  int gutter_width;
  int heading_height;
  guint32 spoken_row;
  guint centering_id;
  double last_upper; /* the text's height in the last frame of that */
};

G_DEFINE_FINAL_TYPE (PlateauListingView, plateau_listing_view, GTK_TYPE_WIDGET)

static PangoLayout *
create_layout (PlateauListingView *self, const char *text, gboolean bold)
{
  PangoLayout *layout = gtk_widget_create_pango_layout (GTK_WIDGET (self), text);
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  pango_attr_list_insert (attributes, pango_attr_font_features_new ("tnum"));
  if (bold)
    pango_attr_list_insert (attributes, pango_attr_weight_new (PANGO_WEIGHT_BOLD));
  pango_layout_set_attributes (layout, attributes);
  return layout;
}

static const char *
get_title (PlateauListingView *self, guint column)
{
  const PlateauTableColumn *c = self->listing->gutter->pdata[column];

  return c->title != NULL ? _ (c->title) : "";
}

static void
place_columns (PlateauListingView *self, int width)
{
  self->gutter_width = 0;
  g_array_set_size (self->edges, self->listing->gutter->len);
  for (guint i = 0; i < self->edges->len; i++)
    {
      const PlateauTableColumn *column = self->listing->gutter->pdata[i];
      g_autoptr (PangoLayout) title = create_layout (self, get_title (self, i), FALSE);
      g_autoptr (PangoLayout) widest = create_layout (self, self->listing->widest->pdata[i], TRUE);
      gboolean shown = width >= column->min_width * plateau_style_get_text_scale ();
      int title_width;
      int cell_width;

      pango_layout_get_pixel_size (title, &title_width, &self->heading_height);
      pango_layout_get_pixel_size (widest, &cell_width, NULL);
      if (shown)
        self->gutter_width += SPACING + MAX (title_width, cell_width);
      g_array_index (self->edges, int, i) = shown ? self->gutter_width : 0;
    }
  self->gutter_width += SPACING;
}

static void
plateau_listing_view_measure (GtkWidget *widget,
                              GtkOrientation orientation,
                              int for_size,
                              int *minimum,
                              int *natural,
                              int *minimum_baseline,
                              int *natural_baseline)
{
  *minimum = *natural =
      plateau_widget_get_minimum (PLATEAU_LISTING_VIEW (widget)->scroller, orientation, -1);
}

static void
plateau_listing_view_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlateauListingView *self = PLATEAU_LISTING_VIEW (widget);
  int min_width = plateau_widget_get_minimum (self->scroller, GTK_ORIENTATION_HORIZONTAL, -1);
  int min_height = plateau_widget_get_minimum (self->scroller, GTK_ORIENTATION_VERTICAL, -1);
  GtkAllocation area;

  place_columns (self, width);
  area.x = MIN (self->gutter_width, width - min_width);
  area.y = self->heading_height;
  area.width = width - area.x;
  area.height = MAX (height - area.y, min_height);
  gtk_widget_size_allocate (self->scroller, &area, -1);
}

static void
draw_band (PlateauListingView *self, GtkSnapshot *snapshot, GdkRGBA color, int y, int height)
{
  gtk_snapshot_append_color (snapshot, &color,
                             &GRAPHENE_RECT_INIT (0, (float)y,
                                                  (float)gtk_widget_get_width (GTK_WIDGET (self)),
                                                  (float)height));
}

static GdkRGBA
get_ink (PlateauListingView *self, float alpha)
{
  GdkRGBA color;

  gtk_style_context_get_color (gtk_widget_get_style_context (GTK_WIDGET (self)), &color);
  color.alpha *= alpha;
  return color;
}

static void
draw_cell (GtkSnapshot *snapshot, PangoLayout *layout, GdkRGBA color, int edge, int middle)
{
  int width;
  int height;

  if (edge == 0)
    return;
  pango_layout_get_pixel_size (layout, &width, &height);
  middle -= height / 2;
  gtk_snapshot_save (snapshot);
  gtk_snapshot_translate (snapshot, &GRAPHENE_POINT_INIT ((float)(edge - width), (float)middle));
  gtk_snapshot_append_layout (snapshot, layout, &color);
  gtk_snapshot_restore (snapshot);
}

static void
draw_row (PlateauListingView *self, GtkSnapshot *snapshot, guint32 row, int y, int height)
{
  const PlateauTable *table = self->listing->table;
  float heat = (float)g_array_index (self->listing->heat, double, row);
  gboolean current = row == plateau_listing_view_get_row (self);

  if (heat > 0)
    draw_band (self, snapshot, (GdkRGBA){ 1, 0.47F, 0, 0.05F + 0.2F * heat }, y, height);
  if (table->get_style != NULL
      && table->get_style (table, plateau_table_get_item (table, row)).first)
    draw_band (self, snapshot, get_ink (self, 0.25F), y, 1);
  if (current)
    {
      GdkRGBA ink = get_ink (self, 0.8F);

      draw_band (self, snapshot, get_ink (self, 0.05F), y, height);
      gtk_snapshot_append_color (snapshot, &ink,
                                 &GRAPHENE_RECT_INIT (0, (float)y, 3, (float)height));
    }

  for (guint i = 0; i < self->edges->len; i++)
    {
      g_autofree char *text = plateau_listing_dup_cell (self->listing, row, i);
      g_autoptr (PangoLayout) layout = create_layout (self, text, current);

      draw_cell (snapshot, layout, get_ink (self, heat > 0 || current ? 1 : 0.7F),
                 g_array_index (self->edges, int, i), y + height / 2);
    }
}

/* The text view is transparent, and whatever redraws it redraws this too. */
static void
plateau_listing_view_snapshot (GtkWidget *widget, GtkSnapshot *snapshot)
{
  PlateauListingView *self = PLATEAU_LISTING_VIEW (widget);
  GdkRectangle sight;
  GtkTextIter iter;

  for (guint i = 0; i < self->edges->len; i++)
    {
      g_autoptr (PangoLayout) layout = create_layout (self, get_title (self, i), FALSE);

      draw_cell (snapshot, layout, get_ink (self, 0.7F), g_array_index (self->edges, int, i),
                 self->heading_height / 2);
    }

  gtk_text_view_get_visible_rect (self->text, &sight);
  gtk_text_view_get_line_at_y (self->text, &iter, sight.y, NULL);
  gtk_snapshot_push_clip (snapshot, &GRAPHENE_RECT_INIT (0, (float)self->heading_height,
                                                         (float)gtk_widget_get_width (widget),
                                                         (float)sight.height));
  for (guint32 row = gtk_text_iter_get_line (&iter); row < self->listing->heat->len; row++)
    {
      int y;
      int height;

      gtk_text_iter_set_line (&iter, (int)row);
      gtk_text_view_get_line_yrange (self->text, &iter, &y, &height);
      if (y >= sight.y + sight.height || height == 0)
        break;
      draw_row (self, snapshot, row, y - sight.y + self->heading_height, height);
    }
  gtk_snapshot_pop (snapshot);
  gtk_widget_snapshot_child (widget, self->scroller, snapshot);
}

/* A screen reader reads the line itself, but cannot see the gutter. */
static void
on_cursor_moved (PlateauListingView *self)
{
  guint32 row = plateau_listing_view_get_row (self);
  g_autofree char *words = NULL;

  gtk_widget_queue_draw (GTK_WIDGET (self));
  if (row == self->spoken_row || !gtk_widget_is_focus (GTK_WIDGET (self->text)))
    return;

  self->spoken_row = row;
  if (g_array_index (self->listing->heat, double, row) > 0)
    words = plateau_listing_describe (self->listing, row);
  plateau_announce (self, PLATEAU_TOPIC_FOCUS, words);
}

static void
on_copy (GtkTextView *view)
{
  GtkTextIter start;
  GtkTextIter end;
  g_autofree char *text = NULL;

  g_signal_stop_emission_by_name (view, "copy-clipboard");
  if (!gtk_text_buffer_get_selection_bounds (gtk_text_view_get_buffer (view), &start, &end))
    return;
  text = gtk_text_iter_get_text (&start, &end);
  plateau_clipboard_set_text (text);
}

static gboolean
on_gutter_scrolled (PlateauListingView *self, double dx, double dy, GtkEventControllerScroll *wheel)
{
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->text));

  if (gtk_event_controller_scroll_get_unit (wheel) == GDK_SCROLL_UNIT_WHEEL)
    dy *= WHEEL_STEP;
  gtk_adjustment_set_value (adjustment, gtk_adjustment_get_value (adjustment) + dy);
  return TRUE;
}

static void
on_gutter_pressed (PlateauListingView *self, int n_presses, double x, double y)
{
  GdkRectangle sight;
  GtkTextIter iter;

  if (x >= self->gutter_width || y < self->heading_height)
    return;
  gtk_text_view_get_visible_rect (self->text, &sight);
  gtk_text_view_get_line_at_y (self->text, &iter, sight.y + (int)y - self->heading_height, NULL);
  gtk_widget_grab_focus (GTK_WIDGET (self->text));
  gtk_text_buffer_place_cursor (gtk_text_view_get_buffer (self->text), &iter);
}

static gboolean
plateau_listing_view_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PLATEAU_LISTING_VIEW (widget)->text));
}

static void
plateau_listing_view_dispose (GObject *object)
{
  plateau_widget_unparent_children (GTK_WIDGET (object));
  G_OBJECT_CLASS (plateau_listing_view_parent_class)->dispose (object);
}

static void
plateau_listing_view_finalize (GObject *object)
{
  PlateauListingView *self = PLATEAU_LISTING_VIEW (object);

  plateau_listing_free (self->listing);
  g_array_unref (self->edges);
  G_OBJECT_CLASS (plateau_listing_view_parent_class)->finalize (object);
}

static void
plateau_listing_view_class_init (PlateauListingViewClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_listing_view_dispose;
  G_OBJECT_CLASS (klass)->finalize = plateau_listing_view_finalize;
  widget_class->measure = plateau_listing_view_measure;
  widget_class->size_allocate = plateau_listing_view_size_allocate;
  widget_class->snapshot = plateau_listing_view_snapshot;
  widget_class->grab_focus = plateau_listing_view_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "listing");
}

static void
plateau_listing_view_init (PlateauListingView *self)
{
  GtkEventController *wheel =
      gtk_event_controller_scroll_new (GTK_EVENT_CONTROLLER_SCROLL_VERTICAL);
  GtkGesture *click = gtk_gesture_click_new ();

  self->edges = g_array_new (FALSE, TRUE, sizeof (int));
  self->text = plateau_highlight_new_view ();
  g_object_set (self->text, "editable", FALSE, "monospace", TRUE, "accepts-tab", FALSE,
                "left-margin", 2, "pixels-above-lines", 1, "pixels-below-lines", 1, NULL);
  /* Code reads from the left in any language. */
  gtk_widget_set_direction (GTK_WIDGET (self->text), GTK_TEXT_DIR_LTR);
  gtk_text_buffer_set_enable_undo (gtk_text_view_get_buffer (self->text), FALSE);
  plateau_widget_set_name (self->text, _ ("Code"));
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->text, NULL);
  gtk_widget_set_parent (self->scroller, GTK_WIDGET (self));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);

  g_signal_connect_object (gtk_text_view_get_buffer (self->text), "notify::cursor-position",
                           G_CALLBACK (on_cursor_moved), self, G_CONNECT_SWAPPED);
  g_signal_connect (self->text, "copy-clipboard", G_CALLBACK (on_copy), NULL);
  g_signal_connect_swapped (wheel, "scroll", G_CALLBACK (on_gutter_scrolled), self);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_gutter_pressed), self);
  gtk_widget_add_controller (GTK_WIDGET (self), wheel);
  gtk_widget_add_controller (GTK_WIDGET (self), GTK_EVENT_CONTROLLER (click));
}

gboolean
plateau_listing_view_set (PlateauListingView *self, PlateauListing *listing, const char *file_name)
{
  g_autoptr (PlateauListing) old = self->listing;
  gboolean other = old == NULL || !g_str_equal (old->text, listing->text);

  self->listing = listing;
  g_array_set_size (self->edges, 0);
  if (other)
    plateau_highlight_set_text (self->text, listing->text, file_name);
  gtk_widget_queue_resize (GTK_WIDGET (self));
  gtk_widget_queue_draw (GTK_WIDGET (self));
  return other;
}

const PlateauListing *
plateau_listing_view_get (PlateauListingView *self)
{
  return self->listing;
}

guint32
plateau_listing_view_get_row (PlateauListingView *self)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->text);
  GtkTextIter iter;

  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
  return MIN ((guint32)gtk_text_iter_get_line (&iter), self->listing->heat->len - 1);
}

/* A text view measures its lines bit by bit, and its own scrolling misses a line of a new text. So
 * this aims again in each frame, until the line is in the middle or the text has its height. */
static gboolean
center_cursor (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PlateauListingView *self = PLATEAU_LISTING_VIEW (widget);
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->text);
  GtkAdjustment *adjustment = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->text));
  double upper = gtk_adjustment_get_upper (adjustment);
  GdkRectangle sight;
  GtkTextIter iter;
  int y;
  int height;

  gtk_text_buffer_get_iter_at_mark (buffer, &iter, gtk_text_buffer_get_insert (buffer));
  gtk_text_view_get_line_yrange (self->text, &iter, &y, &height);
  gtk_text_view_get_visible_rect (self->text, &sight);
  y -= (sight.height - height) / 2;
  if (height == 0)
    return G_SOURCE_CONTINUE;

  gtk_adjustment_set_value (adjustment, y);
  gtk_widget_queue_resize (GTK_WIDGET (self->text));
  if (sight.y != y && upper != self->last_upper)
    {
      self->last_upper = upper;
      return G_SOURCE_CONTINUE;
    }
  self->centering_id = 0;
  return G_SOURCE_REMOVE;
}

void
plateau_listing_view_go_to (PlateauListingView *self, guint32 row)
{
  GtkTextBuffer *buffer = gtk_text_view_get_buffer (self->text);
  GtkTextIter iter;

  self->spoken_row = row;
  gtk_text_buffer_get_iter_at_line (buffer, &iter, (int)row);
  gtk_text_buffer_place_cursor (buffer, &iter);
  gtk_adjustment_set_value (gtk_scrollable_get_hadjustment (GTK_SCROLLABLE (self->text)), 0);
  self->last_upper = -1;
  if (self->centering_id == 0)
    self->centering_id =
        gtk_widget_add_tick_callback (GTK_WIDGET (self), center_cursor, NULL, NULL);
}
