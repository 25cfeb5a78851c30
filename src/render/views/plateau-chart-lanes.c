/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-chart-lanes.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-axis.h"
#include "plateau-chart-marks.h"
#include "plateau-lane-markers.h"

#define N_OPEN_LANES 4
#define SHORT_DEPTH 7
/* Cutting a lane by this many rows is not worth hiding them. */
#define SPARE_DEPTHS 3
/* In logical pixels: a depth whose calls add up to less is left for a closer zoom. */
#define LEAST_DEPTH_WIDTH 12
#define STRIP_HEIGHT 5
#define ARROW_SIZE 8
#define VEIL_CELL 3
#define VEIL_STEPS 4
#define VEIL_SLACK 0.05
#define VEIL_OPACITY 0.7

gboolean
plateau_lane_is_folded (const PlateauPicture *picture, guint32 lane)
{
  const PlateauLane *about = &picture->chart->lanes[lane];
  PlateauLaneRule rule = plateau_lane_choices_get (&picture->lanes, about->track);

  return rule == PLATEAU_LANES_FOLDED || (rule == PLATEAU_LANES_BUSIEST && lane >= N_OPEN_LANES);
}

static gboolean
has_matches (const PlateauPicture *picture)
{
  return picture->matches != NULL && picture->matches->n_functions > 0;
}

static guint32
get_reach (const PlateauLayout *layout, guint32 lane)
{
  const PlateauChart *chart = layout->picture->chart;
  double pixel = layout->viewport.lane_span / (layout->right - layout->left);
  guint32 reach = pixel > 0 ? plateau_chart_get_reach (chart, lane, LEAST_DEPTH_WIDTH * pixel)
                            : chart->lanes[lane].max_depth;

  return reach + SPARE_DEPTHS < chart->lanes[lane].max_depth ? reach : chart->lanes[lane].max_depth;
}

/* No box down to @depth ends lower than this under the top of the outermost ones. */
static double
get_stack_height (const PlateauLayout *layout, guint32 lane, guint32 depth)
{
  const PlateauChart *chart = layout->picture->chart;
  const PlateauLane *sizes = &chart->lanes[lane];

  return fmin (depth * layout->row - chart->folds[depth].least * (layout->row - layout->thin),
               sizes->max_frames * layout->row
                   + (sizes->max_depth - sizes->max_frames) * layout->thin);
}

PlateauLaneShape
plateau_lane_measure (const PlateauLayout *layout, guint32 lane)
{
  const PlateauPicture *picture = layout->picture;
  const PlateauLane *about = &picture->chart->lanes[lane];
  PlateauLaneShape shape = { PLATEAU_LANE_OPEN, about->max_depth, layout->row + PLATEAU_LANE_GAP };

  if (about->max_depth == 0)
    return (PlateauLaneShape){ PLATEAU_LANE_EMPTY, 0, layout->row };
  if (plateau_lane_is_folded (picture, lane))
    return (PlateauLaneShape){ PLATEAU_LANE_FOLDED, 0, layout->row + STRIP_HEIGHT };
  /* A search shows even one matching sample, however deep. */
  if (!has_matches (picture))
    shape.depth = get_reach (layout, lane);
  if (!has_matches (picture) && shape.depth > SHORT_DEPTH + SPARE_DEPTHS
      && picture->chart->n_busy > 1
      && plateau_lane_choices_get (&picture->lanes, about->track) == PLATEAU_LANES_BUSIEST)
    shape = (PlateauLaneShape){ PLATEAU_LANE_SHORT, SHORT_DEPTH, shape.height + layout->thin };
  shape.height += plateau_lane_markers_get_height (picture, lane)
                  + get_stack_height (layout, lane, shape.depth);
  return shape;
}

double
plateau_lane_get_top (const PlateauLayout *layout, guint32 lane)
{
  double y = layout->ruler - layout->viewport.scroll;

  for (guint32 i = 0; i < lane; i++)
    y += plateau_lane_measure (layout, i).height;
  return y;
}

guint32
plateau_lane_find (const PlateauLayout *layout, double y)
{
  double end = plateau_lane_get_top (layout, 1);
  guint32 lane = 0;

  while (lane + 1 < layout->picture->chart->n_lanes && end <= y)
    end += plateau_lane_measure (layout, ++lane).height;
  return lane;
}

