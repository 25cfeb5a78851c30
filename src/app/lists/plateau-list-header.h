/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-list-layout.h"

/* A list's headings. Those that sort are buttons for the action "table.sort". Any other child goes
 * at the end. */
#define PLATEAU_TYPE_LIST_HEADER (plateau_list_header_get_type ())
G_DECLARE_FINAL_TYPE (PlateauListHeader, plateau_list_header, PLATEAU, LIST_HEADER, GtkWidget)

/* @layout outlives the header. */
GtkWidget *plateau_list_header_new (PlateauListLayout *layout);
/* For when the layout has another table, sorted by the column of @key unless that is NULL. */
void plateau_list_header_update (PlateauListHeader *self, const char *key, gboolean descending);
