/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-table.h"

#include "plateau-sort.h"

GArray *
plateau_table_count_rows (guint32 n_rows)
{
  GArray *rows = g_array_sized_new (FALSE, FALSE, sizeof (guint32), n_rows);

  for (guint32 i = 0; i < n_rows; i++)
    g_array_append_val (rows, i);
  return rows;
}

PlateauTable *
plateau_table_new (const PlateauTableColumn *columns,
                   PlateauResult *result,
                   GArray *records,
                   GArray *rows)
{
  PlateauTable *table = g_atomic_rc_box_new (PlateauTable);

  *table = (PlateauTable){ .columns = columns, .records = records, .rows = rows };
  if (result != NULL)
    {
      table->result = plateau_result_ref (result);
      table->profile = result->profile;
      table->whole = result->whole;
      table->largest = plateau_change_get_whole (result);
      table->unit = result->unit;
      table->normalized = result->query->normalize;
    }
  if (rows == NULL)
    table->rows = plateau_table_count_rows (records->len);
  return table;
}

PlateauTable *
plateau_table_ref (PlateauTable *table)
{
  return g_atomic_rc_box_acquire (table);
}

static void
clear_table (gpointer data)
{
  PlateauTable *table = data;

  g_array_unref (table->rows);
  if (table->source != NULL)
    {
      plateau_table_unref (table->source);
      return;
    }
  g_clear_pointer (&table->records, g_array_unref);
  g_clear_pointer (&table->result, plateau_result_unref);
}

void
plateau_table_unref (PlateauTable *table)
{
  g_atomic_rc_box_release_full (table, clear_table);
}

/* A table with the first @n_rows of @table, which borrows all else from the source. */
static PlateauTable *
derive (PlateauTable *table, guint n_rows)
{
  PlateauTable *derived = g_atomic_rc_box_dup (sizeof *table, table);

  derived->source = plateau_table_ref (table->source != NULL ? table->source : table);
  derived->rows = g_array_sized_new (FALSE, FALSE, sizeof (guint32), n_rows);
  g_array_append_vals (derived->rows, table->rows->data, n_rows);
  return derived;
}

const PlateauTableColumn *
plateau_table_find_column (const PlateauTable *table, const char *key)
{
  for (const PlateauTableColumn *column = table->columns; column->get != NULL; column++)
    if (column->direction != PLATEAU_UNSORTED && g_strcmp0 (column->key, key) == 0)
      return column;
  return NULL;
}

static double
get_figure (const PlateauCell *cell, PlateauCellType type)
{
  if (type == PLATEAU_CELL_BEFORE || type == PLATEAU_CELL_AFTER)
    return type == PLATEAU_CELL_BEFORE ? cell->delta.before : cell->delta.after;
  return type >= PLATEAU_CELL_CHANGE ? plateau_delta_get_size (&cell->delta) : cell->value;
}

static double
get_sort_value (const PlateauTable *table, const PlateauCell *cell, PlateauCellType type)
{
  const PlateauDelta *delta = &cell->delta;

  if (type == PLATEAU_CELL_FUNCTION)
    return cell->index != PLATEAU_NONE ? table->profile->name_rank[cell->index] : G_MAXDOUBLE;
  if (type != PLATEAU_CELL_RELATIVE)
    return fabs (get_figure (cell, type));
  if (delta->before == 0)
    return delta->after == 0 ? 0 : copysign (G_MAXDOUBLE, delta->after);
  return (delta->after - delta->before) / fabs (delta->before);
}

typedef struct
{
  const PlateauProfile *profile;
  int sign;
} NameOrder;

/* The keys hold markers. */
static int
compare_marker_names (gconstpointer a, gconstpointer b, gpointer data)
{
  const NameOrder *order = data;
  const PlateauMarker *left = &order->profile->markers[((const PlateauKeyed *)a)->key];
  const PlateauMarker *right = &order->profile->markers[((const PlateauKeyed *)b)->key];

  return order->sign
         * g_ascii_strcasecmp (plateau_profile_string (order->profile, left->name),
                               plateau_profile_string (order->profile, right->name));
}

