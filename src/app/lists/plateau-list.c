/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-copy-table.h"
#include "plateau-list-body.h"
#include "plateau-list-header.h"
#include "plateau-list.h"
#include "plateau-runner.h"
#include "plateau-selection-menu.h"
#include "plateau-widgets.h"

typedef struct
{
  const char *key; /* interned; NULL for the default order */
  gboolean descending;
} Order;

typedef struct
{
  const PlateauListSource *source;
  PlateauListInput input;
  Order order;
  guint request;

  PlateauTable *table;
  GArray *columns;
  GError *error;
} Job;

struct _PlateauList
{
  PlateauPane parent_instance;

  PlateauListLayout layout;
  GtkWidget *header;
  GtkWidget *content; /* the body, or its scrolled window */
  PlateauListBody *body;
  GtkWidget *notice; /* over the empty body: why there is no table */
  GMenuModel *menu;
  guint32 anchor;      /* where a range of rows starts; PLATEAU_NONE for the selected row */
  gboolean has_chosen; /* a row of this table, which the owner may have declined to select */

  PlateauRunner *runner;
  const PlateauListSource *source;
  GVariant *options;
  Order order;
  guint n_requests;
  guint n_served;     /* the count of requests when the table's job began */
  gboolean reordered; /* since the table was made */
};

enum
{
  CHOSEN,
  ACTIVATED,
  TOGGLED,
  UPDATED,
  N_SIGNALS
};

static guint signals[N_SIGNALS];

G_DEFINE_FINAL_TYPE (PlateauList, plateau_list, PLATEAU_TYPE_PANE)

static Order
get_order (PlateauList *self)
{
  Order order = { 0 };

  if (self->source != NULL && self->source->id != NULL)
    order.key = plateau_view_state_get_sort (plateau_pane_get_state (self), self->source->id,
                                             &order.descending);
  return order;
}

/* The column for @order, which gives way to the default if @table lacks its key, as after a change
 * between one profile and a comparison. NULL if no column sorts. */
static const PlateauTableColumn *
resolve_order (const PlateauTable *table, const PlateauListSource *source, Order *order)
{
  const PlateauTableColumn *column = plateau_table_find_column (table, order->key);

  if (column != NULL)
    return column;

  column = plateau_table_find_column (table, source->sort);
  for (guint i = 0; column == NULL && table->columns[i].get != NULL; i++)
    column = plateau_table_find_column (table, table->columns[i].key);
  if (column != NULL)
    *order = (Order){ column->key, column->direction == PLATEAU_DESCENDING };
  return column;
}

/* Takes @columns. */
static void
show_table (PlateauList *self, const char *title, PlateauTable *table, GArray *columns, Order order)
{
  g_autoptr (PlateauTable) old_table = self->layout.table;
  gboolean ruled = FALSE;

  g_array_unref (self->layout.columns);
  self->layout.table = table != NULL ? plateau_table_ref (table) : NULL;
  self->layout.columns = columns;
  self->has_chosen = FALSE;
  self->anchor = PLATEAU_NONE;
  plateau_list_layout_foreach (&self->layout, c)
    ruled |= c->column->type == PLATEAU_CELL_SIDES;

  gtk_widget_set_visible (self->notice, FALSE);
  plateau_widget_set_class (self, "ruled", ruled);
  plateau_widget_set_name (self->body, title);
  plateau_list_header_update (PLATEAU_LIST_HEADER (self->header), order.key, order.descending);
  plateau_list_body_update (self->body);
}

static gpointer
prepare (gpointer owner)
{
  PlateauList *self = owner;
  PlateauResult *result = plateau_pane_get_result (self);
  PlateauMatches *matches = plateau_analysis_get_matches (plateau_pane_get_analysis (self));
  Job job = { .source = self->source, .order = get_order (self), .request = self->n_requests };

  self->order = job.order;
  job.input.result = result != NULL ? plateau_result_ref (result) : NULL;
  job.input.matches = matches != NULL ? plateau_matches_ref (matches) : NULL;
  job.input.options = self->options != NULL ? g_variant_ref (self->options) : NULL;
  return g_memdup2 (&job, sizeof job);
}

