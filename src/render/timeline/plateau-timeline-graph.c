/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-timeline-graph.h"

#include <math.h>

#include "plateau-timeline-legend.h"

/* A lower graph tells the states by its colour alone. */
#define LEAST_BARS_HEIGHT 6
/* The strength of a colour that stands for very little, which would otherwise be lost. */
#define LEAST_STRENGTH 0.35
/* In a low graph, brief running must stand out from long blocking, or a stall would not show. */
#define LEAST_RUNNING_STRENGTH 0.7
#define BLOCKED_STRENGTH 0.5
/* Strengths are rounded to so many steps, so that neighbouring columns can be one box. */
#define STEPS 8
#define LEFT_OUT_OPACITY 0.8

typedef struct
{
  PlateauScene *scene;
  const PlateauTimeline *timeline;
  PlateauRect rect;
  gboolean dark;
  PlateauColor colors[PLATEAU_N_SERIES];
} Graph;

/* While the data for a new width are computed, the old columns are stretched over it. */
static PlateauRect
get_columns (const Graph *self, guint first, guint end, double y, double height)
{
  double width = self->rect.width / self->timeline->n_columns;
  double left = floor (first * width + 0.5);

  return (PlateauRect){ self->rect.x + left, y, floor (end * width + 0.5) - left, height };
}

/* Where the columns that have the value of @first end. */
static guint
find_run_end (const Graph *self, const guint32 *values, guint first)
{
  guint end = first + 1;

  while (end < self->timeline->n_columns && values[end] == values[first])
    end++;
  return end;
}

/* From 0 to STEPS. Any share at all has the strength @least. */
static guint32
get_step (double share, double least)
{
  return share > 0 ? (guint32)((least + (1 - least) * MIN (share, 1)) * STEPS + 0.5) : 0;
}

/* Stacks the series, with running at the bottom. Any running at all gets a pixel. */
static void
add_bars (const Graph *self, const PlateauActivity *activity, double ceiling)
{
  guint n_columns = self->timeline->n_columns;
  g_autofree guint32 *heights = g_new (guint32, n_columns);
  double scale = self->scene->scale;
  double most = self->rect.height * scale;

  for (guint series = PLATEAU_N_SERIES; series-- > 0;)
    {
      for (guint i = 0; i < n_columns; i++)
        {
          double sum = 0;

          for (guint below = 0; below <= series; below++)
            sum += activity->columns[i][below];
          heights[i] = activity->columns[i][series] > 0
                           ? (guint32)CLAMP (sum / ceiling * most + 0.5, 1, most)
                           : 0;
        }
      for (guint i = 0, end; i < n_columns; i = end)
        {
          double height = heights[i] / scale;

          end = find_run_end (self, heights, i);
          if (height > 0)
            plateau_scene_add (
                self->scene, PLATEAU_SHAPE_BOX,
                get_columns (self, i, end, self->rect.y + self->rect.height - height, height),
                self->colors[series]);
        }
    }
}

static void
add_shades (const Graph *self, const PlateauActivity *activity, double ceiling)
{
  guint n_columns = self->timeline->n_columns;
  g_autofree guint32 *shades = g_new (guint32, n_columns); /* a byte for each series */

  for (guint i = 0; i < n_columns; i++)
    {
      const double *weights = activity->columns[i];

      shades[i] = get_step (weights[PLATEAU_SERIES_RUNNING] / ceiling, LEAST_RUNNING_STRENGTH)
                  | get_step (weights[PLATEAU_SERIES_RUNNABLE] / ceiling, LEAST_STRENGTH) << 8
                  | get_step (weights[PLATEAU_SERIES_BLOCKED] / ceiling * BLOCKED_STRENGTH, 0)
                        << 16;
    }
  for (guint i = 0, end; i < n_columns; i = end)
    {
      PlateauColor color = self->scene->theme->background;

      end = find_run_end (self, shades, i);
      if (shades[i] == 0)
        continue;
      for (guint series = PLATEAU_N_SERIES; series-- > 0;)
        color = plateau_color_mix (color, self->colors[series],
                                   (double)(shades[i] >> (8 * series) & 0xff) / STEPS);
      plateau_scene_add (self->scene, PLATEAU_SHAPE_SLIVER,
                         get_columns (self, i, end, self->rect.y, self->rect.height), color);
    }
}

