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
#define PLATEAU_TYPE_ROW_LIST (plateau_row_list_get_type ())
G_DECLARE_FINAL_TYPE (PlateauRowList, plateau_row_list, PLATEAU, ROW_LIST, GtkWidget)

typedef enum
{
  PLATEAU_ROW_LIST_TEXT,   /* takes the spare width */
  PLATEAU_ROW_LIST_FIGURE, /* its cells all ask for one width */
  PLATEAU_ROW_LIST_BELOW,  /* a second line across the row, with no heading */
  PLATEAU_ROW_LIST_SORTER, /* a heading with no cells, for a figure in that second line */
} PlateauRowListPlace;

typedef enum
{
  PLATEAU_ROW_LIST_UNSORTED,
  PLATEAU_ROW_LIST_ASCENDING,
  PLATEAU_ROW_LIST_DESCENDING,
} PlateauRowListOrder;

typedef struct
{
  const char *title; /* untranslated */
  PlateauRowListPlace place;
  PlateauRowListOrder order; /* after the first click on its heading */
  GtkWidget *(*create) (void);
  void (*bind) (GtkWidget *cell, guint32 index, gpointer owner);
} PlateauRowListColumn;

/* Call once. @columns is static, and @owner outlives the table. */
void plateau_row_list_set_columns (PlateauRowList *self,
                                   const char *accessible_name,
                                   const PlateauRowListColumn *columns,
                                   guint n_columns,
                                   gpointer owner);
PlateauIndexModel *plateau_row_list_get_model (PlateauRowList *self);
/* Binds every row anew, and shows the selected one or, after a change of order, the first. */
void plateau_row_list_set_rows (PlateauRowList *self, GArray *indexes);
/* Highlights the row and scrolls to it; the focus stays where it is. */
void plateau_row_list_set_selected (PlateauRowList *self, guint32 index);
/* As a click on the column's heading does. */
void plateau_row_list_sort_by (PlateauRowList *self, guint column);
guint plateau_row_list_get_sort (PlateauRowList *self, gboolean *descending);
