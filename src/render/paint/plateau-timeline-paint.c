/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-escape.h"
#include "plateau-timeline-paint.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-sides.h"
#include "plateau-timeline-legend.h"

#define MARGIN PLATEAU_PICTURE_MARGIN
#define GRAPH_HEIGHT 33
#define TICK_PITCH 4
#define FOOT_HEIGHT (PLATEAU_MAX_TICK_ROWS * TICK_PITCH + 3)
#define ROW_GRAPH_HEIGHT 16
#define LEAST_RUNNING_HEIGHT 0.4
#define LINES_BETWEEN_LABELS 7

typedef struct
{
  const PlateauTimelinePicture *picture;
  const PlateauTimeline *timeline;
  const PlateauTheme *theme;
  cairo_t *cr;
  PangoLayout *text;
  int span; /* the width of the axis */
} Painter;

int
plateau_timeline_get_overview_height (int line)
{
  return line + GRAPH_HEIGHT + FOOT_HEIGHT;
}

int
plateau_timeline_get_row_height (int line)
{
  return line + ROW_GRAPH_HEIGHT + 2;
}

static void
set_color (const Painter *self, PlateauColor color)
{
  cairo_set_source_rgb (self->cr, (color >> 16 & 0xff) / 255.0, (color >> 8 & 0xff) / 255.0,
                        (color & 0xff) / 255.0);
}

static void
fill (const Painter *self, PlateauRect rect, PlateauColor color)
{
  set_color (self, color);
  cairo_rectangle (self->cr, rect.x, rect.y, rect.width, rect.height);
  cairo_fill (self->cr);
}

/* Returns its width, which is @room at most. */
static int
set_text (const Painter *self, const char *text, int room)
{
  g_autofree char *clipped = plateau_clip_text (text, PLATEAU_LINE_CHARS);
  int width;

  pango_layout_set_width (self->text, MAX (room, 1) * PANGO_SCALE);
  pango_layout_set_text (self->text, clipped, -1);
  pango_layout_get_pixel_size (self->text, &width, NULL);
  return width;
}

static void
show_text (const Painter *self, double x, double y, PlateauColor color)
{
  set_color (self, color);
  cairo_move_to (self->cr, x, y + 1);
  pango_cairo_show_layout (self->cr, self->text);
}

/* While a new width is being analysed, the old columns are stretched over it. */
static guint
get_column (const Painter *self, int x)
{
  return (guint)((gint64)x * self->timeline->n_columns / self->span);
}

/* A pixel that several series share gets the mix of their colours. */
static void
shade_column (const double *heights, const PlateauColor *colors, guint32 *top, int stride, int rows)
{
  guint series = 0;
  double left = heights[0];

  for (int row = rows - 1; row >= 0 && series < PLATEAU_N_SERIES; row--)
    {
      guint32 *pixel = top + (gsize)row * stride;
      double channels[3] = { 0 };
      double room = 1;

      if (left > 1)
        {
          *pixel = 0xff000000 | colors[series];
          left--;
          continue;
        }
      while (room > 0 && series < PLATEAU_N_SERIES)
        {
          double part = MIN (left, room);

          for (int i = 0; i < 3 && part > 0; i++)
            channels[i] += part * (colors[series] >> 8 * i & 0xff);
          room -= part;
          left -= part;
          if (left <= 0 && ++series < PLATEAU_N_SERIES)
            left = heights[series];
        }
      *pixel = (guint32)(255.5 - 255 * room) << 24 | (guint32)channels[2] << 16
               | (guint32)channels[1] << 8 | (guint32)channels[0];
    }
}

/* The weight that fills a graph's height. Many waiting threads would flatten the running ones, so
 * their waiting is cut off at the top. */
static double
get_ceiling (const Painter *self, const PlateauActivity *activity)
{
  const PlateauTimeline *timeline = self->timeline;
  double running = (double)timeline->duration / timeline->n_columns;

  if (timeline->profile->metrics[timeline->metric].unit != PLATEAU_UNIT_NANOSECONDS)
    return activity->peak;
  for (guint i = 0; i < timeline->n_columns; i++)
    running = fmax (running, plateau_activity_get_sum (activity, i)
                                 - activity->columns[i][PLATEAU_SERIES_WAITING]);
  return fmin (activity->peak, running / LEAST_RUNNING_HEIGHT);
}

