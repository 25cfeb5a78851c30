/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* For extras: asks for no width, and shows at the end of what it is given the first few children
 * that fit. Only the first child is ever squeezed. */
#define PLATEAU_TYPE_FIT_LAYOUT (plateau_fit_layout_get_type ())
G_DECLARE_FINAL_TYPE (PlateauFitLayout, plateau_fit_layout, PLATEAU, FIT_LAYOUT, GtkLayoutManager)
