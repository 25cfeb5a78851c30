/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Puts children in a row, and in further rows rather than squeeze them until they cannot be read.
 * Only the last one shrinks to avoid a row of its own. */
#define PLATEAU_TYPE_WRAP_LAYOUT (plateau_wrap_layout_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauWrapLayout, plateau_wrap_layout, PLATEAU, WRAP_LAYOUT, GtkLayoutManager)
