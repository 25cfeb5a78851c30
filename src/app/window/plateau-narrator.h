/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* Announces what a change of the query or the zoom did to the view. It shows nothing, and speaks
 * while its parent is on screen. */
#define PLATEAU_TYPE_NARRATOR (plateau_narrator_get_type ())
G_DECLARE_FINAL_TYPE (PlateauNarrator, plateau_narrator, PLATEAU, NARRATOR, PlateauPane)
