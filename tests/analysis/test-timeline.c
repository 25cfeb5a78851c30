/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-builder.h"
#include "plateau-test-random.h"
#include "plateau-timeline.h"

static void
add_marker (PlateauBuilder *builder, const char *name, gint64 start, gint64 end, guint16 flags)
{
  PlateauMarker marker = { .start = start, .end = end, .cause = PLATEAU_NONE, .flags = flags };

  marker.name = plateau_builder_string (builder, name, -1);
  plateau_builder_add_marker (builder, &marker, NULL, 0);
}

/* 400 ns long. Track 0 is in the category "Script" until 150, and a quarter of that is running.
 * Track 1 runs from 300, with no category. The metric "bytes" has no times. */
static PlateauProfile *
create_profile (void)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  guint32 wall;
  guint32 bytes;
  guint32 function;
  guint32 counter;
  guint32 stacks[2];
  PlateauSampleWriter *writer;

  plateau_builder_begin_run (builder, "test");
  wall =
      plateau_builder_metric (builder, "wall", NULL, PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_SPLIT);
  bytes = plateau_builder_metric (builder, "bytes", NULL, PLATEAU_UNIT_BYTES, PLATEAU_CLOCK_NONE);
  function = plateau_builder_function (builder, plateau_builder_string (builder, "f", -1), 0, 0, 0);
  for (int i = 0; i < 2; i++)
    {
      guint16 category =
          i == 0 ? plateau_builder_category (builder, "Script", PLATEAU_CATEGORY_OTHER) : 0;

      stacks[i] = plateau_builder_stack (
          builder, PLATEAU_NONE, plateau_builder_frame (builder, function, 0, category, FALSE));
      plateau_builder_add_track (builder, "thread", NULL);
    }

  writer = plateau_builder_add_table (builder, 0, PLATEAU_ORDER_TIME, &wall, 1);
  plateau_sample_writer_add (writer, stacks[0], 0, 150, (double[]){ 150 });
  plateau_sample_writer_set_running (writer, 0.25);
  writer = plateau_builder_add_table (builder, 1, PLATEAU_ORDER_TIME, &wall, 1);
  plateau_sample_writer_add (writer, stacks[1], 300, 100, (double[]){ 100 });
  writer = plateau_builder_add_table (builder, 1, PLATEAU_ORDER_NONE, &bytes, 1);
  plateau_sample_writer_add (writer, stacks[1], 0, 0, NULL);

  add_marker (builder, "sql", 10, 200, 0);
  add_marker (builder, "sql", 20, 30, 0);
  add_marker (builder, "running", 0, 400, PLATEAU_MARKER_STATE);
  add_marker (builder, "minor", 310, 320, PLATEAU_MARKER_GC_PAUSE);
  counter = plateau_builder_add_counter (builder, "memory", PLATEAU_UNIT_BYTES);
  plateau_builder_add_counter_point (builder, counter, 110, 5);
  plateau_builder_add_counter_point (builder, counter, 310, 9);
  return plateau_builder_finish (builder, NULL);
}

static void
test_spreads_samples (void)
{
  g_autoptr (PlateauProfile) profile = create_profile ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauTimeline) timeline = plateau_timeline_new (profile, query, 4, NULL);
  const PlateauActivity *activity = timeline->activity;

  g_assert_true (timeline->timed);
  g_assert_cmpfloat_with_epsilon (activity->columns[0][PLATEAU_SERIES_RUNNING], 25, 1e-9);
  g_assert_cmpfloat_with_epsilon (activity->columns[0][PLATEAU_SERIES_BLOCKED], 75, 1e-9);
  g_assert_cmpfloat_with_epsilon (plateau_activity_get_sum (activity, 1), 50, 1e-9);
  g_assert_cmpfloat (plateau_activity_get_sum (activity, 2), ==, 0);
  g_assert_cmpfloat (activity->columns[3][PLATEAU_SERIES_RUNNING], ==, 100);
}

static void
test_follows_tracks_and_metric (void)
{
  g_autoptr (PlateauProfile) profile = create_profile ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauTimeline) timeline = NULL;
  g_autoptr (PlateauTimeline) untimed = NULL;
  g_autofree PlateauActivity *other = NULL;

  query->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_array_append_vals (query->tracks, &(guint32){ 1 }, 1);
  timeline = plateau_timeline_new (profile, query, 4, NULL);
  g_array_index (query->tracks, guint32, 0) = 0;
  other = plateau_timeline_weigh_tracks (timeline, query->tracks, NULL);
  g_array_index (query->tracks, guint32, 0) = 1;
  g_assert_cmpfloat (plateau_activity_get_sum (timeline->activity, 0), ==, 0);
  g_assert_cmpuint (timeline->n_ticks, ==, 0);
  g_assert_cmpfloat_with_epsilon (other->peak, 100, 1e-9);

  query->metric = g_strdup ("bytes");
  untimed = plateau_timeline_new (profile, query, 4, NULL);
  g_assert_false (untimed->timed);
}

static void
test_markers_and_counters (void)
{
  static const guint8 sql[] = { 1, 1, 0, 0 };
  static const guint8 pauses[] = { 0, 0, 0, 1 };
  g_autoptr (PlateauProfile) profile = create_profile ();
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauTimeline) timeline = plateau_timeline_new (profile, query, 4, NULL);
  const PlateauLevel *levels = timeline->levels[0];

  g_assert_cmpuint (timeline->n_ticks, ==, 2);
  g_assert_cmpstr (plateau_profile_string (profile, timeline->ticks[0].name), ==, "sql");
  g_assert_cmpuint (timeline->ticks[0].starts[0], ==, 2);
  g_assert_cmpint (memcmp (timeline->ticks[0].covered, sql, sizeof sql), ==, 0);
  g_assert_true (timeline->ticks[1].gc);
  g_assert_cmpint (memcmp (timeline->ticks[1].covered, pauses, sizeof pauses), ==, 0);

  g_assert_true (isnan (levels[0].low));
  g_assert_cmpfloat (levels[2].high, ==, 5);
  g_assert_cmpfloat (levels[3].low, ==, 5);
  g_assert_cmpfloat (levels[3].high, ==, 9);
}

static void
test_keeps_all_weight (void)
{
  for (guint32 seed = 1; seed <= 20; seed++)
    {
      g_autoptr (PlateauProfile) profile =
          plateau_test_random_profile_new (seed, PLATEAU_ORDER_TIME);
      g_autoptr (PlateauQuery) query = plateau_query_new ();
      g_autoptr (PlateauTimeline) timeline = plateau_timeline_new (profile, query, seed * 7, NULL);
      double difference = 0;

      for (guint32 track = 0; track < profile->n_tracks; track++)
        {
          const double *values;
          const PlateauSamples *table =
              plateau_profile_get_samples (profile, track, profile->default_metric, &values);

          for (guint32 row = 0; table != NULL && row < table->n_rows; row++)
            if (table->stack[row] != PLATEAU_NONE)
              difference += values != NULL ? fabs (values[row]) : 1;
        }
      g_assert_cmpfloat (difference, >, 0);
      for (guint i = 0; i < timeline->n_columns; i++)
        difference -= plateau_activity_get_sum (timeline->activity, i);
      g_assert_cmpfloat_with_epsilon (difference, 0, 1e-3);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/timeline/spreads-samples", test_spreads_samples);
  g_test_add_func ("/timeline/follows-tracks-and-metric", test_follows_tracks_and_metric);
  g_test_add_func ("/timeline/markers-and-counters", test_markers_and_counters);
  g_test_add_func ("/timeline/keeps-all-weight", test_keeps_all_weight);
  return g_test_run ();
}
