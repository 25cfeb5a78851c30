/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-painter.h"
#include "plateau-test-profile.h"
#include "plateau-timeline-layout.h"
#include "plateau-timeline-legend.h"

#define MS G_GINT64_CONSTANT (1000000)
/* A millisecond is four pixels. */
#define LEFT plateau_timeline_get_left (G_MAXINT, 1)
#define WIDTH (LEFT + 400 + PLATEAU_PICTURE_MARGIN)

typedef struct
{
  PlateauQuery *query;
  PlateauTimelineData *data;
  PlateauTimelineOptions options;
  PlateauTimelinePlan *plan;
} Strip;

static void
strip_clear (Strip *self)
{
  plateau_timeline_plan_free (self->plan);
  plateau_timeline_data_free (self->data);
  plateau_query_free (self->query);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Strip, strip_clear)

static void
arrange (Strip *self)
{
  g_clear_pointer (&self->plan, plateau_timeline_plan_free);
  self->plan = plateau_timeline_plan_new (self->data->rows, &self->options);
}

/* Takes over @profile. */
static Strip
open_strip (PlateauProfile *profile, PlateauIntervals *intervals)
{
  Strip self = { plateau_query_new (),
                 .options = { .room = PLATEAU_TIMELINE_ROOM, .text_scale = 1 } };

  self.data = plateau_timeline_data_new (profile, self.query, intervals,
                                         plateau_timeline_get_span (WIDTH, 1));
  plateau_timeline_data_fill (self.data, NULL);
  arrange (&self);
  g_object_unref (profile);
  return self;
}

/* A dot for each level of depth, and a plus after a folded row. */
static void
assert_lines (const Strip *self, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = 0; i < self->plan->n_lines; i++)
    {
      const PlateauTimelineRow *row = plateau_timeline_plan_get_row (self->plan, i);
      g_autofree char *title =
          plateau_timeline_dup_title (self->data, self->query, self->plan->lines[i].row);

      g_string_append_printf (text, "%s%.*s%s%s", i > 0 ? " " : "", (int)row->depth, "....", title,
                              self->plan->lines[i].folded ? "+" : "");
    }
  g_assert_cmpstr (text->str, ==, expected);
}

static PlateauProfile *
create_pool (guint n_workers)
{
  g_autoptr (GString) threads = g_string_new ("compactor 20");

  for (guint i = 0; i < n_workers; i++)
    g_string_append_printf (threads, ",worker-%u 50", i);
  return plateau_test_threads_new (threads->str, TRUE);
}

/* The first @n_before runs are the baseline. */
static PlateauProfile *
join (const char *threads, guint n_before, guint n_runs)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (PlateauProfile) run = plateau_test_threads_new (threads, TRUE);

  for (guint i = 0; i < n_runs; i++)
    plateau_builder_add_runs (builder, run, i < n_before ? PLATEAU_BEFORE : PLATEAU_AFTER);
  return plateau_builder_finish (builder, NULL);
}

static void
test_groups (void)
{
  g_auto (Strip) plain =
      open_strip (plateau_test_threads_new ("t1 10,t2 30,main 0,t3 20", TRUE), NULL);
  g_auto (Strip) pair = open_strip (plateau_test_threads_new ("t1 10,t2 30,io 5", TRUE), NULL);
  g_auto (Strip) mixed = open_strip (
      plateau_test_threads_new (
          "web/w-9 10,web/w-8 3,db/io 20,web/w-10 15,web/log 20,db/sort 70,a/cc 5,b/cc 6,c/cc 3",
          TRUE),
      NULL);
  g_autoptr (GHashTable) toggled = g_hash_table_new (g_str_hash, g_str_equal);

  assert_lines (&pair, "t2 t1 io");
  assert_lines (&plain, "t2 t3 t1");
  plain.options.idle = TRUE;
  arrange (&plain);
  assert_lines (&plain, "t2 t3 t1 main");
  plain.options.collapsed = TRUE;
  arrange (&plain);
  assert_lines (&plain, "All tracks");

  assert_lines (&mixed, "db .sort .io web .w-* ..w-10 ..w-9 ..w-8 .log cc .cc · b .cc · a .cc · c");
  g_hash_table_add (toggled, plateau_timeline_plan_get_row (mixed.plan, 4)->key);
  mixed.options.toggled = toggled;
  arrange (&mixed);
  assert_lines (&mixed, "db .sort .io web .w-*+ .log cc .cc · b .cc · a .cc · c");
}

static void
test_runs (void)
{
  g_auto (Strip) alone = open_strip (join ("main 10", 0, 3), NULL);
  g_auto (Strip) merged = open_strip (join ("main 10,io 20", 0, 5), NULL);
  g_auto (Strip) compared = open_strip (join ("main 10,io 20", 1, 3), NULL);
  guint32 before = compared.plan->lines[0].row;
  guint32 after = compared.plan->lines[1].row;

  assert_lines (&alone, "threads threads threads");
  assert_lines (&merged, "io+ main+");
  assert_lines (&compared, "Before+ After+");
  g_assert_cmpfloat (plateau_timeline_data_get_activity (compared.data, before)->peak, <,
                     plateau_timeline_data_get_activity (compared.data, after)->peak);
  g_assert_cmpfloat (plateau_timeline_data_get_ceiling (compared.data, before), ==,
                     plateau_timeline_data_get_ceiling (compared.data, after));
}

static void
test_group_names_the_choice (void)
{
  g_auto (Strip) strip = open_strip (create_pool (3), NULL);
  g_autofree char *title = NULL;

  plateau_track_group_choose (plateau_timeline_plan_get_row (strip.plan, 0)->group,
                              PLATEAU_CHOOSE_ONLY, strip.data->profile, strip.query);
  title = plateau_track_groups_describe (strip.query, strip.data->profile);
  g_assert_cmpstr (title, ==, "worker-*");
}

