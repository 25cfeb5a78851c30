/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-axis.h"
#include "plateau-bisect.h"
#include "plateau-boxes.h"
#include "plateau-chart-marks.h"
#include "plateau-lane-markers.h"
#include "plateau-sides.h"

#define LANE_GAP 6
/* How many spans of a sliver are tried in search of one that is not left out. */
#define MAX_SLIVER_TRIES 8

typedef struct
{
  PlateauLayout *layout;
  guint32 lane;
  const PlateauTree *figures; /* in a comparison, the tree of the lane's side */
  double top;                 /* of the root, which is not drawn */
  guint32 first_depth;
  guint32 end_depth;
  gboolean has_slivers;
  GArray *found; /* PlateauSpan: the boxes that match */
} LaneDrawing;

static const char *
get_empty_reason (const PlateauPicture *picture)
{
  if (picture->chart == NULL || picture->chart->n_lanes == 0)
    return _ ("This profile does not record the order of its samples.");
  return NULL;
}

static double
get_extent (const PlateauPicture *picture)
{
  return picture->chart->extent;
}

static double
get_min_span (const PlateauPicture *picture)
{
  return picture->chart->finest;
}

static double
get_lane_height (const PlateauLayout *layout, guint32 lane)
{
  const PlateauLane *sizes = &layout->picture->chart->lanes[lane];

  return (1.0 + sizes->max_frames) * layout->row
         + (sizes->max_depth - sizes->max_frames) * layout->thin
         + plateau_lane_markers_get_height (layout->picture, lane) + LANE_GAP;
}

static double
get_lane_top (const PlateauLayout *layout, guint32 lane)
{
  double y = layout->ruler - layout->viewport.scroll;

  for (guint32 i = 0; i < lane; i++)
    y += get_lane_height (layout, i);
  return y;
}

static double
get_height (const PlateauLayout *layout)
{
  const PlateauChart *chart = layout->picture->chart;

  return get_lane_top (layout, chart->n_lanes) + layout->viewport.scroll
         + (chart->n_left_out > 0 ? layout->row : 0);
}

/* The first depth of @lane at which the top of @some boxes, or else of all, is past @offset. */
static guint32
find_depth (const PlateauLayout *layout, guint32 lane, double offset, gboolean some)
{
  const PlateauChart *chart = layout->picture->chart;
  double saved = layout->row - layout->thin;

  return PLATEAU_BISECT (
      depth, 1, chart->lanes[lane].max_depth + 1,
      depth * layout->row - saved * (some ? chart->folds[depth].least : chart->folds[depth].most)
          > offset);
}

/* A sliver joins many calls, so its item is the first of them. */
static PlateauItem
make_item (const PlateauSpan *span)
{
  return (PlateauItem){ PLATEAU_ITEM_SPAN, span->node, span->lane, span->from, span->first_to };
}

static gboolean
is_shown (const PlateauLayout *layout, guint32 node)
{
  return layout->least <= 0 || layout->tree->nodes[node].width >= layout->least;
}

/* The first span in @span, which may be a sliver, that is not left out. */
static gboolean
find_shown (const PlateauLayout *layout, const PlateauSpan *span, PlateauSpan *shown)
{
  guint32 row = span->first_row;

  *shown = *span;
  for (int i = 0; span->sliver && i < MAX_SLIVER_TRIES && !is_shown (layout, shown->node); i++)
    {
      if (!plateau_chart_get_next_span (layout->picture->chart, span->lane, span->depth, row, shown)
          || shown->first_row >= span->end_row)
        return FALSE;
      row = shown->end_row;
    }
  return is_shown (layout, shown->node);
}

static void
draw_span (const PlateauSpan *span, gpointer data)
{
  LaneDrawing *drawing = data;
  PlateauLayout *layout = drawing->layout;
  const PlateauNode *node;
  PlateauSpan shown;
  PlateauItem item;
  double y;

  drawing->has_slivers |= span->sliver;
  if (!find_shown (layout, span, &shown))
    return;
  node = &drawing->figures->nodes[shown.node];
  item = make_item (&shown);
  y = drawing->top + plateau_chart_get_offset (layout, shown.node);
  if (span->sliver)
    {
      plateau_layout_add_sliver (layout, &item, span->from, span->to, y,
                                 plateau_layout_get_color (layout, node), FALSE);
      return;
    }
  plateau_layout_add_frame (layout, &item, node, y);
  if (layout->picture->matches != NULL
      && plateau_matches_has_node (layout->picture->matches, layout->tree, shown.node))
    g_array_append_vals (drawing->found, span, 1);
}

