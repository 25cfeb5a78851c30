/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-timeline-layout.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-axis.h"
#include "plateau-sides.h"
#include "plateau-timeline-legend.h"

#define LINE_HEIGHT 16
#define GRAPH_HEIGHT 33
#define TICK_PITCH 4
#define FOOT_HEIGHT (PLATEAU_MAX_TICK_ROWS * TICK_PITCH + 3)
#define ROW_GRAPH_HEIGHT 16
#define LEAST_RUNNING_HEIGHT 0.4
#define RANGE_COLOR 0x1c71d8
#define RANGE_TINT 0x3584e4

typedef struct
{
  PlateauLayout layout; /* its ruler is one line of text */
  PlateauScene *scene;
  const PlateauTimelineData *data;
  const PlateauTimeline *timeline;
  const PlateauQuery *query;
  PlateauLabels *labels;
  gboolean dark;
} Strip;

static int
get_line_height (double text_scale)
{
  return (int)round (LINE_HEIGHT * text_scale);
}

int
plateau_timeline_get_overview_height (double text_scale)
{
  return get_line_height (text_scale) + GRAPH_HEIGHT + FOOT_HEIGHT;
}

int
plateau_timeline_get_row_height (double text_scale)
{
  return get_line_height (text_scale) + ROW_GRAPH_HEIGHT + 2;
}

static double
measure (const Strip *self, const char *text)
{
  return fmin (plateau_labels_measure (self->labels, text, PLATEAU_TEXT_SMALL),
               self->layout.right - self->layout.left);
}

static PlateauElement *
add_label (const Strip *self, double x, double y, double width, const char *text, PlateauColor ink)
{
  return plateau_scene_add_text (self->scene, (PlateauRect){ x, y, width, self->layout.ruler },
                                 text, PLATEAU_TEXT_SMALL, ink);
}

static void
add_rule (const Strip *self, double y)
{
  plateau_scene_add (self->scene, PLATEAU_SHAPE_BOX, (PlateauRect){ 0, y, self->scene->width, 1 },
                     self->scene->theme->grid);
}

/* While the data for a new width are computed, the old columns are stretched over it. */
static PlateauRect
get_column_rect (const Strip *self, guint column, double y, double height)
{
  double span = self->layout.right - self->layout.left;
  double left = ceil (column * span / self->timeline->n_columns);

  return (PlateauRect){ self->layout.left + left, y,
                        ceil ((column + 1) * span / self->timeline->n_columns) - left, height };
}

/* The weight that fills a graph's height. Many waiting threads would flatten the running ones, so
 * their waiting is clipped at the top. */
static double
get_ceiling (const PlateauTimeline *timeline, const PlateauActivity *activity)
{
  double running = (double)timeline->duration / timeline->n_columns;

  if (activity == NULL || activity->peak <= 0)
    return 0;
  if (timeline->profile->metrics[timeline->metric].unit != PLATEAU_UNIT_NANOSECONDS)
    return activity->peak;
  for (guint i = 0; i < timeline->n_columns; i++)
    running = fmax (running, activity->columns[i][PLATEAU_SERIES_RUNNING]);
  return fmin (activity->peak, running / LEAST_RUNNING_HEIGHT);
}

/* Stacks the series in @rect from the top one down. The last pixel of each is translucent, so that
 * a series that is thinner than a pixel still shows. @gain makes device pixels of a weight. */
static void
add_stack (PlateauScene *scene,
           PlateauRect rect,
           const double *weights,
           double gain,
           const PlateauColor *colors)
{
  double pixel = 1.0 / scene->scale;
  double base = rect.y + rect.height;
  double edges[PLATEAU_N_SERIES + 1] = { 0 };

  for (guint i = 0; i < PLATEAU_N_SERIES; i++)
    edges[i + 1] = MIN (edges[i] + weights[i] * gain, rect.height * scene->scale);
  for (guint i = PLATEAU_N_SERIES; i-- > 0;)
    if (edges[i + 1] > edges[i])
      {
        int top = (int)edges[i + 1];

        rect.y = base - top * pixel;
        rect.height = (top - (int)edges[i]) * pixel;
        if (rect.height > 0)
          plateau_scene_add (scene, PLATEAU_SHAPE_BOX, rect, colors[i]);
        if (edges[i + 1] > top)
          plateau_scene_add_veil (scene, (PlateauRect){ rect.x, rect.y - pixel, rect.width, pixel },
                                  colors[i], edges[i + 1] - top);
      }
}

