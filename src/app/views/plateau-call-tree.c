/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-call-tree.h"
#include "plateau-list.h"
#include "plateau-tables.h"
#include "plateau-tree-compact.h"

struct _PlateauCallTree
{
  PlateauPane parent_instance;

  PlateauList *list;
  GtkWidget *heaviest_button;
  GMenuModel *menu;
  GtkWidget *all_left_out;

  PlateauOutline *outline;
  gboolean must_reveal; /* the selection, once on screen with current answers */
  guint32 fold;    /* the one that was chosen last, which no selection can name; or PLATEAU_NONE */
  GArray *opening; /* the path of the run that the next result opens, or NULL */
  guint32 opening_depth;
};

G_DEFINE_FINAL_TYPE (PlateauCallTree, plateau_call_tree, PLATEAU_TYPE_PANE)

/* Its node is the root if nothing is selected. */
static PlateauOutlineRow
get_selected_row (PlateauCallTree *self)
{
  guint32 position = plateau_list_get_selected (self->list);

  return position != PLATEAU_NONE ? plateau_outline_get_row (self->outline, position)
                                  : (PlateauOutlineRow){ 0 };
}

/* A function that is selected everywhere stands at its widest node. */
static guint32
find_selected_node (PlateauCallTree *self)
{
  const PlateauResult *result = plateau_outline_get_result (self->outline);
  const PlateauSelection *selection =
      plateau_view_state_get_selection (plateau_pane_get_state (self));

  if (result == NULL || selection->function == PLATEAU_NONE)
    return self->fold;
  if (selection->path == NULL)
    return result->rows[selection->function].widest;
  return plateau_selection_find_node (selection, &result->tree);
}

static void
show_rows (PlateauCallTree *self)
{
  PlateauResult *result = plateau_outline_get_result (self->outline);
  g_autoptr (PlateauTable) table = result != NULL ? plateau_tree_table_new (self->outline) : NULL;

  plateau_list_set_table (self->list, _ ("Call Tree"), table,
                          plateau_analysis_get_matches (plateau_pane_get_analysis (self)));
  gtk_widget_set_visible (self->all_left_out,
                          table != NULL && result->tree.n_nodes > 1 && table->rows->len == 0);
}

/* Expands the run that was opened, and returns its first frame's node; else PLATEAU_NONE. */
static guint32
show_opened_run (PlateauCallTree *self, const PlateauTree *tree)
{
  g_autoptr (GArray) path = g_steal_pointer (&self->opening);
  guint32 node = plateau_tree_find (tree, path);

  if (node == PLATEAU_NONE || tree->nodes[node].depth < self->opening_depth)
    return PLATEAU_NONE;
  plateau_outline_set_expanded (self->outline, node, TRUE);
  return plateau_tree_get_ancestor (tree, node, self->opening_depth);
}

/* @stale: the list has to be given the rows again. */
static void
update (PlateauCallTree *self, gboolean stale)
{
  PlateauResult *result = plateau_pane_get_result (self);
  gboolean reshaped = FALSE;
  guint32 opened = PLATEAU_NONE;
  gboolean reveal;
  guint32 position;
  guint32 node;
  guint n_rows;

  if (result != plateau_outline_get_result (self->outline))
    {
      reshaped = plateau_outline_set_result (self->outline, result);
      self->fold = PLATEAU_NONE;
      if (result != NULL && self->opening != NULL)
        opened = show_opened_run (self, &result->tree);
    }
  node = find_selected_node (self);
  n_rows = plateau_outline_get_n_rows (self->outline);
  reveal = node != PLATEAU_NONE && (self->must_reveal || reshaped);
  position = reveal ? plateau_outline_show (self->outline, node)
                    : plateau_outline_find (self->outline, node);
  if (plateau_analysis_is_current (plateau_pane_get_analysis (self)))
    self->must_reveal = FALSE;

  if (stale || n_rows != plateau_outline_get_n_rows (self->outline))
    show_rows (self);
  if (reshaped)
    plateau_list_scroll_to (self->list, 0);
  plateau_list_select (self->list, position, reveal);
  if (opened != PLATEAU_NONE)
    plateau_view_state_select_node (plateau_pane_get_state (self), &result->tree, opened, NULL);
}

