/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* The own function from which most of a group's markers come, by their own stacks or else by the
 * samples taken during them. @marker stands for the group among @markers. PLATEAU_NONE where there
 * are too few stacks to tell, or they disagree. Blocks. */
guint32
plateau_find_marker_sender (const PlateauResult *result, const GArray *markers, guint32 marker);
