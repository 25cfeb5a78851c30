/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-builder.h"
#include "plateau-opening.h"
#include "plateau-result.h"

/* Threads are separated by commas. A sample is a state (r for running, g for the GVL, b for
 * blocked), a letter for its function and a weight: "ra5 bs90,bj100". */
static PlateauProfile *
make_run (const char *text, gboolean tells_runnable)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  g_auto (GStrv) threads = g_strsplit (text, ",", -1);
  guint32 metric;

  plateau_builder_begin_run (builder, text);
  metric =
      plateau_builder_metric (builder, "time", NULL, PLATEAU_UNIT_NANOSECONDS, PLATEAU_CLOCK_SPLIT);
  if (tells_runnable)
    plateau_builder_set_tells_runnable (builder, metric, "GVL");
  for (char **thread = threads; *thread != NULL; thread++)
    {
      g_auto (GStrv) samples = g_strsplit (*thread, " ", -1);
      PlateauSampleWriter *writer =
          plateau_builder_add_table (builder, plateau_builder_add_track (builder, "thread", NULL),
                                     PLATEAU_ORDER_FILE, &metric, 1);

      for (char **sample = samples; *sample != NULL; sample++)
        {
          guint32 function = plateau_builder_function (
              builder, plateau_builder_string (builder, *sample + 1, 1), 0, 0, 0);
          guint32 frame = plateau_builder_frame (builder, function, 0, 0, FALSE);
          double weight = g_ascii_strtod (*sample + 2, NULL);

          plateau_sample_writer_add (writer, plateau_builder_stack (builder, PLATEAU_NONE, frame),
                                     0, 0, &weight);
          plateau_sample_writer_set_running (writer, **sample == 'r');
          plateau_sample_writer_set_blocked (writer, **sample != 'g');
        }
    }
  return plateau_builder_finish (builder, NULL);
}

static PlateauProfile *
join (PlateauProfile *first, PlateauSide side, PlateauProfile *second)
{
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();

  plateau_builder_add_runs (builder, first, side);
  plateau_builder_add_runs (builder, second, PLATEAU_AFTER);
  g_object_unref (first);
  g_object_unref (second);
  return plateau_builder_finish (builder, NULL);
}

/* Takes @profile. @expected is the state, and then the tracks that are left out. */
static void
assert_opens (PlateauProfile *profile, const char *expected)
{
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (GArray) idle = plateau_opening_choose (query, profile, NULL);
  g_autoptr (GString) text = g_string_new (plateau_run_state_ids[query->state]);

  for (guint i = 0; i < idle->len; i++)
    g_string_append_printf (text, " %u", g_array_index (idle, guint32, i));
  g_assert_cmpstr (text->str, ==, expected);
  g_assert_cmpuint (plateau_query_count_idle_left_out (query, profile), ==, idle->len);
  g_object_unref (profile);
}

static void
test_one_run (void)
{
  static const char *const cases[][2] = {
    { "ra1 bj990 gj9,ra300 ga700,bs500", "running 0 2" },
    { "bj1000,ra100 bq900", "any 0" },
    { "ra500 ga500,ra1", "any" },
    { "ga10", "any" },
    /* Two places, too much running, and starved. */
    { "ba500 bb500,ra20 bj980,gj700 bj300,ra2000", "any" },
    { "bj1000,bs1000", "any" },
    /* The pool does most of the work. */
    { "ra5 bq995,ra5 bq995,bj1000,ra20 bs980", "any 2" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_opens (make_run (cases[i][0], TRUE), cases[i][1]);
  assert_opens (make_run ("bj1000,ra300 ga700", FALSE), "any 0");
}

static void
test_runs_agree (void)
{
  for (PlateauSide side = 0; side < PLATEAU_N_SIDES; side++)
    {
      assert_opens (
          join (make_run ("bj9,bs9,ra1 ga8", TRUE), side, make_run ("bj9,ra1,ra1 ga8", TRUE)),
          "running 0 3");
      assert_opens (join (make_run ("bj9,ra1 ga8", TRUE), side, make_run ("bj9,bs9", TRUE)), "any");
      assert_opens (join (make_run ("ra1 ga8", TRUE), side, make_run ("ra1 ga8", TRUE)), "running");
      assert_opens (join (make_run ("ra1 ga8", TRUE), side, make_run ("ra1 ga8", FALSE)), "any");
    }
}

static void
test_given_choices_stay (void)
{
  g_autoptr (PlateauProfile) profile = make_run ("bj1,ra1 ga8,ra1 ga8", TRUE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autofree char *busy = NULL;

  query->state = PLATEAU_STATE_BLOCKED;
  g_array_unref (plateau_opening_choose (query, profile, NULL));
  g_assert_cmpint (query->state, ==, PLATEAU_STATE_BLOCKED);
  busy = plateau_query_describe_tracks (query, profile);
  g_assert_cmpstr (busy, ==, "2 busy threads");

  query->state = PLATEAU_STATE_ANY;
  g_array_index (query->tracks, guint32, 0) = 0;
  g_array_unref (plateau_opening_choose (query, profile, NULL));
  g_assert_true (plateau_query_has_track (query, 0) && !plateau_query_has_track (query, 1));
  g_assert_cmpuint (plateau_query_count_idle_left_out (query, profile), ==, 0);
  g_assert_cmpint (query->state, ==, PLATEAU_STATE_RUNNING);
}

static void
test_untold_state_is_refused (void)
{
  g_autoptr (PlateauProfile) profile = make_run ("ra1 ba8", FALSE);
  g_autoptr (PlateauQuery) query = plateau_query_new ();
  g_autoptr (GError) error = NULL;

  query->state = PLATEAU_STATE_BLOCKED;
  g_assert_null (plateau_result_new (profile, query, NULL, &error));
  g_assert_nonnull (strstr (error->message, "does not tell runnable from blocked"));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/opening/one-run", test_one_run);
  g_test_add_func ("/opening/runs-agree", test_runs_agree);
  g_test_add_func ("/opening/given-choices-stay", test_given_choices_stay);
  g_test_add_func ("/opening/untold-state-is-refused", test_untold_state_is_refused);
  return g_test_run ();
}
