/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* The lists beside the graph and, under them, the selection's details. */
#define PLATEAU_TYPE_SIDE_PANEL (plateau_side_panel_get_type ())
G_DECLARE_FINAL_TYPE (PlateauSidePanel, plateau_side_panel, PLATEAU, SIDE_PANEL, PlateauPane)

/* Shows the search page and puts the cursor in its entry.
 * Signal: search-stopped (), when Escape has cleared the search and the graph should have the keys.
 */
void plateau_side_panel_start_search (PlateauSidePanel *self);
/* Selects and reveals the next or the previous match. */
void plateau_side_panel_step_search (PlateauSidePanel *self, gboolean forward);
void plateau_side_panel_copy_summary (PlateauSidePanel *self);
void plateau_side_panel_announce_summary (PlateauSidePanel *self);
