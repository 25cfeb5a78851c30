/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-call-tree-columns.h"
#include "plateau-figure-cell.h"
#include "plateau-search.h"

/* One line of the call tree. */
#define PLATEAU_TYPE_CALL_TREE_ROW (plateau_call_tree_row_get_type ())
G_DECLARE_FINAL_TYPE (PlateauCallTreeRow, plateau_call_tree_row, PLATEAU, CALL_TREE_ROW, GtkWidget)

/* @columns has a size group for each figure. */
GtkWidget *plateau_call_tree_row_new (GtkSizeGroup *const *columns);
void plateau_call_tree_row_set_node (PlateauCallTreeRow *self,
                                     const PlateauResult *result,
                                     const PlateauFigureScale *scale,
                                     PlateauOutlineRow row);
/* Marks the row as a match or dims it. @matches is NULL without a search. */
void plateau_call_tree_row_set_matches (PlateauCallTreeRow *self, const PlateauMatches *matches);
void plateau_call_tree_row_set_selected (PlateauCallTreeRow *self, gboolean selected);
/* In pixels. */
void plateau_call_tree_row_set_indent (PlateauCallTreeRow *self, int indent);
/* The width that the figures take. */
int plateau_call_tree_row_measure_figures (PlateauCallTreeRow *self);
/* Whether @widget is the expander of a row. */
gboolean plateau_call_tree_row_is_expander (GtkWidget *widget);