static void
draw_activity (
    const Painter *self, const PlateauActivity *activity, int y, int height, double alpha)
{
  PlateauActivity *const *sides = self->timeline->sides;
  int scale = self->picture->scale;
  int rows = height * scale;
  g_autofree guint32 *pixels = NULL;
  PlateauColor colors[PLATEAU_N_SERIES];
  cairo_surface_t *image;
  double ceiling;

  if (activity == NULL || activity->peak <= 0 || !isfinite (activity->peak))
    return;
  ceiling = get_ceiling (self, activity);
  /* The two sides of a comparison are on one scale. */
  if (activity == sides[PLATEAU_BEFORE] || activity == sides[PLATEAU_AFTER])
    ceiling =
        fmax (get_ceiling (self, sides[PLATEAU_BEFORE]), get_ceiling (self, sides[PLATEAU_AFTER]));
  pixels = g_new0 (guint32, (gsize)self->span * rows);
  for (guint i = 0; i < PLATEAU_N_SERIES; i++)
    colors[i] = plateau_timeline_get_series_color (self->timeline, i, self->picture->dark);
  for (int x = 0; x < self->span; x++)
    {
      const double *weights = activity->columns[get_column (self, x)];
      double heights[PLATEAU_N_SERIES];

      for (guint i = 0; i < PLATEAU_N_SERIES; i++)
        heights[i] = weights[i] / ceiling * rows;
      shade_column (heights, colors, pixels + x, self->span, rows);
    }

  image = cairo_image_surface_create_for_data ((guchar *)pixels, CAIRO_FORMAT_ARGB32, self->span,
                                               rows, self->span * 4);
  cairo_surface_set_device_scale (image, 1, scale);
  cairo_set_source_surface (self->cr, image, MARGIN, y);
  cairo_pattern_set_filter (cairo_get_source (self->cr), CAIRO_FILTER_NEAREST);
  cairo_paint_with_alpha (self->cr, alpha);
  cairo_surface_finish (image);
  cairo_surface_destroy (image);
}

/* A start is strong, the more so where many crowd; the rest of an interval is faint. */
static void
draw_ticks (const Painter *self, guint row, int y)
{
  const PlateauTicks *ticks = &self->timeline->ticks[row];
  PlateauColor color = plateau_timeline_get_tick_color (self->timeline, row, self->picture->dark);

  for (int x = 0; x < self->span; x++)
    {
      guint column = get_column (self, x);
      double starts = ticks->starts[column];
      double strength = starts > 0 ? 0.5 + 0.5 * starts / ticks->peak : 0.35;

      if (ticks->covered[column])
        fill (self, (PlateauRect){ MARGIN + x, y, 1, TICK_PITCH - 1 },
              plateau_color_mix (self->theme->background, color, ticks->gc ? 1 : strength));
    }
}

static void
draw_counter (const Painter *self, guint32 counter, int y, int height)
{
  const PlateauLevel *levels = self->timeline->levels[counter];
  PlateauLevel all = levels[self->timeline->n_columns];
  double gain = all.high > all.low ? (height - 2) / (all.high - all.low) : 0;
  double base = gain > 0 ? y + height - 1 : y + height / 2.0;
  PlateauColor color = plateau_timeline_get_counter_color (counter, self->picture->dark);

  for (int x = 0; x < self->span; x++)
    {
      PlateauLevel level = levels[get_column (self, x)];

      if (isfinite ((level.high - all.low) * gain))
        fill (self,
              (PlateauRect){ MARGIN + x, base - (level.high - all.low) * gain - 0.5, 1,
                             (level.high - level.low) * gain + 1.25 },
              color);
    }
}

/* One, two or five times a power of ten. */
static double
get_time_step (const Painter *self)
{
  double pixel = (double)self->timeline->duration / self->span;
  double least = fmax (LINES_BETWEEN_LABELS * self->picture->line * pixel, 1);
  double power = pow (10, floor (log10 (least)));

  if (least > 2 * power)
    return power * (least > 5 * power ? 10 : 5);
  return power * (least > power ? 2 : 1);
}

/* Labels end before @limit. */
static void
draw_ruler (const Painter *self, int limit)
{
  double duration = (double)self->timeline->duration;
  double step = get_time_step (self);
  int line = self->picture->line;

  for (int i = 0; i * step <= duration; i++)
    {
      g_autofree char *label = plateau_format_time (i * step, step);
      double x = MARGIN + round (i * step / duration * self->span);

      fill (self, (PlateauRect){ x, line, 1, self->picture->height - line }, self->theme->grid);
      if (x + 4 + set_text (self, label, self->span) > limit)
        continue;
      fill (self, (PlateauRect){ x, 3, 1, line - 3 },
            plateau_color_mix (self->theme->grid, self->theme->faint_text, 0.25));
      show_text (self, x + 4, 0, self->theme->faint_text);
    }
}

/* Returns where they begin. */
static int
draw_counter_titles (const Painter *self, guint32 n_counters)
{
  int x = self->picture->width - PLATEAU_TIMELINE_CORNER;

  for (guint32 i = n_counters; i-- > 0;)
    {
      g_autofree char *title = plateau_timeline_dup_counter_title (self->timeline, i);

      x -= set_text (self, title, self->span / 3);
      show_text (self, x, 0, plateau_timeline_get_counter_color (i, self->picture->dark));
      x -= MARGIN;
    }
  return x;
}

static void
draw_sides (const Painter *self, int top, int height)
{
  int line = self->picture->line;

  for (PlateauSide side = PLATEAU_BEFORE; side < PLATEAU_N_SIDES; side++)
    {
      int pitch = height / PLATEAU_N_SIDES;
      int y = top + (int)side * pitch;
      int width = set_text (self, plateau_side_get_name (side), self->span);
      int x = MARGIN + self->span - width;

      draw_activity (self,
                     self->timeline->sides[plateau_query_map_side (self->picture->query, side)], y,
                     pitch - 2, 1);
      fill (self, (PlateauRect){ x - 4, y, width + 4, MIN (line, pitch) }, self->theme->background);
      show_text (self, x, y - 1, self->theme->text);
    }
}