static void
plateau_call_tree_changed (PlateauPane *pane, guint what)
{
  PlateauCallTree *self = PLATEAU_CALL_TREE (pane);
  gboolean mapped = gtk_widget_get_mapped (GTK_WIDGET (self));

  if (what & PLATEAU_ANSWER_PROFILE)
    {
      plateau_outline_use_expansions (
          self->outline, plateau_view_state_get_expansions (plateau_pane_get_state (self)));
      g_clear_pointer (&self->opening, g_array_unref);
      self->fold = PLATEAU_NONE;
      /* Off screen, the old rows would keep the old profile in memory. */
      if (!mapped)
        {
          plateau_outline_set_result (self->outline, NULL);
          show_rows (self);
        }
    }
  else if (what & (PLATEAU_CHANGE_SELECTION | PLATEAU_CHANGE_REVEAL))
    self->must_reveal = TRUE;
  if (plateau_view_state_get_selection (plateau_pane_get_state (self))->function != PLATEAU_NONE)
    self->fold = PLATEAU_NONE;
  if (mapped)
    update (self, (what & (PLATEAU_ANSWER_RESULT | PLATEAU_ANSWER_MATCHES)) != 0);
}

static void
on_chosen (PlateauCallTree *self, guint position)
{
  const PlateauTree *tree;
  guint32 node;

  if (position == PLATEAU_NONE)
    return;

  tree = &plateau_outline_get_result (self->outline)->tree;
  node = plateau_outline_get_row (self->outline, position).node;
  self->fold = plateau_tree_get_function (tree, node) == PLATEAU_NONE ? node : PLATEAU_NONE;
  plateau_view_state_select_node (plateau_pane_get_state (self), tree, node, NULL);
  /* From one fold to the next, the selection does not change. */
  if (self->fold != PLATEAU_NONE)
    plateau_list_select (self->list, position, TRUE);
}

static void
toggle (PlateauCallTree *self, guint position)
{
  PlateauOutlineRow row = plateau_outline_get_row (self->outline, position);

  if (!row.expandable)
    return;

  plateau_outline_set_expanded (self->outline, row.node, !row.expanded);
  update (self, TRUE);
}

static void
on_activated (PlateauCallTree *self, guint position)
{
  const PlateauTree *tree = &plateau_outline_get_result (self->outline)->tree;
  guint32 node = plateau_outline_get_row (self->outline, position).node;
  PlateauViewState *state = plateau_pane_get_state (self);
  g_autoptr (PlateauQuery) query = NULL;

  if (plateau_tree_count_folded (tree, node) == 0)
    toggle (self, position);
  else if (plateau_analysis_is_current (plateau_pane_get_analysis (self)))
    {
      g_clear_pointer (&self->opening, g_array_unref);
      self->opening = plateau_tree_dup_path (tree, node);
      self->opening_depth = tree->nodes[node].depth;
      query = plateau_query_copy (plateau_view_state_get_query (state));
      plateau_query_open_run (query, tree, node);
      plateau_view_state_set_query (state, query);
    }
}

static void
on_expand_or_collapse (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauCallTree *self = PLATEAU_CALL_TREE (widget);
  const PlateauResult *result = plateau_outline_get_result (self->outline);
  gboolean expand = g_str_equal (name, "tree.expand");
  PlateauOutlineRow row = get_selected_row (self);

  if (row.node == 0 || (expand && row.expanded))
    gtk_widget_activate_action (GTK_WIDGET (self->list), "table.move", "i", 1);
  else if (expand || row.expanded)
    toggle (self, plateau_list_get_selected (self->list));
  else
    on_chosen (self, plateau_outline_find (self->outline, result->tree.nodes[row.node].parent));
}

