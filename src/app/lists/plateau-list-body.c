/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-list-body.h"
#include "plateau-list-paint.h"
#include "plateau-widgets.h"

#define MAX_INDENT_STEP 16
#define INDENT_SHARE 0.4 /* of the name column, at most */

struct _PlateauListBody
{
  GtkWidget parent_instance;

  PlateauListLayout *layout;
  guint32 selected;
  GtkBitset *marks; /* NULL without a selection of several */
  guint32 target;   /* a position to scroll to at the next allocation */
  guint first;      /* the rows on screen */
  guint end;
  int height;
  gboolean rows_changed; /* since the last layout ended */
  /* The adjustment counts every row as tall as the first, so that only the rows on screen have to
   * be measured. */
  double unit;
  GtkAdjustment *adjustments[2]; /* by GtkOrientation */
};

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (PlateauListBody,
                               plateau_list_body,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

/* The children are the rows, in order. */
#define foreach_row(self, row)                                                                     \
  for (PlateauListRow * (row) = (gpointer)gtk_widget_get_first_child (GTK_WIDGET (self));          \
       (row) != NULL; (row) = (gpointer)gtk_widget_get_next_sibling (GTK_WIDGET (row)))

static int
measure_row (PlateauListBody *self, guint position)
{
  return plateau_list_measure_lead (self->layout, position)
         + plateau_list_paint_row (self->layout, position, 0, GTK_WIDGET (self), NULL);
}

static void
redraw_rows (PlateauListBody *self)
{
  foreach_row (self, row)
    gtk_widget_queue_draw (GTK_WIDGET (row));
}

static gboolean
is_selected (PlateauListBody *self, guint position)
{
  return self->marks != NULL ? gtk_bitset_contains (self->marks, position)
                             : position == self->selected;
}

static PlateauListRow *
ensure_row (PlateauListBody *self, guint position)
{
  GtkWidget *before = gtk_widget_get_last_child (GTK_WIDGET (self));
  GtkWidget *row;

  while (before != NULL && PLATEAU_LIST_ROW (before)->position > position)
    before = gtk_widget_get_prev_sibling (before);
  if (before != NULL && PLATEAU_LIST_ROW (before)->position == position)
    return PLATEAU_LIST_ROW (before);

  row = plateau_list_row_new (self->layout, position);
  plateau_list_row_set_selected (PLATEAU_LIST_ROW (row), is_selected (self, position));
  gtk_widget_insert_after (row, GTK_WIDGET (self), before);
  self->rows_changed = TRUE;
  if (plateau_list_layout_fit (self->layout, position))
    redraw_rows (self);
  return PLATEAU_LIST_ROW (row);
}

/* Removes the rows outside @first to @end, but for one with the focus that is still in the table.
 */
static void
remove_rows (PlateauListBody *self, guint first, guint end)
{
  GtkWidget *widget = GTK_WIDGET (self);

  for (GtkWidget *row = gtk_widget_get_first_child (widget), *next; row != NULL; row = next)
    {
      guint position = PLATEAU_LIST_ROW (row)->position;

      next = gtk_widget_get_next_sibling (row);
      if (gtk_widget_is_focus (row) && position >= plateau_list_layout_get_n_rows (self->layout))
        GTK_WIDGET_CLASS (plateau_list_body_parent_class)->grab_focus (widget);
      if ((position < first || position >= end) && !gtk_widget_is_focus (row))
        {
          gtk_widget_unparent (row);
          self->rows_changed = TRUE;
        }
    }
}

/* Places are in rows from the top, with a fraction. This one has the row at @position end @bottom
 * pixels below it. */
static double
find_place (PlateauListBody *self, guint position, int bottom)
{
  for (guint i = position + 1; i-- > 0;)
    {
      int height = measure_row (self, i);

      if (bottom <= height)
        return i + 1 - (double)bottom / height;
      bottom -= height;
    }
  return 0;
}

/* Moves as little as it can, but puts a distant target in the middle. */
static double
find_target (PlateauListBody *self, double place, int height)
{
  double nearest = fmin (self->target, fmax (place, find_place (self, self->target, height)));

  if (fabs (nearest - place) <= 2)
    return nearest;
  return find_place (self, self->target, (height + measure_row (self, self->target)) / 2);
}

/* Settles the scroll position, and returns it. */
static double
configure (PlateauListBody *self, int height)
{
  GtkAdjustment *adjustment = self->adjustments[GTK_ORIENTATION_VERTICAL];
  guint n_rows = plateau_list_layout_get_n_rows (self->layout);
  double last = n_rows > 0 ? find_place (self, n_rows - 1, height) : 0;
  double place = gtk_adjustment_get_value (adjustment) / self->unit;
  double page = fmax (n_rows - last, 1);

  /* As when the details grow under the list after a click. */
  if (self->target == PLATEAU_NONE && height < self->height && self->selected >= self->first
      && self->selected < self->end)
    place = fmax (place, find_place (self, self->selected, height));
  else if (self->target < n_rows)
    place = find_target (self, place, height);
  self->target = PLATEAU_NONE;
  place = fmin (place, last);
  self->unit = n_rows > 0 ? measure_row (self, 0) : 1;

  g_signal_handlers_block_by_func (adjustment, gtk_widget_queue_resize, self);
  gtk_adjustment_configure (adjustment, place * self->unit, 0, (last + page) * self->unit,
                            self->unit, page * self->unit, page * self->unit);
  g_signal_handlers_unblock_by_func (adjustment, gtk_widget_queue_resize, self);
  return place;
}

static guint
get_depth (PlateauListRow *row)
{
  return plateau_list_layout_get_row_style (row->layout, row->position).depth;
}

/* Only the depths on screen take a step of indentation, so a tree of any depth fits. */
static void
indent_rows (PlateauListBody *self)
{
  g_autoptr (GHashTable) depths = g_hash_table_new (NULL, NULL);
  double step = self->layout->name.width * INDENT_SHARE / plateau_list_body_get_page_rows (self);

  foreach_row (self, row)
    if (row->position >= self->first && row->position < self->end)
      g_hash_table_add (depths, GUINT_TO_POINTER (get_depth (row)));
  foreach_row (self, row)
    {
      guint own = get_depth (row);
      GHashTableIter iter;
      gpointer depth;
      int indent = 0;

      for (g_hash_table_iter_init (&iter, depths); g_hash_table_iter_next (&iter, &depth, NULL);)
        indent += GPOINTER_TO_UINT (depth) < own ? (int)fmin (round (step), MAX_INDENT_STEP) : 0;
      if (indent != row->indent)
        gtk_widget_queue_draw (GTK_WIDGET (row));
      row->indent = indent;
    }
}

static void
plateau_list_body_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlateauListBody *self = PLATEAU_LIST_BODY (widget);
  guint n_rows = plateau_list_layout_get_n_rows (self->layout);
  double place;
  int y = 0;

  plateau_list_layout_arrange (self->layout, widget, width);
  place = self->layout->style.embedded ? 0 : configure (self, height);
  self->height = height;
  self->first = (guint)place;
  if (n_rows > 0)
    y = -(int)round ((place - self->first) * measure_row (self, self->first));

  self->end = self->first;
  for (int bottom = y; self->end < n_rows && (bottom < height || self->layout->style.embedded);)
    bottom += measure_row (self, self->end++);
  remove_rows (self, self->first, self->end);
  for (guint i = self->first; i < self->end; i++)
    ensure_row (self, i);
  /* New rows may have widened a column. */
  plateau_list_layout_arrange (self->layout, widget, width);
  indent_rows (self);

  foreach_row (self, row)
    {
      gboolean shown = row->position >= self->first && row->position < self->end;
      int lead = plateau_list_measure_lead (self->layout, row->position);
      int size = measure_row (self, row->position);

      gtk_widget_measure (GTK_WIDGET (row), GTK_ORIENTATION_VERTICAL, -1, NULL, NULL, NULL, NULL);
      gtk_widget_size_allocate (
          GTK_WIDGET (row), &(GtkAllocation){ 0, shown ? y + lead : -2 * size, width, size - lead },
          -1);
      y += shown ? size : 0;
    }
  if (gtk_widget_is_focus (widget))
    gtk_widget_grab_focus (widget);
}