static void
work (gpointer data, GCancellable *cancellable)
{
  Job *job = data;
  g_autoptr (PlateauTable) table = NULL;
  const PlateauTableColumn *column;

  job->input.error = &job->error;
  table = job->input.result != NULL ? job->source->make (&job->input, cancellable) : NULL;
  column = table != NULL ? resolve_order (table, job->source, &job->order) : NULL;
  job->columns = plateau_list_columns_new (table);
  job->table = column == NULL ? g_steal_pointer (&table)
                              : plateau_table_sort (table, column,
                                                    job->order.descending ? PLATEAU_DESCENDING
                                                                          : PLATEAU_ASCENDING);
}

static void
deliver (gpointer owner, gpointer data)
{
  PlateauList *self = owner;
  Job *job = data;

  if (job->source != self->source
      || (job->table != NULL && job->table->profile != plateau_pane_get_profile (self)))
    return;

  self->n_served = job->request;
  show_table (self, _ (job->source->title), job->table, g_steal_pointer (&job->columns),
              job->order);
  if (job->error != NULL)
    {
      plateau_label_set_text (GTK_LABEL (self->notice), job->error->message);
      gtk_widget_set_visible (self->notice, TRUE);
    }
  g_signal_emit (self, signals[UPDATED], 0);
  if (self->reordered || plateau_list_get_selected (self) == PLATEAU_NONE)
    plateau_list_body_scroll_to (self->body, 0);
  self->reordered = self->reordered && !plateau_list_is_current (self);
}

static void
free_job (gpointer data)
{
  g_autofree Job *job = data;

  g_clear_pointer (&job->input.result, plateau_result_unref);
  g_clear_pointer (&job->input.matches, plateau_matches_unref);
  g_clear_pointer (&job->input.options, g_variant_unref);
  g_clear_pointer (&job->table, plateau_table_unref);
  g_clear_pointer (&job->columns, g_array_unref);
  g_clear_error (&job->error);
}

/* A list that is off screen lets go of its outdated table, and makes the next when it is shown. */
static void
refresh (PlateauList *self)
{
  self->n_requests++;
  if (self->source->eager || gtk_widget_get_mapped (GTK_WIDGET (self)))
    plateau_runner_request (self->runner);
  else
    plateau_list_set_table (self, _ (self->source->title), NULL, NULL);
}

static void
plateau_list_changed (PlateauPane *pane, guint what)
{
  PlateauList *self = PLATEAU_LIST (pane);
  Order order = get_order (self);

  /* With a new profile, the owner makes a new request. */
  if (!(what & PLATEAU_ANSWER_PROFILE) && (what & PLATEAU_CHANGE_SORT)
      && (order.key != self->order.key || order.descending != self->order.descending))
    {
      self->reordered = TRUE;
      refresh (self);
    }
}

static void
on_sort (GtkWidget *widget, const char *name, GVariant *key)
{
  PlateauList *self = PLATEAU_LIST (widget);
  const PlateauTable *table = self->layout.table;
  const PlateauTableColumn *column =
      table != NULL ? plateau_table_find_column (table, g_variant_get_string (key, NULL)) : NULL;
  Order order = get_order (self);
  gboolean again = column != NULL && column == resolve_order (table, self->source, &order);

  if (column != NULL)
    plateau_view_state_set_sort (plateau_pane_get_state (self), self->source->id, column->key,
                                 again ? !order.descending
                                       : column->direction == PLATEAU_DESCENDING);
}

static void
emit_for_row (PlateauList *self, guint signal, guint32 position)
{
  const PlateauTable *table = plateau_list_get_table (self);

  if (table != NULL && position < table->rows->len)
    g_signal_emit (self, signals[signal], 0, plateau_table_get_item (table, position));
}

static void
go_to (PlateauList *self, guint32 position)
{
  plateau_list_body_focus (self->body, position);
  plateau_list_body_scroll_to (self->body, position);
}

