/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* Per function of @from, the same function in @to, or PLATEAU_NONE. Functions match by name and
 * file, or by name alone where either has no file. Line numbers are ignored, and so is what differs
 * between two runs of the same code. Several functions may have one match. Blocks. */
guint32 *plateau_match_functions (const PlateauProfile *from, const PlateauProfile *to);
