/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <adwaita.h>

#include "plateau-panel-style.h"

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
  PlateauColor color =
      adw_style_manager_get_dark (adw_style_manager_get_default ()) ? tint.dark : tint.light;

  return (GdkRGBA){
    .red = (float)(color >> 16 & 0xff) / 255,
    .green = (float)(color >> 8 & 0xff) / 255,
    .blue = (float)(color & 0xff) / 255,
    .alpha = 1,
  };
}

char *
plateau_clip_text (const char *text, guint max_chars)
{
  const char *end = text;
  g_autofree char *start = NULL;

  for (guint i = 0; i < max_chars && *end != '\0'; i++)
    end = g_utf8_next_char (end);

  start = g_strndup (text, end - text);
  return g_strconcat (start, *end != '\0' ? "…" : "", NULL);
}