static void
choose (PlateauList *self, guint32 position)
{
  go_to (self, position);
  plateau_list_body_set_marks (self->body, NULL);
  self->anchor = PLATEAU_NONE;
  self->has_chosen = TRUE;
  emit_for_row (self, CHOSEN, position);
}

static guint32
get_cursor (PlateauList *self)
{
  PlateauListRow *row = plateau_list_body_get_cursor (self->body);

  if (row != NULL && gtk_widget_is_focus (GTK_WIDGET (row)))
    return row->position;
  if (plateau_list_get_selected (self) != PLATEAU_NONE)
    return plateau_list_get_selected (self);
  return row != NULL ? row->position : 0;
}

/* Selects the rows from the anchor to @position. */
static void
extend (PlateauList *self, guint32 position)
{
  guint32 first;

  if (self->anchor == PLATEAU_NONE)
    self->anchor = get_cursor (self);
  first = MIN (self->anchor, position);
  plateau_list_body_set_marks (
      self->body, gtk_bitset_new_range (first, MAX (self->anchor, position) - first + 1));
  go_to (self, position);
}

static void
toggle (PlateauList *self, guint32 position)
{
  GtkBitset *marks = plateau_list_body_dup_marks (self->body);

  if (!gtk_bitset_remove (marks, position))
    gtk_bitset_add (marks, position);
  plateau_list_body_set_marks (self->body, marks);
  self->anchor = position;
  go_to (self, position);
}

/* A menu on one of several selected rows leaves them all selected. */
static void
choose_for_menu (PlateauList *self, guint32 position)
{
  g_autoptr (GtkBitset) marks = plateau_list_body_dup_marks (self->body);

  choose (self, position);
  if (gtk_bitset_get_size (marks) > 1 && gtk_bitset_contains (marks, position))
    plateau_list_body_set_marks (self->body, g_steal_pointer (&marks));
}

static void
on_mark (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauList *self = PLATEAU_LIST (widget);
  guint n_rows = plateau_list_layout_get_n_rows (&self->layout);

  if (n_rows == 0 || self->layout.style.embedded)
    return;
  if (g_str_equal (name, "table.toggle"))
    toggle (self, get_cursor (self));
  else
    plateau_list_body_set_marks (self->body, gtk_bitset_new_range (0, n_rows));
}

static void
on_move (GtkWidget *widget, const char *name, GVariant *count)
{
  PlateauList *self = PLATEAU_LIST (widget);
  gint64 last = (gint64)plateau_list_layout_get_n_rows (&self->layout) - 1;
  gint64 rows = g_variant_get_int32 (count);
  gboolean extends = g_str_has_prefix (name, "table.extend") && !self->layout.style.embedded;
  guint32 position;

  if (last < 0)
    return;
  if (g_str_has_suffix (name, "-page"))
    rows *= plateau_list_body_get_page_rows (self->body);
  /* The first step selects the row that it starts from. */
  else if (g_str_equal (name, "table.move") && ABS (rows) == 1 && !self->layout.style.embedded
           && !self->has_chosen && plateau_list_get_selected (self) == PLATEAU_NONE)
    rows = 0;

  position = (guint32)CLAMP (get_cursor (self) + rows, 0, last);
  if (extends)
    extend (self, position);
  else if (g_str_equal (name, "table.move-focus"))
    go_to (self, position);
  else
    choose (self, position);
}

static void
on_activate (GtkWidget *widget, const char *name, GVariant *parameter)
{
  emit_for_row (PLATEAU_LIST (widget), ACTIVATED, get_cursor (PLATEAU_LIST (widget)));
}

static void
on_select (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauList *self = PLATEAU_LIST (widget);

  plateau_list_body_set_marks (self->body, NULL);
  emit_for_row (self, self->layout.style.embedded ? ACTIVATED : CHOSEN, get_cursor (self));
}

