/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-column.h"
#include "plateau-discard.h"
#include "plateau-row-list.h"
#include "plateau-widgets.h"

/* A list keeps some 200 row widgets, and filling them all takes several frames. So those off screen
 * wait this many microseconds for a pause, as after a drag, and are then filled a few per frame. */
#define PAUSE 300000
#define ROWS_PER_FRAME 16
/* These get their cells at once, since it is not yet known which will be on screen. */
#define FIRST_ROWS 28

typedef struct
{
  GtkWidget *button;
  GtkWidget *arrow;
  GtkWidget *sizer; /* an unseen cell that gives a figure's heading the width of its column */
} Heading;

typedef enum
{
  SCROLL_NOWHERE,
  SCROLL_TO_SELECTION,
  SCROLL_TO_TOP,
} Scroll;

struct _PlateauRowList
{
  GtkWidget parent_instance;

  GtkWidget *header;
  GtkWidget *scroller;
  GtkWidget *list;
  PlateauIndexModel *model;

  const PlateauRowListColumn *columns;
  Heading *headings;
  guint n_columns;
  gpointer owner;

  guint sort_column;
  gboolean descending;
  gboolean reordered; /* by the user, since the rows were last set */

  Scroll scroll;
  gboolean laid_out;
  guint tick_id;
  double offset; /* of the list after the last layout */
  double page;   /* its height then, or 0 if it has been sent elsewhere since */

  guint generation; /* counts the sets of rows */
  gboolean setting; /* the list is being given rows or a place, and many may be off screen */
  gint64 set_time;
  guint refill_id;
};

enum
{
  CHOSEN,
  ACTIVATED,
  SORT_CHANGED,
  MENU_REQUESTED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (PlateauRowList, plateau_row_list, GTK_TYPE_WIDGET)

static void
on_setup_row (PlateauRowList *self, GtkListItem *item)
{
  GtkWidget *row = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);

  g_object_set_data (G_OBJECT (row), "item", item);
  gtk_list_item_set_child (item, row);
  /* Closing a tab drops hundreds of rows, too many to free at once. */
  g_object_set_data_full (G_OBJECT (item), "row", g_object_ref (row), plateau_discard_widget);
}

static GtkWidget **
get_cells (GtkListItem *item)
{
  return (GtkWidget **)g_object_get_data (G_OBJECT (item), "cells");
}

static GtkWidget **
create_cells (PlateauRowList *self, GtkListItem *item)
{
  GtkWidget **cells = g_new0 (GtkWidget *, self->n_columns);
  GtkWidget *line = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  GtkWidget *row = gtk_list_item_get_child (item);

  gtk_widget_set_size_request (row, -1, -1);
  gtk_box_append (GTK_BOX (row), line);
  for (guint i = 0; i < self->n_columns; i++)
    {
      const PlateauRowListColumn *column = &self->columns[i];

      if (column->place == PLATEAU_ROW_LIST_SORTER)
        continue;
      cells[i] = column->create ();
      gtk_widget_set_hexpand (cells[i], column->place != PLATEAU_ROW_LIST_FIGURE);
      gtk_box_append (GTK_BOX (column->place == PLATEAU_ROW_LIST_BELOW ? row : line), cells[i]);
    }
  g_object_set_data_full (G_OBJECT (item), "cells", (gpointer)cells, g_free);
  return cells;
}

static void
fill_row (PlateauRowList *self, GtkListItem *item)
{
  GtkWidget **cells = get_cells (item) != NULL ? get_cells (item) : create_cells (self, item);
  guint32 index = plateau_index_model_get_index (self->model, gtk_list_item_get_position (item));

  g_object_set_data (G_OBJECT (item), "generation", GUINT_TO_POINTER (self->generation));
  for (guint i = 0; index != PLATEAU_NONE && i < self->n_columns; i++)
    if (cells[i] != NULL)
      self->columns[i].bind (cells[i], index, self->owner);
}

/* NULL for a child of the list that is not a row. */
static GtkListItem *
get_row_item (GtkWidget *row)
{
  GtkWidget *content = gtk_widget_get_first_child (row);

  return content != NULL ? g_object_get_data (G_OBJECT (content), "item") : NULL;
}

/* Fills the stale rows that are on screen, and up to @n_others more. FALSE if some are left. */
static gboolean
refill_rows (PlateauRowList *self, guint n_others)
{
  gboolean complete = TRUE;

  for (GtkWidget *row = gtk_widget_get_first_child (self->list); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      GtkListItem *item = get_row_item (row);

      if (item == NULL
          || GPOINTER_TO_UINT (g_object_get_data (G_OBJECT (item), "generation"))
                 == self->generation)
        continue;

      /* The list hides the rows that are off screen, once it has placed them. */
      if (gtk_widget_get_child_visible (row) && gtk_widget_get_width (row) > 0)
        fill_row (self, item);
      else if (n_others > 0)
        {
          fill_row (self, item);
          n_others--;
        }
      else
        complete = FALSE;
    }
  return complete;
}

