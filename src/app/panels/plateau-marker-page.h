/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* The markers in view, or their groups, with a filter. */
#define PLATEAU_TYPE_MARKER_PAGE (plateau_marker_page_get_type ())
G_DECLARE_FINAL_TYPE (PlateauMarkerPage, plateau_marker_page, PLATEAU, MARKER_PAGE, PlateauPane)
