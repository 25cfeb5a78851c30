/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* Holds a header "bar". Where that does not fit, its title widget moves to a second row, and so do
 * its "tools", the widget packed last at its end. Both properties are set once, in a template. */
#define PLATEAU_TYPE_FOLDING_HEADER (plateau_folding_header_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauFoldingHeader, plateau_folding_header, PLATEAU, FOLDING_HEADER, GtkWidget)