/* Adding or removing a row during a layout marks every ancestor for another. GTK forgets the mark
 * on some of them, and would then leave the rest undrawn. */
static void
on_layout_done (PlateauListBody *self)
{
  GtkWidget *widget = GTK_WIDGET (self);

  while (self->rows_changed && (widget = gtk_widget_get_parent (widget)) != NULL)
    gtk_widget_queue_allocate (widget);
  self->rows_changed = FALSE;
}

static void
plateau_list_body_realize (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plateau_list_body_parent_class)->realize (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "layout",
                           G_CALLBACK (on_layout_done), widget,
                           G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void
plateau_list_body_unrealize (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (widget), on_layout_done,
                                        widget);
  GTK_WIDGET_CLASS (plateau_list_body_parent_class)->unrealize (widget);
}

static GtkSizeRequestMode
plateau_list_body_get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
plateau_list_body_measure (GtkWidget *widget,
                           GtkOrientation orientation,
                           int for_size,
                           int *minimum,
                           int *natural,
                           int *minimum_baseline,
                           int *natural_baseline)
{
  PlateauListBody *self = PLATEAU_LIST_BODY (widget);
  int width = self->layout->width;

  if (orientation == GTK_ORIENTATION_HORIZONTAL || !self->layout->style.embedded)
    return;

  plateau_list_layout_arrange (self->layout, widget, for_size >= 0 ? for_size : G_MAXINT16);
  for (guint i = 0; i < plateau_list_layout_get_n_rows (self->layout); i++)
    *minimum = *natural += measure_row (self, i);
  plateau_list_layout_arrange (self->layout, widget, width);
}

