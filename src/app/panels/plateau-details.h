/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* A card about the selected function or marker. It hides itself while there is none.
 *
 * Actions:
 *   details.close
 */
#define PLATEAU_TYPE_DETAILS (plateau_details_get_type ())
G_DECLARE_FINAL_TYPE (PlateauDetails, plateau_details, PLATEAU, DETAILS, PlateauPane)
