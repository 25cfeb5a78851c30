/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* The row of choosers above the graph. It acts through the window's actions. */
#define PLATEAU_TYPE_QUERY_BAR (plateau_query_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlateauQueryBar, plateau_query_bar, PLATEAU, QUERY_BAR, PlateauPane)