/* @x and @y are in the body. */
static void
pop_up_menu (PlateauList *self, double x, double y)
{
  g_autoptr (GtkBitset) marks = plateau_list_body_dup_marks (self->body);
  g_autoptr (GMenuModel) copying = plateau_copy_table_create_menu (gtk_bitset_get_size (marks) > 1);
  g_autoptr (GMenu) menu = g_menu_new ();

  if (self->layout.style.embedded || plateau_list_get_table (self) == NULL)
    return;

  if (self->menu != NULL)
    g_menu_append_section (menu, NULL, self->menu);
  g_menu_append_section (menu, NULL, copying);
  gtk_widget_translate_coordinates (GTK_WIDGET (self->body), GTK_WIDGET (self), x, y, &x, &y);
  plateau_selection_menu_popup (GTK_WIDGET (self), plateau_pane_get_analysis (self), x, y,
                                G_MENU_MODEL (menu));
}

static void
on_menu (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauList *self = PLATEAU_LIST (widget);
  PlateauListRow *row;
  GtkAllocation place;

  choose_for_menu (self, get_cursor (self));
  row = plateau_list_body_get_cursor (self->body);
  if (row == NULL)
    return;

  gtk_widget_get_allocation (GTK_WIDGET (row), &place);
  pop_up_menu (self, place.width / 4.0, MAX (place.y + place.height, 0));
}

static void
on_copy (GtkWidget *widget, const char *name, GVariant *format)
{
  PlateauTable *table = PLATEAU_LIST (widget)->layout.table;
  g_autoptr (GtkBitset) marks = plateau_list_body_dup_marks (PLATEAU_LIST (widget)->body);
  g_autoptr (PlateauTable) picked = NULL;

  if (table == NULL)
    return;

  if (g_str_equal (name, "table.copy") && gtk_bitset_get_size (marks) > 1)
    {
      GArray *items = g_array_new (FALSE, FALSE, sizeof (guint32));
      GtkBitsetIter iter;
      guint position;

      for (gboolean more = gtk_bitset_iter_init_first (&iter, marks, &position); more;
           more = gtk_bitset_iter_next (&iter, &position))
        g_array_append_vals (items, &(guint32){ plateau_table_get_item (table, position) }, 1);
      table = picked = plateau_table_pick (table, items);
    }
  plateau_copy_table (widget, table, g_variant_get_string (format, NULL));
}

static void
on_pressed (PlateauList *self, int n_presses, double x, double y, GtkGesture *gesture)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  GtkWidget *row = gtk_widget_pick (GTK_WIDGET (self->body), x, y, GTK_PICK_DEFAULT);

  if (!PLATEAU_IS_LIST_ROW (row) || !gdk_event_triggers_context_menu (event))
    return;

  gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
  choose_for_menu (self, PLATEAU_LIST_ROW (row)->position);
  pop_up_menu (self, x, y);
}

/* Not on the press, which may be the start of scrolling by touch. */
static void
on_released (PlateauList *self, int n_presses, double x, double y, GtkGestureSingle *gesture)
{
  GtkWidget *row = gtk_widget_pick (GTK_WIDGET (self->body), x, y, GTK_PICK_DEFAULT);
  GdkModifierType keys =
      gtk_event_controller_get_current_event_state (GTK_EVENT_CONTROLLER (gesture));
  gboolean on_expander;
  guint position;

  if (!PLATEAU_IS_LIST_ROW (row)
      || gtk_gesture_single_get_current_button (gesture) != GDK_BUTTON_PRIMARY)
    return;

  position = PLATEAU_LIST_ROW (row)->position;
  if (!self->layout.style.embedded && (keys & (GDK_SHIFT_MASK | GDK_CONTROL_MASK)))
    {
      (keys & GDK_SHIFT_MASK ? extend : toggle) (self, position);
      return;
    }

  on_expander = plateau_list_row_is_on_expander (PLATEAU_LIST_ROW (row), x);
  choose (self, position);
  if (on_expander)
    emit_for_row (self, TOGGLED, position);
  else if (n_presses % 2 == 0 || self->layout.style.embedded
           || (self->source != NULL && self->source->click_activates))
    emit_for_row (self, ACTIVATED, position);
}

