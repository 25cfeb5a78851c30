/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-analysis.h"
#include "plateau-row-list.h"

/* Functions with their self and total weight, sorted off the main thread.
 *
 * Signals:
 *   updated ()  the rows have been replaced
 */
#define PLATEAU_TYPE_FUNCTION_LIST (plateau_function_list_get_type ())
G_DECLARE_FINAL_TYPE (PlateauFunctionList, plateau_function_list, PLATEAU, FUNCTION_LIST, GtkWidget)

typedef enum
{
  PLATEAU_FUNCTIONS_ALL,
  PLATEAU_FUNCTIONS_MATCHING, /* the search's */
} PlateauFunctionSet;

GtkWidget *plateau_function_list_new (PlateauAnalysis *analysis, PlateauFunctionSet set);
/* Whether the rows are those of the analysis's answers, in the chosen order. */
gboolean plateau_function_list_is_current (PlateauFunctionList *self);
/* Selects and reveals the row after or before the selected one, wrapping round. */
void plateau_function_list_step (PlateauFunctionList *self, gboolean forward);