PlateauItem
plateau_lane_get_item (guint32 lane)
{
  return (PlateauItem){ PLATEAU_ITEM_LANE, lane, lane };
}

static PlateauRect
get_rest_rect (const PlateauLayout *layout, double end)
{
  return (PlateauRect){ layout->left, end - PLATEAU_LANE_GAP - layout->thin,
                        layout->right - layout->left, layout->thin };
}

/* A heading without rows has nothing to stick for. */
static double
get_heading_end (const PlateauLayout *layout, const PlateauLaneShape *shape, double y)
{
  return y + (shape->depth > 0 ? shape->height : layout->row);
}

gboolean
plateau_lane_locate (const PlateauLayout *layout, const PlateauItem *item, PlateauRect *rect)
{
  PlateauLaneShape shape;
  double y;

  if (item->id >= layout->picture->chart->n_lanes)
    return FALSE;
  shape = plateau_lane_measure (layout, item->id);
  y = plateau_lane_get_top (layout, item->id);
  *rect = item->kind == PLATEAU_ITEM_LANE
              ? plateau_axis_place_heading (layout, y, get_heading_end (layout, &shape, y))
              : get_rest_rect (layout, y + shape.height);
  return item->kind == PLATEAU_ITEM_LANE || shape.form == PLATEAU_LANE_SHORT;
}

static void
lift_labels (PlateauScene *scene, guint first, guint end)
{
  for (guint i = first; i < end; i++)
    {
      PlateauElement *box = &g_array_index (scene->elements, PlateauElement, i);
      PlateauElement label = *box;

      if (box->text == NULL)
        continue;
      box->text = NULL;
      label.shape = PLATEAU_SHAPE_NONE;
      label.item = (PlateauItem){ 0 };
      label.function = PLATEAU_NONE;
      g_array_append_val (scene->elements, label);
    }
}

void
plateau_lane_draw_veil (
    const PlateauLayout *layout, guint32 lane, guint first_element, double top, double bottom)
{
  const PlateauChart *chart = layout->picture->chart;
  guint end_element = layout->scene->elements->len;
  double pitch = VEIL_CELL * layout->pixel;
  /* Cells are fixed to the axis, so that the veil does not flicker while it moves. */
  double origin = floor (layout->viewport.from / pitch) * pitch;
  guint n_cells = (guint)(layout->right - layout->left) / VEIL_CELL + 2;
  PlateauRect run = { layout->left, fmax (top, 0), 0,
                      fmin (bottom, layout->viewport.height) - fmax (top, 0) };
  double strength = 0;

  if (chart->other_time == NULL || run.height <= 0)
    return;
  for (guint i = 0; i <= n_cells; i++)
    {
      double from = origin + i * pitch;
      double share =
          i < n_cells ? plateau_chart_get_other_time (chart, lane, from, from + pitch) / pitch : 0;
      /* Rounding down keeps a brief stay in the state in sight. */
      double next = floor (share * VEIL_STEPS + VEIL_SLACK) / VEIL_STEPS;

      if (next == strength)
        continue;
      run.width = round (plateau_layout_get_x (layout, from)) - run.x;
      if (strength > 0 && run.width > 0)
        plateau_scene_add_veil (layout->scene, run, layout->scene->theme->background,
                                strength * VEIL_OPACITY);
      run.x += run.width;
      strength = next;
    }
  if (layout->scene->elements->len > end_element)
    lift_labels (layout->scene, first_element, end_element);
}

typedef struct
{
  const PlateauLayout *layout;
  double y;
  PlateauElement *last;
} Strip;

/* Bars that touch are one element. */
static void
draw_bar (const PlateauSpan *span, gpointer data)
{
  Strip *strip = data;
  const PlateauLayout *layout = strip->layout;
  double left = round (plateau_layout_get_x (layout, span->from));
  double right = fmax (round (plateau_layout_get_x (layout, span->to)), left + 1);

  if (strip->last != NULL && strip->last->rect.x + strip->last->rect.width >= left)
    strip->last->rect.width = right - strip->last->rect.x;
  else
    strip->last = plateau_scene_add (
        layout->scene, PLATEAU_SHAPE_BOX,
        (PlateauRect){ left, strip->y, right - left, STRIP_HEIGHT - 1 },
        plateau_color_mix (layout->scene->theme->faint_text, layout->scene->theme->background,
                           has_matches (layout->picture) ? PLATEAU_DIMMING : 0.25));
}

