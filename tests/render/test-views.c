/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-captioned-picture.h"
#include "plateau-description.h"
#include "plateau-export.h"
#include "plateau-labels.h"
#include "plateau-painter.h"
#include "plateau-test-profile.h"

#define MS ((gint64)1000000)
/* The axis is 400 pixels wide, and starts at 12. */
#define WIDTH 424

static PlateauPicture *
picture_new (PlateauProfile *profile, const PlateauQuery *query, PlateauView view)
{
  g_autoptr (PlateauQuery) plain = plateau_query_new ();
  PlateauPicture *picture = g_new0 (PlateauPicture, 1);

  picture->view = view;
  picture->result = plateau_result_new (profile, query != NULL ? query : plain, NULL, NULL);
  picture->chart = plateau_chart_new (picture->result, NULL, NULL);
  picture->marker_rows = plateau_marker_rows_new (picture->result, NULL, NULL);
  g_object_unref (profile);
  return picture;
}

static PlateauPicture *
sandwich_new (const char *lines, const char *name)
{
  PlateauPicture *picture =
      picture_new (plateau_test_profile_new (lines, TRUE), NULL, PLATEAU_VIEW_SANDWICH);

  picture->sandwich = plateau_sandwich_new (
      picture->result, plateau_test_find_function (picture->result->profile, name), NULL, NULL);
  return picture;
}

/* One function runs for 100 ms on an unnamed track. Marker 0 is a state, 1 a query from 10 to 20 ms
 * and 2 a pause from 50 to 75 ms. */
static PlateauProfile *
paused_profile_new (void)
{
  static const char *const names[] = { "Running", "A query", "Pause" };
  PlateauMarker markers[] = {
    { 0, 100 * MS, .flags = PLATEAU_MARKER_STATE },
    { 10 * MS, 20 * MS },
    { 50 * MS, 75 * MS, .flags = PLATEAU_MARKER_GC_PAUSE },
  };
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  double value = 100 * MS;
  guint32 metric;
  guint32 frame;

  plateau_builder_begin_run (builder, "test");
  plateau_builder_set_format (builder, "firefox");
  metric = plateau_builder_metric (builder, "time", "Time", PLATEAU_UNIT_NANOSECONDS,
                                   PLATEAU_CLOCK_WALL);
  frame = plateau_builder_frame (
      builder,
      plateau_builder_function (builder, plateau_builder_string (builder, "f", -1), 0, 0, 0), 0, 0,
      FALSE);
  plateau_sample_writer_add (
      plateau_builder_add_table (builder, plateau_builder_add_track (builder, NULL, NULL),
                                 PLATEAU_ORDER_TIME, &metric, 1),
      plateau_builder_stack (builder, PLATEAU_NONE, frame), 0, 100 * MS, &value);
  for (guint i = 0; i < G_N_ELEMENTS (markers); i++)
    {
      markers[i].name = plateau_builder_string (builder, names[i], -1);
      markers[i].cause = PLATEAU_NONE;
      plateau_builder_add_marker (builder, &markers[i], NULL, 0);
    }
  return plateau_builder_finish (builder, NULL);
}

static PlateauColor
get_pixel (const PlateauPicture *picture, int x, int y)
{
  PlateauViewport viewport = plateau_export_whole_viewport (picture, WIDTH, 1);
  g_autoptr (PlateauScene) scene = plateau_picture_layout (picture, &viewport);
  g_autoptr (PlateauPainter) painter = plateau_painter_new (NULL);
  cairo_surface_t *image = plateau_painter_paint (painter, scene);
  PlateauColor color;

  g_assert_cmpint (y, <, viewport.height);
  color = ((const guint32 *)cairo_image_surface_get_data (image))[y * WIDTH + x] & 0xffffff;
  cairo_surface_destroy (image);
  return color;
}

