/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-call-tree-list.h"
#include "plateau-call-tree.h"
#include "plateau-copy-table.h"
#include "plateau-selection-menu.h"
#include "plateau-widgets.h"

struct _PlateauCallTree
{
  GtkWidget parent_instance;

  GtkWidget *headings;
  GtkScrolledWindow *scroller;
  GtkWidget *all_left_out;
  PlateauCallTreeList *list;
  GtkSizeGroup *columns[PLATEAU_CALL_TREE_N_FIGURES];

  PlateauAnalysis *analysis;
  PlateauOutline *outline;
  guint32 cursor;
  gboolean must_reveal; /* the selection, once on screen with current analysis */
  gboolean selecting;   /* the change of the selection is this view's own */
};

G_DEFINE_FINAL_TYPE (PlateauCallTree, plateau_call_tree, GTK_TYPE_WIDGET)

static PlateauOutlineRow
get_cursor_row (PlateauCallTree *self)
{
  return self->cursor != PLATEAU_NONE ? plateau_outline_get_row (self->outline, self->cursor)
                                      : (PlateauOutlineRow){ 0 };
}

/* A function that is selected everywhere stands at its widest node. */
static guint32
find_selected_node (PlateauCallTree *self)
{
  const PlateauResult *result = plateau_outline_get_result (self->outline);
  const PlateauSelection *selection =
      plateau_view_state_get_selection (plateau_analysis_get_state (self->analysis));

  if (result == NULL || selection->function == PLATEAU_NONE)
    return PLATEAU_NONE;
  if (selection->path == NULL)
    return result->rows[selection->function].widest;
  return plateau_selection_find_node (selection, &result->tree);
}

static void
update_headings (PlateauCallTree *self, gboolean inverted)
{
  GtkWidget *label = gtk_widget_get_first_child (self->headings);
  gboolean comparing =
      plateau_profile_is_comparison (plateau_analysis_get_profile (self->analysis));

  for (guint i = 0; i <= PLATEAU_CALL_TREE_NAME; i++, label = gtk_widget_get_next_sibling (label))
    {
      gtk_label_set_label (GTK_LABEL (label), comparing
                                                  ? plateau_call_tree_get_change_title (i, inverted)
                                                  : plateau_call_tree_get_title (i, inverted));
      gtk_widget_set_tooltip_text (label, plateau_call_tree_get_hint (i, inverted));
    }
}

static void
update (PlateauCallTree *self)
{
  PlateauResult *result = plateau_analysis_get_result (self->analysis);
  gboolean reshaped = FALSE;
  gboolean reveal;
  guint32 node;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  if (result != plateau_outline_get_result (self->outline))
    reshaped = plateau_outline_set_result (self->outline, result);
  node = find_selected_node (self);
  reveal = node != PLATEAU_NONE && (self->must_reveal || reshaped);
  self->cursor = reveal ? plateau_outline_show (self->outline, node)
                        : plateau_outline_find (self->outline, node);
  if (plateau_analysis_is_current (self->analysis))
    self->must_reveal = FALSE;

  update_headings (self, result != NULL && result->query->invert);
  gtk_widget_set_visible (self->all_left_out, result != NULL && result->tree.n_nodes > 1
                                                  && !plateau_outline_get_n_rows (self->outline));
  plateau_call_tree_list_update (self->list, self->cursor);
  plateau_call_tree_list_set_matches (self->list, plateau_analysis_get_matches (self->analysis));
  if (reshaped)
    plateau_call_tree_list_scroll_to (self->list, 0);
  if (reveal)
    plateau_call_tree_list_scroll_to (self->list, self->cursor);
}

static void
on_reveal (PlateauCallTree *self)
{
  self->must_reveal = TRUE;
  update (self);
}

static void
on_state_changed (PlateauCallTree *self, guint what)
{
  if ((what & PLATEAU_CHANGE_SELECTION) && !self->selecting)
    on_reveal (self);
}

static void
move_cursor (PlateauCallTree *self, guint32 position)
{
  if (position == PLATEAU_NONE)
    return;

  self->cursor = position;
  self->must_reveal = FALSE;
  plateau_call_tree_list_update (self->list, position);
  plateau_call_tree_list_scroll_to (self->list, position);

  self->selecting = TRUE;
  plateau_view_state_select_node (plateau_analysis_get_state (self->analysis),
                                  &plateau_outline_get_result (self->outline)->tree,
                                  get_cursor_row (self).node, NULL);
  self->selecting = FALSE;
}

/* Without a cursor, a step goes to the first row in view. */
static void
move_by (PlateauCallTree *self, gint64 rows)
{
  gint64 last = (gint64)plateau_outline_get_n_rows (self->outline) - 1;
  gint64 from = self->cursor;

  if (last < 0)
    return;

  if (self->cursor == PLATEAU_NONE)
    {
      from = plateau_call_tree_list_get_position_at (self->list, 0);
      rows = ABS (rows) == 1 ? 0 : rows;
    }
  move_cursor (self, (guint32)CLAMP (from + rows, 0, last));
}