static void
on_expand_heaviest (GtkWidget *widget, const char *name, GVariant *parameter)
{
  PlateauCallTree *self = PLATEAU_CALL_TREE (widget);
  guint32 end;

  if (plateau_outline_get_n_rows (self->outline) == 0)
    return;

  end = plateau_outline_expand_heaviest (self->outline, get_selected_row (self).node);
  self->must_reveal = TRUE;
  update (self, TRUE);
  on_chosen (self, end);
  gtk_widget_grab_focus (widget);
}

static void
plateau_call_tree_map (GtkWidget *widget)
{
  GTK_WIDGET_CLASS (plateau_call_tree_parent_class)->map (widget);
  update (PLATEAU_CALL_TREE (widget), TRUE);
}

static gboolean
plateau_call_tree_grab_focus (GtkWidget *widget)
{
  return gtk_widget_grab_focus (GTK_WIDGET (PLATEAU_CALL_TREE (widget)->list));
}

static void
plateau_call_tree_finalize (GObject *object)
{
  plateau_outline_free (PLATEAU_CALL_TREE (object)->outline);
  g_clear_pointer (&PLATEAU_CALL_TREE (object)->opening, g_array_unref);

  G_OBJECT_CLASS (plateau_call_tree_parent_class)->finalize (object);
}

static void
plateau_call_tree_class_init (PlateauCallTreeClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);
  gboolean rtl = gtk_widget_get_default_direction () == GTK_TEXT_DIR_RTL;
  const struct
  {
    guint keys[2];
    const char *action;
  } bindings[] = {
    { { GDK_KEY_Right, GDK_KEY_KP_Right }, rtl ? "tree.collapse" : "tree.expand" },
    { { GDK_KEY_Left, GDK_KEY_KP_Left }, rtl ? "tree.expand" : "tree.collapse" },
    { { GDK_KEY_asterisk, GDK_KEY_KP_Multiply }, "tree.expand-heaviest" },
  };

  G_OBJECT_CLASS (klass)->finalize = plateau_call_tree_finalize;
  PLATEAU_PANE_CLASS (klass)->changed = plateau_call_tree_changed;
  widget_class->map = plateau_call_tree_map;
  widget_class->grab_focus = plateau_call_tree_grab_focus;
  gtk_widget_class_set_css_name (widget_class, "calltree");
  gtk_widget_class_set_accessible_role (widget_class, GTK_ACCESSIBLE_ROLE_GROUP);

  gtk_widget_class_install_action (widget_class, "tree.expand", NULL, on_expand_or_collapse);
  gtk_widget_class_install_action (widget_class, "tree.collapse", NULL, on_expand_or_collapse);
  gtk_widget_class_install_action (widget_class, "tree.expand-heaviest", NULL, on_expand_heaviest);
  for (guint i = 0; i < G_N_ELEMENTS (bindings); i++)
    for (guint k = 0; k < G_N_ELEMENTS (bindings[i].keys); k++)
      gtk_widget_class_add_binding_action (widget_class, bindings[i].keys[k], 0, bindings[i].action,
                                           NULL);

  g_type_ensure (PLATEAU_TYPE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-call-tree.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauCallTree, list);
  gtk_widget_class_bind_template_child (widget_class, PlateauCallTree, heaviest_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauCallTree, menu);
  gtk_widget_class_bind_template_child (widget_class, PlateauCallTree, all_left_out);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, toggle);
}

static void
plateau_call_tree_init (PlateauCallTree *self)
{
  self->outline = plateau_outline_new ();
  self->fold = PLATEAU_NONE;
  gtk_widget_init_template (GTK_WIDGET (self));
  plateau_list_set_style (
      self->list, (PlateauListStyle){ .headings = TRUE, .row_padding = 3, .column_spacing = 8 });
  plateau_list_set_extras (self->list, self->heaviest_button, self->menu);
}
