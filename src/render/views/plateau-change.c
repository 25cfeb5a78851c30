/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-change.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#define SIGN_SIZE 7
/* Under this width, in logical pixels, the legend takes a shorter form. */
#define FULL_LEGEND_WIDTH 520

const PlateauTrend plateau_trends[] = { PLATEAU_TREND_GONE, PLATEAU_TREND_SHRUNK,
                                        PLATEAU_TREND_NONE, PLATEAU_TREND_GROWN,
                                        PLATEAU_TREND_NEW };

const char *
plateau_trend_get_title (PlateauTrend trend, gboolean brief)
{
  const char *titles[] = { brief ? C_ ("change", "noise") : _ ("same or within noise"),
                           C_ ("change", "gone"), C_ ("change", "shrunk"), C_ ("change", "grown"),
                           C_ ("change", "new") };

  return titles[trend];
}

PlateauShade
plateau_shade_of_delta (const PlateauDelta *delta)
{
  double change = delta->after - delta->before;

  if (!delta->significant)
    return (PlateauShade){ PLATEAU_TREND_NONE, 0 };
  if (delta->before == 0 && change > 0)
    return (PlateauShade){ PLATEAU_TREND_NEW, 1 };
  if (delta->after == 0 && change < 0)
    return (PlateauShade){ PLATEAU_TREND_GONE, 1 };
  return (PlateauShade){
    change > 0 ? PLATEAU_TREND_GROWN : PLATEAU_TREND_SHRUNK,
    fmin (fabs (change) / fmax (fabs (delta->before), fabs (delta->after)), 1),
  };
}

PlateauColor
plateau_shade_get_color (PlateauShade shade, gboolean dark)
{
  /* By scheme and direction: the weakest and the strongest. */
  static const PlateauColor ramps[2][2][2] = {
    { { 0xd3e4f8, 0x74aef0 }, { 0xfcdad2, 0xf7806c } },
    { { 0x2c3f58, 0x1f62b8 }, { 0x553430, 0xb93524 } },
  };
  const PlateauColor *ramp = ramps[dark ? 1 : 0][shade.trend >= PLATEAU_TREND_GROWN ? 1 : 0];

  if (shade.trend == PLATEAU_TREND_NONE)
    return dark ? 0x3b3b3e : 0xe2e2e4;
  return plateau_color_mix (ramp[0], ramp[1], shade.strength);
}

PlateauDelta
plateau_change_of_item (const PlateauPicture *picture, const PlateauItem *item)
{
  return plateau_delta_of_node_total (picture->result,
                                      plateau_picture_get_pair (picture, item->lane), item->id);
}

int
plateau_change_add_sign (const PlateauLayout *layout,
                         PlateauRect box,
                         PlateauTrend trend,
                         PlateauColor ink)
{
  double stroke = round (layout->text_scale);
  double arm = floor (SIGN_SIZE * layout->text_scale / 2);
  double size = 2 * arm + stroke;
  double x = box.x + fmin (PLATEAU_TEXT_PADDING, floor ((box.width - size) / 2));
  double y = box.y + floor ((box.height - size) / 2);

  if (trend == PLATEAU_TREND_NONE || box.width < size + 2)
    return 0;
  if (trend == PLATEAU_TREND_GROWN || trend == PLATEAU_TREND_SHRUNK)
    plateau_scene_add (layout->scene,
                       trend == PLATEAU_TREND_GROWN ? PLATEAU_SHAPE_ARROW_UP
                                                    : PLATEAU_SHAPE_ARROW_DOWN,
                       (PlateauRect){ x, y, size, size }, ink);
  else
    plateau_scene_add (layout->scene, PLATEAU_SHAPE_BOX, (PlateauRect){ x, y + arm, size, stroke },
                       ink);
  if (trend == PLATEAU_TREND_NEW)
    plateau_scene_add (layout->scene, PLATEAU_SHAPE_BOX, (PlateauRect){ x + arm, y, stroke, size },
                       ink);
  return (int)size + 3;
}

static gboolean
is_narrow (const PlateauLayout *layout)
{
  return layout->right - layout->left < FULL_LEGEND_WIDTH * layout->text_scale;
}

/* Moves @room past the key. Grown and shrunk get three swatches, for their strengths. */
static void
add_key (const PlateauLayout *layout, PlateauRect *room, PlateauTrend trend, const char *title)
{
  PlateauScene *scene = layout->scene;
  int n_swatches =
      !is_narrow (layout) && (trend == PLATEAU_TREND_GROWN || trend == PLATEAU_TREND_SHRUNK) ? 3
                                                                                             : 1;
  PlateauRect rect = { room->x, room->y + 1, round (15 * layout->text_scale), room->height - 2 };
  double width = plateau_layout_guess_width (layout, title);

  if (room->x + n_swatches * rect.width + width > layout->right + PLATEAU_PICTURE_MARGIN)
    return;
  for (int i = 0; i < n_swatches; i++)
    {
      double strength =
          n_swatches == 1 ? 1 : 0.1 + 0.4 * (trend == PLATEAU_TREND_GROWN ? i : 2 - i);
      PlateauColor color =
          plateau_shade_get_color ((PlateauShade){ trend, strength }, layout->picture->dark);

      plateau_scene_add (scene, PLATEAU_SHAPE_BOX, rect, color)->hatched =
          trend == PLATEAU_TREND_GONE;
      if (i == n_swatches / 2)
        plateau_change_add_sign (layout, rect, trend, scene->theme->text);
      rect.x += rect.width;
    }
  plateau_scene_add_text (scene, (PlateauRect){ rect.x, room->y, width, room->height }, title,
                          PLATEAU_TEXT_SMALL, scene->theme->text);
  room->x = rect.x + width + 6;
}

void
plateau_change_draw_legend (const PlateauLayout *layout)
{
  const char *note = _ ("The stronger the color, the more of the box changed");
  PlateauRect room = plateau_layout_add_header (layout);

  for (guint i = 0; i < PLATEAU_N_TRENDS; i++)
    add_key (layout, &room, plateau_trends[i],
             plateau_trend_get_title (plateau_trends[i], is_narrow (layout)));
  room.width = plateau_layout_guess_width (layout, note);
  if (room.x + room.width <= layout->right)
    plateau_scene_add_text (layout->scene, room, note, PLATEAU_TEXT_SMALL,
                            layout->scene->theme->faint_text);
}