static void
plateau_list_map (GtkWidget *widget)
{
  PlateauList *self = PLATEAU_LIST (widget);

  GTK_WIDGET_CLASS (plateau_list_parent_class)->map (widget);
  if (!plateau_list_is_current (self))
    plateau_runner_request (self->runner);
}

static gboolean
plateau_list_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PLATEAU_LIST (widget)->body));
}

/* GTK's own would enter by grab_focus(), and so skip the headings. */
static gboolean
plateau_list_focus (GtkWidget *widget, GtkDirectionType direction)
{
  PlateauList *self = PLATEAU_LIST (widget);
  gboolean backward = direction == GTK_DIR_TAB_BACKWARD || direction == GTK_DIR_UP;
  GtkWidget *first = backward ? self->content : self->header;
  GtkWidget *second = backward ? self->header : self->content;

  return (gtk_widget_get_focus_child (widget) != second
          && gtk_widget_child_focus (first, direction))
         || gtk_widget_child_focus (second, direction);
}

static void
measure (GtkWidget *widget,
         GtkOrientation orientation,
         int for_size,
         int *minimum,
         int *natural,
         int *minimum_baseline,
         int *natural_baseline)
{
  PlateauList *self = PLATEAU_LIST (widget);

  *minimum = plateau_widget_get_minimum (self->content, orientation, for_size);
  if (orientation == GTK_ORIENTATION_VERTICAL)
    *minimum += plateau_widget_get_minimum (self->header, orientation, -1);
  *natural = *minimum;
}

/* The rows come first, since they settle the columns that the headings follow. */
static void
allocate (GtkWidget *widget, int width, int height, int baseline)
{
  PlateauList *self = PLATEAU_LIST (widget);
  int top = plateau_widget_get_minimum (self->header, GTK_ORIENTATION_VERTICAL, -1);

  gtk_widget_size_allocate (self->content, &(GtkAllocation){ 0, top, width, height - top }, -1);
  gtk_widget_queue_allocate (self->header);
  if (gtk_widget_get_visible (self->header))
    gtk_widget_size_allocate (self->header, &(GtkAllocation){ 0, 0, width, top }, -1);
  if (gtk_widget_get_visible (self->notice))
    gtk_widget_allocate (
        self->notice, width,
        MAX (height, plateau_widget_get_minimum (self->notice, GTK_ORIENTATION_VERTICAL, width)),
        -1, NULL);
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *widget)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

static void
plateau_list_dispose (GObject *object)
{
  g_clear_pointer (&PLATEAU_LIST (object)->runner, plateau_runner_free);

  G_OBJECT_CLASS (plateau_list_parent_class)->dispose (object);
}

static void
plateau_list_finalize (GObject *object)
{
  PlateauList *self = PLATEAU_LIST (object);

  g_clear_pointer (&self->layout.table, plateau_table_unref);
  g_clear_pointer (&self->layout.matches, plateau_matches_unref);
  g_array_unref (self->layout.columns);
  g_clear_pointer (&self->options, g_variant_unref);
  g_clear_object (&self->menu);

  G_OBJECT_CLASS (plateau_list_parent_class)->finalize (object);
}

