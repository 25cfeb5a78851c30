/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-index-model.h"

/* A dense list of indexes under headings that sort from the mouse and the keyboard, which those of
 * GtkColumnView do not. The owner sorts the rows and holds the selection; the table shows them.
 *
 * Signals:
 *   chosen (guint index)     a row was clicked, or reached with the arrow keys
 *   activated (guint index)  Enter or a double click
 *   sort-changed ()
 *   menu-requested (double x, double y)  by the mouse or a key; the row has been chosen
 */
#define PLATEAU_TYPE_TABLE (plateau_table_get_type ())
G_DECLARE_FINAL_TYPE (PlateauTable, plateau_table, PLATEAU, TABLE, GtkWidget)

typedef enum
{
  PLATEAU_TABLE_TEXT,   /* takes the spare width */
  PLATEAU_TABLE_FIGURE, /* its cells all ask for one width */
  PLATEAU_TABLE_BELOW,  /* a second line across the row, with no heading */
  PLATEAU_TABLE_SORTER, /* a heading with no cells, for a figure in that second line */
} PlateauTablePlace;

typedef enum
{
  PLATEAU_TABLE_UNSORTED,
  PLATEAU_TABLE_ASCENDING,
  PLATEAU_TABLE_DESCENDING,
} PlateauTableOrder;

typedef struct
{
  const char *title; /* untranslated */
  PlateauTablePlace place;
  PlateauTableOrder order; /* after the first click on its heading */
  GtkWidget *(*create) (void);
  void (*bind) (GtkWidget *cell, guint32 index, gpointer owner);
} PlateauTableColumn;

/* Call once. @columns is static, and @owner outlives the table. */
void plateau_table_set_columns (PlateauTable *self,
                                const char *accessible_name,
                                const PlateauTableColumn *columns,
                                guint n_columns,
                                gpointer owner);
PlateauIndexModel *plateau_table_get_model (PlateauTable *self);
/* Binds every row anew, and shows the selected one or, after a change of order, the first. */
void plateau_table_set_rows (PlateauTable *self, GArray *indexes);
/* Highlights the row and scrolls to it; the focus stays where it is. */
void plateau_table_set_selected (PlateauTable *self, guint32 index);
/* As a click on the column's heading does. */
void plateau_table_sort_by (PlateauTable *self, guint column);
guint plateau_table_get_sort (PlateauTable *self, gboolean *descending);
