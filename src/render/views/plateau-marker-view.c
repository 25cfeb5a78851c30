/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-axis.h"
#include "plateau-bisect.h"
#include "plateau-marker-line.h"
#include "plateau-sides.h"

#define MIN_SPAN 1000 /* nanoseconds */
#define NESTED_LINE_HEIGHT 14

static const char *
get_empty_reason (const PlateauPicture *picture)
{
  if (picture->result->profile->n_markers == 0)
    return _ ("This profile holds no markers.");
  if (picture->marker_rows == NULL || picture->marker_rows->n_rows == 0)
    return plateau_query_limits_time (picture->result->query) || picture->marker_filter != 0
               ? _ ("No markers are left. Remove a filter to see some.")
               : _ ("The chosen tracks have no markers.");
  return NULL;
}

static double
get_extent (const PlateauPicture *picture)
{
  return (double)picture->result->profile->duration;
}

static double
get_min_span (const PlateauPicture *picture)
{
  double finest = picture->marker_rows->finest;

  return finest > 0 ? fmin (finest, MIN_SPAN) : MIN_SPAN;
}

static double
get_title_height (const PlateauLayout *layout)
{
  return layout->picture->marker_rows->nested ? 0 : layout->row - 1;
}

static double
get_line_height (const PlateauLayout *layout)
{
  return layout->picture->marker_rows->nested ? round (NESTED_LINE_HEIGHT * layout->text_scale)
                                              : layout->row;
}

/* The layout in which a row is as tall as a line of markers. */
static PlateauLayout
make_line_layout (const PlateauLayout *layout)
{
  PlateauLayout lines = *layout;

  lines.row = get_line_height (layout);
  return lines;
}

static double
get_line_y (const PlateauLayout *layout, guint32 line)
{
  const PlateauMarkerRows *rows = layout->picture->marker_rows;
  guint32 row = rows->line_rows[line];

  return layout->ruler - layout->viewport.scroll + rows->rows[row].n_headings * layout->row
         + line * get_line_height (layout) + (row + 1.0) * get_title_height (layout);
}

/* The first line that ends under @y, else the last. */
static guint32
find_line (const PlateauLayout *layout, double y)
{
  return PLATEAU_BISECT (line, 0, layout->picture->marker_rows->n_lines - 1,
                         get_line_y (layout, line) + get_line_height (layout) > y);
}

static double
get_height (const PlateauLayout *layout)
{
  return get_line_y (layout, layout->picture->marker_rows->n_lines - 1) + get_line_height (layout)
         + layout->viewport.scroll;
}

static void
draw_title (PlateauLayout *layout, const PlateauMarkerRow *row, double y)
{
  g_autofree char *count = plateau_format_value (row->n_markers, PLATEAU_UNIT_COUNT);
  g_autofree char *title =
      g_strdup_printf ("%s · %s", plateau_profile_string (layout->profile, row->name), count);
  PlateauRect rect = { layout->left - PLATEAU_TEXT_PADDING, y + 1, layout->right - layout->left,
                       get_title_height (layout) - 1 };

  plateau_scene_add_text (layout->scene, rect, title, PLATEAU_TEXT_SMALL,
                          layout->scene->theme->faint_text);
}

static void
draw_line (PlateauLayout *layout, guint32 line)
{
  const PlateauMarkerRows *rows = layout->picture->marker_rows;
  const PlateauMarkerRow *row = &rows->rows[rows->line_rows[line]];
  PlateauLayout lines = make_line_layout (layout);
  double y = get_line_y (layout, line);

  if (!rows->nested && line == row->first_line
      && y - get_title_height (layout) < layout->viewport.height)
    draw_title (layout, row, y - get_title_height (layout));
  if (y < layout->viewport.height)
    plateau_marker_line_draw (&lines, line, y,
                              rows->nested ? PLATEAU_TEXT_SMALL : PLATEAU_TEXT_PLAIN);
}

static void
draw_heading (PlateauLayout *layout, const PlateauMarkerRow *row, double y, double end)
{
  const PlateauProfile *profile = layout->profile;
  g_autofree char *track = NULL;
  g_autofree char *text = NULL;

  if (!row->shared)
    plateau_axis_draw_heading (layout, row->track, NULL, y, end);
  else if (profile->n_runs == 1 && !profile->tracks[row->track].among_processes)
    plateau_axis_draw_band (layout, _ ("Whole process"), y, end);
  else
    {
      track = plateau_side_dup_track_title (profile, layout->picture->result->query, row->track);
      /* Translators: %s is the name of a thread */
      text = g_strdup_printf (_ ("Whole process of %s"), track);
      plateau_axis_draw_band (layout, text, y, end);
    }
}

