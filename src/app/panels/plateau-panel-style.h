/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-palette.h"

/* A colour of the palette in both themes, so that a change of theme only needs a redraw. */
typedef struct
{
  PlateauColor light;
  PlateauColor dark;
} PlateauTint;

PlateauTint plateau_tint_for_function (const PlateauResult *result, guint32 function);
PlateauTint plateau_tint_for_marker (const PlateauProfile *profile, guint32 marker);
GdkRGBA plateau_tint_resolve (PlateauTint tint);
