/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Layouts that libadwaita 1.2 lacks. GtkFlowBox is no substitute: it aligns children in columns. */

/* How much a row may be squeezed before a child moves to the next. */
#define PLATEAU_WRAP_SLACK 8

/* Puts children in a row, and in further rows rather than squeeze them until they cannot be read.
 * Only the last one shrinks to avoid a row of its own. */
GtkLayoutManager *plateau_wrap_layout_new (void);
/* For optional children: asks for no width, and shows the first few that fit, at the end of the
 * row. Only the first child is ever squeezed. */
GtkLayoutManager *plateau_fit_layout_new (void);
/* For an AdwBin: asks for @width, however much its child would like. */
void plateau_bin_set_natural_width (gpointer bin, int width);