static void
add_activity (const Strip *self,
              const PlateauActivity *activity,
              double ceiling,
              double y,
              double height,
              double fading)
{
  double gain = height * self->scene->scale / ceiling;
  PlateauColor colors[PLATEAU_N_SERIES];

  if (activity == NULL || !isfinite (activity->peak) || !isfinite (gain))
    return;
  for (guint i = 0; i < PLATEAU_N_SERIES; i++)
    colors[i] =
        plateau_color_mix (plateau_timeline_get_series_color (self->timeline, i, self->dark),
                           self->scene->theme->background, fading);
  for (guint i = 0; i < self->timeline->n_columns; i++)
    add_stack (self->scene, get_column_rect (self, i, y, height), activity->columns[i], gain,
               colors);
}

/* A marker's start is strong, the more so where many crowd; the rest of its interval is faint. */
static void
add_ticks (const Strip *self, guint row, double y)
{
  const PlateauTicks *ticks = &self->timeline->ticks[row];
  PlateauColor color = plateau_timeline_get_tick_color (self->timeline, row, self->dark);

  for (guint i = 0; i < self->timeline->n_columns; i++)
    {
      double strength = ticks->starts[i] > 0 ? 0.7 + 0.3 * ticks->starts[i] / ticks->peak : 0.5;

      if (ticks->covered[i])
        plateau_scene_add (
            self->scene, PLATEAU_SHAPE_SLIVER, get_column_rect (self, i, y, TICK_PITCH - 1),
            plateau_color_mix (self->scene->theme->background, color, ticks->gc ? 1 : strength));
    }
}

static void
add_counter (const Strip *self, guint32 counter, double y, double height)
{
  const PlateauLevel *levels = self->timeline->levels[counter];
  PlateauLevel all = levels[self->timeline->n_columns];
  double gain = all.high > all.low ? (height - 2) / (all.high - all.low) : 0;
  double base = gain > 0 ? y + height - 1 : y + height / 2;
  double scale = self->scene->scale;

  for (guint i = 0; i < self->timeline->n_columns; i++)
    {
      /* Both edges are snapped alike, or a gentle slope would have bumps. */
      double top = floor ((base - (levels[i].high - all.low) * gain) * scale) / scale;
      double bottom = floor ((base - (levels[i].low - all.low) * gain) * scale) / scale + 1;

      if (isfinite (top))
        plateau_scene_add (self->scene, PLATEAU_SHAPE_BOX,
                           get_column_rect (self, i, top, bottom - top),
                           plateau_timeline_get_counter_color (counter, self->dark));
    }
}

static double
get_range_x (const Strip *self, gint64 time)
{
  return round (plateau_layout_get_x (&self->layout, (double)time));
}

/* Fades a graph outside the range. Names are not faded, so that they stay legible. */
static void
fade_outside_range (const Strip *self, double y, double height)
{
  PlateauScene *scene = self->scene;
  double left = get_range_x (self, self->query->range_start);
  double right = get_range_x (self, self->query->range_end);
  PlateauRect outside[] = { { 0, y, left, height }, { right, y, scene->width - right, height } };

  for (gsize i = 0; self->query->has_range && i < G_N_ELEMENTS (outside); i++)
    plateau_scene_add_veil (scene, outside[i], scene->theme->background, 0.58);
}

