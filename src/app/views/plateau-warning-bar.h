/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* Says what was skipped or repaired, where that bears on the figures. Hidden while nothing does. */
#define PLATEAU_TYPE_WARNING_BAR (plateau_warning_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlateauWarningBar, plateau_warning_bar, PLATEAU, WARNING_BAR, PlateauPane)