static void
test_heights (void)
{
  g_auto (Strip) one = open_strip (create_pool (0), NULL);
  g_auto (Strip) pool = open_strip (create_pool (50), NULL);

  g_assert_cmpint (one.plan->height, <=, 32);
  g_assert_cmpuint (pool.plan->n_lines, ==, 52);
  g_assert_cmpint (pool.plan->height, <=, PLATEAU_TIMELINE_ROOM);
  /* The group and the thread outside it keep their names. */
  g_assert_cmpint (pool.plan->lines[0].height, >=, pool.plan->named_height);
  g_assert_cmpint (pool.plan->lines[51].height, >=, pool.plan->named_height);

  pool.options.named = TRUE;
  arrange (&pool);
  g_assert_cmpint (pool.plan->lines[1].height, >=, pool.plan->named_height);
}

static PlateauScene *
lay_out (const Strip *self, PlateauPainter *painter)
{
  PlateauTimelinePicture picture = { self->data, self->plan, self->query, .pointed = PLATEAU_NONE,
                                     .text_scale = 1 };

  return plateau_timeline_layout (&picture,
                                  (PlateauViewport){ .width = WIDTH, .height = 220, .scale = 1 },
                                  plateau_painter_get_labels (painter));
}

static void
test_work_follows_pixels (void)
{
  g_auto (Strip) few = open_strip (create_pool (100), NULL);
  g_auto (Strip) many = open_strip (create_pool (2000), NULL);
  g_autoptr (PlateauPainter) painter = plateau_painter_new (NULL);
  g_autoptr (PlateauScene) small = lay_out (&few, painter);
  g_autoptr (PlateauScene) large = lay_out (&many, painter);

  g_assert_cmpuint (large->elements->len, ==, small->elements->len);
  g_assert_nonnull (plateau_timeline_data_get_activity (many.data, many.plan->lines[50].row));
  g_assert_null (plateau_timeline_data_get_activity (many.data, many.plan->lines[500].row));
}

/* At the top of @line, at @time in milliseconds. */
static PlateauColor
get_pixel (const Strip *self, guint32 line, int time)
{
  g_autoptr (PlateauPainter) painter = plateau_painter_new (NULL);
  g_autoptr (PlateauScene) scene = lay_out (self, painter);
  cairo_surface_t *image = plateau_painter_paint (painter, scene);
  gsize y = plateau_timeline_get_ruler_height (1) + self->plan->lines[line].y;
  gsize x = LEFT + time * 4;
  PlateauColor color;

  memcpy (&color,
          cairo_image_surface_get_data (image) + y * cairo_image_surface_get_stride (image)
              + x * sizeof color,
          sizeof color);
  cairo_surface_destroy (image);
  return color & 0xffffff;
}

static void
test_colors (void)
{
  g_auto (Strip) pool = open_strip (create_pool (48), NULL);
  PlateauColor running = plateau_palette_get_state_color (PLATEAU_STATE_RUNNING, FALSE);

  g_assert_cmphex (get_pixel (&pool, 49, 10), ==, running);
  g_assert_cmphex (get_pixel (&pool, 49, 30), ==,
                   plateau_palette_get_state_color (PLATEAU_STATE_BLOCKED, FALSE));
  g_assert_cmphex (get_pixel (&pool, 20, 30), ==, running);
  g_assert_cmphex (get_pixel (&pool, 20, 60), !=, running);
}

static void
test_intervals (void)
{
  g_autoptr (PlateauProfile) threads = plateau_test_threads_new ("a 90,b 80", TRUE);
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauIntervals) intervals = NULL;
  PlateauColor running = plateau_palette_get_state_color (PLATEAU_STATE_RUNNING, FALSE);
  PlateauMarker marker = { .start = 20 * MS, .end = 40 * MS + MS / 8, .cause = PLATEAU_NONE };
  PlateauProfile *profile;
  g_auto (Strip) strip = { 0 };
  const float *cover;

  plateau_builder_add_runs (builder, threads, PLATEAU_AFTER);
  marker.name = plateau_builder_string (builder, "request", -1);
  plateau_builder_add_marker (builder, &marker, NULL, 0);
  profile = plateau_builder_finish (builder, NULL);
  query->during = PLATEAU_DURING_MARKER;
  query->during_marker = 0;
  intervals = plateau_intervals_new (profile, query);
  strip = open_strip (profile, intervals);

  assert_lines (&strip, "a b Markers");
  cover = plateau_timeline_data_get_cover (strip.data, strip.plan->lines[0].row);
  g_assert_cmpfloat_with_epsilon ((double)cover[80], 0.25, 1e-6);
  g_assert_cmphex (get_pixel (&strip, 0, 30), ==, running);
  g_assert_cmphex (get_pixel (&strip, 0, 50), !=, running);
  g_assert_cmphex (get_pixel (&strip, 1, 30), ==, get_pixel (&strip, 0, 50));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline-rows/groups", test_groups);
  g_test_add_func ("/timeline-rows/runs", test_runs);
  g_test_add_func ("/timeline-rows/group-names-the-choice", test_group_names_the_choice);
  g_test_add_func ("/timeline-rows/heights", test_heights);
  g_test_add_func ("/timeline-rows/work-follows-pixels", test_work_follows_pixels);
  g_test_add_func ("/timeline-rows/colors", test_colors);
  g_test_add_func ("/timeline-rows/intervals", test_intervals);
  return g_test_run ();
}
