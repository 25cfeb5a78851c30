/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-stack-table.h"

void
plateau_stack_table_init (PlateauStackTable *table, PlateauBudget *budget)
{
  table->rows = PLATEAU_COLUMN (PlateauStack, budget);
  table->index = PLATEAU_MAP (budget);
}

void
plateau_stack_table_clear (PlateauStackTable *table)
{
  plateau_column_clear (&table->rows);
  plateau_map_clear (&table->index);
}

guint32
plateau_stack_table_branch (PlateauStackTable *table, guint32 parent, guint32 key)
{
  PlateauColumn *rows = &table->rows;
  guint32 row = rows->len;

  g_return_val_if_fail (parent == PLATEAU_NONE || parent < rows->len, PLATEAU_NONE);

  if (rows->len == rows->capacity && !plateau_column_reserve (rows, 1))
    return PLATEAU_NONE;

  /* The last row has no children yet. */
  if (parent + 1 != row)
    row = plateau_map_intern (&table->index, PLATEAU_PAIR (parent, key), row);
  if (row == rows->len)
    plateau_column_at (rows, PlateauStack, rows->len++) = (PlateauStack){ parent, key };
  return row;
}