static void
toggle (PlateauCallTree *self)
{
  PlateauOutlineRow row = get_cursor_row (self);

  if (!row.expandable)
    return;

  plateau_outline_set_expanded (self->outline, row.node, !row.expanded);
  plateau_call_tree_list_update (self->list, self->cursor);
}

static void
pop_up_menu (PlateauCallTree *self, double x, double y)
{
  g_autoptr (GMenuItem) item =
      g_menu_item_new (_ ("_Expand Heaviest Path"), "tree.expand-heaviest");
  g_autoptr (GMenuModel) copy = plateau_copy_table_create_menu ();
  g_autoptr (GMenu) extra = g_menu_new ();

  g_menu_item_set_attribute (item, "accel", "s", "asterisk");
  g_menu_append_item (extra, item);
  g_menu_append_section (extra, NULL, copy);
  gtk_widget_translate_coordinates (GTK_WIDGET (self->list), GTK_WIDGET (self), x, y, &x, &y);
  plateau_selection_menu_popup (GTK_WIDGET (self), self->analysis, x, y, G_MENU_MODEL (extra));
}

static void
on_move (GtkWidget *widget, const char *name, GVariant *rows)
{
  move_by (PLATEAU_CALL_TREE (widget), g_variant_get_int32 (rows));
}

static void
on_move_page (GtkWidget *widget, const char *name, GVariant *pages)
{
  PlateauCallTree *self = PLATEAU_CALL_TREE (widget);

  move_by (self,
           (gint64)g_variant_get_int32 (pages) * plateau_call_tree_list_get_page_rows (self->list));
}

static void
on_expand (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauCallTree *self = PLATEAU_CALL_TREE (widget);

  if (self->cursor == PLATEAU_NONE || get_cursor_row (self).expanded)
    move_by (self, 1);
  else
    toggle (self);
}

static void
on_collapse (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauCallTree *self = PLATEAU_CALL_TREE (widget);
  const PlateauResult *result = plateau_outline_get_result (self->outline);
  PlateauOutlineRow row = get_cursor_row (self);

  if (self->cursor == PLATEAU_NONE)
    move_by (self, 1);
  else if (row.expanded)
    toggle (self);
  else
    move_cursor (self, plateau_outline_find (self->outline, result->tree.nodes[row.node].parent));
}

static void
on_toggle (GtkWidget *widget, const char *name, GVariant *parameter)
{
  toggle (PLATEAU_CALL_TREE (widget));
}

static void
on_expand_heaviest (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauCallTree *self = PLATEAU_CALL_TREE (widget);

  if (plateau_outline_get_n_rows (self->outline) > 0)
    move_cursor (self, plateau_outline_expand_heaviest (self->outline, get_cursor_row (self).node));
  gtk_widget_grab_focus (widget);
}

static void
on_menu (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauCallTree *self = PLATEAU_CALL_TREE (widget);

  move_by (self, 0);
  if (self->cursor != PLATEAU_NONE)
    pop_up_menu (self, gtk_widget_get_width (widget) / 3.0,
                 plateau_call_tree_list_get_bottom (self->list, self->cursor));
}

static void
on_copy (GtkWidget *widget, const char *name, GVariant *style)
{
  plateau_call_tree_copy (widget, PLATEAU_CALL_TREE (widget)->outline,
                          g_variant_get_string (style, NULL));
}

static void
on_pressed (PlateauCallTree *self, int n_press, double x, double y, GtkGesture *gesture)
{
  GdkEvent *event = gtk_event_controller_get_current_event (GTK_EVENT_CONTROLLER (gesture));
  guint button = gtk_gesture_single_get_current_button (GTK_GESTURE_SINGLE (gesture));
  guint32 position = plateau_call_tree_list_get_position_at (self->list, y);
  gboolean on_expander = plateau_call_tree_row_is_expander (
      gtk_widget_pick (GTK_WIDGET (self->list), x, y, GTK_PICK_DEFAULT));

  if (button != GDK_BUTTON_PRIMARY && button != GDK_BUTTON_SECONDARY)
    return;

  gtk_widget_grab_focus (GTK_WIDGET (self));
  if (position == PLATEAU_NONE)
    return;

  move_cursor (self, position);
  if (gdk_event_triggers_context_menu (event))
    {
      gtk_gesture_set_state (gesture, GTK_EVENT_SEQUENCE_CLAIMED);
      pop_up_menu (self, x, y);
    }
  else if (on_expander || n_press % 2 == 0)
    toggle (self);
}

static void
plateau_call_tree_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plateau_call_tree_parent_class)->map (widget);
  update (PLATEAU_CALL_TREE (widget));
}

static gboolean
plateau_call_tree_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PLATEAU_CALL_TREE (widget)->list));
}

static void
plateau_call_tree_dispose (GObject *object)
{
  gtk_widget_dispose_template (GTK_WIDGET (object), PLATEAU_TYPE_CALL_TREE);
  /* A context menu may be left. */
  plateau_widget_unparent_children (GTK_WIDGET (object));
  g_clear_object (&PLATEAU_CALL_TREE (object)->analysis);

  G_OBJECT_CLASS (plateau_call_tree_parent_class)->dispose (object);
}