static gboolean
on_refill_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PlateauRowList *self = PLATEAU_ROW_LIST (widget);
  gboolean paused = g_get_monotonic_time () - self->set_time > PAUSE;

  if (gtk_widget_get_mapped (widget) && !refill_rows (self, paused ? ROWS_PER_FRAME : 0))
    return G_SOURCE_CONTINUE;
  self->refill_id = 0;
  return G_SOURCE_REMOVE;
}

static void
queue_refill (PlateauRowList *self)
{
  if (self->refill_id == 0)
    self->refill_id = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_refill_tick, NULL, NULL);
}

static void
on_bind_row (PlateauRowList *self, GtkListItem *item)
{
  if (!self->setting || get_cells (item) != NULL || gtk_list_item_get_position (item) < FIRST_ROWS)
    fill_row (self, item);
}

static void
on_chosen (PlateauRowList *self, guint index)
{
  g_signal_emit (self, signals[CHOSEN], 0, index);
}

static void
on_activate (PlateauRowList *self, guint position)
{
  g_signal_emit (self, signals[ACTIVATED], 0,
                 plateau_index_model_get_index (self->model, position));
}

/* Chooses the row that holds @inside, and asks for its menu at a place in the table. */
static gboolean
request_menu (PlateauRowList *self, GtkWidget *inside, double x, double y)
{
  GtkListItem *item;

  while (inside != NULL && gtk_widget_get_parent (inside) != self->list)
    inside = gtk_widget_get_parent (inside);
  if (inside == NULL || !g_signal_has_handler_pending (self, signals[MENU_REQUESTED], 0, FALSE))
    return FALSE;

  item = get_row_item (inside);
  gtk_widget_grab_focus (inside);
  on_chosen (self, plateau_index_model_get_index (self->model, gtk_list_item_get_position (item)));
  g_signal_emit (self, signals[MENU_REQUESTED], 0, x, y);
  return TRUE;
}

static void
on_secondary_press (PlateauRowList *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  if (request_menu (self, gtk_widget_pick (GTK_WIDGET (self), x, y, GTK_PICK_DEFAULT), x, y))
    gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
}

static void
on_menu_action (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauRowList *self = PLATEAU_ROW_LIST (widget);
  GtkWidget *row = gtk_widget_get_focus_child (self->list);
  graphene_rect_t bounds;

  if (row != NULL && gtk_widget_compute_bounds (row, widget, &bounds))
    request_menu (self, row, bounds.origin.x + bounds.size.width / 4,
                  CLAMP (bounds.origin.y + bounds.size.height, 0, gtk_widget_get_height (widget)));
}

/* Gives the rows that have no cells yet the height of the others. */
static void
size_empty_rows (PlateauRowList *self)
{
  int height = -1;

  for (GtkWidget *row = gtk_widget_get_first_child (self->list); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      GtkListItem *item = get_row_item (row);

      if (item != NULL && get_cells (item) == NULL)
        gtk_widget_set_size_request (gtk_list_item_get_child (item), -1, height);
      else if (item != NULL && height < 0)
        gtk_widget_measure (gtk_list_item_get_child (item), GTK_ORIENTATION_VERTICAL, -1, NULL,
                            &height, NULL, NULL);
    }
}

/* The list can only find a row once it knows its own height and theirs, so a frame goes by. */
static gboolean
on_tick (GtkWidget *widget, GdkFrameClock *clock, gpointer data)
{
  PlateauRowList *self = PLATEAU_ROW_LIST (widget);
  guint position =
      self->scroll == SCROLL_TO_TOP ? 0 : plateau_index_model_get_selected_position (self->model);

  if (!self->laid_out)
    {
      self->laid_out = TRUE;
      return G_SOURCE_CONTINUE;
    }

  self->tick_id = 0;
  if (gtk_widget_get_mapped (widget))
    {
      self->scroll = SCROLL_NOWHERE;
      self->page = 0;
      size_empty_rows (self);
      self->setting = TRUE;
      if (position < g_list_model_get_n_items (G_LIST_MODEL (self->model)))
        gtk_widget_activate_action (self->list, "list.scroll-to-item", "u", position);
      self->setting = FALSE;
      queue_refill (self);
    }
  return G_SOURCE_REMOVE;
}