static guint64
get_sort_key (const PlateauTable *table, const PlateauTableColumn *column, guint32 item, int sign)
{
  g_auto (PlateauCell) cell = column->get (table, item);
  double value = sign * get_sort_value (table, &cell, column->type);
  guint64 falling = plateau_key_by_magnitude (value);

  if (column->type == PLATEAU_CELL_MARKER)
    return cell.index;
  return value < 0 ? falling : ~falling;
}

static gboolean
sorts_last (const PlateauTable *table, const PlateauTableColumn *column, guint32 item)
{
  /* One sample more than none is the largest percentage of all, and means nothing. */
  if (column->type == PLATEAU_CELL_RELATIVE)
    {
      g_auto (PlateauCell) cell = column->get (table, item);

      return !cell.delta.significant;
    }
  return table->is_last != NULL && table->is_last (table, item);
}

PlateauTable *
plateau_table_sort (PlateauTable *table,
                    const PlateauTableColumn *column,
                    PlateauDirection direction)
{
  PlateauTable *source = table->source != NULL ? table->source : table;
  guint n_rows = source->rows->len;
  PlateauTable *sorted = derive (source, n_rows);
  g_autoptr (GArray) keyed = g_array_sized_new (FALSE, FALSE, sizeof (PlateauKeyed), n_rows);
  PlateauKeyed *entries = (PlateauKeyed *)g_array_set_size (keyed, n_rows)->data;
  NameOrder order = { table->profile, direction == PLATEAU_DESCENDING ? -1 : 1 };

  for (guint i = 0; i < n_rows; i++)
    {
      entries[i].item = plateau_table_get_item (source, i);
      entries[i].key = get_sort_key (source, column, entries[i].item, order.sign);
    }
  if (column->type == PLATEAU_CELL_MARKER)
    g_array_sort_with_data (keyed, compare_marker_names, &order);
  else
    plateau_sort_keyed (entries, n_rows);

  for (guint i = 0; i < n_rows; i++)
    entries[i].key = sorts_last (source, column, entries[i].item);
  plateau_sort_keyed (entries, n_rows);
  for (guint i = 0; i < n_rows; i++)
    g_array_index (sorted->rows, guint32, i) = entries[i].item;
  return sorted;
}

PlateauRange
plateau_table_measure (const PlateauTable *table, const PlateauTableColumn *column)
{
  PlateauRange range = { 0 };

  for (guint i = 0; i < table->rows->len; i++)
    {
      g_auto (PlateauCell) cell = column->get (table, plateau_table_get_item (table, i));
      double value = get_figure (&cell, column->type);

      range.lowest = fmin (range.lowest, value);
      range.highest = fmax (range.highest, value);
      if (value != 0 && (range.finest == 0 || fabs (value) < range.finest))
        range.finest = fabs (value);
    }
  return range;
}

PlateauTable *
plateau_table_limit (PlateauTable *table, guint limit)
{
  PlateauTable *first = derive (table, MIN (limit, table->rows->len));

  first->n_omitted += table->rows->len - first->rows->len;
  return first;
}

PlateauTable *
plateau_table_pick (PlateauTable *table, GArray *items)
{
  PlateauTable *picked = derive (table, 0);

  g_array_unref (picked->rows);
  picked->rows = items;
  return picked;
}

PlateauCell
plateau_cell_of_weight (const PlateauTable *table, double value)
{
  return (PlateauCell){ .value = value, .unit = table->result->unit };
}

PlateauCell
plateau_cell_of_integer (gint64 value, PlateauUnit unit)
{
  return (PlateauCell){ .value = (double)value, .integer = value, .unit = unit };
}

PlateauCell
plateau_cell_of_change (const PlateauTable *table, PlateauDelta delta, PlateauDelta total)
{
  return (PlateauCell){ .delta = delta, .total = total, .unit = table->result->unit };
}

PlateauCell
plateau_cell_of_string (const PlateauTable *table, guint32 string)
{
  return (PlateauCell){ .text = g_strdup (plateau_profile_string (table->profile, string)) };
}

void
plateau_cell_clear (PlateauCell *cell)
{
  g_free (cell->text);
  g_free (cell->tooltip);
}
