/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"
#include "plateau-outline.h"
#include "plateau-text-table.h"

/* What the call tree's columns say, on screen and in a copy. */

typedef enum
{
  PLATEAU_CALL_TREE_BEFORE, /* these two are the sides of the weight, in a comparison only */
  PLATEAU_CALL_TREE_AFTER,
  PLATEAU_CALL_TREE_WEIGHT, /* what the rows are sorted by */
  PLATEAU_CALL_TREE_SECOND,
  PLATEAU_CALL_TREE_NAME,
} PlateauCallTreeColumn;

#define PLATEAU_CALL_TREE_N_FIGURES 4

/* In a narrow tree, figures give way to the names. @width is for text of the usual size. */
gboolean
plateau_call_tree_has_column (PlateauCallTreeColumn column, gboolean comparing, double width);
const char *plateau_call_tree_get_title (PlateauCallTreeColumn column, gboolean inverted);
const char *plateau_call_tree_get_change_title (PlateauCallTreeColumn column, gboolean inverted);
const char *plateau_call_tree_get_hint (PlateauCallTreeColumn column, gboolean inverted);
/* FALSE where the cell is blank. */
gboolean plateau_call_tree_get_figure (const PlateauResult *result,
                                       guint32 node,
                                       PlateauCallTreeColumn column,
                                       double *value);
/* Likewise in a comparison. @total tells whether the row is new or gone. */
gboolean plateau_call_tree_get_change (const PlateauResult *result,
                                       guint32 node,
                                       PlateauCallTreeColumn column,
                                       PlateauDelta *delta,
                                       PlateauDelta *total);
/* Puts the rows on the clipboard, as plateau_copy_table() does. */
void plateau_call_tree_copy (gpointer widget, const PlateauOutline *outline, const char *style);
