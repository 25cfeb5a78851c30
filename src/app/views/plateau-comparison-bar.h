/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* Names the two sides of a comparison and the change of their total, and holds its controls. */
#define PLATEAU_TYPE_COMPARISON_BAR (plateau_comparison_bar_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauComparisonBar, plateau_comparison_bar, PLATEAU, COMPARISON_BAR, PlateauPane)