/* Without rows the body takes the focus itself, and passes it on when they come. */
static gboolean
plateau_list_body_grab_focus (GtkWidget *widget)
{
  PlateauListRow *row = plateau_list_body_get_cursor (PLATEAU_LIST_BODY (widget));

  if (row != NULL)
    return gtk_widget_grab_focus (GTK_WIDGET (row));
  return GTK_WIDGET_CLASS (plateau_list_body_parent_class)->grab_focus (widget);
}

/* All rows together are one stop for Tab. */
static gboolean
plateau_list_body_move_focus (GtkWidget *widget, GtkDirectionType direction)
{
  return gtk_widget_get_focus_child (widget) == NULL && gtk_widget_get_first_child (widget) != NULL
         && gtk_widget_grab_focus (widget);
}

/* The rows have no size of their own, so GTK would not notice a new font. */
static void
plateau_list_body_system_setting_changed (GtkWidget *widget, GtkSystemSetting setting)
{
  GTK_WIDGET_CLASS (plateau_list_body_parent_class)->system_setting_changed (widget, setting);
  redraw_rows (PLATEAU_LIST_BODY (widget));
  gtk_widget_queue_resize (widget);
}

static void
plateau_list_body_set_property (GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GtkAdjustment **adjustment = &PLATEAU_LIST_BODY (object)->adjustments[id == PROP_VADJUSTMENT];

  if (id > PROP_VADJUSTMENT)
    return;

  if (*adjustment != NULL)
    g_signal_handlers_disconnect_by_data (*adjustment, object);
  g_set_object (adjustment, g_value_get_object (value));
  if (*adjustment != NULL)
    g_signal_connect_object (*adjustment, "value-changed", G_CALLBACK (gtk_widget_queue_resize),
                             object, G_CONNECT_SWAPPED);
}

static void
plateau_list_body_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  if (id <= PROP_VADJUSTMENT)
    g_value_set_object (value, PLATEAU_LIST_BODY (object)->adjustments[id == PROP_VADJUSTMENT]);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
plateau_list_body_dispose (GObject *object)
{
  PlateauListBody *self = PLATEAU_LIST_BODY (object);

  g_clear_object (&self->adjustments[GTK_ORIENTATION_HORIZONTAL]);
  g_clear_object (&self->adjustments[GTK_ORIENTATION_VERTICAL]);
  g_clear_pointer (&self->marks, gtk_bitset_unref);
  plateau_widget_unparent_children (GTK_WIDGET (self));

  G_OBJECT_CLASS (plateau_list_body_parent_class)->dispose (object);
}

