/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

/* The edge that resizes the side panel, by dragging or with the arrow keys. A GtkPaned cannot fold
 * the panel over the graph, and an AdwFlap has no handle.
 *
 * Actions:
 *   handle.move (i pixels to the right), handle.reset
 */
#define PLATEAU_TYPE_PANEL_HANDLE (plateau_panel_handle_get_type ())
G_DECLARE_FINAL_TYPE (PlateauPanelHandle, plateau_panel_handle, PLATEAU, PANEL_HANDLE, GtkWidget)

/* From now on it sets the widths of the two sides of @flap, which are AdwBins, and so when @flap
 * folds. The handle must be inside @flap. */
void plateau_panel_handle_attach (PlateauPanelHandle *self, AdwFlap *flap);
