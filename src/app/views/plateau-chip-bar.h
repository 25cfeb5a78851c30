/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* A removable chip for each thing that narrows or changes the graph. Hidden while there is none. */
#define PLATEAU_TYPE_CHIP_BAR (plateau_chip_bar_get_type ())
G_DECLARE_FINAL_TYPE (PlateauChipBar, plateau_chip_bar, PLATEAU, CHIP_BAR, PlateauPane)