static char *
dup_note (const PlateauPicture *picture, const PlateauLane *lane, guint32 n_left_out)
{
  if (!picture->chart->timed)
    return g_strdup (_ ("no times: in the order of the file’s lines, along an axis of weight"));
  if (lane->instants)
    return g_strdup (_ ("its samples are instants, so widths are not durations"));
  if (n_left_out == 0)
    return NULL;
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u more line of markers is in the Markers view",
                   "%u more lines of markers are in the Markers view", n_left_out),
      n_left_out);
}

static void
draw_lane (PlateauLayout *layout, guint32 index, double heading)
{
  const PlateauPicture *picture = layout->picture;
  const PlateauLane *lane = &picture->chart->lanes[index];
  PlateauLaneMarkers markers = plateau_lane_markers_choose (picture, index);
  double top = heading + markers.height;
  double end = heading + get_lane_height (layout, index);
  g_autofree char *note = dup_note (picture, lane, markers.n_left_out);
  g_autoptr (GArray) found = g_array_new (FALSE, FALSE, sizeof (PlateauSpan));
  LaneDrawing drawing = {
    .layout = layout,
    .lane = index,
    .figures = picture->result->comparison == NULL
                   ? layout->tree
                   : &plateau_picture_get_pair (picture, index)
                          ->sides[plateau_side_of_track (layout->profile, picture->result->query,
                                                         lane->track)],
    .top = top,
    .found = found,
    .first_depth = find_depth (layout, index, layout->ruler - top - layout->row, TRUE),
    .end_depth =
        find_depth (layout, index, nextafter (layout->viewport.height - top, -INFINITY), FALSE),
  };

  plateau_chart_visit (picture->chart, index, drawing.first_depth, drawing.end_depth,
                       layout->viewport.from, layout->viewport.to,
                       PLATEAU_MIN_BOX_WIDTH * layout->pixel, draw_span, &drawing);
  plateau_lane_markers_draw (layout, &markers, heading + layout->row, end - LANE_GAP);
  if (drawing.has_slivers && picture->matches != NULL && picture->matches->n_functions > 0)
    plateau_chart_marks_draw (layout, index, drawing.first_depth, drawing.end_depth, top, found);
  plateau_layout_end_rows (layout);
  plateau_axis_draw_heading (layout, lane->track, note, heading, end);
}

static void
draw_left_out (PlateauLayout *layout, guint32 n_tracks, double y)
{
  g_autofree char *text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u track is left out: its samples have no place on this axis.",
                   "%u tracks are left out: their samples have no place on this axis.", n_tracks),
      n_tracks);

  plateau_scene_add_text (
      layout->scene, (PlateauRect){ layout->left, y, layout->right - layout->left, layout->row },
      text, PLATEAU_TEXT_SMALL, layout->scene->theme->faint_text);
}

static void
draw (PlateauLayout *layout)
{
  const PlateauPicture *picture = layout->picture;
  guint32 n_left_out = picture->chart->n_left_out;
  double axis = layout->ruler;
  double y = get_lane_top (layout, 0);

  plateau_axis_draw_grid (layout);
  for (guint32 lane = 0;
       lane < picture->chart->n_lanes && y - layout->row <= layout->viewport.height; lane++)
    {
      double end = y + get_lane_height (layout, lane);

      if (end > axis && y < layout->viewport.height)
        draw_lane (layout, lane, y);
      y = end;
    }
  if (n_left_out > 0 && y < layout->viewport.height)
    draw_left_out (layout, n_left_out, y);
  plateau_axis_draw_ruler (layout, picture->result->unit, picture->chart->timed);
}

static void
prepare_search (const PlateauLayout *layout)
{
  const PlateauPicture *picture = layout->picture;

  g_bytes_unref (plateau_chart_marks_index_matches (layout, 0));
  if (picture->chart_markers && picture->marker_rows != NULL)
    g_bytes_unref (plateau_marker_line_index_matches (picture));
}

static gboolean
is_in_chart (const PlateauLayout *layout, const PlateauItem *item)
{
  return item->kind == PLATEAU_ITEM_SPAN && item->id < layout->tree->n_nodes
         && item->lane < layout->picture->chart->n_lanes;
}

