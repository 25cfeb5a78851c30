/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"
#include "plateau-outline.h"

/* The result's tree as an expandable list. It does no work while it is off screen.
 *
 * Actions, on the selected row:
 *   tree.expand, tree.collapse  or, if that is done, go to the child or the parent
 *   tree.toggle, tree.expand-heaviest, tree.menu
 *   tree.move (i rows), tree.move-page (i pages)
 *   table.copy (s style)
 */
#define PLATEAU_TYPE_CALL_TREE (plateau_call_tree_get_type ())
G_DECLARE_FINAL_TYPE (PlateauCallTree, plateau_call_tree, PLATEAU, CALL_TREE, GtkWidget)

GtkWidget *plateau_call_tree_new (PlateauAnalysis *analysis);
const PlateauOutline *plateau_call_tree_get_outline (PlateauCallTree *self);
/* The position of the selected row, or PLATEAU_NONE. */
guint32 plateau_call_tree_get_cursor (PlateauCallTree *self);
