/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chart-lanes.h"
#include "plateau-description.h"
#include "plateau-picture.h"
#include "plateau-scene-private.h"
#include "plateau-test-profile.h"

#define MS 1000000
#define THREADS "idle 0,b 20,a 90,e 3,c 10,d 5"

/* Takes @profile. */
static PlateauPicture *
picture_new (PlateauProfile *profile, const PlateauQuery *query)
{
  g_autoptr (PlateauQuery) plain = plateau_query_new ();
  PlateauPicture *picture = g_new0 (PlateauPicture, 1);

  picture->view = PLATEAU_VIEW_CHART;
  picture->lanes.rule = PLATEAU_LANES_BUSIEST;
  picture->result = plateau_result_new (profile, query != NULL ? query : plain, NULL, NULL);
  g_assert_true (plateau_picture_complete (picture, NULL, NULL));
  g_object_unref (profile);
  return picture;
}

static PlateauViewport
make_viewport (const PlateauPicture *picture)
{
  double extent = plateau_picture_get_extent (picture);

  return (PlateauViewport){ .to = extent, .width = 800, .height = 600, .lane_span = extent };
}

/* Each lane's name, after "+" if it is folded and "0" if it is empty. */
static void
assert_lanes (const PlateauPicture *picture, const char *expected)
{
  const PlateauProfile *profile = picture->result->profile;
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint32 i = 0; i < picture->chart->n_lanes; i++)
    {
      const PlateauLane *lane = &picture->chart->lanes[i];

      g_string_append_printf (text, " %s%s",
                              lane->max_depth == 0                  ? "0"
                              : plateau_lane_is_folded (picture, i) ? "+"
                                                                    : "",
                              plateau_profile_string (profile, profile->tracks[lane->track].name));
    }
  g_assert_cmpstr (text->str + 1, ==, expected);
}

static void
test_busiest_come_first (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  static const struct
  {
    PlateauRunState state;
    gint64 from;
    const char *lanes;
  } cases[] = {
    { PLATEAU_STATE_ANY, 0, "a b c d +e +idle" },
    { PLATEAU_STATE_RUNNING, 0, "a b c d +e +idle" },
    { PLATEAU_STATE_WAITING, 0, "idle e d c +b +a" },
    { PLATEAU_STATE_RUNNING, 15, "a b 0idle 0e 0c 0d" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (PlateauPicture) picture = NULL;

      query->state = cases[i].state;
      query->has_range = cases[i].from > 0;
      query->range_start = cases[i].from * MS;
      query->range_end = 100 * (gint64)MS;
      picture = picture_new (plateau_test_threads_new (THREADS, TRUE), query);
      assert_lanes (picture, cases[i].lanes);
    }
}

static void
test_headings_fold (void)
{
  g_autoptr (PlateauPicture) picture = picture_new (plateau_test_threads_new (THREADS, TRUE), NULL);
  PlateauViewport viewport = make_viewport (picture);
  double height = plateau_picture_get_height (picture, &viewport);
  g_autoptr (PlateauScene) scene = plateau_picture_layout (picture, &viewport);
  PlateauItem item;
  PlateauRect rect;

  for (guint32 lane = 0; lane < picture->chart->n_lanes; lane++)
    {
      PlateauItem heading = plateau_lane_get_item (lane);

      g_assert_true (plateau_picture_locate (picture, &viewport, &heading, &rect));
      g_assert_true (plateau_scene_pick (scene, 400, rect.y + 5, &item));
      g_assert_true (plateau_item_equal (&item, &heading));
    }

  plateau_lane_choices_set (&picture->lanes, picture->chart->lanes[0].track, FALSE);
  assert_lanes (picture, "+a b c d +e +idle");
  g_assert_cmpfloat (plateau_picture_get_height (picture, &viewport), <, height);
  plateau_lane_choices_set (&picture->lanes, picture->chart->lanes[5].track, TRUE);
  assert_lanes (picture, "+a b c d +e idle");
  g_assert_cmpfloat (plateau_picture_get_height (picture, &viewport), ==, height);
}

static void
test_keys_reach_every_heading (void)
{
  g_autoptr (PlateauPicture) picture = picture_new (plateau_test_threads_new (THREADS, TRUE), NULL);
  PlateauViewport viewport = make_viewport (picture);
  g_autoptr (GString) trail = g_string_new (NULL);
  PlateauItem item = { 0 };

  for (guint i = 0; i < 2; i++)
    while (plateau_picture_step (picture, &viewport, i == 0 ? PLATEAU_STEP_DOWN : PLATEAU_STEP_UP,
                                 &item))
      g_string_append_c (trail, item.kind == PLATEAU_ITEM_LANE ? (char)('0' + item.lane) : 'f');
  g_assert_cmpstr (trail->str, ==, "f1f2f3f4543210");
}

static void
test_state_leaves_calls_whole (void)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (PlateauPicture) picture = NULL;
  g_autoptr (PlateauDescription) description = NULL;
  g_autofree char *text = NULL;
  PlateauItem item;

  query->state = PLATEAU_STATE_RUNNING;
  picture = picture_new (plateau_test_threads_new ("b 20,a 40", TRUE), query);
  g_assert_cmpfloat (plateau_chart_get_other_time (picture->chart, 0, 0, 40 * MS), ==, 0);
  g_assert_cmpfloat (plateau_chart_get_other_time (picture->chart, 0, 30 * MS, 70 * MS), ==,
                     30 * MS);
  g_assert_cmpfloat (plateau_chart_get_other_time (picture->chart, 1, -MS, 200 * MS), ==, 80 * MS);

  g_assert_true (plateau_picture_find_node (picture, 1, &item));
  g_assert_cmpfloat (item.to - item.from, ==, 100 * MS);
  description = plateau_describe_item (picture, &item);
  text = plateau_description_to_text (description);
  g_assert_true (g_regex_match_simple ("Duration, in any state.*100.ms", text, 0, 0));
  g_assert_true (g_regex_match_simple ("Running, in this call.*40(\\.0)?.ms", text, 0, 0));
  g_assert_true (
      g_regex_match_simple ("Running, in all calls of this path.*60(\\.0)?.ms", text, 0, 0));
}