static void
plateau_list_class_init (PlateauListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  GType type = G_TYPE_FROM_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_list_dispose;
  G_OBJECT_CLASS (klass)->finalize = plateau_list_finalize;
  PLATEAU_PANE_CLASS (klass)->changed = plateau_list_changed;
  widget_class->map = plateau_list_map;
  widget_class->focus = plateau_list_focus;
  widget_class->grab_focus = plateau_list_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "tablelist");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  gtk_widget_class_install_action (widget_class, "table.move", "i", on_move);
  gtk_widget_class_install_action (widget_class, "table.move-page", "i", on_move);
  gtk_widget_class_install_action (widget_class, "table.move-focus", "i", on_move);
  gtk_widget_class_install_action (widget_class, "table.extend", "i", on_move);
  gtk_widget_class_install_action (widget_class, "table.extend-page", "i", on_move);
  gtk_widget_class_install_action (widget_class, "table.toggle", NULL, on_mark);
  gtk_widget_class_install_action (widget_class, "table.select-all", NULL, on_mark);
  gtk_widget_class_install_action (widget_class, "table.activate", NULL, on_activate);
  gtk_widget_class_install_action (widget_class, "table.select", NULL, on_select);
  gtk_widget_class_install_action (widget_class, "table.menu", NULL, on_menu);
  gtk_widget_class_install_action (widget_class, "table.sort", "s", on_sort);
  gtk_widget_class_install_action (widget_class, "table.copy", "s", on_copy);
  gtk_widget_class_install_action (widget_class, "table.copy-all", "s", on_copy);

  signals[CHOSEN] = g_signal_new ("chosen", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[ACTIVATED] = g_signal_new ("activated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                     G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[TOGGLED] = g_signal_new ("toggled", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                   G_TYPE_NONE, 1, G_TYPE_UINT);
  signals[UPDATED] =
      g_signal_new ("updated", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
}

static GtkEventController *
create_shortcuts (void)
{
  static const struct
  {
    const char *keys;
    const char *action;
    int step;
  } bindings[] = {
    { "Up|KP_Up", "table.move", -1 },
    { "Down|KP_Down", "table.move", 1 },
    { "Home|KP_Home", "table.move", -G_MAXINT },
    { "End|KP_End", "table.move", G_MAXINT },
    { "Page_Up|KP_Page_Up", "table.move-page", -1 },
    { "Page_Down|KP_Page_Down", "table.move-page", 1 },
    { "<Shift>Up|<Shift>KP_Up", "table.extend", -1 },
    { "<Shift>Down|<Shift>KP_Down", "table.extend", 1 },
    { "<Shift>Home", "table.extend", -G_MAXINT },
    { "<Shift>End", "table.extend", G_MAXINT },
    { "<Shift>Page_Up", "table.extend-page", -1 },
    { "<Shift>Page_Down", "table.extend-page", 1 },
    { "<Control>Up|<Control>KP_Up", "table.move-focus", -1 },
    { "<Control>Down|<Control>KP_Down", "table.move-focus", 1 },
    { "<Control>space", "table.toggle" },
    { "<Control>a", "table.select-all" },
    { "Return|KP_Enter", "table.activate" },
    { "space|KP_Space", "table.select" },
    { "Menu|<Shift>F10", "table.menu" },
  };
  GtkEventController *controller = gtk_shortcut_controller_new ();

  for (guint i = 0; i < G_N_ELEMENTS (bindings); i++)
    {
      GtkShortcut *shortcut =
          gtk_shortcut_new (gtk_shortcut_trigger_parse_string (bindings[i].keys),
                            gtk_named_action_new (bindings[i].action));

      if (bindings[i].step != 0)
        gtk_shortcut_set_arguments (shortcut, g_variant_new_int32 (bindings[i].step));
      gtk_shortcut_controller_add_shortcut (GTK_SHORTCUT_CONTROLLER (controller), shortcut);
    }
  return controller;
}

static void
plateau_list_init (PlateauList *self)
{
  static const PlateauJobType job_type = { prepare, work, deliver, free_job };
  GtkGesture *click = gtk_gesture_click_new ();
  GtkWidget *widget = GTK_WIDGET (self);

  self->anchor = PLATEAU_NONE;
  self->runner = plateau_runner_new (&job_type, self);
  self->layout.style = (PlateauListStyle){ .headings = TRUE, .row_padding = 4 };
  self->layout.columns = plateau_list_columns_new (NULL);
  self->header = plateau_list_header_new (&self->layout);
  self->body = plateau_list_body_new (&self->layout);
  self->content = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->body, "focusable", FALSE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
  self->notice = g_object_new (GTK_TYPE_LABEL, "visible", FALSE, "wrap", TRUE, "wrap-mode",
                               PANGO_WRAP_WORD_CHAR, "justify", GTK_JUSTIFY_CENTER, "margin-start",
                               12, "margin-end", 12, NULL);
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->body),
                                  GTK_ACCESSIBLE_PROPERTY_MULTI_SELECTABLE, TRUE, -1);
  gtk_widget_set_vexpand (widget, TRUE);
  gtk_widget_set_layout_manager (widget,
                                 gtk_custom_layout_new (get_request_mode, measure, allocate));
  gtk_widget_set_parent (self->header, widget);
  gtk_widget_set_parent (self->content, widget);
  gtk_widget_set_parent (self->notice, widget);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  g_signal_connect_swapped (click, "released", G_CALLBACK (on_released), self);
  gtk_widget_add_controller (GTK_WIDGET (self->body), GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (GTK_WIDGET (self->body), create_shortcuts ());
}

void
plateau_list_set_style (PlateauList *self, PlateauListStyle style)
{
  g_autoptr (GtkWidget) body = g_object_ref (GTK_WIDGET (self->body));

  self->layout.style = style;
  gtk_accessible_update_property (GTK_ACCESSIBLE (body), GTK_ACCESSIBLE_PROPERTY_MULTI_SELECTABLE,
                                  !style.embedded, -1);
  if (!style.embedded)
    return;

  gtk_scrolled_window_set_child (GTK_SCROLLED_WINDOW (self->content), NULL);
  gtk_widget_unparent (self->content);
  self->content = body;
  gtk_widget_set_vexpand (GTK_WIDGET (self), FALSE);
  gtk_widget_set_parent (body, GTK_WIDGET (self));
}

void
plateau_list_set_extras (PlateauList *self, GtkWidget *suffix, GMenuModel *menu)
{
  gtk_widget_set_parent (suffix, self->header);
  g_set_object (&self->menu, menu);
}

void
plateau_list_request (PlateauList *self, const PlateauListSource *source, GVariant *options)
{
  g_clear_pointer (&self->options, g_variant_unref);
  self->options = options != NULL ? g_variant_ref_sink (options) : NULL;
  self->source = source;
  refresh (self);
}

gboolean
plateau_list_is_current (PlateauList *self)
{
  return self->n_served == self->n_requests;
}

void
plateau_list_set_table (PlateauList *self,
                        const char *title,
                        PlateauTable *table,
                        PlateauMatches *matches)
{
  g_clear_pointer (&self->layout.matches, plateau_matches_unref);
  self->layout.matches = matches != NULL ? plateau_matches_ref (matches) : NULL;
  show_table (self, title, table, plateau_list_columns_new (table), (Order){ 0 });
}

const PlateauTable *
plateau_list_get_table (PlateauList *self)
{
  const PlateauTable *table = self->layout.table;

  return table != NULL && table->profile == plateau_pane_get_profile (self) ? table : NULL;
}

guint32
plateau_list_get_selected (PlateauList *self)
{
  return plateau_list_body_get_selected (self->body);
}

void
plateau_list_select (PlateauList *self, guint32 item, gboolean scroll)
{
  const PlateauTable *table = item != PLATEAU_NONE ? plateau_list_get_table (self) : NULL;
  guint32 position = PLATEAU_NONE;

  for (guint i = 0; table != NULL && position == PLATEAU_NONE && i < table->rows->len; i++)
    if (plateau_table_get_item (table, i) == item)
      position = i;

  if (position != plateau_list_get_selected (self))
    self->anchor = PLATEAU_NONE;
  plateau_list_body_select (self->body, position);
  plateau_list_move_focus (self, position);
  if (scroll && position != PLATEAU_NONE)
    plateau_list_body_scroll_to (self->body, position);
}

GtkWidget *
plateau_list_get_body (PlateauList *self)
{
  return GTK_WIDGET (self->body);
}

void
plateau_list_scroll_to (PlateauList *self, guint32 position)
{
  plateau_list_body_scroll_to (self->body, position);
}

void
plateau_list_move_focus (PlateauList *self, guint32 position)
{
  PlateauListRow *row = plateau_list_body_get_cursor (self->body);

  if (row != NULL && gtk_widget_is_focus (GTK_WIDGET (row)))
    plateau_list_body_focus (self->body, position);
}