/* The lane that shows @marker and the place of its line there, if any does. */
static gboolean
find_marker_line (const PlateauPicture *picture, guint32 marker, guint32 *lane, guint32 *place)
{
  const PlateauProfile *profile = picture->result->profile;

  if (picture->marker_rows == NULL || marker >= profile->n_markers)
    return FALSE;
  for (*lane = 0; *lane < picture->chart->n_lanes; (*lane)++)
    if (picture->chart->lanes[*lane].track == profile->markers[marker].track)
      {
        PlateauLaneMarkers markers = plateau_lane_markers_choose (picture, *lane);

        *place = plateau_lane_markers_find (&markers, picture->marker_rows->marker_lines[marker]);
        return *place != PLATEAU_NONE;
      }
  return FALSE;
}

static gboolean
locate (const PlateauLayout *layout, const PlateauItem *item, PlateauRect *rect)
{
  const PlateauPicture *picture = layout->picture;
  guint32 lane;
  guint32 place;

  if (item->kind == PLATEAU_ITEM_MARKER && find_marker_line (picture, item->id, &lane, &place))
    *rect = plateau_lane_markers_get_rect (layout, item, place,
                                           get_lane_top (layout, lane) + layout->row);
  else if (is_in_chart (layout, item) && is_shown (layout, item->id))
    *rect = plateau_layout_get_rect (layout, item,
                                     get_lane_top (layout, item->lane)
                                         + plateau_lane_markers_choose (picture, item->lane).height
                                         + plateau_chart_get_offset (layout, item->id));
  else
    return FALSE;
  return TRUE;
}

/* find_next() and find_previous() skip the spans that the query's least share leaves out. */
static gboolean
find_next (const PlateauLayout *layout,
           guint32 lane,
           guint32 depth,
           guint32 row,
           guint32 end,
           PlateauSpan *span)
{
  for (; plateau_chart_get_next_span (layout->picture->chart, lane, depth, row, span)
         && span->first_row < end;
       row = span->end_row)
    if (is_shown (layout, span->node))
      return TRUE;
  return FALSE;
}

static gboolean
find_previous (
    const PlateauLayout *layout, guint32 lane, guint32 depth, guint32 row, PlateauSpan *span)
{
  for (; plateau_chart_get_previous_span (layout->picture->chart, lane, depth, row, span);
       row = span->first_row)
    if (is_shown (layout, span->node))
      return TRUE;
  return FALSE;
}

/* The span at or after @position, else the one before. */
static gboolean
find_near (
    const PlateauLayout *layout, guint32 lane, guint32 depth, double position, PlateauSpan *span)
{
  guint32 row = plateau_chart_find_row (layout->picture->chart, lane, position);

  return find_next (layout, lane, depth, row, G_MAXUINT32, span)
         || find_previous (layout, lane, depth, row, span);
}

static gboolean
find_start (const PlateauLayout *layout, PlateauSpan *span)
{
  const PlateauChart *chart = layout->picture->chart;
  double y = -layout->viewport.scroll;
  guint32 lane = 0;
  guint32 depth;

  while (lane + 1 < chart->n_lanes && y + get_lane_height (layout, lane) < 2 * layout->row)
    y += get_lane_height (layout, lane++);
  y += plateau_lane_markers_choose (layout->picture, lane).height;
  depth = MIN (find_depth (layout, lane, layout->row - y - 1, FALSE), chart->lanes[lane].max_depth);
  return find_near (layout, lane, depth, layout->viewport.from, span)
         || find_near (layout, lane, 1, layout->viewport.from, span);
}

/* Prefers a callee that is in view. Under a span without any comes the next lane. */
static gboolean
find_below (const PlateauLayout *layout, const PlateauSpan *at, PlateauSpan *span)
{
  const PlateauChart *chart = layout->picture->chart;
  guint32 rows[] = { MAX (at->first_row,
                          plateau_chart_find_row (chart, at->lane, layout->viewport.from)),
                     at->first_row };

  for (guint i = 0; i < G_N_ELEMENTS (rows); i++)
    if (find_next (layout, at->lane, at->depth + 1, rows[i], at->end_row, span))
      return TRUE;
  return at->lane + 1 < chart->n_lanes
         && find_near (layout, at->lane + 1, 1, fmax (at->from, layout->viewport.from), span);
}

