/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-function-list.h"
#include "plateau-tables.h"

struct _PlateauFunctionList
{
  PlateauPane parent_instance;

  GtkWidget *weight_bar;
  GtkToggleButton *total_button;
  PlateauList *list;
  GtkWidget *empty_page;

  gboolean matching;
};

G_DEFINE_FINAL_TYPE (PlateauFunctionList, plateau_function_list, PLATEAU_TYPE_PANE)

/* The options are PlateauFunctionTableFlags. */
static PlateauTable *
make_all (const PlateauListInput *input, GCancellable *cancellable)
{
  return plateau_function_table_new (input->result, input->result->functions,
                                     input->result->n_functions,
                                     g_variant_get_uint32 (input->options), cancellable);
}

static PlateauTable *
make_matching (const PlateauListInput *input, GCancellable *cancellable)
{
  if (input->matches == NULL)
    return NULL;
  return plateau_function_table_new (input->result, input->matches->functions,
                                     input->matches->n_functions,
                                     g_variant_get_uint32 (input->options), cancellable);
}

static void
refresh (PlateauFunctionList *self)
{
  static const PlateauListSource all = { make_all, N_ ("Functions"), "functions" };
  /* Stepping through the matches needs their order, even with the panel closed. */
  static const PlateauListSource matching = { make_matching, N_ ("Matching Functions"), "search",
                                              "total", .eager = TRUE };
  guint flags = gtk_toggle_button_get_active (self->total_button) ? PLATEAU_FUNCTIONS_BY_TOTAL
                                                                  : PLATEAU_FUNCTIONS_WITH_ORIGINS;

  if (plateau_pane_get_analysis (self) != NULL)
    plateau_list_request (self->list, self->matching ? &matching : &all,
                          g_variant_new_uint32 (flags));
}

static void
show_selection (PlateauFunctionList *self)
{
  plateau_list_select (
      self->list, plateau_view_state_get_selection (plateau_pane_get_state (self))->function, TRUE);
}

static void
plateau_function_list_changed (PlateauPane *pane, guint what)
{
  PlateauFunctionList *self = PLATEAU_FUNCTION_LIST (pane);
  const PlateauResult *result = plateau_pane_get_result (self);
  gboolean empty = result != NULL && result->n_functions == 0;

  gtk_widget_set_visible (self->weight_bar,
                          plateau_profile_is_comparison (plateau_pane_get_profile (self)));
  gtk_widget_set_visible (GTK_WIDGET (self->list), !empty);
  gtk_widget_set_visible (self->empty_page, empty);
  if (what & (self->matching ? PLATEAU_ANSWER_MATCHES : PLATEAU_ANSWER_RESULT))
    refresh (self);
  if (what & PLATEAU_CHANGE_SELECTION)
    show_selection (self);
}

static void
on_chosen (PlateauFunctionList *self, guint function)
{
  plateau_view_state_select_function (plateau_pane_get_state (self), function);
}

static void
on_activated (PlateauFunctionList *self, guint function)
{
  on_chosen (self, function);
  plateau_view_state_reveal (plateau_pane_get_state (self));
}

static void
plateau_function_list_class_init (PlateauFunctionListClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  PLATEAU_PANE_CLASS (klass)->changed = plateau_function_list_changed;
  g_type_ensure (PLATEAU_TYPE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-function-list.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauFunctionList, list);
  gtk_widget_class_bind_template_child (widget_class, PlateauFunctionList, weight_bar);
  gtk_widget_class_bind_template_child (widget_class, PlateauFunctionList, total_button);
  gtk_widget_class_bind_template_child (widget_class, PlateauFunctionList, empty_page);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_activated);
  gtk_widget_class_bind_template_callback (widget_class, show_selection);
  gtk_widget_class_bind_template_callback (widget_class, refresh);
}

static void
plateau_function_list_init (PlateauFunctionList *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}

void
plateau_function_list_use_matches (PlateauFunctionList *self)
{
  self->matching = TRUE;
  gtk_toggle_button_set_active (self->total_button, TRUE);
}

PlateauList *
plateau_function_list_get_list (PlateauFunctionList *self)
{
  return self->list;
}

void
plateau_function_list_step (PlateauFunctionList *self, gboolean forward)
{
  const PlateauTable *table = plateau_list_get_table (self->list);
  guint n_rows = table != NULL ? table->rows->len : 0;
  guint position = plateau_list_get_selected (self->list);

  if (n_rows == 0)
    return;

  if (position == PLATEAU_NONE)
    position = forward ? 0 : n_rows - 1;
  else
    position = (position + (forward ? 1 : n_rows - 1)) % n_rows;
  on_activated (self, plateau_table_get_item (table, position));
}
