/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-map.h"
#include "plateau-profile.h"

/* Interns (parent, key) pairs, parents before children. The builder keys one on frames; an importer
 * whose file names its frames last keys its own on the file's ids. */
typedef struct
{
  PlateauColumn rows;       /* PlateauStack, with the key as its frame */
  PlateauColumn last_child; /* most samples repeat a recent path, and then need no hashing */
  PlateauMap index;
} PlateauStackTable;

void plateau_stack_table_init (PlateauStackTable *table, PlateauBudget *budget);
void plateau_stack_table_clear (PlateauStackTable *table);
/* @parent is PLATEAU_NONE for a root. Returns PLATEAU_NONE once the budget is spent. */
guint32 plateau_stack_table_intern (PlateauStackTable *table, guint32 parent, guint32 key);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauStackTable, plateau_stack_table_clear)
