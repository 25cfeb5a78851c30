/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-list.h"

/* Functions with their self and total weight, or with their changes. */
#define PLATEAU_TYPE_FUNCTION_LIST (plateau_function_list_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauFunctionList, plateau_function_list, PLATEAU, FUNCTION_LIST, PlateauPane)

/* Lists only the matches of the search. Call it before the analysis is set. */
void plateau_function_list_use_matches (PlateauFunctionList *self);
PlateauList *plateau_function_list_get_list (PlateauFunctionList *self);
/* Selects and reveals the row after or before the selected one, wrapping round. */
void plateau_function_list_step (PlateauFunctionList *self, gboolean forward);
