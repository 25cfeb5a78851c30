/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* Per node of result->upright: the nearest function of the user's own at or above it, or
 * PLATEAU_NONE. */
guint32 *plateau_find_owners (const PlateauResult *result);
