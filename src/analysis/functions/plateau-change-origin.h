/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-callers.h"

/* The function of the user's own that best explains how the self weight of @function changed in a
 * comparison: most of the change is under it, and is relatively larger there than overall. The
 * call's change is that of the self weight under it. Its function is PLATEAU_NONE if none stands
 * out. Blocks. */
PlateauCall plateau_find_change_origin (const PlateauResult *result, guint32 function);
