/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-canvas.h"
#include "plateau-side-panel.h"
#include "plateau-source-pane.h"

/* An open profile: the graph, the bars around it and the side panel.
 *
 * Signals:
 *   changed ()  something that the window's actions reflect has changed
 */
#define PLATEAU_TYPE_EXPLORER (plateau_explorer_get_type ())
G_DECLARE_FINAL_TYPE (PlateauExplorer, plateau_explorer, PLATEAU, EXPLORER, PlateauPane)

PlateauCanvas *plateau_explorer_get_canvas (PlateauExplorer *self);
PlateauSidePanel *plateau_explorer_get_panel (PlateauExplorer *self);
gboolean plateau_explorer_get_panel_shown (PlateauExplorer *self);
void plateau_explorer_set_panel_shown (PlateauExplorer *self, gboolean shown);
PlateauSourcePane *plateau_explorer_get_source (PlateauExplorer *self);
/* The focus goes into the pane, and back to the graph. */
void plateau_explorer_set_source_shown (PlateauExplorer *self, gboolean shown);
