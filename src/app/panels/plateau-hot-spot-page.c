/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-hot-spot-page.h"
#include "plateau-hot-spots.h"
#include "plateau-list.h"
#include "plateau-tables.h"

struct _PlateauHotSpotPage
{
  PlateauPane parent_instance;

  GtkLabel *caption;
  PlateauList *list;
  GtkWidget *empty_page;

  guint32 chosen; /* tells apart the rows of one function when no path is selected */
};

G_DEFINE_FINAL_TYPE (PlateauHotSpotPage, plateau_hot_spot_page, PLATEAU_TYPE_PANE)

static PlateauTable *
make_table (const PlateauListInput *input, GCancellable *cancellable)
{
  return plateau_hot_spot_table_new (input->result);
}

static const PlateauHotSpot *
get_spot (const PlateauTable *table, guint32 item)
{
  return plateau_table_get_record (table, PlateauHotSpot, item);
}

static guint32
find_selected_spot (PlateauHotSpotPage *self)
{
  const PlateauSelection *selection =
      plateau_view_state_get_selection (plateau_pane_get_state (self));
  const PlateauTable *table = plateau_list_get_table (self->list);
  guint32 node;

  if (table == NULL)
    return PLATEAU_NONE;
  if (table->result->query->invert)
    return self->chosen < table->rows->len
                   && get_spot (table, self->chosen)->function == selection->function
               ? self->chosen
               : PLATEAU_NONE;

  node = plateau_selection_find_node (selection, &table->result->tree);
  for (guint32 i = 0; node != PLATEAU_NONE && i < table->rows->len; i++)
    if (get_spot (table, i)->node == node)
      return i;
  return PLATEAU_NONE;
}

static void
show_selection (PlateauHotSpotPage *self)
{
  plateau_list_select (self->list, find_selected_spot (self), TRUE);
}

static void
on_updated (PlateauHotSpotPage *self)
{
  const PlateauTable *table = plateau_list_get_table (self->list);
  gboolean empty = table != NULL && table->rows->len == 0;

  self->chosen = PLATEAU_NONE;
  show_selection (self);
  gtk_label_set_label (self->caption,
                       plateau_profile_is_comparison (plateau_pane_get_profile (self))
                           ? _ ("Largest changes by the nearest function of your code")
                           : _ ("Your own functions, and where their samples end"));
  gtk_widget_set_visible (GTK_WIDGET (self->caption), !empty);
  gtk_widget_set_visible (self->empty_page, empty);
}

static void
plateau_hot_spot_page_changed (PlateauPane *pane, guint what)
{
  static const PlateauListSource source = { make_table, N_ ("Hot Spots") };
  PlateauHotSpotPage *self = PLATEAU_HOT_SPOT_PAGE (pane);

  if (what & PLATEAU_ANSWER_RESULT)
    plateau_list_request (self->list, &source, NULL);
  if (what & PLATEAU_CHANGE_SELECTION)
    show_selection (self);
}

static void
on_chosen (PlateauHotSpotPage *self, guint item)
{
  PlateauViewState *state = plateau_pane_get_state (self);
  const PlateauTable *table = plateau_list_get_table (self->list);

  self->chosen = item;
  if (plateau_view_state_get_query (state)->invert)
    plateau_view_state_select_function (state, get_spot (table, item)->function);
  else
    plateau_view_state_select_node (state, &table->result->upright->tree,
                                    get_spot (table, item)->node, NULL);

  /* Two rows may select the same function, which the state does not announce. */
  show_selection (self);
  plateau_view_state_reveal (state);
}

static void
plateau_hot_spot_page_class_init (PlateauHotSpotPageClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  PLATEAU_PANE_CLASS (klass)->changed = plateau_hot_spot_page_changed;
  g_type_ensure (PLATEAU_TYPE_LIST);
  gtk_widget_class_set_template_from_resource (widget_class,
                                               PLATEAU_RESOURCE_PATH "/plateau-hot-spot-page.ui");
  gtk_widget_class_bind_template_child (widget_class, PlateauHotSpotPage, caption);
  gtk_widget_class_bind_template_child (widget_class, PlateauHotSpotPage, list);
  gtk_widget_class_bind_template_child (widget_class, PlateauHotSpotPage, empty_page);
  gtk_widget_class_bind_template_callback (widget_class, on_chosen);
  gtk_widget_class_bind_template_callback (widget_class, on_updated);
}

static void
plateau_hot_spot_page_init (PlateauHotSpotPage *self)
{
  gtk_widget_init_template (GTK_WIDGET (self));
}
