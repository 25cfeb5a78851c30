/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* Under the graph: the total, and the legend for the colours. */
#define PLATEAU_TYPE_STATUS_BAR (plateau_status_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlateauStatusBar, plateau_status_bar, PLATEAU, STATUS_BAR, PlateauPane)
