/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-table.h"

/* Writes @table off the main thread, puts it on the clipboard and says so in a toast. @style is
 * "text", "csv" or "markdown". */
void plateau_copy_table (GtkWidget *widget, PlateauTable *table, const char *style);
/* A menu section with an item per style, for an action named "table.copy" that takes it. If
 * that @has_rows to copy, a submenu offers the whole table through "table.copy-all". */
GMenuModel *plateau_copy_table_create_menu (gboolean has_rows);
