/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-list-layout.h"

/* The width of a tree row's expander, which follows its indentation. */
#define PLATEAU_EXPANDER_WIDTH 22

/* Draws the row at @position in the font and colour of @widget, and returns its height. With no
 * @snapshot it only measures. A heading or a separator is drawn above the row's top edge. */
int plateau_list_paint_row (const PlateauListLayout *layout,
                            guint position,
                            int indent,
                            GtkWidget *widget,
                            GtkSnapshot *snapshot);
/* The room that such a heading or separator takes. */
int plateau_list_measure_lead (const PlateauListLayout *layout, guint position);
/* What a row that stands for @n_more others says. */
char *plateau_list_describe_more (guint n_more);
