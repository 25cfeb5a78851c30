/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-canvas.h"
#include "plateau-side-panel.h"

/* An open profile: the graph, the bars around it and the side panel.
 *
 * Signals:
 *   changed ()  something that the window's actions reflect has changed
 */
#define PLATEAU_TYPE_EXPLORER (plateau_explorer_get_type ())
G_DECLARE_FINAL_TYPE (PlateauExplorer, plateau_explorer, PLATEAU, EXPLORER, GtkWidget)

/* @unit, unless NULL, says what a bare count is; see plateau_unit_parse(). */
GtkWidget *plateau_explorer_new (PlateauProfile *profile, const char *unit);
/* Looks at in @profile what @other does in its own. */
GtkWidget *plateau_explorer_new_translated (PlateauProfile *profile, PlateauExplorer *other);
/* Takes the focus over from @other, where @focus has it. That may be NULL. */
void plateau_explorer_take_focus (PlateauExplorer *self, PlateauExplorer *other, GtkWidget *focus);
PlateauAnalysis *plateau_explorer_get_analysis (PlateauExplorer *self);
PlateauViewState *plateau_explorer_get_state (PlateauExplorer *self);
PlateauCanvas *plateau_explorer_get_canvas (PlateauExplorer *self);
PlateauSidePanel *plateau_explorer_get_panel (PlateauExplorer *self);
gboolean plateau_explorer_get_panel_shown (PlateauExplorer *self);
void plateau_explorer_set_panel_shown (PlateauExplorer *self, gboolean shown);
