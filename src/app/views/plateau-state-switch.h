/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* A button for all the time, and one for each state that the metric has, with its colour and total.
 * Hidden for a metric without states. */
#define PLATEAU_TYPE_STATE_SWITCH (plateau_state_switch_get_type ())
G_DECLARE_FINAL_TYPE (PlateauStateSwitch, plateau_state_switch, PLATEAU, STATE_SWITCH, PlateauPane)