/* Fades the columns that the intervals leave out, and underlines the others. */
static void
add_cover (const Graph *self, const float *shares)
{
  guint n_columns = self->timeline->n_columns;
  g_autofree guint32 *steps = g_new (guint32, n_columns);

  for (guint i = 0; i < n_columns; i++)
    steps[i] = get_step ((double)shares[i], LEAST_STRENGTH);
  for (guint i = 0, end; i < n_columns; i = end)
    {
      double strength = (double)steps[i] / STEPS;

      end = find_run_end (self, steps, i);
      if (steps[i] < STEPS)
        plateau_scene_add_veil (self->scene,
                                get_columns (self, i, end, self->rect.y, self->rect.height),
                                self->scene->theme->background, LEFT_OUT_OPACITY * (1 - strength));
      if (steps[i] > 0)
        plateau_scene_add (
            self->scene, PLATEAU_SHAPE_BOX,
            get_columns (self, i, end, self->rect.y + self->rect.height,
                         self->rect.height < LEAST_BARS_HEIGHT ? 1 : 2),
            plateau_color_mix (self->scene->theme->background, PLATEAU_TIMELINE_ACCENT, strength));
    }
}

/* A marker's start is strong, the more so where many crowd; the rest of its interval is faint. */
static void
add_ticks (const Graph *self, guint row)
{
  const PlateauTicks *ticks = &self->timeline->ticks[row];
  PlateauColor color = plateau_timeline_get_tick_color (self->timeline, row, self->dark);
  double pitch = floor ((self->rect.height + 1) / MAX (self->timeline->n_ticks, 2));
  double y = self->rect.y + row * pitch
             + floor ((self->rect.height + 1 - pitch * self->timeline->n_ticks) / 2);

  for (guint i = 0; i < self->timeline->n_columns; i++)
    {
      double strength = ticks->starts[i] > 0 ? 0.7 + 0.3 * ticks->starts[i] / ticks->peak : 0.5;

      if (ticks->covered[i])
        plateau_scene_add (
            self->scene, PLATEAU_SHAPE_SLIVER, get_columns (self, i, i + 1, y, pitch - 1),
            plateau_color_mix (self->scene->theme->background, color, ticks->gc ? 1 : strength));
    }
}

static void
add_counter (const Graph *self, guint32 counter)
{
  const PlateauLevel *levels = self->timeline->levels[counter];
  PlateauLevel all = levels[self->timeline->n_columns];
  PlateauColor color = plateau_timeline_get_counter_color (self->dark);
  PlateauColor fill = plateau_color_mix (self->scene->theme->background, color, 0.15);
  double foot = self->rect.y + self->rect.height;
  double gain = all.high > all.low ? (self->rect.height - 1) / (all.high - all.low) : 0;
  double base = gain > 0 ? foot - 1 : foot - self->rect.height / 2;
  double scale = self->scene->scale;

  for (guint i = 0; i < self->timeline->n_columns; i++)
    {
      /* Both edges are snapped alike, or a gentle slope would have bumps. */
      double top = round ((base - (levels[i].high - all.low) * gain) * scale) / scale;
      double bottom = round ((base - (levels[i].low - all.low) * gain) * scale) / scale + 1;

      if (!isfinite (top) || !isfinite (bottom))
        continue;
      plateau_scene_add (self->scene, PLATEAU_SHAPE_BOX,
                         get_columns (self, i, i + 1, top, foot - top), fill);
      plateau_scene_add (self->scene, PLATEAU_SHAPE_BOX,
                         get_columns (self, i, i + 1, top, bottom - top), color);
    }
}

void
plateau_timeline_graph_draw (PlateauScene *scene,
                             const PlateauTimelineData *data,
                             guint32 row,
                             PlateauRect rect,
                             double fading,
                             gboolean dark)
{
  Graph self = { scene, data->timeline, rect, dark };
  PlateauTimelineRowKind kind = data->rows->items[row].kind;
  const PlateauActivity *activity = plateau_timeline_data_get_activity (data, row);
  const float *cover = plateau_timeline_data_get_cover (data, row);
  double ceiling = plateau_timeline_data_get_ceiling (data, row);

  if (kind == PLATEAU_TIMELINE_COUNTER)
    add_counter (&self, data->rows->items[row].counter);
  for (guint i = 0; kind == PLATEAU_TIMELINE_MARKERS && i < data->timeline->n_ticks; i++)
    add_ticks (&self, i);
  if (activity == NULL || !isfinite (activity->peak) || !isnormal (ceiling))
    return;

  for (guint i = 0; i < PLATEAU_N_SERIES; i++)
    self.colors[i] = plateau_color_mix (plateau_timeline_get_series_color (data->timeline, i, dark),
                                        scene->theme->background, fading);
  (rect.height < LEAST_BARS_HEIGHT ? add_shades : add_bars) (&self, activity, ceiling);
  if (cover != NULL && fading == 0)
    add_cover (&self, cover);
}
