/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-axis.h"

#include <math.h>

#include "plateau-sides.h"

#define MIN_TICK_DISTANCE 110
#define SHADE_OPACITY 0.16

/* One, two or five times a power of ten, and at least 1. */
static double
get_step (const PlateauLayout *layout)
{
  double least = fmax (MIN_TICK_DISTANCE * layout->text_scale * layout->pixel, 1);
  double power = pow (10, floor (log10 (least)));
  double factor = least / power;

  if (factor > 2)
    return power * (factor > 5 ? 10 : 5);
  return power * (factor > 1 ? 2 : 1);
}

/* FALSE if fewer ticks are in view. */
static gboolean
get_tick (const PlateauLayout *layout, int index, double *position)
{
  double step = get_step (layout);

  /* Adding the index, even 0, turns -0 into 0. */
  *position = (ceil (layout->viewport.from / step) + index) * step;
  return index < layout->scene->width && *position <= layout->viewport.to;
}

void
plateau_axis_draw_grid (const PlateauLayout *layout)
{
  double position;

  for (int i = 0; get_tick (layout, i, &position); i++)
    plateau_scene_add (layout->scene, PLATEAU_SHAPE_BOX,
                       (PlateauRect){ round (plateau_layout_get_x (layout, position)),
                                      layout->ruler, 1, layout->viewport.height - layout->ruler },
                       layout->scene->theme->grid);
}

void
plateau_axis_draw_labels (const PlateauLayout *layout,
                          PlateauUnit unit,
                          gboolean timed,
                          double limit)
{
  PlateauScene *scene = layout->scene;
  double position;

  for (int i = 0;
       get_tick (layout, i, &position) && plateau_layout_get_x (layout, position) < limit; i++)
    {
      double x = plateau_layout_get_x (layout, position);
      g_autofree char *text =
          timed ? plateau_format_time (position, get_step (layout))
                : plateau_format_value_beside (position, unit, layout->viewport.to);

      plateau_scene_add (scene, PLATEAU_SHAPE_BOX,
                         (PlateauRect){ round (x), 4, 1, layout->ruler - 4 },
                         plateau_color_mix (scene->theme->grid, scene->theme->faint_text, 0.25));
      /* A truncated figure would mislead. */
      if (limit - x >= (double)(g_utf8_strlen (text, -1) + 1) * 7 * layout->text_scale)
        plateau_scene_add_text (scene, (PlateauRect){ x + 1, 2, limit - x, layout->ruler - 4 },
                                text, PLATEAU_TEXT_SMALL, scene->theme->faint_text);
    }
}

static void
shade (const PlateauLayout *layout, double from, double to)
{
  PlateauScene *scene = layout->scene;
  double left = plateau_layout_get_x (layout, from);
  double right = plateau_layout_get_x (layout, to);

  if (right > left)
    plateau_scene_add_veil (scene, (PlateauRect){ left, 0, right - left, scene->height },
                            scene->theme->faint_text, SHADE_OPACITY);
}

void
plateau_axis_draw_ruler (PlateauLayout *layout, PlateauUnit unit, gboolean timed)
{
  PlateauScene *scene = layout->scene;
  const PlateauQuery *query = layout->picture->result->query;
  double height = layout->ruler;

  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, (PlateauRect){ 0, 0, scene->width, height },
                     scene->theme->background)
      ->covers = TRUE;
  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, (PlateauRect){ 0, height - 1, scene->width, 1 },
                     scene->theme->grid);
  plateau_axis_draw_labels (layout, unit, timed, scene->width);
  if (timed && query->has_range)
    {
      shade (layout, layout->viewport.from, (double)query->range_start);
      shade (layout, (double)query->range_end, layout->viewport.to);
    }
}

PlateauRect
plateau_axis_place_heading (const PlateauLayout *layout, double y, double end)
{
  return (PlateauRect){ 0, fmin (fmax (y, layout->ruler), end - layout->row),
                        layout->viewport.width, layout->row - 1 };
}

void
plateau_axis_draw_heading (
    PlateauLayout *layout, guint32 track, const char *note, double y, double end)
{
  g_autofree char *title =
      plateau_side_dup_track_title (layout->profile, layout->picture->result->query, track);
  g_autofree char *text = g_strjoin (" — ", title, note, NULL);

  plateau_axis_draw_band (layout, text, y, end);
}

void
plateau_axis_draw_band (PlateauLayout *layout, const char *text, double y, double end)
{
  PlateauScene *scene = layout->scene;
  PlateauRect rect = plateau_axis_place_heading (layout, y, end);

  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, rect, scene->theme->band)->covers = TRUE;
  rect.x = layout->left;
  rect.width = layout->right - layout->left;
  plateau_scene_add_text (scene, rect, text, PLATEAU_TEXT_BOLD, scene->theme->text);
}
