/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* A GtkSelectionModel over an array of indexes, such as functions or markers. What is selected is
 * an index, not a position, so it outlasts any change of the array.
 *
 * Its items stand for positions and hold nothing, so that a list keeps its row widgets when the
 * array is replaced. It is for the owner to fill them anew.
 *
 * Signals:
 *   chosen (guint index)  a list asks to select this; it is for the owner to do so
 */
#define PLATEAU_TYPE_INDEX_MODEL (plateau_index_model_get_type ())
G_DECLARE_FINAL_TYPE (PlateauIndexModel, plateau_index_model, PLATEAU, INDEX_MODEL, GObject)

PlateauIndexModel *plateau_index_model_new (void);
/* Keeps a reference to @indexes, an array of guint32 that does not change afterwards. */
void plateau_index_model_set_indexes (PlateauIndexModel *self, GArray *indexes);
/* PLATEAU_NONE past the end. */
guint32 plateau_index_model_get_index (PlateauIndexModel *self, guint position);
/* PLATEAU_NONE selects nothing. */
void plateau_index_model_set_selected (PlateauIndexModel *self, guint32 index);
/* GTK_INVALID_LIST_POSITION if the selected index is not in the array. */
guint plateau_index_model_get_selected_position (PlateauIndexModel *self);

typedef double (*PlateauSortKey) (guint32 index, gconstpointer data);

/* For workers. Indexes with equal keys keep their order. */
void
plateau_sort_indexes (GArray *indexes, PlateauSortKey key, gconstpointer data, gboolean descending);
