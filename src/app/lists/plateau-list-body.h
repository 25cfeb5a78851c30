/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-list-row.h"

/* The rows of a list. Only those on screen have a widget, and the one with the focus.
 *
 * GtkListView and GtkColumnView keep some 200 rows, which is too slow; docs/architecture.md has the
 * figures. */
#define PLATEAU_TYPE_LIST_BODY (plateau_list_body_get_type ())
G_DECLARE_FINAL_TYPE (PlateauListBody, plateau_list_body, PLATEAU, LIST_BODY, GtkWidget)

/* @layout outlives the body. Outside a scrolled window, the body is as tall as its rows. */
PlateauListBody *plateau_list_body_new (PlateauListLayout *layout);
/* For when the layout has another table. No row is selected then. */
void plateau_list_body_update (PlateauListBody *self);

/* All positions may be PLATEAU_NONE. */
guint32 plateau_list_body_get_selected (PlateauListBody *self);
void plateau_list_body_select (PlateauListBody *self, guint32 position);
/* The marked rows are a selection of several, and show in place of the selected row until another
 * is selected. Takes @marks, a set of positions; NULL for none. */
void plateau_list_body_set_marks (PlateauListBody *self, GtkBitset *marks);
/* The positions of the rows that show as selected. */
GtkBitset *plateau_list_body_dup_marks (PlateauListBody *self);
void plateau_list_body_scroll_to (PlateauListBody *self, guint32 position);
/* The row with the focus, else the selected one if it is on screen, else the first that is. NULL
 * without rows. */
PlateauListRow *plateau_list_body_get_cursor (PlateauListBody *self);
void plateau_list_body_focus (PlateauListBody *self, guint32 position);
/* How many rows fill the height. */
guint plateau_list_body_get_page_rows (PlateauListBody *self);
