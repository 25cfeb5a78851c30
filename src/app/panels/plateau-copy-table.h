/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-text-table.h"

/* Runs on a worker, so @data holds its own references to what it reads. */
typedef PlateauTextTable *(*PlateauTableMaker) (gpointer data);

/* Makes a table off the main thread, puts it on the clipboard and says so in a toast. @style is
 * "text", "csv" or "markdown". */
void plateau_copy_table (GtkWidget *widget,
                         const char *style,
                         PlateauTableMaker make,
                         gpointer data,
                         GDestroyNotify free_data);
/* A menu section with an item per style, for an action named "table.copy" that takes it. */
GMenuModel *plateau_copy_table_create_menu (void);
