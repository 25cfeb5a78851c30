/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-export.h"
#include "plateau-marker-list.h"
#include "plateau-scene-private.h"

#define MS ((gint64)1000000)

static void
add_marker (PlateauBuilder *builder, PlateauMarker marker, const char *name, const char *path)
{
  PlateauField field = { .key = plateau_builder_string (builder, "path", -1),
                         .text = plateau_builder_string (builder, path, -1) };

  marker.name = plateau_builder_string (builder, name, -1);
  marker.cause = PLATEAU_NONE;
  plateau_builder_add_marker (builder, &marker, &field, *path != '\0');
}

/* Each thread serves "/page/N.json" with a view and a query in it, and has the same GC pause. */
static PlateauPicture *
server_new (guint n_threads)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauProfile) profile = NULL;
  PlateauPicture *picture = g_new0 (PlateauPicture, 1);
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
  for (guint i = 0; i < n_threads; i++)
    {
      g_autofree char *path = g_strdup_printf ("/page/%u.json", i);
      guint32 track = plateau_builder_add_track (builder, NULL, NULL);

      plateau_sample_writer_add (
          plateau_builder_add_table (builder, track, PLATEAU_ORDER_TIME, &metric, 1),
          plateau_builder_stack (builder, PLATEAU_NONE, frame), 0, 100 * MS, &value);
      add_marker (builder, (PlateauMarker){ 20 * MS, 30 * MS, .track = track }, "query", "");
      add_marker (builder, (PlateauMarker){ 10 * MS, 60 * MS, .track = track }, "view", "");
      add_marker (builder, (PlateauMarker){ 0, 90 * MS, .track = track }, "request", path);
      add_marker (
          builder,
          (PlateauMarker){ 70 * MS, 75 * MS, .track = track, .flags = PLATEAU_MARKER_GC_PAUSE },
          "GC", "");
    }
  profile = plateau_builder_finish (builder, NULL);
  picture->view = PLATEAU_VIEW_MARKERS;
  picture->result = plateau_result_new (profile, query, NULL, NULL);
  return picture;
}

/* The labels of the markers from top to bottom. A match has a star. */
static void
assert_chart (PlateauPicture *picture, const char *expected)
{
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (PlateauScene) scene = NULL;
  PlateauViewport viewport;

  g_assert_true (plateau_picture_complete (picture, NULL, NULL));
  viewport = plateau_export_whole_viewport (picture, 800, 1);
  scene = plateau_picture_layout (picture, &viewport);
  for (guint i = 0; i < scene->elements->len; i++)
    {
      const PlateauElement *box = &g_array_index (scene->elements, PlateauElement, i);
      PlateauRect rect;

      if (box->item.kind != PLATEAU_ITEM_MARKER)
        continue;
      g_assert_true (plateau_picture_locate (picture, &viewport, &box->item, &rect));
      g_assert_cmpfloat (rect.y, ==, box->rect.y);
      g_string_append_printf (text, "%s%s ", box->text,
                              box->fill == plateau_palette_get_match_color (FALSE) ? "*" : "");
    }
  g_assert_cmpstr (g_strchomp (text->str), ==, expected);
}

static void
test_long_spans_come_first_and_gc_once (void)
{
  g_autoptr (PlateauPicture) picture = server_new (2);
  const PlateauProfile *profile = picture->result->profile;
  const PlateauMarkerRows *rows;

  assert_chart (picture, "request view query request view query GC");
  rows = picture->marker_rows;
  g_assert_false (rows->nested);
  /* Either copy can be selected in the list, and is then shown. */
  for (guint32 i = 0; i < profile->n_markers; i++)
    if (profile->markers[i].flags & PLATEAU_MARKER_GC_PAUSE)
      {
        g_assert_cmpuint (rows->marker_lines[i], ==, rows->n_lines - 1);
        g_assert_cmpuint (plateau_marker_rows_get_neighbor (rows, i, TRUE), ==, PLATEAU_NONE);
      }
}

static void
test_many_threads_are_nested (void)
{
  g_autoptr (PlateauPicture) picture = server_new (5);

  assert_chart (picture, "request view query request view query request view query "
                         "request view query request view query GC");
  g_assert_true (picture->marker_rows->nested);
  g_assert_cmpint (plateau_export_whole_viewport (picture, 800, 1).height, <, 400);
}

static void
test_filter_and_search_look_in_fields (void)
{
  g_autoptr (PlateauPicture) picture = server_new (2);
  g_autoptr (GArray) listed = plateau_list_markers (picture->result, "1.JSON", NULL);

  picture->matches = plateau_matches_new (picture->result, "1.json", FALSE, NULL, NULL);
  g_assert_cmpuint (listed->len, ==, 1);
  g_assert_cmpuint (picture->matches->n_markers, ==, 1);
  assert_chart (picture, "request view query request* view query GC");
  picture->marker_filter = g_quark_from_static_string ("/page/");
  assert_chart (picture, "request request*");
  picture->marker_filter = g_quark_from_static_string ("nowhere");
  g_assert_true (plateau_picture_complete (picture, NULL, NULL));
  g_assert_nonnull (strstr (plateau_picture_get_empty_reason (picture), "Remove a filter"));
  picture->marker_filter = 0;
  assert_chart (picture, "request view query request* view query GC");
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/marker-chart/long-spans-come-first-and-gc-once",
                   test_long_spans_come_first_and_gc_once);
  g_test_add_func ("/marker-chart/many-threads-are-nested", test_many_threads_are_nested);
  g_test_add_func ("/marker-chart/filter-and-search-look-in-fields",
                   test_filter_and_search_look_in_fields);
  return g_test_run ();
}
