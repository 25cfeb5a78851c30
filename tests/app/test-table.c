/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-table.h"

#define N_ROWS 150

static GtkWidget *
create_cell (void)
{
  return gtk_label_new (NULL);
}

/* @owner collects the cells. */
static void
bind_cell (GtkWidget *cell, guint32 index, gpointer owner)
{
  g_object_set_data (G_OBJECT (cell), "index", GUINT_TO_POINTER (index));
  g_hash_table_add (owner, cell);
}

static void
set_rows_from (PlateauTable *table, guint32 first)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 index = first; index < first + N_ROWS; index++)
    g_array_append_val (rows, index);
  plateau_table_set_rows (table, rows);
}

/* How many cells, on screen or off, show an index below @first. */
static guint
count_older (GHashTable *cells, guint32 first, gboolean on_screen)
{
  GHashTableIter iter;
  gpointer cell;
  guint count = 0;

  g_hash_table_iter_init (&iter, cells);
  while (g_hash_table_iter_next (&iter, &cell, NULL))
    count += gtk_widget_get_mapped (cell) == on_screen
             && GPOINTER_TO_UINT (g_object_get_data (cell, "index")) < first;
  return count;
}

static void
test_no_row_stays_old (void)
{
  static const PlateauTableColumn column = { "Index", PLATEAU_TABLE_TEXT, PLATEAU_TABLE_UNSORTED,
                                             create_cell, bind_cell };
  g_autoptr (GHashTable) cells = g_hash_table_new (NULL, NULL);
  PlateauTable *table = g_object_new (PLATEAU_TYPE_TABLE, NULL);
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "child", table, "default-height", 300, NULL);

  plateau_table_set_columns (table, "Test", &column, 1, cells);
  set_rows_from (table, 0);
  gtk_window_present (window);
  while (count_older (cells, N_ROWS, TRUE) == 0 || count_older (cells, N_ROWS, FALSE) == 0)
    g_main_context_iteration (NULL, TRUE);

  set_rows_from (table, 1000);
  set_rows_from (table, 2000);
  g_assert_cmpuint (count_older (cells, 2000, TRUE), ==, 0);
  while (count_older (cells, 2000, FALSE) > 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (g_hash_table_size (cells), <=, N_ROWS);

  gtk_window_destroy (window);
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/no-row-stays-old", test_no_row_stays_old);
  return g_test_run ();
}
