/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-stack-table.h"

#include "plateau-limits.h"

void
plateau_stack_table_init (PlateauStackTable *table, PlateauBudget *budget)
{
  table->rows = PLATEAU_COLUMN (PlateauStack, budget);
  table->index = PLATEAU_MAP (budget);
  table->run_start = 0;
}

void
plateau_stack_table_clear (PlateauStackTable *table)
{
  plateau_column_clear (&table->rows);
  plateau_map_clear (&table->index);
}

void
plateau_stack_table_check_depth (PlateauStackTable *table)
{
  g_auto (PlateauColumn) column = PLATEAU_COLUMN (guint32, table->rows.budget);
  const PlateauStack *rows = table->rows.data;
  guint32 *depths;

  if (table->rows.len <= PLATEAU_MAX_STACK_DEPTH
      || !plateau_column_reserve (&column, table->rows.len))
    return;

  depths = column.data;
  for (gsize i = 0; i < table->rows.len; i++)
    {
      depths[i] = rows[i].parent == PLATEAU_NONE ? 1 : depths[rows[i].parent] + 1;
      if (depths[i] > PLATEAU_MAX_STACK_DEPTH)
        {
          plateau_budget_refuse (table->rows.budget, PLATEAU_LIMIT_STACK_DEPTH);
          return;
        }
    }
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
    {
      row = plateau_map_intern (&table->index, PLATEAU_PAIR (parent, key), row);
      if (row == rows->len)
        table->run_start = row;
    }
  else if (G_UNLIKELY (row >= table->run_start + PLATEAU_MAX_STACK_DEPTH) && rows->budget != NULL)
    {
      plateau_budget_refuse (rows->budget, PLATEAU_LIMIT_STACK_DEPTH);
      return PLATEAU_NONE;
    }
  if (row == rows->len)
    plateau_column_at (rows, PlateauStack, rows->len++) = (PlateauStack){ parent, key };
  return row;
}