static void
add_range (const Strip *self)
{
  PlateauScene *scene = self->scene;
  const PlateauQuery *query = self->query;
  double line = self->layout.ruler;
  double edges[] = { get_range_x (self, query->range_start), get_range_x (self, query->range_end) };
  g_autofree char *text = plateau_format_value ((double)(query->range_end - query->range_start),
                                                PLATEAU_UNIT_NANOSECONDS);
  double width = measure (self, text);
  double x = fmax (fmin (round ((edges[0] + edges[1] - width) / 2),
                         scene->width - PLATEAU_TIMELINE_CORNER - width),
                   self->layout.left - PLATEAU_TEXT_PADDING);

  plateau_scene_add_veil (scene,
                          (PlateauRect){ edges[0], 0, edges[1] - edges[0], scene->height - 1 },
                          RANGE_TINT, 0.05);
  for (gsize i = 0; i < G_N_ELEMENTS (edges); i++)
    {
      plateau_scene_add (scene, PLATEAU_SHAPE_BOX,
                         (PlateauRect){ edges[i] - 1, 0, 2, scene->height - 1 }, RANGE_COLOR);
      plateau_scene_add (scene, PLATEAU_SHAPE_PILL, (PlateauRect){ edges[i] - 3, line + 8, 6, 20 },
                         RANGE_COLOR);
    }
  plateau_scene_add (scene, PLATEAU_SHAPE_PILL, (PlateauRect){ x - 3, 1, width + 8, line - 1 },
                     RANGE_COLOR);
  add_label (self, x, 0, width, text, 0xffffff);
}

/* The two sides of a comparison are on one scale. */
static void
add_sides (const Strip *self, double top, int height)
{
  PlateauActivity *const *sides = self->timeline->sides;
  double ceiling = fmax (get_ceiling (self->timeline, sides[PLATEAU_BEFORE]),
                         get_ceiling (self->timeline, sides[PLATEAU_AFTER]));
  int pitch = height / PLATEAU_N_SIDES;

  for (PlateauSide side = PLATEAU_BEFORE; side < PLATEAU_N_SIDES; side++)
    {
      const char *name = plateau_side_get_title (side);
      double y = top + (int)side * pitch;
      double width = measure (self, name);

      add_activity (self, sides[plateau_query_map_side (self->query, side)], ceiling, y, pitch - 2,
                    0);
      add_label (self, self->layout.right - width + 2, y - 1, width, name, self->scene->theme->text)
          ->shape = PLATEAU_SHAPE_BOX;
    }
}

static void
add_overview (const Strip *self, int bottom)
{
  const PlateauTimeline *timeline = self->timeline;
  PlateauScene *scene = self->scene;
  PlateauLayout layout = self->layout;
  gboolean compared = plateau_profile_is_comparison (timeline->profile);
  guint32 n_counters = scene->height > bottom || compared
                           ? 0
                           : MIN (timeline->profile->n_counters, PLATEAU_OVERVIEW_COUNTERS);
  double top = layout.ruler;
  int height = GRAPH_HEIGHT + (PLATEAU_MAX_TICK_ROWS - (int)timeline->n_ticks) * TICK_PITCH;
  double x = scene->width - PLATEAU_TIMELINE_CORNER;

  plateau_scene_add (scene, PLATEAU_SHAPE_BOX, (PlateauRect){ 0, 0, scene->width, bottom - 1 },
                     scene->theme->background)
      ->item = (PlateauItem){ PLATEAU_ITEM_OVERVIEW };
  layout.viewport.height = bottom;
  plateau_axis_draw_grid (&layout);
  if (compared)
    add_sides (self, top + 2, height + 1);
  else
    add_activity (self, timeline->activity, get_ceiling (timeline, timeline->activity), top + 1,
                  height - 1, 0);
  for (guint32 i = n_counters; i-- > 0;)
    {
      g_autofree char *title = plateau_timeline_dup_counter_title (timeline, i);
      double width = fmin (measure (self, title), floor ((layout.right - layout.left) / 3));

      add_label (self, x - width + 2, 0, width, title,
                 plateau_timeline_get_counter_color (i, self->dark));
      add_counter (self, i, top + 1, height - 1);
      x -= width + 6;
    }
  plateau_axis_draw_labels (&layout, PLATEAU_UNIT_NANOSECONDS, TRUE, x);
  for (guint row = 0; row < timeline->n_ticks; row++)
    add_ticks (self, row, top + height + 1 + row * TICK_PITCH);
  if (!timeline->timed)
    {
      const char *note = _ ("This metric has no times, so no range can be chosen");
      double width = measure (self, note) + 2;

      add_label (self, floor ((scene->width - width) / 2), top + 8, width, note,
                 scene->theme->faint_text)
          ->shape = PLATEAU_SHAPE_BOX;
    }
  fade_outside_range (self, top, bottom - top - 1);
  add_rule (self, bottom - 1);
}