static void
queue_scroll (PlateauRowList *self, Scroll scroll)
{
  self->scroll = scroll;
  self->laid_out = FALSE;
  if (scroll != SCROLL_NOWHERE && self->tick_id == 0 && gtk_widget_get_mapped (GTK_WIDGET (self)))
    self->tick_id = gtk_widget_add_tick_callback (GTK_WIDGET (self), on_tick, NULL, NULL);
}

/* The selected row if it is on screen, else the first that is. */
static GtkWidget *
find_visible_row (PlateauRowList *self)
{
  float height = (float)gtk_widget_get_height (self->list);
  GtkWidget *best = NULL;

  for (GtkWidget *row = gtk_widget_get_first_child (self->list); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    {
      graphene_rect_t bounds;

      if (!gtk_widget_get_mapped (row) || !gtk_widget_compute_bounds (row, self->list, &bounds)
          || bounds.origin.y < 0 || bounds.origin.y >= height)
        continue;
      if (best == NULL || (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED))
        best = row;
    }
  return best;
}

/* When its height changes, a list keeps some row at the same share of it, and so every row slides.
 * This puts them back before they are drawn, as far as the selected row stays in view. */
static void
hold_rows_still (PlateauRowList *self)
{
  GtkAdjustment *scroll = gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->list));
  double page = gtk_adjustment_get_page_size (scroll);

  if (self->page > 0 && page != self->page)
    {
      GtkWidget *row = find_visible_row (self);
      graphene_rect_t bounds;

      if (row != NULL && (gtk_widget_get_state_flags (row) & GTK_STATE_FLAG_SELECTED)
          && gtk_widget_compute_bounds (row, self->list, &bounds))
        self->offset = MAX (self->offset, gtk_adjustment_get_value (scroll) - page
                                              + (double)(bounds.origin.y + bounds.size.height));
      gtk_adjustment_set_value (scroll, self->offset);
    }
  self->offset = gtk_adjustment_get_value (scroll);
  self->page = page;
}

static void
plateau_row_list_map (GtkWidget *widget)
{
  PlateauRowList *self = PLATEAU_ROW_LIST (widget);

  GTK_WIDGET_CLASS (plateau_row_list_parent_class)->map (widget);
  g_signal_connect_object (gtk_widget_get_frame_clock (widget), "layout",
                           G_CALLBACK (hold_rows_still), self, G_CONNECT_SWAPPED | G_CONNECT_AFTER);

  /* A list makes some 200 row widgets, which a page that is never opened can do without. */
  self->setting = TRUE;
  gtk_list_view_set_model (GTK_LIST_VIEW (self->list), GTK_SELECTION_MODEL (self->model));
  self->setting = FALSE;
  refill_rows (self, 0);
  queue_refill (self);
  queue_scroll (self, self->scroll);
}

static void
plateau_row_list_unmap (GtkWidget *widget)
{
  g_signal_handlers_disconnect_by_func (gtk_widget_get_frame_clock (widget), hold_rows_still,
                                        widget);
  GTK_WIDGET_CLASS (plateau_row_list_parent_class)->unmap (widget);
}

static gboolean
focus_visible_row (PlateauRowList *self)
{
  GtkWidget *row = find_visible_row (self);

  return row != NULL && gtk_widget_grab_focus (row);
}

/* The rows are one stop for Tab; before GTK 4.12 it would visit every one of them. */
static gboolean
plateau_row_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  PlateauRowList *self = PLATEAU_ROW_LIST (widget);
  GtkWidget *current = gtk_widget_get_focus_child (widget);

  if (direction == GTK_DIR_TAB_FORWARD || direction == GTK_DIR_DOWN)
    return current != self->scroller
           && (gtk_widget_child_focus (self->header, direction) || focus_visible_row (self));
  if (direction == GTK_DIR_TAB_BACKWARD || direction == GTK_DIR_UP)
    return (current == NULL && focus_visible_row (self))
           || gtk_widget_child_focus (self->header, direction);
  return current != self->scroller && gtk_widget_child_focus (self->header, direction);
}

static gboolean
plateau_row_list_grab_focus (GtkWidget *widget)
{
  return focus_visible_row (PLATEAU_ROW_LIST (widget));
}

static void
plateau_row_list_dispose (GObject *object)
{
  PlateauRowList *self = PLATEAU_ROW_LIST (object);

  g_clear_pointer (&self->header, gtk_widget_unparent);
  g_clear_pointer (&self->scroller, gtk_widget_unparent);
  /* An open menu is a child too. */
  plateau_widget_unparent_children (GTK_WIDGET (self));
  g_clear_pointer (&self->headings, g_free);
  g_clear_object (&self->model);

  G_OBJECT_CLASS (plateau_row_list_parent_class)->dispose (object);
}

