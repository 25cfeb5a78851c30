/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-index-model.h"
#include "plateau-profile.h"

struct _PlateauIndexModel
{
  GObject parent_instance;

  GArray *indexes;
  guint32 selected;
  guint selected_position;
};

static guint chosen_signal;

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return PLATEAU_INDEX_MODEL (model)->indexes->len;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
list_model_init (GListModelInterface *iface)
{
  iface->get_item_type = get_item_type;
  iface->get_n_items = get_n_items;
  iface->get_item = get_item;
}

static gboolean
is_selected (GtkSelectionModel *model, guint position)
{
  return position != GTK_INVALID_LIST_POSITION
         && position == PLATEAU_INDEX_MODEL (model)->selected_position;
}

static gboolean
select_item (GtkSelectionModel *model, guint position, gboolean unselect_rest)
{
  guint32 index = plateau_index_model_get_index (PLATEAU_INDEX_MODEL (model), position);

  if (index != PLATEAU_NONE)
    g_signal_emit (model, chosen_signal, 0, index);
  return TRUE;
}

static void
selection_model_init (GtkSelectionModelInterface *iface)
{
  iface->is_selected = is_selected;
  iface->select_item = select_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (PlateauIndexModel,
                               plateau_index_model,
                               G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, list_model_init)
                                   G_IMPLEMENT_INTERFACE (GTK_TYPE_SELECTION_MODEL,
                                                          selection_model_init))

static void
plateau_index_model_finalize (GObject *object)
{
  g_array_unref (PLATEAU_INDEX_MODEL (object)->indexes);

  G_OBJECT_CLASS (plateau_index_model_parent_class)->finalize (object);
}

static void
plateau_index_model_class_init (PlateauIndexModelClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = plateau_index_model_finalize;

  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL,
                                NULL, NULL, G_TYPE_NONE, 1, G_TYPE_UINT);
}

static void
plateau_index_model_init (PlateauIndexModel *self)
{
  self->indexes = g_array_new (FALSE, FALSE, sizeof (guint32));
  self->selected = PLATEAU_NONE;
  self->selected_position = GTK_INVALID_LIST_POSITION;
}

PlateauIndexModel *
plateau_index_model_new (void)
{
  return g_object_new (PLATEAU_TYPE_INDEX_MODEL, NULL);
}

static guint
find_selected (PlateauIndexModel *self)
{
  for (guint i = 0; self->selected != PLATEAU_NONE && i < self->indexes->len; i++)
    if (g_array_index (self->indexes, guint32, i) == self->selected)
      return i;
  return GTK_INVALID_LIST_POSITION;
}

static void
announce_row (PlateauIndexModel *self, guint position)
{
  if (position < self->indexes->len)
    gtk_selection_model_selection_changed (GTK_SELECTION_MODEL (self), position, 1);
}

void
plateau_index_model_set_indexes (PlateauIndexModel *self, GArray *indexes)
{
  guint before = self->indexes->len;
  guint previous = self->selected_position;
  guint kept = MIN (before, indexes->len);

  g_array_ref (indexes);
  g_array_unref (self->indexes);
  self->indexes = indexes;
  self->selected_position = find_selected (self);
  if (before != indexes->len)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, indexes->len - kept);
  announce_row (self, previous);
  announce_row (self, self->selected_position);
}

guint32
plateau_index_model_get_index (PlateauIndexModel *self, guint position)
{
  return position < self->indexes->len ? g_array_index (self->indexes, guint32, position)
                                       : PLATEAU_NONE;
}

void
plateau_index_model_set_selected (PlateauIndexModel *self, guint32 index)
{
  guint previous = self->selected_position;

  if (self->selected == index)
    return;

  self->selected = index;
  self->selected_position = find_selected (self);
  announce_row (self, previous);
  announce_row (self, self->selected_position);
}

guint
plateau_index_model_get_selected_position (PlateauIndexModel *self)
{
  return self->selected_position;
}

typedef struct
{
  PlateauSortKey key;
  gconstpointer data;
  int sign;
} Order;

static int
compare_indexes (gconstpointer a, gconstpointer b, gpointer data)
{
  const Order *order = data;
  double first = order->key (*(const guint32 *)a, order->data);
  double second = order->key (*(const guint32 *)b, order->data);

  return order->sign * ((first > second) - (first < second));
}

void
plateau_sort_indexes (GArray *indexes, PlateauSortKey key, gconstpointer data, gboolean descending)
{
  Order order = { key, data, descending ? -1 : 1 };

  g_array_sort_with_data (indexes, compare_indexes, &order);
}
