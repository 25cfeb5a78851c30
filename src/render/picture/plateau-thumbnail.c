/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-thumbnail.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-scene-private.h"

#define MAX_ROWS 1000
/* A shallow graph is not stretched beyond the rows of one this deep. */
#define MIN_ROWS 6
/* Rows of fewer pixels have no gap between them. */
#define MIN_SPACED_PITCH 4
/* Pale fills carry labels well, but fade in a picture this small. */
#define DEEPENING 1.45

static gboolean
is_box (const PlateauElement *element)
{
  return (element->shape == PLATEAU_SHAPE_BOX || element->shape == PLATEAU_SHAPE_SLIVER)
         && element->item.kind != PLATEAU_ITEM_NONE;
}

static double
get_row (const PlateauScene *graph, const PlateauElement *box)
{
  return round ((graph->height - box->rect.y) / PLATEAU_ROW_HEIGHT) - 1;
}

static PlateauColor
deepen (PlateauColor color)
{
  PlateauColor deeper = 0;

  for (guint shift = 0; shift < 24; shift += 8)
    deeper |= (guint32)fmax (255 - (255 - (color >> shift & 0xff)) * DEEPENING, 0) << shift;
  return deeper;
}

static void
copy_boxes (PlateauScene *scene, const PlateauScene *graph, int margin)
{
  const PlateauElement *elements = (const PlateauElement *)graph->elements->data;
  double n_rows = MIN_ROWS;
  double pitch;
  double gap = 0;

  for (guint i = 0; i < graph->elements->len; i++)
    if (is_box (&elements[i]))
      n_rows = fmax (n_rows, get_row (graph, &elements[i]) + 1);
  pitch = (scene->height - 2 * margin) / n_rows;
  if (pitch >= MIN_SPACED_PITCH)
    {
      pitch = floor (pitch);
      gap = 1;
    }

  for (guint i = 0; i < graph->elements->len; i++)
    if (is_box (&elements[i]))
      {
        PlateauRect rect = elements[i].rect;
        double row = get_row (graph, &elements[i]);

        rect.x += margin - PLATEAU_PICTURE_MARGIN;
        rect.y = scene->height - margin - round ((row + 1) * pitch) + gap;
        rect.height = round ((row + 1) * pitch) - round (row * pitch) - gap;
        if (rect.height > 0)
          plateau_scene_add (scene, PLATEAU_SHAPE_BOX, rect, deepen (elements[i].fill));
      }
}

PlateauScene *
plateau_thumbnail_layout (PlateauResult *result, int size, GError **error)
{
  g_autoptr (PlateauPicture) picture = plateau_picture_copy (&(PlateauPicture){ .result = result });
  g_autoptr (PlateauScene) graph = NULL;
  int margin = size / 32;
  PlateauViewport viewport = { .width = size + 2 * (PLATEAU_PICTURE_MARGIN - margin),
                               .height = MAX_ROWS * PLATEAU_ROW_HEIGHT,
                               .scale = 1 };
  const char *reason;
  PlateauScene *scene;

  if (!plateau_picture_complete (picture, NULL, error))
    return NULL;
  reason = plateau_picture_get_empty_reason (picture);
  if (reason != NULL)
    {
      g_set_error (error, G_IO_ERROR, G_IO_ERROR_FAILED, _ ("There is nothing to draw. %s"),
                   reason);
      return NULL;
    }

  viewport.to = plateau_picture_get_extent (picture);
  graph = plateau_picture_layout (picture, &viewport);
  scene = plateau_scene_new (result->profile, size, size * 3 / 4, 1, 1, FALSE);
  copy_boxes (scene, graph, margin);
  return scene;
}
