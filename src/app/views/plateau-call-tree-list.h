/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-call-tree-row.h"

/* Scrolls through an outline with one screenful of row widgets. It takes the focus as a whole, so
 * that the focus outlasts any change of the rows. Input is for the owner to handle. */
#define PLATEAU_TYPE_CALL_TREE_LIST (plateau_call_tree_list_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauCallTreeList, plateau_call_tree_list, PLATEAU, CALL_TREE_LIST, GtkWidget)

/* @outline and @columns, a size group for each figure, outlive the list. */
GtkWidget *plateau_call_tree_list_new (const PlateauOutline *outline, GtkSizeGroup *const *columns);
/* Call after each change of the outline. @cursor is a position or PLATEAU_NONE. */
void plateau_call_tree_list_update (PlateauCallTreeList *self, guint32 cursor);
/* NULL without a search. */
void plateau_call_tree_list_set_matches (PlateauCallTreeList *self, PlateauMatches *matches);
/* Scrolls as little as it takes; to the middle, if @position is far away. */
void plateau_call_tree_list_scroll_to (PlateauCallTreeList *self, guint32 position);

/* PLATEAU_NONE below the last row. */
guint32 plateau_call_tree_list_get_position_at (PlateauCallTreeList *self, double y);
/* The lower edge of a row, or the nearest place on screen. */
double plateau_call_tree_list_get_bottom (PlateauCallTreeList *self, guint32 position);
guint plateau_call_tree_list_get_page_rows (PlateauCallTreeList *self);