static void
draw_overview (const Painter *self, gboolean expanded)
{
  const PlateauTimeline *timeline = self->timeline;
  gboolean compared = plateau_profile_is_comparison (timeline->profile);
  guint32 n_counters =
      expanded || compared ? 0 : MIN (timeline->profile->n_counters, PLATEAU_OVERVIEW_COUNTERS);
  int top = self->picture->line;
  int height = GRAPH_HEIGHT + (PLATEAU_MAX_TICK_ROWS - (int)timeline->n_ticks) * TICK_PITCH;

  draw_ruler (self, draw_counter_titles (self, n_counters));
  if (compared)
    draw_sides (self, top + 2, height + 1);
  else
    draw_activity (self, timeline->activity, top + 1, height - 1, 1);
  for (guint32 i = 0; i < n_counters; i++)
    draw_counter (self, i, top + 1, height - 1);
  for (guint row = 0; row < timeline->n_ticks; row++)
    draw_ticks (self, row, top + height + 1 + (int)row * TICK_PITCH);

  if (!timeline->timed)
    {
      int width =
          set_text (self, _ ("This metric has no times, so no range can be chosen"), self->span);
      PlateauRect rect = { floor ((self->picture->width - width) / 2.0) - 6, top + 8, width + 12,
                           top + 1 };

      fill (self, rect, self->theme->background);
      show_text (self, rect.x + 6, rect.y, self->theme->faint_text);
    }
}

static void
draw_counter_row (const Painter *self, guint32 counter, int y)
{
  g_autofree char *title = plateau_timeline_dup_counter_title (self->timeline, counter);

  set_text (self, title, self->span);
  show_text (self, MARGIN + 4, y,
             plateau_timeline_get_counter_color (counter, self->picture->dark));
  draw_counter (self, counter, y + self->picture->line, ROW_GRAPH_HEIGHT);
}

static void
draw_track_row (const Painter *self, guint32 track, int y)
{
  g_autofree char *title =
      plateau_side_dup_track_title (self->timeline->profile, self->picture->query, track);
  gboolean chosen = plateau_query_has_track (self->picture->query, track);

  set_text (self, title, self->span);
  show_text (self, MARGIN + 4, y,
             plateau_color_mix (self->theme->background, self->theme->text, chosen ? 1 : 0.5));
  draw_activity (self, g_hash_table_lookup (self->picture->tracks, GUINT_TO_POINTER (track)),
                 y + self->picture->line, ROW_GRAPH_HEIGHT, chosen ? 1 : 0.3);
}

static void
draw_rows (const Painter *self, int top)
{
  const PlateauTimelinePicture *picture = self->picture;
  const PlateauProfile *profile = self->timeline->profile;
  int pitch = plateau_timeline_get_row_height (picture->line);
  guint32 row = (guint32)(picture->scroll / pitch);

  cairo_rectangle (self->cr, 0, top, picture->width, picture->height - top);
  cairo_clip (self->cr);
  for (int y = top - picture->scroll % pitch; y < picture->height; y += pitch, row++)
    {
      if (row < profile->n_counters)
        draw_counter_row (self, row, y);
      else if (row - profile->n_counters < profile->n_tracks)
        draw_track_row (self, row - profile->n_counters, y);
      fill (self, (PlateauRect){ 0, y + pitch - 1, picture->width, 1 }, self->theme->grid);
    }
  cairo_reset_clip (self->cr);
}

cairo_surface_t *
plateau_timeline_paint (const PlateauTimelinePicture *picture)
{
  cairo_surface_t *surface = cairo_image_surface_create (
      CAIRO_FORMAT_RGB24, picture->width * picture->scale, picture->height * picture->scale);
  int overview = plateau_timeline_get_overview_height (picture->line);
  Painter self = { .picture = picture,
                   .timeline = picture->timeline,
                   .theme = plateau_palette_get_theme (picture->dark),
                   .span = MAX (picture->width - 2 * MARGIN, 1) };

  cairo_surface_set_device_scale (surface, picture->scale, picture->scale);
  self.cr = cairo_create (surface);
  self.text = pango_cairo_create_layout (self.cr);
  pango_layout_set_font_description (self.text, picture->font);
  pango_layout_set_ellipsize (self.text, PANGO_ELLIPSIZE_END);

  fill (&self, (PlateauRect){ 0, 0, picture->width, picture->height }, self.theme->background);
  draw_overview (&self, picture->height > overview);
  draw_rows (&self, overview);
  fill (&self, (PlateauRect){ 0, overview - 1, picture->width, 1 }, self.theme->grid);
  fill (&self, (PlateauRect){ 0, picture->height - 1, picture->width, 1 }, self.theme->grid);

  g_object_unref (self.text);
  cairo_destroy (self.cr);
  return surface;
}