static void
plateau_list_body_class_init (PlateauListBodyClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = plateau_list_body_set_property;
  object_class->get_property = plateau_list_body_get_property;
  object_class->dispose = plateau_list_body_dispose;
  widget_class->get_request_mode = plateau_list_body_get_request_mode;
  widget_class->measure = plateau_list_body_measure;
  widget_class->size_allocate = plateau_list_body_size_allocate;
  widget_class->realize = plateau_list_body_realize;
  widget_class->unrealize = plateau_list_body_unrealize;
  widget_class->grab_focus = plateau_list_body_grab_focus;
  widget_class->focus = plateau_list_body_move_focus;
  widget_class->system_setting_changed = plateau_list_body_system_setting_changed;
  gtk_widget_class_set_css_name (widget_class, "listbody");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_LIST);

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void
plateau_list_body_init (PlateauListBody *self)
{
  self->unit = 1;
  self->selected = PLATEAU_NONE;
  self->target = PLATEAU_NONE;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

PlateauListBody *
plateau_list_body_new (PlateauListLayout *layout)
{
  PlateauListBody *self = g_object_new (PLATEAU_TYPE_LIST_BODY, NULL);

  self->layout = layout;
  return self;
}

void
plateau_list_body_update (PlateauListBody *self)
{
  guint n_rows = plateau_list_layout_get_n_rows (self->layout);

  /* An embedded list has all its rows at hand, so its columns are as tight as those allow. */
  plateau_list_layout_foreach (self->layout, c)
    c->chars = self->layout->style.embedded ? 0 : c->chars;
  remove_rows (self, 0, n_rows);
  self->selected = PLATEAU_NONE;
  plateau_list_body_set_marks (self, NULL);
  foreach_row (self, row)
    {
      plateau_list_layout_fit (self->layout, row->position);
      plateau_list_row_update (row);
    }
  for (guint i = 0; self->layout->style.embedded && i < n_rows; i++)
    plateau_list_layout_fit (self->layout, i);
  plateau_list_layout_arrange (self->layout, GTK_WIDGET (self), self->layout->width);
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

guint32
plateau_list_body_get_selected (PlateauListBody *self)
{
  return self->selected;
}

void
plateau_list_body_select (PlateauListBody *self, guint32 position)
{
  if (position == self->selected)
    return;
  self->selected = position;
  plateau_list_body_set_marks (self, NULL);
}

void
plateau_list_body_set_marks (PlateauListBody *self, GtkBitset *marks)
{
  g_clear_pointer (&self->marks, gtk_bitset_unref);
  self->marks = marks;
  foreach_row (self, row)
    plateau_list_row_set_selected (row, is_selected (self, row->position));
}

GtkBitset *
plateau_list_body_dup_marks (PlateauListBody *self)
{
  if (self->marks != NULL)
    return gtk_bitset_copy (self->marks);
  return self->selected != PLATEAU_NONE ? gtk_bitset_new_range (self->selected, 1)
                                        : gtk_bitset_new_empty ();
}

void
plateau_list_body_scroll_to (PlateauListBody *self, guint32 position)
{
  self->target = position;
  gtk_widget_queue_resize (GTK_WIDGET (self));
}

PlateauListRow *
plateau_list_body_get_cursor (PlateauListBody *self)
{
  PlateauListRow *best = NULL;

  foreach_row (self, row)
    if (gtk_widget_is_focus (GTK_WIDGET (row)))
      return row;
    else if (best == NULL || row->position == self->selected)
      best = row;
  return best;
}

void
plateau_list_body_focus (PlateauListBody *self, guint32 position)
{
  if (position < plateau_list_layout_get_n_rows (self->layout))
    gtk_widget_grab_focus (GTK_WIDGET (ensure_row (self, position)));
}

guint
plateau_list_body_get_page_rows (PlateauListBody *self)
{
  if (plateau_list_layout_get_n_rows (self->layout) == 0)
    return 1;
  return MAX (self->height / measure_row (self, 0), 1);
}
