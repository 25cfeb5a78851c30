/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"
#include "plateau-map.h"
#include "plateau-opening.h"
#include "plateau-result.h"
#include "plateau-track-groups.h"

static void
group_free (gpointer data)
{
  PlateauTrackGroup *group = data;

  g_array_unref (group->tracks);
  g_free (group->title);
  g_free (group);
}

static guint32
get_key (const PlateauProfile *profile, PlateauTrackGrouping grouping, guint32 track)
{
  if (grouping == PLATEAU_TRACKS_APART)
    return track;
  return grouping == PLATEAU_TRACKS_BY_NAME ? profile->tracks[track].name
                                            : profile->tracks[track].run;
}

static char *
dup_title (const PlateauProfile *profile, PlateauTrackGrouping grouping, guint32 track)
{
  const char *name = plateau_profile_string (profile, profile->tracks[track].name);

  if (grouping == PLATEAU_TRACKS_APART)
    return plateau_profile_dup_track_title (profile, track);
  if (grouping == PLATEAU_TRACKS_BY_FILE)
    return plateau_escape_line (profile->runs[profile->tracks[track].run].name);
  return plateau_escape_line (*name != '\0' ? name : _ ("Unnamed tracks"));
}

static double
get_weight (gconstpointer slot)
{
  const PlateauTrackGroup *group = *(PlateauTrackGroup *const *)slot;

  return fmax (fabs (group->totals[PLATEAU_BEFORE]), fabs (group->totals[PLATEAU_AFTER]));
}

static int
compare_weights (gconstpointer a, gconstpointer b)
{
  return (get_weight (a) < get_weight (b)) - (get_weight (a) > get_weight (b));
}

GPtrArray *
plateau_track_groups_new (const PlateauProfile *profile,
                          PlateauTrackGrouping grouping,
                          guint32 metric)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func (group_free);
  g_auto (PlateauMap) places = PLATEAU_MAP (NULL);

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      guint32 place = plateau_map_intern (&places, get_key (profile, grouping, track), groups->len);
      PlateauSide side = plateau_profile_is_comparison (profile)
                             ? plateau_profile_get_track_side (profile, track)
                             : PLATEAU_AFTER;
      PlateauTrackGroup *group;

      if (place == groups->len)
        {
          group = g_new0 (PlateauTrackGroup, 1);
          group->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
          group->title = dup_title (profile, grouping, track);
          g_ptr_array_add (groups, group);
        }
      group = g_ptr_array_index (groups, place);
      g_array_append_val (group->tracks, track);
      group->totals[side] += plateau_profile_get_track_total (profile, track, metric);
      group->on_side[side] = TRUE;
    }
  g_ptr_array_sort (groups, compare_weights);
  return groups;
}

guint
plateau_track_group_count_chosen (const PlateauTrackGroup *group, const PlateauQuery *query)
{
  guint count = 0;

  for (guint i = 0; i < group->tracks->len; i++)
    count += plateau_query_has_track (query, g_array_index (group->tracks, guint32, i)) ? 1 : 0;
  return count;
}

static gboolean
is_one_group (const PlateauQuery *query,
              const PlateauProfile *profile,
              PlateauTrackGrouping grouping)
{
  guint32 key = get_key (profile, grouping, g_array_index (query->tracks, guint32, 0));

  for (guint32 track = 0; track < profile->n_tracks; track++)
    if (plateau_query_has_track (query, track) != (get_key (profile, grouping, track) == key))
      return FALSE;
  return TRUE;
}

char *
plateau_track_groups_describe (const PlateauQuery *query, const PlateauProfile *profile)
{
  const GArray *tracks = query->tracks;
  guint32 n_busy = plateau_profile_count_busy_tracks (profile);

  if (plateau_query_count_idle_left_out (query, profile) > 0 && tracks->len > 1)
    return g_strdup_printf (
        g_dngettext (GETTEXT_PACKAGE, "%u Busy Thread", "%u Busy Threads", n_busy), n_busy);
  if (tracks != NULL && tracks->len > 1 && tracks->len < profile->n_tracks)
    for (PlateauTrackGrouping grouping = 0; grouping < PLATEAU_TRACKS_APART; grouping++)
      if (is_one_group (query, profile, grouping))
        return dup_title (profile, grouping, g_array_index (tracks, guint32, 0));
  return plateau_query_describe_tracks (query, profile);
}
