/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-stack-table.h"

void
plateau_stack_table_init (PlateauStackTable *table, PlateauBudget *budget)
{
  table->rows = PLATEAU_COLUMN (PlateauStack, budget);
  table->last_child = PLATEAU_COLUMN (guint32, budget);
  table->index = PLATEAU_MAP (budget);
}

void
plateau_stack_table_clear (PlateauStackTable *table)
{
  plateau_column_clear (&table->rows);
  plateau_column_clear (&table->last_child);
  plateau_map_clear (&table->index);
}

static gboolean
make_room (PlateauColumn *column)
{
  return column->len < column->capacity || plateau_column_reserve (column, 1);
}

guint32
plateau_stack_table_intern (PlateauStackTable *table, guint32 parent, guint32 key)
{
  guint32 row;

  g_return_val_if_fail (parent == PLATEAU_NONE || parent < table->rows.len, PLATEAU_NONE);

  if (parent != PLATEAU_NONE)
    {
      row = plateau_column_at (&table->last_child, guint32, parent);
      if (row != PLATEAU_NONE && plateau_column_at (&table->rows, PlateauStack, row).frame == key)
        return row;
    }

  if (!make_room (&table->rows) || !make_room (&table->last_child))
    return PLATEAU_NONE;

  row = plateau_map_intern (&table->index, PLATEAU_PAIR (parent, key), table->rows.len);
  if (row == table->rows.len)
    {
      plateau_column_push (&table->rows, PlateauStack, ((PlateauStack){ parent, key }));
      plateau_column_push (&table->last_child, guint32, PLATEAU_NONE);
    }
  if (parent != PLATEAU_NONE)
    plateau_column_at (&table->last_child, guint32, parent) = row;
  return row;
}
