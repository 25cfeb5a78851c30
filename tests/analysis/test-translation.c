/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-join.h"
#include "plateau-test-profile.h"
#include "plateau-translation.h"

/* From "a.json=main,worker b.json=main". The first track gets a marker for each of @markers. */
static PlateauProfile *
make_profile (const char *runs, const char *markers)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_auto (GStrv) files = g_strsplit (runs, " ", -1);
  guint32 name = plateau_builder_string (builder, "work", -1);
  guint32 frame =
      plateau_builder_frame (builder, plateau_builder_function (builder, name, 0, 0, 0), 0, 0, 0);

  for (char **file = files; *file != NULL; file++)
    {
      g_auto (GStrv) parts = g_strsplit_set (*file, "=,", -1);
      guint32 metric;

      plateau_builder_begin_run (builder, parts[0]);
      plateau_builder_set_format (builder, "firefox");
      metric = plateau_builder_samples_metric (builder, PLATEAU_CLOCK_NONE);
      for (char **track = parts + 1; *track != NULL; track++)
        plateau_sample_writer_add (
            plateau_builder_add_table (builder, plateau_builder_add_track (builder, *track, NULL),
                                       PLATEAU_ORDER_TIME, &metric, 1),
            plateau_builder_stack (builder, PLATEAU_NONE, frame), 0, 100, &(double){ 1 });
      for (int i = 0; file == files && markers[i] != '\0'; i++)
        plateau_builder_add_marker (
            builder,
            &(PlateauMarker){ .start = i,
                              .end = i + 1,
                              .name = plateau_builder_string (builder, markers + i, 1),
                              .cause = PLATEAU_NONE },
            NULL, 0);
    }
  return plateau_builder_finish (builder, NULL);
}

/* Tracks are digits; "all" is no choice. */
static void
assert_tracks (PlateauProfile *from, const char *chosen, PlateauProfile *to, const char *expected)
{
  g_autoptr (PlateauTranslation) translation = plateau_translation_new (from, to);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauQuery) translated = NULL;
  g_autoptr (GString) found = g_string_new (NULL);

  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  for (const char *c = chosen; *c != '\0'; c++)
    g_array_append_vals (query->tracks, &(guint32){ *c - '0' }, 1);
  translated = plateau_translate_query (translation, query);
  for (guint i = 0; translated->tracks != NULL && i < translated->tracks->len; i++)
    g_string_append_printf (found, "%u", g_array_index (translated->tracks, guint32, i));
  g_assert_cmpstr (translated->tracks != NULL ? found->str : "all", ==, expected);
}

static void
test_tracks (void)
{
  static const char *const cases[][4] = {
    { "a=main,io", "1", "a=io,main", "0" },
    { "a=main,pool,pool", "2", "b=pool,pool,main", "1" },
    { "a=main,thread-17", "1", "a=thread-92,main", "0" },
    { "a=t1,t2", "1", "a=t2,t1", "0" },
    { "a=main,io", "1", "a=main,gc", "all" },
    { "a=main b=main", "1", "a=main b=main c=main", "1" },
    { "a=main,io b=main,io", "13", "a=main,io b=main,io c=main,io", "135" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlateauProfile) from = make_profile (cases[i][0], "");
      g_autoptr (PlateauProfile) to = make_profile (cases[i][2], "");

      assert_tracks (from, cases[i][1], to, cases[i][3]);
    }
}

static void
test_tracks_of_comparisons (void)
{
  g_autoptr (PlateauProfile) before = make_profile ("a=io,main", "");
  g_autoptr (PlateauProfile) after = make_profile ("a=main,io,gc", "");
  g_autoptr (PlateauProfile) both = plateau_profile_join (before, after, NULL, NULL);

  assert_tracks (after, "1", both, "03");
  assert_tracks (both, "03", after, "1");
  assert_tracks (both, "04", both, "04");
  assert_tracks (after, "2", both, "all");
}

static void
test_markers (void)
{
  g_autoptr (PlateauProfile) from = make_profile ("a=main", "xyxxz");
  g_autoptr (PlateauProfile) to = make_profile ("a=main", "yyxyx");
  g_autoptr (PlateauTranslation) translation = plateau_translation_new (from, to);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  static const guint32 markers[] = { 2, 0, 4, PLATEAU_NONE, PLATEAU_NONE };
  static const PlateauDuring durings[] = { PLATEAU_DURING_MARKER, PLATEAU_DURING_MARKER,
                                           PLATEAU_DURING_MARKER, PLATEAU_DURING_GROUP,
                                           PLATEAU_DURING_ALWAYS };

  query->during = PLATEAU_DURING_MARKER;
  for (guint32 i = 0; i < G_N_ELEMENTS (markers); i++)
    {
      g_autoptr (PlateauQuery) translated = NULL;

      query->during_marker = i;
      translated = plateau_translate_query (translation, query);
      g_assert_cmpuint (plateau_translate_marker (translation, i), ==, markers[i]);
      g_assert_cmpint (translated->during, ==, durings[i]);
    }
}

static void
test_transforms (void)
{
  g_autoptr (PlateauProfile) from = plateau_test_profile_new ("main;a;b 1\nmain;gone 2", TRUE);
  g_autoptr (PlateauProfile) to = plateau_test_profile_new ("new;b 4\nmain;a 8", FALSE);
  g_autoptr (PlateauTranslation) translation = plateau_translation_new (from, to);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauQuery) translated = NULL;
  g_autoptr (PlateauResult) result = NULL;

  query->metric = g_strdup ("time");
  query->has_range = query->invert = query->swap = TRUE;
  plateau_query_add_transform (query, PLATEAU_TRANSFORM_DROP, "b", FALSE,
                               plateau_test_find_function (from, "b"));
  plateau_query_add_transform (query, PLATEAU_TRANSFORM_DROP, "gone", FALSE,
                               plateau_test_find_function (from, "gone"));
  translated = plateau_translate_query (translation, query);

  g_assert_null (translated->metric);
  g_assert_false (translated->has_range);
  g_assert_false (translated->swap);
  g_assert_true (translated->invert);
  g_assert_cmpuint (g_array_index (translated->transforms, PlateauTransform, 0).function, ==,
                    plateau_test_find_function (to, "b"));
  result = plateau_result_new (to, translated, NULL, NULL);
  g_assert_cmpfloat (result->total, ==, 8);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/translation/tracks", test_tracks);
  g_test_add_func ("/translation/tracks-of-comparisons", test_tracks_of_comparisons);
  g_test_add_func ("/translation/markers", test_markers);
  g_test_add_func ("/translation/transforms", test_transforms);
  return g_test_run ();
}
