/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-row-list.h"
#include "plateau-tooltip.h"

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
set_rows_from (PlateauRowList *table, guint32 first)
{
  g_autoptr (GArray) rows = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 index = first; index < first + N_ROWS; index++)
    g_array_append_val (rows, index);
  plateau_row_list_set_rows (table, rows);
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

static const PlateauRowListColumn column = { "Index", PLATEAU_ROW_LIST_TEXT,
                                             PLATEAU_ROW_LIST_UNSORTED, create_cell, bind_cell };

static void
test_no_row_stays_old (void)
{
  g_autoptr (GHashTable) cells = g_hash_table_new (NULL, NULL);
  PlateauRowList *table = g_object_new (PLATEAU_TYPE_ROW_LIST, NULL);
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "child", table, "default-height", 300, NULL);

  plateau_row_list_set_columns (table, "Test", &column, 1, cells);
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

static void
wait_for_frames (gpointer widget)
{
  GdkFrameClock *clock = gtk_widget_get_frame_clock (widget);

  /* A table scrolls in the second frame after it is asked to. */
  for (gint64 end = gdk_frame_clock_get_frame_counter (clock) + 4;
       gdk_frame_clock_get_frame_counter (clock) < end;)
    {
      gtk_widget_queue_draw (widget);
      g_main_context_iteration (NULL, TRUE);
    }
}

/* As when the details grow under the list after a click. */
static void
test_rows_hold_still_as_it_shrinks (void)
{
  g_autoptr (GHashTable) cells = g_hash_table_new (NULL, NULL);
  PlateauRowList *table = g_object_new (PLATEAU_TYPE_ROW_LIST, NULL);
  GtkWindow *window = g_object_new (GTK_TYPE_WINDOW, "child", table, "default-height", 400, NULL);
  GtkAdjustment *scroll = gtk_scrolled_window_get_vadjustment (
      GTK_SCROLLED_WINDOW (gtk_widget_get_last_child (GTK_WIDGET (table))));
  double row_height;

  plateau_row_list_set_columns (table, "Test", &column, 1, cells);
  set_rows_from (table, 0);
  gtk_window_present (window);
  while (count_older (cells, N_ROWS, TRUE) == 0)
    g_main_context_iteration (NULL, TRUE);
  plateau_row_list_set_selected (table, 8);
  wait_for_frames (table);
  row_height = gtk_adjustment_get_upper (scroll) / N_ROWS;

  gtk_widget_set_margin_bottom (GTK_WIDGET (table), 100);
  wait_for_frames (table);
  g_assert_cmpfloat (gtk_adjustment_get_page_size (scroll), >, 9 * row_height);
  g_assert_cmpfloat (gtk_adjustment_get_value (scroll), ==, 0);

  /* Now they must move, but only until the selected row is the last. */
  gtk_widget_set_margin_bottom (GTK_WIDGET (table), 260);
  wait_for_frames (table);
  g_assert_cmpfloat_with_epsilon (
      gtk_adjustment_get_value (scroll) + gtk_adjustment_get_page_size (scroll), 9 * row_height, 2);

  gtk_window_destroy (window);
}

#define TEN "ééééééééé,"
#define SIXTY TEN TEN TEN TEN TEN TEN

static void
test_tooltips_have_short_lines (void)
{
  static const char *const cases[][2] = {
    { "", "" },
    { "a name\n", "a name" },
    { SIXTY TEN "\n" TEN, SIXTY TEN "\n" TEN },
    { SIXTY TEN TEN, SIXTY TEN "\n" TEN },
    { SIXTY " " TEN " end", SIXTY "\n" TEN " end" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *wrapped = plateau_tooltip_wrap (cases[i][0]);

      g_assert_cmpstr (wrapped, ==, cases[i][1]);
    }
}

int
main (int argc, char **argv)
{
  gtk_test_init (&argc, &argv, NULL);
  g_test_add_func ("/table/no-row-stays-old", test_no_row_stays_old);
  g_test_add_func ("/table/rows-hold-still-as-it-shrinks", test_rows_hold_still_as_it_shrinks);
  g_test_add_func ("/table/tooltips-have-short-lines", test_tooltips_have_short_lines);
  return g_test_run ();
}