static PlateauItem
pick (const PlateauPicture *picture, double x, double y)
{
  PlateauViewport viewport = plateau_export_whole_viewport (picture, WIDTH, 1);
  g_autoptr (PlateauScene) scene = plateau_picture_layout (picture, &viewport);
  PlateauItem item;
  PlateauRect rect;

  if (plateau_scene_pick (scene, x, y, &item))
    {
      g_assert_true (plateau_picture_locate (picture, &viewport, &item, &rect));
      g_assert_true (y >= rect.y && y <= rect.y + rect.height);
    }
  return item;
}

static gboolean
step (const PlateauPicture *picture, PlateauStep direction, PlateauItem *item)
{
  PlateauViewport viewport = plateau_export_whole_viewport (picture, WIDTH, 1);

  return plateau_picture_step (picture, &viewport, direction, item);
}

static gboolean
says (const PlateauPicture *picture, PlateauItem item, const char *part)
{
  g_autoptr (PlateauDescription) description = plateau_describe_item (picture, &item);
  g_autofree char *text = plateau_description_to_text (description);

  g_test_message ("%s", text);
  return strstr (text, part) != NULL;
}

static const char *
get_name (const PlateauPicture *picture, PlateauItem item)
{
  guint32 function = plateau_picture_get_function (picture, &item);

  return function == PLATEAU_NONE
             ? NULL
             : plateau_profile_get_function_name (picture->result->profile, function);
}

static void
test_sandwich_has_two_halves (void)
{
  g_autoptr (PlateauPicture) original = sandwich_new ("m;a;f;x 30\nm;b;f 10\nm;z 60", "f");
  g_autoptr (PlateauPicture) picture = plateau_picture_copy (original);
  PlateauItem bar = pick (picture, 400, 60);
  PlateauItem item = pick (picture, 100, 25);

  g_clear_pointer (&original, plateau_picture_free);
  g_assert_cmpint (plateau_export_whole_viewport (picture, WIDTH, 1).height, ==, 108);
  g_assert_cmpstr (get_name (picture, pick (picture, 100, 5)), ==, "m");
  g_assert_cmpstr (get_name (picture, pick (picture, 400, 25)), ==, "b");
  g_assert_cmpstr (get_name (picture, bar), ==, "f");
  g_assert_cmpstr (get_name (picture, item), ==, "a");
  g_assert_true (says (picture, item, "In f, through these callers: 30.0 ms · 30.0%"));
  g_assert_false (says (picture, item, "Self"));
  g_assert_true (says (picture, bar, "Everywhere: 40.0 ms · 40.0%\nSelf: 10.0 ms"));

  g_assert_true (step (picture, PLATEAU_STEP_DOWN, &item));
  g_assert_true (plateau_item_equal (&item, &bar));
  g_assert_true (step (picture, PLATEAU_STEP_DOWN, &item));
  g_assert_cmpstr (get_name (picture, item), ==, "x");
  g_assert_false (step (picture, PLATEAU_STEP_DOWN, &item));
  g_assert_true (plateau_picture_find_node (picture, 0, &item));
  g_assert_true (step (picture, PLATEAU_STEP_UP, &item));
  g_assert_cmpuint (item.lane, ==, PLATEAU_LANE_CALLERS);

  g_clear_pointer (&picture->sandwich, plateau_sandwich_unref);
  g_assert_nonnull (strstr (plateau_picture_get_empty_reason (picture), "Select a function"));
}

static void
test_sandwich_centres_its_bar (void)
{
  g_autoptr (PlateauPicture) picture = sandwich_new ("a;b;c;d;e;f;g;h;i;j;k 1", "f");

  for (int height = 118; height <= 618; height += 500)
    {
      PlateauViewport viewport = { 0, MS, 0, WIDTH, height, 1 };
      PlateauItem bar;
      PlateauRect rect;

      viewport.scroll = plateau_picture_get_home_scroll (picture, &viewport);
      g_assert_true (plateau_picture_find_node (picture, 0, &bar));
      g_assert_true (plateau_picture_locate (picture, &viewport, &bar, &rect));
      g_assert_cmpfloat (rect.y + 9, ==, height / 2.0);
    }
}

