/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-call-tree-list.h"
#include "plateau-widgets.h"

#define MAX_INDENT_STEP 16
#define INDENT_SHARE 0.4 /* of the name column, at most */

typedef struct
{
  GtkWidget *widget;
  PlateauOutlineRow row; /* what it shows; node 0 for nothing */
} Slot;

struct _PlateauCallTreeList
{
  GtkWidget parent_instance;

  const PlateauOutline *outline;
  GtkSizeGroup *const *columns;
  PlateauResult *result; /* what the slots and the scale were made from */
  PlateauFigureScale scale;
  PlateauMatches *matches;
  guint32 cursor;
  guint32 target; /* a position to scroll to, once there is a size */

  GArray *slots; /* a position has the slot at its remainder, so scrolling rebinds few */
  guint first;
  guint n_shown;
  int row_height;
  int width;
  int height;
  guint refresh_id;

  GtkAdjustment *hadjustment;
  GtkAdjustment *vadjustment;
};

enum
{
  PROP_HADJUSTMENT = 1,
  PROP_VADJUSTMENT,
  PROP_HSCROLL_POLICY,
  PROP_VSCROLL_POLICY,
};

G_DEFINE_FINAL_TYPE_WITH_CODE (PlateauCallTreeList,
                               plateau_call_tree_list,
                               GTK_TYPE_WIDGET,
                               G_IMPLEMENT_INTERFACE (GTK_TYPE_SCROLLABLE, NULL))

static double
get_offset (PlateauCallTreeList *self)
{
  return self->vadjustment != NULL ? round (gtk_adjustment_get_value (self->vadjustment)) : 0;
}

static Slot *
get_slot (PlateauCallTreeList *self, guint position)
{
  g_assert (self->slots->len > 0);
  return &g_array_index (self->slots, Slot, position % self->slots->len);
}

static PlateauCallTreeRow *
get_row (PlateauCallTreeList *self, guint position)
{
  return PLATEAU_CALL_TREE_ROW (get_slot (self, position)->widget);
}

static void
ensure_slots (PlateauCallTreeList *self, guint count)
{
  while (self->slots->len < count)
    {
      Slot slot = { .widget = plateau_call_tree_row_new (self->columns) };

      gtk_widget_set_parent (slot.widget, GTK_WIDGET (self));
      g_array_append_val (self->slots, slot);
    }
}

static int
measure_row_height (PlateauCallTreeList *self)
{
  int height;

  ensure_slots (self, 1);
  gtk_widget_measure (get_slot (self, 0)->widget, GTK_ORIENTATION_VERTICAL, -1, NULL, &height, NULL,
                      NULL);
  return MAX (height, 1);
}

static void
bind_row (PlateauCallTreeList *self, guint position)
{
  PlateauOutlineRow row = plateau_outline_get_row (self->outline, position);
  PlateauCallTreeRow *widget = get_row (self, position);
  Slot *slot = get_slot (self, position);

  if (slot->row.node != row.node || slot->row.expanded != row.expanded)
    {
      /* The columns only grow, so that they do not quiver while scrolling. */
      plateau_figure_scale_fit (&self->scale, self->result->tree.nodes[row.node].total);
      plateau_figure_scale_fit (&self->scale, self->result->tree.nodes[row.node].self);
      plateau_call_tree_row_set_node (widget, self->result, &self->scale, row);
    }
  slot->row = row;
  plateau_call_tree_row_set_matches (widget, self->matches);
  plateau_call_tree_row_set_selected (widget, position == self->cursor);
  if (position == self->cursor)
    gtk_accessible_update_relation (GTK_ACCESSIBLE (self),
                                    GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT, widget, -1);
}

static guint32
get_depth (PlateauCallTreeList *self, guint position)
{
  return self->result->tree.nodes[get_slot (self, position)->row.node].depth;
}

static int
compare_depths (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *)a > *(const guint32 *)b) - (*(const guint32 *)a < *(const guint32 *)b);
}

/* Only the depths in view take a step of indentation, so a tree of any depth fits. */
static void
indent_rows (PlateauCallTreeList *self)
{
  g_autoptr (GArray) depths = g_array_new (FALSE, FALSE, sizeof (guint32));
  int room = self->width - plateau_call_tree_row_measure_figures (get_row (self, self->first));
  double step = MAX (room, 0) * INDENT_SHARE / plateau_call_tree_list_get_page_rows (self);
  guint level = 0;

  for (guint i = self->first; i < self->first + self->n_shown; i++)
    {
      guint32 depth = get_depth (self, i);

      if (!g_array_binary_search (depths, &depth, compare_depths, NULL))
        g_array_sort (g_array_append_val (depths, depth), compare_depths);
    }
  for (guint i = self->first; i < self->first + self->n_shown; i++)
    {
      guint32 depth = get_depth (self, i);

      g_array_binary_search (depths, &depth, compare_depths, &level);
      plateau_call_tree_row_set_indent (get_row (self, i),
                                        (int)(level * MIN (round (step), MAX_INDENT_STEP)));
    }
}

