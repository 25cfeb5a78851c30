/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-profile.h"

/* A small timeline that shows where in the profile a marker lies, and the marker's label. */
#define PLATEAU_TYPE_MARKER_CELL (plateau_marker_cell_get_type ())
G_DECLARE_FINAL_TYPE (PlateauMarkerCell, plateau_marker_cell, PLATEAU, MARKER_CELL, GtkWidget)

GtkWidget *plateau_marker_cell_new (void);
void plateau_marker_cell_set_marker (PlateauMarkerCell *self,
                                     const PlateauProfile *profile,
                                     guint32 marker);