static void
test_sandwich_marks_narrow_matches (void)
{
  g_autoptr (PlateauPicture) picture = sandwich_new ("a;f 9000\nneedle;b;f 1\nc;f 9000", "f");

  picture->matches = plateau_matches_new (picture->result, "needle", FALSE, NULL, NULL);
  g_assert_cmphex (get_pixel (picture, 212, 25), ==, plateau_palette_get_match_color (FALSE));
}

static void
test_threshold_leaves_boxes_out (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();

  query->min_share = 0.07;
  for (PlateauView view = PLATEAU_VIEW_FLAME; view <= PLATEAU_VIEW_CHART; view++)
    {
      g_autoptr (PlateauPicture) picture =
          picture_new (plateau_test_profile_new ("a 87\nb 6\nc 7", TRUE), query, view);
      double y = view == PLATEAU_VIEW_FLAME ? 5 : 45;
      PlateauItem item = pick (picture, 100, y);

      g_assert_cmpint (pick (picture, 372, y).kind, ==, PLATEAU_ITEM_NONE);
      g_assert_cmpstr (get_name (picture, pick (picture, 400, y)), ==, "c");
      g_assert_true (step (picture, PLATEAU_STEP_RIGHT, &item));
      g_assert_cmpstr (get_name (picture, item), ==, "c");
      g_assert_true (step (picture, PLATEAU_STEP_LEFT, &item));
      g_assert_cmpstr (get_name (picture, item), ==, "a");
    }
}

static void
test_inverted_speaks_of_callers (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauPicture) picture = NULL;

  query->invert = TRUE;
  picture =
      picture_new (plateau_test_profile_new ("a;b;c;d;e;f 4", TRUE), query, PLATEAU_VIEW_FLAME);
  picture->top_down = TRUE;
  g_assert_cmpint (pick (picture, 100, 5).kind, ==, PLATEAU_ITEM_NODE);
  g_assert_true (says (picture, pick (picture, 100, 5), "inverted"));
  g_assert_true (says (picture, pick (picture, 100, 25), "In this function itself: 4.0 ms"));
  g_assert_true (says (picture, pick (picture, 100, 115), "In f, through these callers: 4.0 ms"));
  g_assert_false (says (picture, pick (picture, 100, 115), "Self"));
  g_assert_cmpfloat (
      plateau_picture_get_home_scroll (picture, &(PlateauViewport){ 0, 4 * MS, 0, WIDTH, 60, 1 }),
      ==, 0);

  picture->view = PLATEAU_VIEW_CHART;
  g_assert_cmpstr (get_name (picture, pick (picture, 100, 45)), ==, "a");
}

static void
test_stripe_shows_the_share_of_gc (void)
{
  g_autoptr (PlateauPicture) picture =
      picture_new (paused_profile_new (), NULL, PLATEAU_VIEW_FLAME);
  g_autoptr (GArray) legend = plateau_legend_new (picture->result, FALSE);
  PlateauColor color = plateau_palette_get_gc_color (FALSE);

  g_assert_true (says (picture, pick (picture, 100, 25), "All\n"));
  g_assert_cmphex (get_pixel (picture, 111, 16), ==, color);
  g_assert_cmphex (get_pixel (picture, 112, 16), !=, color);
  g_assert_cmphex (get_pixel (picture, 111, 14), !=, color);
  g_assert_true (says (picture, pick (picture, 100, 16), "In GC pauses: 25.0 ms · 25.0%"));
  /* It follows the only module. */
  g_assert_cmpuint (legend->len, ==, 2);
  g_assert_cmphex (g_array_index (legend, PlateauLegendEntry, 1).color, ==, color);
}

