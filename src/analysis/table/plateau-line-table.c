/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-lines.h"
#include "plateau-tables.h"

static PlateauCell
get_self (const PlateauTable *table, guint32 item)
{
  return plateau_cell_of_weight (table, plateau_table_get_record (table, PlateauLine, item)->self);
}

static PlateauCell
get_total (const PlateauTable *table, guint32 item)
{
  return plateau_cell_of_weight (table, plateau_table_get_record (table, PlateauLine, item)->total);
}

static PlateauCell
get_number (const PlateauTable *table, guint32 item)
{
  return plateau_cell_of_integer (plateau_table_get_record (table, PlateauLine, item)->line,
                                  PLATEAU_UNIT_COUNT);
}

static int
compare_items (gconstpointer a, gconstpointer b)
{
  return (*(const guint32 *)a > *(const guint32 *)b) - (*(const guint32 *)a < *(const guint32 *)b);
}

PlateauTable *
plateau_line_table_new (PlateauResult *result, guint32 function, guint limit)
{
  static const PlateauTableColumn columns[] = {
    { N_ ("Self"), PLATEAU_CELL_FIGURE, get_self, PLATEAU_SHOW_ALL, "self" },
    { N_ ("Total"), PLATEAU_CELL_FIGURE, get_total, PLATEAU_SHOW_ALL, "total" },
    { N_ ("Line"), PLATEAU_CELL_NUMBER, get_number, PLATEAU_SHOW_ALL, "line" },
    { NULL },
  };
  g_autoptr (PlateauTable) all =
      plateau_table_new (columns, result, plateau_list_lines (result, function), NULL);
  g_autoptr (PlateauTable) sorted = plateau_table_sort (all, &columns[1], PLATEAU_DESCENDING);
  PlateauTable *heaviest = plateau_table_limit (sorted, limit);

  g_array_sort (heaviest->rows, compare_items);
  heaviest->whole = fabs (result->rows[function].total);
  return heaviest;
}
