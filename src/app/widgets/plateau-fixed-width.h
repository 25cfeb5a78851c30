/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Asks for @width, however much its child would like, and takes less only if it must. */
#define PLATEAU_TYPE_FIXED_WIDTH (plateau_fixed_width_get_type ())
G_DECLARE_FINAL_TYPE (PlateauFixedWidth, plateau_fixed_width, PLATEAU, FIXED_WIDTH, GtkWidget)

/* With @scaled, @width grows with the size of text. */
GtkWidget *plateau_fixed_width_new (GtkWidget *child, int width, gboolean scaled);