static void
plateau_call_tree_finalize (GObject *object)
{
  PlateauCallTree *self = PLATEAU_CALL_TREE (object);

  for (guint i = 0; i < PLATEAU_CALL_TREE_N_FIGURES; i++)
    g_object_unref (self->columns[i]);
  plateau_outline_free (self->outline);

  G_OBJECT_CLASS (plateau_call_tree_parent_class)->finalize (object);
}

static void
plateau_call_tree_class_init (PlateauCallTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = plateau_call_tree_dispose;
  G_OBJECT_CLASS (klass)->finalize = plateau_call_tree_finalize;
  widget_class->map = plateau_call_tree_map;
  widget_class->grab_focus = plateau_call_tree_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "calltree");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  gtk_widget_class_install_action (widget_class, "tree.move", "i", on_move);
  gtk_widget_class_install_action (widget_class, "tree.move-page", "i", on_move_page);
  gtk_widget_class_install_action (widget_class, "tree.expand", NULL, on_expand);
  gtk_widget_class_install_action (widget_class, "tree.collapse", NULL, on_collapse);
  gtk_widget_class_install_action (widget_class, "tree.toggle", NULL, on_toggle);
  gtk_widget_class_install_action (widget_class, "tree.expand-heaviest", NULL, on_expand_heaviest);
  gtk_widget_class_install_action (widget_class, "tree.menu", NULL, on_menu);
  gtk_widget_class_install_action (widget_class, "table.copy", "s", on_copy);

  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-call-tree.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauCallTree, headings);
  gtk_widget_class_bind_template_child (widget_class, PlateauCallTree, scroller);
  gtk_widget_class_bind_template_child (widget_class, PlateauCallTree, all_left_out);
}

static GtkEventController *
create_shortcuts (void)
{
  gboolean rtl = gtk_widget_get_default_direction () == GTK_TEXT_DIR_RTL;
  const struct
  {
    const char *keys;
    const char *action;
    int step;
  } bindings[] = {
    { "Up|KP_Up", "tree.move", -1 },
    { "Down|KP_Down", "tree.move", 1 },
    { "Home|KP_Home", "tree.move", -G_MAXINT },
    { "End|KP_End", "tree.move", G_MAXINT },
    { "Page_Up|KP_Page_Up", "tree.move-page", -1 },
    { "Page_Down|KP_Page_Down", "tree.move-page", 1 },
    { "Right|KP_Right", rtl ? "tree.collapse" : "tree.expand", 0 },
    { "Left|KP_Left", rtl ? "tree.expand" : "tree.collapse", 0 },
    { "Return|KP_Enter", "tree.toggle", 0 },
    { "asterisk|KP_Multiply", "tree.expand-heaviest", 0 },
    { "Menu|<Shift>F10", "tree.menu", 0 },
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
plateau_call_tree_init (PlateauCallTree *self)
{
  GtkGesture *click = gtk_gesture_click_new ();
  GtkWidget *label;
  GtkWidget *list;

  gtk_widget_init_template (GTK_WIDGET (self));
  self->outline = plateau_outline_new ();
  self->cursor = PLATEAU_NONE;

  label = gtk_widget_get_first_child (self->headings);
  for (guint i = 0; i < PLATEAU_CALL_TREE_N_FIGURES;
       i++, label = gtk_widget_get_next_sibling (label))
    {
      self->columns[i] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
      gtk_size_group_add_widget (self->columns[i], label);
    }

  list = plateau_call_tree_list_new (self->outline, self->columns);
  self->list = PLATEAU_CALL_TREE_LIST (list);
  plateau_widget_set_name (list, _ ("Call Tree"));
  gtk_scrolled_window_set_child (self->scroller, list);

  gtk_gesture_single_set_button (GTK_GESTURE_SINGLE (click), 0);
  g_signal_connect_swapped (click, "pressed", G_CALLBACK (on_pressed), self);
  gtk_widget_add_controller (list, GTK_EVENT_CONTROLLER (click));
  gtk_widget_add_controller (list, create_shortcuts ());
}

GtkWidget *
plateau_call_tree_new (PlateauAnalysis *analysis)
{
  PlateauCallTree *self = g_object_new (PLATEAU_TYPE_CALL_TREE, NULL);
  PlateauViewState *state = plateau_analysis_get_state (analysis);

  self->analysis = g_object_ref (analysis);
  g_signal_connect_object (analysis, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "changed", G_CALLBACK (on_state_changed), self,
                           G_CONNECT_SWAPPED);
  g_signal_connect_object (state, "reveal", G_CALLBACK (on_reveal), self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}

const PlateauOutline *
plateau_call_tree_get_outline (PlateauCallTree *self)
{
  return self->outline;
}

guint32
plateau_call_tree_get_cursor (PlateauCallTree *self)
{
  return self->cursor;
}
