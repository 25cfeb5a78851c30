/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <adwaita.h>

#include "plateau-panel-style.h"
#include "plateau-widgets.h"

PlateauTint
plateau_tint_for_function (const PlateauResult *result, guint32 function)
{
  guint32 node = result->rows[function].widest;
  guint16 category = node != PLATEAU_NONE ? result->tree.nodes[node].category : 0;

  return (PlateauTint){
    .light = plateau_palette_get_function_color (result->profile, function, category, FALSE),
    .dark = plateau_palette_get_function_color (result->profile, function, category, TRUE),
  };
}

PlateauTint
plateau_tint_for_marker (const PlateauProfile *profile, guint32 marker)
{
  return (PlateauTint){
    .light = plateau_palette_get_marker_color (profile, marker, FALSE),
    .dark = plateau_palette_get_marker_color (profile, marker, TRUE),
  };
}

GdkRGBA
plateau_tint_resolve (PlateauTint tint)
{
  PlateauColor color = plateau_style_is_dark () ? tint.dark : tint.light;

  return (GdkRGBA){
    .red = (float)(color >> 16 & 0xff) / 255,
    .green = (float)(color >> 8 & 0xff) / 255,
    .blue = (float)(color & 0xff) / 255,
    .alpha = 1,
  };
}