static void
on_sort_action (GtkWidget *widget, const char *name, GVariant *column)
{
  PlateauRowList *self = PLATEAU_ROW_LIST (widget);

  self->reordered = TRUE;
  plateau_row_list_sort_by (self, g_variant_get_uint32 (column));
}

static void
plateau_row_list_class_init (PlateauRowListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_row_list_dispose;
  widget_class->map = plateau_row_list_map;
  widget_class->unmap = plateau_row_list_unmap;
  widget_class->focus = plateau_row_list_focus;
  widget_class->grab_focus = plateau_row_list_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "paneltable");
  gtk_widget_class_set_layout_manager_type (widget_class, GTK_TYPE_BOX_LAYOUT);
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);
  gtk_widget_class_install_action (widget_class, "table.sort", "u", on_sort_action);
  gtk_widget_class_install_action (widget_class, "table.menu", NULL, on_menu_action);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Menu, 0, "table.menu", NULL);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_F10, GDK_SHIFT_MASK, "table.menu",
                                       NULL);

  signals[CHOSEN] = g_signal_new ("chosen", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[ACTIVATED] = g_signal_new ("activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                     G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[SORT_CHANGED] =
      g_signal_new ("sort-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
  signals[MENU_REQUESTED] = g_signal_new ("menu-requested", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                          NULL, G_TYPE_NONE, 2, G_TYPE_DOUBLE, G_TYPE_DOUBLE);
}

static void
plateau_row_list_init (PlateauRowList *self)
{
  GtkWidget *widget = GTK_WIDGET (self);
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  GtkGesture *click = gtk_gesture_click_new ();

  self->sort_column = G_MAXUINT;
  self->generation = 1;
  self->model = plateau_index_model_new ();
  self->list = gtk_list_view_new (NULL, factory);
  self->header = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 0);
  self->scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->list, "vexpand", TRUE,
                                 "hscrollbar-policy", GTK_POLICY_NEVER, NULL);

  gtk_orientable_set_orientation (GTK_ORIENTABLE (gtk_widget_get_layout_manager (widget)),
                                  GTK_ORIENTATION_VERTICAL);
  gtk_widget_set_vexpand (widget, TRUE);
  gtk_widget_add_css_class (self->header, "headings");
  gtk_widget_set_parent (self->header, widget);
  gtk_widget_set_parent (self->scroller, widget);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), GDK_BUTTON_SECONDARY);
  gtk_widget_add_controller (widget, GTK_EVENT_CONTROLLER (click));

  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_secondary_press), self);
  g_signal_connect_swapped (factory, "setup", G_CALLBACK (on_setup_row), self);
  g_signal_connect_swapped (factory, "bind", G_CALLBACK (on_bind_row), self);
  g_signal_connect_swapped (self->model, "chosen", G_CALLBACK (on_chosen), self);
  g_signal_connect_swapped (self->list, "activate", G_CALLBACK (on_activate), self);
}

static GtkWidget *
create_heading_content (const PlateauRowListColumn *column, GtkWidget *arrow)
{
  gboolean figure = column->place == PLATEAU_ROW_LIST_FIGURE;
  GtkWidget *box = gtk_box_new (GTK_ORIENTATION_HORIZONTAL, 2);

  gtk_widget_set_halign (box, figure ? GTK_ALIGN_END : GTK_ALIGN_START);
  gtk_box_append (GTK_BOX (box), g_object_new (GTK_TYPE_LABEL, "label", _ (column->title),
                                               "ellipsize", PANGO_ELLIPSIZE_END, NULL));
  gtk_box_append (GTK_BOX (box), arrow);
  return box;
}