static void
test_chart_shows_markers (void)
{
  g_autoptr (PlateauPicture) picture =
      picture_new (paused_profile_new (), NULL, PLATEAU_VIEW_CHART);
  PlateauColor plain = get_pixel (picture, 250, 45);
  PlateauItem item;

  g_assert_false (plateau_picture_find_marker (picture, 2, &item));
  picture->chart_markers = TRUE;
  g_assert_false (plateau_picture_find_marker (picture, 0, &item));
  g_assert_cmpuint (pick (picture, 250, 45).id, ==, 2);
  g_assert_cmpuint (pick (picture, 70, 60).id, ==, 1);
  g_assert_cmphex (get_pixel (picture, 200, 75), ==, plain);
  g_assert_cmphex (get_pixel (picture, 250, 75), !=, plain);

  item = pick (picture, 250, 75);
  g_assert_cmpint (item.kind, ==, PLATEAU_ITEM_SPAN);
  g_assert_true (step (picture, PLATEAU_STEP_UP, &item));
  g_assert_cmpint (item.kind, ==, PLATEAU_ITEM_MARKER);
  g_assert_true (step (picture, PLATEAU_STEP_DOWN, &item));
  g_assert_cmpstr (get_name (picture, item), ==, "f");
}

static void
test_outside_the_range_is_shaded (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  PlateauColor background = plateau_palette_get_theme (FALSE)->background;

  query->has_range = TRUE;
  query->range_start = 25 * MS;
  query->range_end = 50 * MS;
  for (PlateauView view = PLATEAU_VIEW_CHART; view <= PLATEAU_VIEW_MARKERS; view++)
    {
      g_autoptr (PlateauPicture) picture = picture_new (paused_profile_new (), query, view);

      g_assert_cmphex (get_pixel (picture, 111, 0), !=, background);
      g_assert_cmphex (get_pixel (picture, 112, 0), ==, background);
      g_assert_cmphex (get_pixel (picture, 211, 0), ==, background);
      g_assert_cmphex (get_pixel (picture, 212, 0), !=, background);
    }
}

static void
test_heading_is_never_cut (void)
{
  g_autofree char *name = g_strnfill (120, 'q');
  g_autofree char *lines = g_strconcat (name, ";b 1", NULL);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauLabels) labels = plateau_labels_new (NULL);
  g_autoptr (GString) shown = g_string_new (NULL);
  g_autoptr (PlateauPicture) picture = NULL;
  g_autoptr (PlateauScene) scene = NULL;
  PlateauViewport viewport;

  plateau_query_add_transform (query, PLATEAU_TRANSFORM_FOCUS, name, FALSE, PLATEAU_NONE);
  picture = picture_new (plateau_test_profile_new (lines, TRUE), query, PLATEAU_VIEW_FLAME);
  viewport = plateau_export_whole_viewport (picture, 200, 1);
  scene = plateau_captioned_picture_layout (picture, &viewport, NULL, NULL);
  plateau_labels_begin (labels, scene);
  for (guint i = 0; i < scene->elements->len; i++)
    {
      const PlateauElement *element = &g_array_index (scene->elements, PlateauElement, i);
      PlateauFit fit;

      if (element->shape == PLATEAU_SHAPE_NONE && plateau_labels_fit (labels, element, &fit))
        g_string_append_len (shown, fit.text, fit.length);
    }
  g_assert_nonnull (strstr (shown->str, "Focus:"));
  g_assert_nonnull (strstr (shown->str, name));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/render/sandwich/has-two-halves", test_sandwich_has_two_halves);
  g_test_add_func ("/render/sandwich/centres-its-bar", test_sandwich_centres_its_bar);
  g_test_add_func ("/render/sandwich/marks-narrow-matches", test_sandwich_marks_narrow_matches);
  g_test_add_func ("/render/chart/shows-markers", test_chart_shows_markers);
  g_test_add_func ("/render/threshold-leaves-boxes-out", test_threshold_leaves_boxes_out);
  g_test_add_func ("/render/inverted-speaks-of-callers", test_inverted_speaks_of_callers);
  g_test_add_func ("/render/stripe-shows-the-share-of-gc", test_stripe_shows_the_share_of_gc);
  g_test_add_func ("/render/outside-the-range-is-shaded", test_outside_the_range_is_shaded);
  g_test_add_func ("/render/heading-is-never-cut", test_heading_is_never_cut);
  return g_test_run ();
}
