/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-marker-line.h"

#include <math.h>

#define DIAMOND_SIZE 9

typedef struct
{
  const PlateauLayout *layout;
  double y;
  PlateauColor color;
  PlateauTextStyle style;
  double free_x; /* a diamond that starts before this would pile onto the last one */
} LineDrawing;

PlateauItem
plateau_marker_line_get_item (const PlateauProfile *profile, guint32 id)
{
  return (PlateauItem){ .kind = PLATEAU_ITEM_MARKER,
                        .id = id,
                        .from = (double)profile->markers[id].start,
                        .to = (double)profile->markers[id].end };
}

PlateauRect
plateau_marker_line_get_rect (const PlateauLayout *layout, const PlateauItem *item, double y)
{
  double size = round (DIAMOND_SIZE * layout->text_scale);

  if (!(layout->profile->markers[item->id].flags & PLATEAU_MARKER_INSTANT))
    return plateau_layout_get_rect (layout, item, y);
  return (PlateauRect){ round (plateau_layout_get_x (layout, item->from) - size / 2),
                        y + (layout->row - 1 - size) / 2, size, size };
}

/* The run's first match, or PLATEAU_NONE. */
static guint32
find_match (const PlateauMatches *matches, const PlateauMarkerRun *run)
{
  for (guint32 i = 0; matches != NULL && matches->n_markers > 0 && i < run->n_markers; i++)
    if (matches->marker_matches[run->markers[i]])
      return run->markers[i];
  return PLATEAU_NONE;
}

static void
draw_run (const PlateauMarkerRun *run, gpointer data)
{
  LineDrawing *drawing = data;
  const PlateauLayout *layout = drawing->layout;
  guint32 match = find_match (layout->picture->matches, run);
  gboolean found = match != PLATEAU_NONE;
  PlateauItem item =
      plateau_marker_line_get_item (layout->profile, found ? match : run->markers[0]);
  const PlateauMarker *marker = &layout->profile->markers[item.id];
  PlateauRect rect = plateau_marker_line_get_rect (layout, &item, drawing->y);
  gboolean instant = (marker->flags & PLATEAU_MARKER_INSTANT) != 0;
  /* Thin shapes need a stronger colour than boxes to be seen as well. */
  PlateauColor strong = plateau_color_mix (drawing->color, layout->scene->theme->text, 0.18);
  PlateauElement *element;

  if (instant ? rect.x < drawing->free_x
              : item.to - item.from < PLATEAU_MIN_BOX_WIDTH * layout->pixel)
    {
      plateau_layout_add_sliver (layout, &item, run->from, run->to, drawing->y, strong, found);
      if (instant)
        drawing->free_x = rect.x + 2;
      return;
    }
  element = plateau_scene_add (layout->scene, instant ? PLATEAU_SHAPE_DIAMOND : PLATEAU_SHAPE_BOX,
                               rect, 0);
  element->item = item;
  element->style = drawing->style;
  plateau_layout_color (layout, element, instant ? strong : drawing->color, found);
  if (instant)
    drawing->free_x = rect.x + 2;
  else
    element->text =
        plateau_profile_string (layout->profile, marker->label != 0 ? marker->label : marker->name);
}

void
plateau_marker_line_draw (const PlateauLayout *layout,
                          guint32 line,
                          double y,
                          PlateauTextStyle style)
{
  const PlateauMarkerRows *rows = layout->picture->marker_rows;
  LineDrawing drawing = {
    .layout = layout,
    .y = y,
    .color = plateau_palette_get_marker_color (
        layout->profile, rows->markers[rows->line_start[line]], layout->picture->dark),
    .style = style,
    .free_x = -INFINITY,
  };

  plateau_marker_rows_visit (rows, line, layout->viewport.from, layout->viewport.to, layout->pixel,
                             draw_run, &drawing);
}
