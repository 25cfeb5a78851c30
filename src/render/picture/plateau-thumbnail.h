/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-picture.h"

/* The boxes of @result's flame graph, stretched or squeezed to fill a scene that is @size pixels
 * wide and less high. It has no text, so it needs no font. Fails if there is nothing to draw. */
PlateauScene *plateau_thumbnail_layout (PlateauResult *result, int size, GError **error);
