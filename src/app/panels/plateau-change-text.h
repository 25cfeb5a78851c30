/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"
#include "plateau-text-table.h"

/* How the tables word a comparison, on screen and in a copy. */

/* Before, after, change, percent and whether it is noise, of the figure named @title. */
#define PLATEAU_N_CHANGE_COLUMNS 5
void plateau_add_change_columns (PlateauTextTable *table, const char *title, gboolean normalized);
void plateau_add_change_cells (PlateauTextTable *table,
                               const PlateauDelta *delta,
                               const PlateauDelta *total,
                               PlateauUnit unit,
                               double largest);
