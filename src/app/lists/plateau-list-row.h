/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-list-layout.h"

/* One row of a list. It draws its own cells, and its accessible name is all of them in words. */
#define PLATEAU_TYPE_LIST_ROW (plateau_list_row_get_type ())
G_DECLARE_FINAL_TYPE (PlateauListRow, plateau_list_row, PLATEAU, LIST_ROW, GtkWidget)

struct _PlateauListRow
{
  GtkWidget parent_instance;

  const PlateauListLayout *layout;
  guint position;
  int indent; /* in pixels */
};

GtkWidget *plateau_list_row_new (const PlateauListLayout *layout, guint position);
/* For when the layout has another table. */
void plateau_list_row_update (PlateauListRow *self);
void plateau_list_row_set_selected (PlateauListRow *self, gboolean selected);
/* @x is in the row's coordinates. */
gboolean plateau_list_row_is_on_expander (PlateauListRow *self, double x);
/* What a screen reader says: "Function: main, Self: 5 ms, 2.0%, Total: 250 ms, 100%". */
char *plateau_list_row_describe (PlateauListRow *self);
