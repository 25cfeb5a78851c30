/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-marker-list.h"
#include "plateau-marker-rows.h"
#include "plateau-search.h"
#include "plateau-test-random.h"

#define MAX_LINES 128

static PlateauResult *
query_random (guint32 seed)
{
  g_autoptr (PlateauProfile) profile = plateau_test_random_profile_new (seed, PLATEAU_ORDER_TIME);
  g_autoptr (PlateauQuery) query = plateau_test_random_query_new (seed);

  return plateau_result_new (profile, query, NULL, NULL);
}

/* Each marker takes the first line that is free. */
static void
check_row (const PlateauMarkerRows *rows, const PlateauMarkerRow *row)
{
  gint64 free_at[MAX_LINES] = { 0 };

  for (guint32 i = 0; i < rows->profile->n_markers; i++)
    {
      const PlateauMarker *marker = &rows->profile->markers[i];
      guint32 line = 0;

      if (marker->track != row->track || marker->name != row->name)
        continue;
      while (free_at[line] > marker->start)
        line++;
      free_at[line] = MAX (marker->end, marker->start + 1);
      g_assert_cmpuint (rows->marker_lines[i], ==, row->first_line + line);
      g_assert_true (&rows->rows[rows->line_rows[rows->marker_lines[i]]] == row);
    }
}

static void
collect_run (const PlateauMarkerRun *run, gpointer markers)
{
  g_assert_true (run->n_markers == 1 || run->to - run->from < 20);
  g_array_append_vals (markers, run->markers, run->n_markers);
}

static void
check_line (const PlateauMarkerRows *rows, guint32 line)
{
  g_autoptr (GArray) seen = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 previous = PLATEAU_NONE;
  guint next = 0;

  plateau_marker_rows_visit (rows, line, 50, 200, 20, collect_run, seen);
  for (guint32 i = 0; i < rows->profile->n_markers; i++)
    {
      const PlateauMarker *marker = &rows->profile->markers[i];
      double middle = (double)(marker->start + marker->end) / 2 + 0.25;

      if (rows->marker_lines[i] != line)
        continue;
      if (marker->end >= 50 && marker->start <= 200)
        {
          g_assert_cmpuint (next, <, seen->len);
          g_assert_cmpuint (g_array_index (seen, guint32, next++), ==, i);
        }
      g_assert_cmpuint (plateau_marker_rows_find_nearest (rows, line, middle), ==, i);
      g_assert_cmpuint (plateau_marker_rows_get_neighbor (rows, i, FALSE), ==, previous);
      if (previous != PLATEAU_NONE)
        g_assert_cmpuint (plateau_marker_rows_get_neighbor (rows, previous, TRUE), ==, i);
      previous = i;
    }
  g_assert_cmpuint (plateau_marker_rows_get_neighbor (rows, previous, TRUE), ==, PLATEAU_NONE);
}

static void
test_rows_match_brute_force (void)
{
  for (guint32 seed = 0; seed < 48; seed++)
    {
      g_autoptr (PlateauResult) result = query_random (seed);
      g_autoptr (PlateauMarkerRows) rows = plateau_marker_rows_new (result, NULL, NULL);

      for (guint32 i = 0; i < result->profile->n_markers; i++)
        g_assert_true (
            (rows->marker_lines[i] != PLATEAU_NONE)
            == plateau_query_has_track (result->query, result->profile->markers[i].track));
      for (guint32 i = 0; i < rows->n_rows; i++)
        check_row (rows, &rows->rows[i]);
      for (guint32 line = 0; line < rows->n_lines; line++)
        check_line (rows, line);
    }
}

static void
test_rows_are_by_track_and_name_with_states_last (void)
{
  static const char *const names[] = { "request", "SQL", "Asleep" };
  g_autoptr (PlateauResult) result = query_random (0);
  g_autoptr (PlateauMarkerRows) rows = plateau_marker_rows_new (result, NULL, NULL);

  g_assert_cmpuint (rows->n_rows, ==, 9);
  for (guint32 i = 0; i < rows->n_rows; i++)
    {
      g_assert_cmpstr (plateau_profile_string (rows->profile, rows->rows[i].name), ==,
                       names[i % 3]);
      g_assert_cmpuint (rows->rows[i].track, ==, i / 3);
      g_assert_cmpuint (rows->rows[i].n_headings, ==, i / 3 + 1);
      g_assert_true (rows->rows[i].heading == (i % 3 == 0));
    }
}

static void
test_list_and_search_keep_to_the_tracks (void)
{
  g_autoptr (PlateauResult) result = query_random (6);
  g_autoptr (GArray) list = plateau_list_markers (result, "sq", NULL);
  g_autoptr (PlateauMatches) matches = plateau_matches_new (result, "^sql$", TRUE, NULL, NULL);
  const PlateauProfile *profile = result->profile;
  guint next = 0;

  g_assert_cmpuint (list->len, >, 0);
  g_assert_cmpuint (matches->n_markers, ==, list->len);
  for (guint32 i = 0; i < profile->n_markers; i++)
    if (profile->markers[i].track < 2
        && g_str_equal (plateau_profile_string (profile, profile->markers[i].name), "SQL"))
      g_assert_cmpuint (g_array_index (list, guint32, next++), ==, i);
  g_assert_cmpuint (next, ==, list->len);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/markers/rows-match-brute-force", test_rows_match_brute_force);
  g_test_add_func ("/markers/rows-are-by-track-and-name-with-states-last",
                   test_rows_are_by_track_and_name_with_states_last);
  g_test_add_func ("/markers/list-and-search-keep-to-the-tracks",
                   test_list_and_search_keep_to_the_tracks);
  return g_test_run ();
}
