/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-figure-cell.h"
#include "plateau-row-list.h"
#include "plateau-text-table.h"

/* The columns of a list of functions in a comparison, and what their rows are made from. */
typedef struct
{
  const PlateauResult *result; /* borrowed */
  gboolean total;              /* rather than self */
  PlateauFigureScale scale;
  GHashTable *origins; /* function → PlateauCall, for the largest changes */
} PlateauFunctionChanges;

/* Sorts by the size of the change. @changes outlives the table. */
void plateau_function_changes_set_columns (PlateauFunctionChanges *changes,
                                           PlateauRowList *table,
                                           const char *accessible_name);
/* Sorts @functions, and fills in the rest of @changes from its result and total. Blocks. */
void plateau_function_changes_arrange (PlateauFunctionChanges *changes,
                                       GArray *functions,
                                       guint column,
                                       gboolean descending,
                                       GCancellable *cancellable);
void plateau_function_changes_clear (PlateauFunctionChanges *changes);
PlateauTextTable *plateau_function_changes_make_text_table (const PlateauResult *result,
                                                            const GArray *functions);