static gboolean
find_neighbour (const PlateauLayout *layout,
                PlateauStep step,
                const PlateauItem *item,
                PlateauSpan *span)
{
  const PlateauChart *chart = layout->picture->chart;
  guint32 depth = layout->tree->nodes[item->id].depth;
  PlateauSpan at;

  if (!plateau_chart_get_span (chart, item->lane, depth, item->from, &at))
    return FALSE;
  switch (step)
    {
    case PLATEAU_STEP_LEFT:
      return find_previous (layout, at.lane, depth, at.first_row, span);
    case PLATEAU_STEP_RIGHT:
      return find_next (layout, at.lane, depth, at.end_row, G_MAXUINT32, span);
    case PLATEAU_STEP_UP:
      if (depth > 1)
        return plateau_chart_get_row_span (chart, at.lane, depth - 1, at.first_row, span);
      return at.lane > 0
             && find_near (layout, at.lane - 1, 1, fmax (at.from, layout->viewport.from), span);
    default:
      return find_below (layout, &at, span);
    }
}

static gboolean
step_from_marker (
    const PlateauLayout *layout, PlateauStep step, guint32 lane, guint32 place, PlateauItem *item)
{
  PlateauLaneMarkers markers = plateau_lane_markers_choose (layout->picture, lane);
  gboolean up = step == PLATEAU_STEP_UP;
  PlateauSpan span;

  if (step == PLATEAU_STEP_LEFT || step == PLATEAU_STEP_RIGHT)
    return plateau_marker_line_step_along (layout, step, item);
  if (up ? place > 0 : place + 1 < markers.n_lines)
    {
      plateau_marker_line_step_to (layout, markers.lines[up ? place - 1 : place + 1], item);
      return TRUE;
    }
  if ((up && lane == 0)
      || !find_near (layout, up ? lane - 1 : lane, 1, plateau_layout_get_middle (layout, item),
                     &span))
    return FALSE;
  *item = make_item (&span);
  return TRUE;
}

/* Over a lane's outermost frames are its markers, if it shows any. */
static gboolean
step_up_to_markers (const PlateauLayout *layout, PlateauItem *item)
{
  PlateauLaneMarkers markers = plateau_lane_markers_choose (layout->picture, item->lane);

  if (layout->tree->nodes[item->id].depth > 1 || markers.n_lines == 0)
    return FALSE;
  plateau_marker_line_step_to (layout, markers.lines[markers.n_lines - 1], item);
  return TRUE;
}

static gboolean
take_step (const PlateauLayout *layout, PlateauStep step, PlateauItem *item)
{
  gboolean is_span = is_in_chart (layout, item);
  PlateauSpan span;
  guint32 lane;
  guint32 place;

  if (item->kind == PLATEAU_ITEM_MARKER
      && find_marker_line (layout->picture, item->id, &lane, &place))
    return step_from_marker (layout, step, lane, place, item);
  if (is_span && step == PLATEAU_STEP_UP && step_up_to_markers (layout, item))
    return TRUE;
  if (!(is_span ? find_neighbour (layout, step, item, &span) : find_start (layout, &span)))
    return FALSE;
  *item = make_item (&span);
  return TRUE;
}

static gboolean
shows_marker (const PlateauPicture *picture, guint32 marker)
{
  guint32 lane;
  guint32 place;

  return find_marker_line (picture, marker, &lane, &place);
}

static gboolean
find_node (const PlateauPicture *picture, guint32 node, PlateauItem *item)
{
  PlateauSpan span;

  if (node == 0 || !plateau_chart_find_longest (picture->chart, node, &span))
    return FALSE;
  *item = make_item (&span);
  return TRUE;
}

const PlateauViewClass plateau_chart_view = {
  .title = N_ ("Stack Chart"),
  .accessible_name = N_ ("Stack Chart"),
  .axis = PLATEAU_AXIS_TIME,
  .shows_stacks = TRUE,
  .needs_chart = TRUE,
  .get_empty_reason = get_empty_reason,
  .get_extent = get_extent,
  .get_min_span = get_min_span,
  .get_height = get_height,
  .prepare_search = prepare_search,
  .draw = draw,
  .locate = locate,
  .step = take_step,
  .find_node = find_node,
  .shows_marker = shows_marker,
};