/* Shows or hides each column's cells and heading. */
static void
choose_columns (PlateauCallTreeList *self)
{
  gboolean comparing = self->result != NULL && self->result->comparison != NULL;
  double width = self->width / plateau_style_get_text_scale ();

  for (guint i = 0; i < PLATEAU_CALL_TREE_N_FIGURES; i++)
    for (GSList *cell = gtk_size_group_get_widgets (self->columns[i]); cell != NULL;
         cell = cell->next)
      gtk_widget_set_visible (cell->data, plateau_call_tree_has_column (i, comparing, width));
}

static void
bind_rows (PlateauCallTreeList *self)
{
  guint n_rows = plateau_outline_get_n_rows (self->outline);

  /* Until the owner has said that the outline changed. */
  if (self->result != plateau_outline_get_result (self->outline))
    return;

  self->first = MIN ((guint)(get_offset (self) / self->row_height), n_rows);
  self->n_shown = MIN ((guint)(self->height / self->row_height) + 2, n_rows - self->first);
  ensure_slots (self, self->n_shown);
  choose_columns (self);

  gtk_accessible_reset_relation (GTK_ACCESSIBLE (self), GTK_ACCESSIBLE_RELATION_ACTIVE_DESCENDANT);
  for (guint i = 0; i < self->slots->len; i++)
    {
      if (i < self->n_shown)
        bind_row (self, self->first + i);
      else
        get_slot (self, self->first + i)->row.node = 0;
      gtk_widget_set_child_visible (get_slot (self, self->first + i)->widget, i < self->n_shown);
    }
  if (self->n_shown > 0)
    indent_rows (self);
  gtk_widget_queue_allocate (GTK_WIDGET (self));
}

static double
find_offset_for (PlateauCallTreeList *self, guint32 position)
{
  double offset = get_offset (self);
  double top = (double)position * self->row_height;
  double nearest = fmin (top, fmax (offset, top + self->row_height - self->height));

  if (fabs (nearest - offset) > 2 * self->row_height)
    return top - (self->height - self->row_height) / 2.0;
  return nearest;
}

static void
refresh (PlateauCallTreeList *self)
{
  double offset = get_offset (self);
  double length;

  if (self->vadjustment == NULL)
    return;

  self->row_height = measure_row_height (self);
  length = (double)plateau_outline_get_n_rows (self->outline) * self->row_height;
  if (self->target != PLATEAU_NONE && self->height > 0)
    {
      offset = find_offset_for (self, self->target);
      self->target = PLATEAU_NONE;
    }
  g_signal_handlers_block_by_func (self->vadjustment, bind_rows, self);
  gtk_adjustment_configure (self->vadjustment, offset, 0, fmax (length, self->height),
                            self->row_height, self->height, self->height);
  g_signal_handlers_unblock_by_func (self->vadjustment, bind_rows, self);
  bind_rows (self);
}

static void
on_resized (gpointer data)
{
  PlateauCallTreeList *self = data;

  self->refresh_id = 0;
  refresh (self);
}

static void
plateau_call_tree_list_size_allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlateauCallTreeList *self = PLATEAU_CALL_TREE_LIST (widget);
  gboolean rtl = gtk_widget_get_direction (widget) == GTK_TEXT_DIR_RTL;
  gboolean resized = width != self->width || height != self->height
                     || (self->n_shown > 0 && measure_row_height (self) != self->row_height);

  /* Rows cannot be changed in the middle of a layout. */
  if (resized && self->refresh_id == 0)
    {
      self->refresh_id = g_idle_add_once (on_resized, self);
      g_source_set_priority (g_main_context_find_source_by_id (NULL, self->refresh_id),
                             G_PRIORITY_HIGH_IDLE);
    }
  self->width = width;
  self->height = height;

  for (guint i = self->first; i < self->first + self->n_shown; i++)
    {
      GtkWidget *row = get_slot (self, i)->widget;
      GtkAllocation place = { .y = (int)((double)i * self->row_height - get_offset (self)) };

      gtk_widget_measure (row, GTK_ORIENTATION_HORIZONTAL, -1, &place.width, NULL, NULL, NULL);
      gtk_widget_measure (row, GTK_ORIENTATION_VERTICAL, -1, &place.height, NULL, NULL, NULL);
      place.width = MAX (place.width, width);
      place.height = MAX (place.height, self->row_height);
      place.x = rtl ? width - place.width : 0;
      gtk_widget_size_allocate (row, &place, -1);
    }
}

static void
set_vadjustment (PlateauCallTreeList *self, GtkAdjustment *adjustment)
{
  if (self->vadjustment != NULL)
    g_signal_handlers_disconnect_by_data (self->vadjustment, self);
  g_set_object (&self->vadjustment, adjustment);
  if (adjustment != NULL)
    g_signal_connect_swapped (adjustment, "value-changed", G_CALLBACK (bind_rows), self);
}