static void
draw_strip (const PlateauLayout *layout, guint32 lane, double y)
{
  Strip strip = { layout, y };

  plateau_chart_visit (layout->picture->chart, lane, 1, 2, layout->viewport.from,
                       layout->viewport.to, PLATEAU_MIN_BOX_WIDTH * layout->pixel, draw_bar,
                       &strip);
  plateau_lane_draw_veil (layout, lane, layout->scene->elements->len, y, y + STRIP_HEIGHT - 1);
  if (has_matches (layout->picture))
    plateau_chart_marks_draw_strip (layout, lane, y, STRIP_HEIGHT - 1);
}

static void
draw_rest (const PlateauLayout *layout, guint32 lane, double end)
{
  guint32 n = get_reach (layout, lane) - SHORT_DEPTH;
  g_autofree char *text = g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Show %u more row…", "Show %u more rows…", n), n);

  plateau_scene_add_text (layout->scene, get_rest_rect (layout, end), text, PLATEAU_TEXT_SMALL,
                          layout->scene->theme->faint_text)
      ->item = (PlateauItem){ PLATEAU_ITEM_LANE_REST, lane, lane };
}

static char *
dup_note (const PlateauPicture *picture,
          const PlateauLane *lane,
          const PlateauLaneShape *shape,
          guint32 n_lines)
{
  const PlateauResult *result = picture->result;
  g_autoptr (GPtrArray) notes = g_ptr_array_new_null_terminated (0, g_free, TRUE);

  if (shape->form == PLATEAU_LANE_EMPTY)
    return g_strdup (_ ("no samples are left"));
  if (!picture->chart->timed)
    g_ptr_array_add (
        notes,
        g_strdup (_ ("no times: in the order of the file’s lines, along an axis of weight")));
  else if (lane->instants)
    g_ptr_array_add (notes, g_strdup (_ ("its samples are instants, so widths are not durations")));
  else if (picture->chart->other_time != NULL && shape->depth > 0)
    /* Translators: %s is a state, such as "Running" */
    g_ptr_array_add (notes,
                     g_strdup_printf (_ ("faded where the state is not %s"),
                                      plateau_state_get_title (result->profile, result->metric,
                                                               result->query->state)));
  if (shape->form == PLATEAU_LANE_OPEN && shape->depth < lane->max_depth)
    g_ptr_array_add (notes, g_strdup (_ ("zoom in for its deepest frames")));
  if (n_lines > 0)
    g_ptr_array_add (
        notes, g_strdup_printf (
                   g_dngettext (GETTEXT_PACKAGE, "%u more line of markers is in the Markers view",
                                "%u more lines of markers are in the Markers view", n_lines),
                   n_lines));
  return notes->len > 0 ? g_strjoinv (" · ", (char **)notes->pdata) : NULL;
}

void
plateau_lane_draw_frame (PlateauLayout *layout,
                         guint32 lane,
                         double y,
                         guint32 n_marker_lines_left_out)
{
  const PlateauLane *about = &layout->picture->chart->lanes[lane];
  PlateauLaneShape shape = plateau_lane_measure (layout, lane);
  g_autofree char *note = dup_note (layout->picture, about, &shape, n_marker_lines_left_out);
  double end = get_heading_end (layout, &shape, y);
  PlateauRect rect = plateau_axis_place_heading (layout, y, end);
  guint index;

  if (shape.form == PLATEAU_LANE_SHORT)
    draw_rest (layout, lane, end);
  else if (shape.form == PLATEAU_LANE_FOLDED)
    draw_strip (layout, lane, end - 1);

  index = layout->scene->elements->len;
  plateau_axis_draw_heading (layout, about->track, note, y, end);
  /* The heading's band is an item, and so no longer stops a pick. */
  g_array_index (layout->scene->elements, PlateauElement, index).covers = FALSE;
  g_array_index (layout->scene->elements, PlateauElement, index).item =
      plateau_lane_get_item (lane);
  if (shape.form != PLATEAU_LANE_EMPTY)
    plateau_scene_add (
        layout->scene, shape.depth > 0 ? PLATEAU_SHAPE_ARROW_DOWN : PLATEAU_SHAPE_ARROW_RIGHT,
        (PlateauRect){ layout->left - ARROW_SIZE, rect.y + (rect.height - ARROW_SIZE) / 2,
                       ARROW_SIZE, ARROW_SIZE },
        layout->scene->theme->text);
}
