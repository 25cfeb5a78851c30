/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* The user's own functions, and where their samples end. */
#define PLATEAU_TYPE_HOT_SPOT_PAGE (plateau_hot_spot_page_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauHotSpotPage, plateau_hot_spot_page, PLATEAU, HOT_SPOT_PAGE, PlateauPane)
