/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-analysis.h"
#include "plateau-row-list.h"
#include "plateau-text-table.h"

/* Gives the rows the selection's menu, with the items that copy the table. An ancestor of @table
 * has the action "table.copy". */
void plateau_add_list_menu (PlateauRowList *table, PlateauAnalysis *analysis);

/* For the copy: a weight and its percent, under @title, which is translated already. */
void plateau_add_weight_columns (PlateauTextTable *table, const char *title);
void plateau_add_weight_cells (PlateauTextTable *table, double value, const PlateauResult *result);
