/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-lane-markers.h"

#include <math.h>

#include "plateau-bisect.h"

#define LINE_HEIGHT 14
#define N_PROBES 16
#define BAND_OPACITY 0.3
/* A pause that is narrower than a pixel is paler, but never less than this much of a band. */
#define MIN_BAND_STRENGTH 0.3

typedef struct
{
  const PlateauLayout *layout;
  double top;
  double bottom;
} Bands;

static double
get_line_height (const PlateauPicture *picture)
{
  return round (LINE_HEIGHT * (picture->text_scale > 0 ? picture->text_scale : 1));
}

static guint16
get_flags (const PlateauMarkerRows *rows, guint32 line)
{
  return rows->profile->markers[rows->markers[rows->line_start[line]]].flags;
}

/* The first row of @track or of a later one. */
static guint32
find_row (const PlateauMarkerRows *rows, guint32 track)
{
  return PLATEAU_BISECT (i, 0, rows->n_rows, rows->rows[i].track >= track);
}

/* Ranks a kind of marker by its total duration, estimated from a few markers. */
static double
rate_kind (const PlateauMarkerRows *rows, const PlateauMarkerRow *kind)
{
  const guint32 *start = &rows->line_start[kind->first_line];
  gsize count = start[1] - start[0];
  double sum = 0;

  if (kind->flags & PLATEAU_MARKER_GC_PAUSE)
    return INFINITY;
  for (gsize i = 0; i < N_PROBES; i++)
    {
      const PlateauMarker *marker =
          &rows->profile->markers[rows->markers[start[0] + i * count / N_PROBES]];

      sum += (double)(marker->end - marker->start);
    }
  return sum * (double)count;
}

/* Fills @kinds with as many rows of @track as fit, the best first. Counts the lines of all. */
static guint32
list_kinds (const PlateauMarkerRows *rows,
            guint32 track,
            const PlateauMarkerRow **kinds,
            guint32 *n_lines)
{
  double ratings[PLATEAU_MAX_LANE_LINES + 1];
  guint32 n_kinds = 0;

  for (guint32 i = find_row (rows, track); i < rows->n_rows && rows->rows[i].track == track; i++)
    {
      const PlateauMarkerRow *kind = &rows->rows[i];
      guint32 place = n_kinds;
      double rating;

      if (kind->flags & PLATEAU_MARKER_STATE)
        continue;
      rating = rate_kind (rows, kind);
      for (; place > 0 && ratings[place - 1] < rating; place--)
        {
          kinds[place] = kinds[place - 1];
          ratings[place] = ratings[place - 1];
        }
      kinds[place] = kind;
      ratings[place] = rating;
      n_kinds = MIN (n_kinds + 1, PLATEAU_MAX_LANE_LINES);
      *n_lines += kind->n_lines;
    }
  return n_kinds;
}

static gboolean
shows_markers (const PlateauPicture *picture)
{
  return picture->chart_markers && picture->marker_rows != NULL && picture->chart->timed;
}

double
plateau_lane_markers_get_height (const PlateauPicture *picture, guint32 lane)
{
  const PlateauMarkerRows *rows = picture->marker_rows;
  guint32 track = picture->chart->lanes[lane].track;
  guint32 n_lines = 0;

  if (!shows_markers (picture))
    return 0;
  for (guint32 i = find_row (rows, track);
       i < rows->n_rows && rows->rows[i].track == track && n_lines < PLATEAU_MAX_LANE_LINES; i++)
    if (!(rows->rows[i].flags & PLATEAU_MARKER_STATE))
      n_lines += rows->rows[i].n_lines;
  return MIN (n_lines, PLATEAU_MAX_LANE_LINES) * get_line_height (picture);
}

PlateauLaneMarkers
plateau_lane_markers_choose (const PlateauPicture *picture, guint32 lane)
{
  PlateauLaneMarkers markers = { 0 };
  const PlateauMarkerRow
      *kinds[PLATEAU_MAX_LANE_LINES + 1]; /* the last slot takes the kind that drops out */
  guint32 n_lines = 0;
  guint32 n_kinds;
  guint32 spare;

  if (!shows_markers (picture))
    return markers;
  n_kinds = list_kinds (picture->marker_rows, picture->chart->lanes[lane].track, kinds, &n_lines);
  /* Each kind has a line before any has a second. */
  spare = PLATEAU_MAX_LANE_LINES - n_kinds;
  for (guint32 i = 0; i < n_kinds; i++)
    {
      guint32 more = MIN (kinds[i]->n_lines - 1, spare);

      spare -= more;
      for (guint32 line = 0; line <= more; line++)
        markers.lines[markers.n_lines++] = kinds[i]->first_line + line;
    }
  markers.n_left_out = n_lines - markers.n_lines;
  markers.height = markers.n_lines * get_line_height (picture);
  return markers;
}

guint32
plateau_lane_markers_find (const PlateauLaneMarkers *markers, guint32 line)
{
  for (guint32 i = 0; i < markers->n_lines; i++)
    if (markers->lines[i] == line)
      return i;
  return PLATEAU_NONE;
}

static PlateauLayout
make_compact (const PlateauLayout *layout)
{
  PlateauLayout compact = *layout;

  compact.row = get_line_height (layout->picture);
  return compact;
}

PlateauRect
plateau_lane_markers_get_rect (const PlateauLayout *layout,
                               const PlateauItem *item,
                               guint32 place,
                               double y)
{
  PlateauLayout compact = make_compact (layout);
  PlateauItem marker = plateau_marker_line_get_item (layout->profile, item->id);

  return plateau_marker_line_get_rect (&compact, &marker, y + place * compact.row);
}

static void
draw_band (const PlateauMarkerRun *run, gpointer data)
{
  const Bands *bands = data;
  const PlateauLayout *layout = bands->layout;
  double left = plateau_layout_get_x (layout, run->from);
  double width = plateau_layout_get_x (layout, run->to) - left;

  if (width <= 0 || !(layout->profile->markers[run->markers[0]].flags & PLATEAU_MARKER_GC_PAUSE))
    return;
  plateau_scene_add_veil (
      layout->scene, (PlateauRect){ left, bands->top, width, bands->bottom - bands->top },
      plateau_palette_get_gc_color (layout->picture->dark),
      BAND_OPACITY * CLAMP (width * layout->scene->scale, MIN_BAND_STRENGTH, 1));
}

void
plateau_lane_markers_draw (const PlateauLayout *layout,
                           const PlateauLaneMarkers *markers,
                           double y,
                           double bottom)
{
  const PlateauMarkerRows *rows = layout->picture->marker_rows;
  const PlateauViewport *viewport = &layout->viewport;
  PlateauLayout compact = make_compact (layout);
  Bands bands = { layout, fmax (y + markers->height, 0), fmin (bottom, viewport->height) };

  for (guint32 i = 0; i < markers->n_lines; i++)
    {
      double top = y + i * compact.row;

      if (top + compact.row > 0 && top < viewport->height)
        plateau_marker_line_draw (&compact, markers->lines[i], top, PLATEAU_TEXT_SMALL);
      if (bands.bottom > bands.top
          && (get_flags (rows, markers->lines[i]) & PLATEAU_MARKER_GC_PAUSE))
        plateau_marker_rows_visit (rows, markers->lines[i], viewport->from, viewport->to,
                                   layout->pixel, draw_band, &bands);
    }
}