static void
plateau_call_tree_list_set_property (GObject *object,
                                     guint id,
                                     const GValue *value,
                                     GParamSpec *pspec)
{
  PlateauCallTreeList *self = PLATEAU_CALL_TREE_LIST (object);

  if (id == PROP_HADJUSTMENT)
    g_set_object (&self->hadjustment, g_value_get_object (value));
  else if (id == PROP_VADJUSTMENT)
    set_vadjustment (self, g_value_get_object (value));
}

static void
plateau_call_tree_list_get_property (GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  PlateauCallTreeList *self = PLATEAU_CALL_TREE_LIST (object);

  if (id == PROP_HADJUSTMENT || id == PROP_VADJUSTMENT)
    g_value_set_object (value, id == PROP_HADJUSTMENT ? self->hadjustment : self->vadjustment);
  else
    g_value_set_enum (value, GTK_SCROLL_MINIMUM);
}

static void
plateau_call_tree_list_dispose (GObject *object)
{
  PlateauCallTreeList *self = PLATEAU_CALL_TREE_LIST (object);

  g_clear_handle_id (&self->refresh_id, g_source_remove);
  set_vadjustment (self, NULL);
  g_clear_object (&self->hadjustment);
  plateau_widget_unparent_children (GTK_WIDGET (self));
  g_clear_pointer (&self->slots, g_array_unref);
  g_clear_pointer (&self->result, plateau_result_unref);
  g_clear_pointer (&self->matches, plateau_matches_unref);

  G_OBJECT_CLASS (plateau_call_tree_list_parent_class)->dispose (object);
}

static void
plateau_call_tree_list_class_init (PlateauCallTreeListClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  object_class->set_property = plateau_call_tree_list_set_property;
  object_class->get_property = plateau_call_tree_list_get_property;
  object_class->dispose = plateau_call_tree_list_dispose;
  widget_class->size_allocate = plateau_call_tree_list_size_allocate;
  gtk_widget_class_set_css_name (widget_class, "calllist");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_TREE_GRID);

  g_object_class_override_property (object_class, PROP_HADJUSTMENT, "hadjustment");
  g_object_class_override_property (object_class, PROP_VADJUSTMENT, "vadjustment");
  g_object_class_override_property (object_class, PROP_HSCROLL_POLICY, "hscroll-policy");
  g_object_class_override_property (object_class, PROP_VSCROLL_POLICY, "vscroll-policy");
}

static void
plateau_call_tree_list_init (PlateauCallTreeList *self)
{
  self->slots = g_array_new (FALSE, FALSE, sizeof (Slot));
  self->cursor = PLATEAU_NONE;
  self->target = PLATEAU_NONE;
  self->row_height = 1;
  gtk_widget_set_focusable (GTK_WIDGET (self), TRUE);
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
}

GtkWidget *
plateau_call_tree_list_new (const PlateauOutline *outline, GtkSizeGroup *const *columns)
{
  PlateauCallTreeList *self = g_object_new (PLATEAU_TYPE_CALL_TREE_LIST, NULL);

  self->outline = outline;
  self->columns = columns;
  return GTK_WIDGET (self);
}

static void
take_result (PlateauCallTreeList *self, PlateauResult *result)
{
  g_clear_pointer (&self->result, plateau_result_unref);
  for (guint i = 0; i < self->slots->len; i++)
    get_slot (self, i)->row.node = 0;
  if (result == NULL)
    return;

  self->result = plateau_result_ref (result);
  self->scale = plateau_figure_scale_for (result);
  plateau_figure_scale_fit (&self->scale, self->scale.whole);
}

void
plateau_call_tree_list_update (PlateauCallTreeList *self, guint32 cursor)
{
  if (self->result != plateau_outline_get_result (self->outline))
    take_result (self, plateau_outline_get_result (self->outline));
  self->cursor = cursor;
  refresh (self);
}

void
plateau_call_tree_list_set_matches (PlateauCallTreeList *self, PlateauMatches *matches)
{
  if (self->matches == matches)
    return;

  g_clear_pointer (&self->matches, plateau_matches_unref);
  self->matches = matches != NULL ? plateau_matches_ref (matches) : NULL;
  refresh (self);
}

void
plateau_call_tree_list_scroll_to (PlateauCallTreeList *self, guint32 position)
{
  self->target = position;
  refresh (self);
}

guint32
plateau_call_tree_list_get_position_at (PlateauCallTreeList *self, double y)
{
  double position = fmax (get_offset (self) + y, 0) / self->row_height;

  return position < plateau_outline_get_n_rows (self->outline) ? (guint32)position : PLATEAU_NONE;
}

double
plateau_call_tree_list_get_bottom (PlateauCallTreeList *self, guint32 position)
{
  return fmin (fmax ((position + 1.0) * self->row_height - get_offset (self), 0), self->height);
}

guint
plateau_call_tree_list_get_page_rows (PlateauCallTreeList *self)
{
  return MAX (self->height / self->row_height, 1);
}