static void
add_counter_row (const Strip *self, guint32 counter, double y)
{
  g_autofree char *title = plateau_timeline_dup_counter_title (self->timeline, counter);

  add_label (self, self->layout.left, y, measure (self, title), title,
             plateau_timeline_get_counter_color (counter, self->dark));
  add_counter (self, counter, y + self->layout.ruler, ROW_GRAPH_HEIGHT);
}

static void
add_track_row (const Strip *self, guint32 track, double y)
{
  const PlateauTheme *theme = self->scene->theme;
  const PlateauActivity *activity = plateau_timeline_data_get_track (self->data, track);
  g_autofree char *title = plateau_side_dup_track_title (self->data->profile, self->query, track);
  gboolean chosen = plateau_query_has_track (self->query, track);
  PlateauElement *name =
      add_label (self, 0, y, self->layout.left + measure (self, title), title,
                 plateau_color_mix (theme->background, theme->text, chosen ? 1 : 0.5));

  name->indent = PLATEAU_PICTURE_MARGIN;
  name->item = (PlateauItem){ PLATEAU_ITEM_TRACK_NAME, track };
  add_activity (self, activity, get_ceiling (self->timeline, activity), y + self->layout.ruler,
                ROW_GRAPH_HEIGHT, chosen ? 0 : 0.7);
}

static void
add_rows (const Strip *self, int top)
{
  PlateauScene *scene = self->scene;
  const PlateauProfile *profile = self->data->profile;
  int pitch = plateau_timeline_get_row_height (scene->text_scale);
  int scroll = (int)self->layout.viewport.scroll;
  guint32 row = (guint32)(scroll / pitch);

  for (int y = top - scroll % pitch;
       y < scene->height && row < profile->n_counters + profile->n_tracks; y += pitch, row++)
    {
      PlateauItem item = { PLATEAU_ITEM_COUNTER, row };

      if (row >= profile->n_counters)
        item = (PlateauItem){ PLATEAU_ITEM_TRACK, row - profile->n_counters };
      plateau_scene_add (scene, PLATEAU_SHAPE_NONE, (PlateauRect){ 0, y, scene->width, pitch }, 0)
          ->item = item;
      (item.kind == PLATEAU_ITEM_TRACK ? add_track_row : add_counter_row) (self, item.id, y);
      fade_outside_range (self, y + self->layout.ruler, ROW_GRAPH_HEIGHT + 1);
      add_rule (self, y + pitch - 1);
    }
}

PlateauScene *
plateau_timeline_layout (const PlateauTimelineData *data,
                         const PlateauQuery *query,
                         PlateauViewport viewport,
                         PlateauLabels *labels,
                         double text_scale,
                         gboolean dark)
{
  PlateauScene *scene = plateau_scene_new (data->profile, viewport.width, viewport.height,
                                           viewport.scale, text_scale, dark);
  Strip self = { .scene = scene,
                 .data = data,
                 .timeline = data->timeline,
                 .query = query,
                 .labels = labels,
                 .dark = dark };
  int overview = plateau_timeline_get_overview_height (text_scale);

  viewport.from = 0;
  viewport.to = (double)data->timeline->duration;
  self.layout = plateau_layout_make_axis (&viewport, text_scale);
  self.layout.ruler = get_line_height (text_scale);
  self.layout.scene = scene;
  plateau_labels_begin (labels, scene);

  /* The overview comes last, and covers the row that has scrolled under it. */
  plateau_axis_draw_grid (&self.layout);
  if (scene->height > overview)
    add_rows (&self, overview);
  add_overview (&self, overview);
  add_rule (&self, scene->height - 1);
  if (query->has_range)
    add_range (&self);
  return scene;
}
