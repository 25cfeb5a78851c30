/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* The result's tree as an expandable list. It does no work while it is off screen.
 *
 * Actions, on the selected row:
 *   tree.expand, tree.collapse  or, if that is done, go to the child or the parent
 *   tree.expand-heaviest
 */
#define PLATEAU_TYPE_CALL_TREE (plateau_call_tree_get_type ())
G_DECLARE_FINAL_TYPE (PlateauCallTree, plateau_call_tree, PLATEAU, CALL_TREE, PlateauPane)