static void
add_heading (PlateauRowList *self, guint index)
{
  const PlateauRowListColumn *column = &self->columns[index];
  Heading *heading = &self->headings[index];
  GtkWidget *overlay;

  heading->arrow = g_object_new (GTK_TYPE_IMAGE, "visible", FALSE, "accessible-role",
                                 GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);
  heading->button = g_object_new (GTK_TYPE_BUTTON, "has-frame", FALSE, "focus-on-click", FALSE,
                                  "child", create_heading_content (column, heading->arrow), NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (heading->button), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ (column->title), -1);

  if (column->order == PLATEAU_ROW_LIST_UNSORTED)
    g_object_set (heading->button, "can-focus", FALSE, "can-target", FALSE, NULL);
  else
    {
      gtk_actionable_set_action_target (GTK_ACTIONABLE (heading->button), "u", index);
      gtk_actionable_set_action_name (GTK_ACTIONABLE (heading->button), "table.sort");
    }

  if (column->place != PLATEAU_ROW_LIST_FIGURE)
    {
      gtk_widget_set_hexpand (heading->button, column->place == PLATEAU_ROW_LIST_TEXT);
      gtk_box_append (GTK_BOX (self->header), heading->button);
      return;
    }

  heading->sizer = column->create ();
  gtk_widget_set_opacity (heading->sizer, 0);
  gtk_accessible_update_state (GTK_ACCESSIBLE (heading->sizer), GTK_ACCESSIBLE_STATE_HIDDEN, TRUE,
                               -1);
  overlay = g_object_new (GTK_TYPE_OVERLAY, "child", heading->sizer, "hexpand", FALSE, NULL);
  gtk_overlay_add_overlay (GTK_OVERLAY (overlay), heading->button);
  gtk_box_append (GTK_BOX (self->header), overlay);
}

void
plateau_row_list_set_columns (PlateauRowList *self,
                              const char *accessible_name,
                              const PlateauRowListColumn *columns,
                              guint n_columns,
                              gpointer owner)
{
  g_return_if_fail (self->columns == NULL);

  self->columns = columns;
  self->n_columns = n_columns;
  self->owner = owner;
  self->headings = g_new0 (Heading, n_columns);
  for (guint i = 0; i < n_columns; i++)
    if (columns[i].place != PLATEAU_ROW_LIST_BELOW)
      add_heading (self, i);

  gtk_widget_set_visible (self->header, FALSE);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->list), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  accessible_name, -1);
}

PlateauIndexModel *
plateau_row_list_get_model (PlateauRowList *self)
{
  return self->model;
}

static gboolean
has_selected_row (PlateauRowList *self)
{
  return plateau_index_model_get_selected_position (self->model) != GTK_INVALID_LIST_POSITION;
}

void
plateau_row_list_set_rows (PlateauRowList *self, GArray *indexes)
{
  self->generation++;
  self->set_time = g_get_monotonic_time ();
  self->setting = TRUE;
  plateau_index_model_set_indexes (self->model, indexes);
  self->setting = FALSE;
  if (gtk_widget_get_mapped (GTK_WIDGET (self)))
    {
      refill_rows (self, 0);
      queue_refill (self);
    }

  gtk_widget_set_visible (self->header, indexes->len > 0);
  for (guint i = 0; indexes->len > 0 && i < self->n_columns; i++)
    if (self->headings[i].sizer != NULL)
      self->columns[i].bind (self->headings[i].sizer, g_array_index (indexes, guint32, 0),
                             self->owner);

  queue_scroll (self,
                has_selected_row (self) && !self->reordered ? SCROLL_TO_SELECTION : SCROLL_TO_TOP);
  self->reordered = FALSE;
}

void
plateau_row_list_set_selected (PlateauRowList *self, guint32 index)
{
  plateau_index_model_set_selected (self->model, index);
  if (has_selected_row (self))
    queue_scroll (self, SCROLL_TO_SELECTION);
}

static void
update_heading (PlateauRowList *self, guint column)
{
  const Heading *heading = &self->headings[column];
  gboolean sorted = column == self->sort_column;
  const char *state =
      self->descending ? _ ("Sorted in descending order") : _ ("Sorted in ascending order");

  gtk_widget_set_visible (heading->arrow, sorted);
  gtk_image_set_from_icon_name (GTK_IMAGE (heading->arrow),
                                self->descending ? "pan-down-symbolic" : "pan-up-symbolic");
  gtk_accessible_update_property (GTK_ACCESSIBLE (heading->button),
                                  GTK_ACCESSIBLE_PROPERTY_DESCRIPTION,
                                  sorted ? state : _ ("Sort by this column"), -1);
}

void
plateau_row_list_sort_by (PlateauRowList *self, guint column)
{
  g_return_if_fail (column < self->n_columns);
  g_return_if_fail (self->columns[column].order != PLATEAU_ROW_LIST_UNSORTED);

  if (column == self->sort_column)
    self->descending = !self->descending;
  else
    self->descending = self->columns[column].order == PLATEAU_ROW_LIST_DESCENDING;
  self->sort_column = column;

  for (guint i = 0; i < self->n_columns; i++)
    if (self->columns[i].order != PLATEAU_ROW_LIST_UNSORTED)
      update_heading (self, i);
  g_signal_emit (self, signals[SORT_CHANGED], 0);
}

guint
plateau_row_list_get_sort (PlateauRowList *self, gboolean *descending)
{
  *descending = self->descending;
  return self->sort_column;
}
