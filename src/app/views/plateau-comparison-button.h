/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* Shows the change of a comparison's total, and opens a menu of its controls. */
#define PLATEAU_TYPE_COMPARISON_BUTTON (plateau_comparison_button_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauComparisonButton, plateau_comparison_button, PLATEAU, COMPARISON_BUTTON, PlateauPane)