/* The headings of the tracks of the rows from @first to @last. */
static void
draw_headings (PlateauLayout *layout, guint32 first, guint32 last)
{
  const PlateauMarkerRow *rows = layout->picture->marker_rows->rows;

  for (guint32 i = first; i <= last && rows[i].n_headings > 0; i++)
    {
      guint32 start = i;
      double y = -INFINITY;
      double end = INFINITY;

      if (rows[start].heading)
        y = get_line_y (layout, rows[start].first_line) - get_title_height (layout) - layout->row;
      while (i < last && !rows[i + 1].heading)
        i++;
      if (i < last)
        end = get_line_y (layout, rows[i].first_line + rows[i].n_lines - 1)
              + get_line_height (layout);
      if (y < layout->viewport.height)
        draw_heading (layout, &rows[start], y, end);
    }
}

static void
draw (PlateauLayout *layout)
{
  const PlateauMarkerRows *rows = layout->picture->marker_rows;
  const PlateauViewport *viewport = &layout->viewport;
  double axis = layout->ruler;
  guint32 first = find_line (layout, axis);
  guint32 last = MAX (find_line (layout, viewport->height), first);

  plateau_axis_draw_grid (layout);
  for (guint32 line = first; line <= last; line++)
    draw_line (layout, line);
  plateau_layout_end_rows (layout);
  draw_headings (layout, rows->line_rows[first], rows->line_rows[last]);
  plateau_axis_draw_ruler (layout, PLATEAU_UNIT_NANOSECONDS, TRUE);
}

static void
prepare_search (const PlateauLayout *layout)
{
  g_bytes_unref (plateau_marker_line_index_matches (layout->picture));
}

/* PLATEAU_NONE if @item is not in the chart. */
static guint32
get_line (const PlateauLayout *layout, const PlateauItem *item)
{
  if (item->kind != PLATEAU_ITEM_MARKER || item->id >= layout->profile->n_markers)
    return PLATEAU_NONE;
  return layout->picture->marker_rows->marker_lines[item->id];
}

static gboolean
locate (const PlateauLayout *layout, const PlateauItem *item, PlateauRect *rect)
{
  guint32 line = get_line (layout, item);
  PlateauLayout lines = make_line_layout (layout);
  PlateauItem marker;

  if (line == PLATEAU_NONE)
    return FALSE;
  marker = plateau_marker_line_get_item (layout->profile, item->id);
  *rect = plateau_marker_line_get_rect (&lines, &marker, get_line_y (layout, line));
  return TRUE;
}

static gboolean
take_step (const PlateauLayout *layout, PlateauStep step, PlateauItem *item)
{
  guint32 line = get_line (layout, item);

  if (line == PLATEAU_NONE)
    {
      *item = (PlateauItem){ .from = layout->viewport.from, .to = layout->viewport.to };
      line = find_line (layout, layout->ruler + layout->row);
    }
  else if (step == PLATEAU_STEP_LEFT || step == PLATEAU_STEP_RIGHT)
    return plateau_marker_line_step_along (layout, step, item);
  else
    line = step == PLATEAU_STEP_UP ? line - 1 : line + 1;
  /* Above the first line, the number has wrapped around. */
  if (line >= layout->picture->marker_rows->n_lines)
    return FALSE;
  plateau_marker_line_step_to (layout, line, item);
  return TRUE;
}

static gboolean
shows_marker (const PlateauPicture *picture, guint32 marker)
{
  return picture->marker_rows->marker_lines[marker] != PLATEAU_NONE;
}

const PlateauViewClass plateau_marker_view = {
  .title = N_ ("Markers"),
  .accessible_name = N_ ("Marker Chart"),
  .axis = PLATEAU_AXIS_TIME,
  .needs_marker_rows = TRUE,
  .get_empty_reason = get_empty_reason,
  .get_extent = get_extent,
  .get_min_span = get_min_span,
  .get_height = get_height,
  .prepare_search = prepare_search,
  .draw = draw,
  .locate = locate,
  .step = take_step,
  .shows_marker = shows_marker,
};
