/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* The weight of each line of the selected function, with the lines' text if the file is found.
 *
 * Signals:
 *   line-found ()  a line has been selected whose text it has, so it should be shown
 */
#define PLATEAU_TYPE_DETAILS_SOURCE (plateau_details_source_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauDetailsSource, plateau_details_source, PLATEAU, DETAILS_SOURCE, PlateauPane)