static guint32
count_depths (const PlateauPicture *picture, const PlateauViewport *viewport)
{
  PlateauLayout layout = plateau_layout_make (picture, viewport);

  return plateau_lane_measure (&layout, 0).depth;
}

static void
test_a_rare_deep_stack_waits_for_a_zoom (void)
{
  g_autoptr (PlateauPicture) picture = picture_new (
      plateau_test_profile_new ("a;b 5000\na;b;c;d;e;f;g;h;i;needle 1\na;c 5000", TRUE), NULL);
  PlateauViewport viewport = make_viewport (picture);

  g_assert_cmpuint (count_depths (picture, &viewport), ==, 2);
  viewport.lane_span = 20 * MS;
  g_assert_cmpuint (count_depths (picture, &viewport), ==, 10);
  /* An export cannot be zoomed. */
  viewport.lane_span = 0;
  g_assert_cmpuint (count_depths (picture, &viewport), ==, 10);

  viewport = make_viewport (picture);
  picture->matches = plateau_matches_new (picture->result, "needle", FALSE, NULL, NULL);
  g_assert_cmpuint (count_depths (picture, &viewport), ==, 10);
}

static void
test_only_lanes_in_sight_are_drawn (void)
{
  g_autoptr (GString) threads = g_string_new ("main 50");
  g_autoptr (PlateauPicture) picture = NULL;
  PlateauViewport viewport;

  for (guint i = 1; i < 2000; i++)
    g_string_append_printf (threads, ",worker-%u %u", i, 1 + i % 40);
  picture = picture_new (plateau_test_threads_new (threads->str, TRUE), NULL);
  viewport = make_viewport (picture);
  g_assert_cmpuint (picture->chart->n_lanes, ==, 2000);
  for (PlateauLaneRule rule = PLATEAU_LANES_OPEN; rule <= PLATEAU_LANES_BUSIEST; rule++)
    for (guint half = 0; half <= 2; half++)
      {
        g_autoptr (PlateauScene) scene = NULL;

        picture->lanes.rule = rule;
        viewport.scroll =
            (plateau_picture_get_height (picture, &viewport) - viewport.height) * half / 2;
        scene = plateau_picture_layout (picture, &viewport);
        g_assert_cmpuint (scene->elements->len, >, 50);
        g_assert_cmpuint (scene->elements->len, <, 200);
      }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/lanes/busiest-come-first", test_busiest_come_first);
  g_test_add_func ("/lanes/headings-fold", test_headings_fold);
  g_test_add_func ("/lanes/keys-reach-every-heading", test_keys_reach_every_heading);
  g_test_add_func ("/lanes/state-leaves-calls-whole", test_state_leaves_calls_whole);
  g_test_add_func ("/lanes/a-rare-deep-stack-waits-for-a-zoom",
                   test_a_rare_deep_stack_waits_for_a_zoom);
  g_test_add_func ("/lanes/only-lanes-in-sight-are-drawn", test_only_lanes_in_sight_are_drawn);
  return g_test_run ();
}
