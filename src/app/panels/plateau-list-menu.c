/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-copy-table.h"
#include "plateau-list-menu.h"
#include "plateau-selection-menu.h"

static void
on_menu_requested (GtkWidget *table, double x, double y, PlateauAnalysis *analysis)
{
  g_autoptr (GMenuModel) copying = plateau_copy_table_create_menu ();

  plateau_selection_menu_popup (table, analysis, x, y, copying);
}

void
plateau_add_list_menu (PlateauRowList *table, PlateauAnalysis *analysis)
{
  g_signal_connect_object (table, "menu-requested", G_CALLBACK (on_menu_requested), analysis, 0);
}

void
plateau_add_weight_columns (PlateauTextTable *table, const char *title)
{
  /* Translators: the title of a column of percentages, as in "Self Share" */
  g_autofree char *percent = g_strdup_printf (_ ("%s Share"), title);

  plateau_text_table_add_column (table, title, PLATEAU_ALIGN_RIGHT);
  plateau_text_table_add_column (table, percent, PLATEAU_ALIGN_RIGHT);
}

void
plateau_add_weight_cells (PlateauTextTable *table, double value, const PlateauResult *result)
{
  plateau_text_table_add_figure (table, value, result->unit, result->whole);
  plateau_text_table_add_percent (table, value, result->whole);
}
