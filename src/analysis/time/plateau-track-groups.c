/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-escape.h"
#include "plateau-map.h"
#include "plateau-opening.h"
#include "plateau-result.h"
#include "plateau-track-groups.h"

void
plateau_track_group_free (PlateauTrackGroup *group)
{
  g_array_unref (group->tracks);
  g_free (group->title);
  g_free (group);
}

/* Replaces each number by a star. */
static char *
dup_pattern (const char *name)
{
  GString *pattern = g_string_new (NULL);

  for (const char *c = name; *c != '\0'; c++)
    if (!g_ascii_isdigit (*c))
      g_string_append_c (pattern, *c);
    else if (!g_ascii_isdigit (c[1]))
      g_string_append_c (pattern, '*');
  return g_string_free (pattern, FALSE);
}

static GHashTable *
create_patterns (void)
{
  return g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
}

/* The same for the tracks of one group. @patterns numbers the patterns seen so far. */
static guint32
get_key (const PlateauProfile *profile,
         PlateauTrackGrouping grouping,
         guint32 index,
         GHashTable *patterns)
{
  const PlateauTrack *track = &profile->tracks[index];
  char *pattern;
  gpointer key;

  switch (grouping)
    {
    case PLATEAU_TRACKS_BY_NAME:
      return track->name;
    case PLATEAU_TRACKS_BY_FILE:
      return track->run;
    case PLATEAU_TRACKS_BY_PROCESS:
      return track->among_processes ? track->process : 0;
    case PLATEAU_TRACKS_BY_SIDE:
      return profile->runs[track->run].side;
    case PLATEAU_TRACKS_BY_LIKE_NAME:
      pattern = dup_pattern (plateau_profile_string (profile, track->name));
      if (!g_hash_table_lookup_extended (patterns, pattern, NULL, &key))
        key = GUINT_TO_POINTER (g_hash_table_size (patterns));
      g_hash_table_insert (patterns, pattern, key);
      return GPOINTER_TO_UINT (key);
    case PLATEAU_TRACKS_APART:
    default:
      return index;
    }
}

static gboolean
has_one_name (const PlateauProfile *profile, const GArray *tracks)
{
  const guint32 *items = &g_array_index (tracks, guint32, 0);

  for (guint i = 1; i < tracks->len; i++)
    if (profile->tracks[items[i]].name != profile->tracks[items[0]].name)
      return FALSE;
  return TRUE;
}

static char *
dup_title (const PlateauProfile *profile, PlateauTrackGrouping grouping, const GArray *tracks)
{
  guint32 first = g_array_index (tracks, guint32, 0);
  const PlateauTrack *track = &profile->tracks[first];
  const char *name = plateau_profile_string (profile, track->name);
  g_autofree char *pattern = NULL;

  if (grouping == PLATEAU_TRACKS_APART)
    return plateau_profile_dup_track_title (profile, first);
  if (grouping == PLATEAU_TRACKS_BY_SIDE)
    return plateau_profile_dup_side_title (profile, profile->runs[track->run].side);
  if (grouping == PLATEAU_TRACKS_BY_FILE)
    return plateau_escape_line (profile->runs[track->run].name);
  if (grouping == PLATEAU_TRACKS_BY_PROCESS)
    return plateau_escape_line (track->among_processes && track->process != 0
                                    ? plateau_profile_string (profile, track->process)
                                    : _ ("Other tracks"));
  if (!has_one_name (profile, tracks))
    name = pattern = dup_pattern (name);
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
                          const GArray *among,
                          PlateauTrackGrouping grouping,
                          guint32 metric)
{
  GPtrArray *groups = g_ptr_array_new_with_free_func ((GDestroyNotify)plateau_track_group_free);
  g_autoptr (GHashTable) patterns = create_patterns ();
  g_auto (PlateauMap) places = PLATEAU_MAP (NULL);

  for (guint32 i = 0; i < (among != NULL ? among->len : profile->n_tracks); i++)
    {
      guint32 track = among != NULL ? g_array_index (among, guint32, i) : i;
      guint32 place =
          plateau_map_intern (&places, get_key (profile, grouping, track, patterns), groups->len);
      PlateauSide side = plateau_profile_is_comparison (profile)
                             ? plateau_profile_get_track_side (profile, track)
                             : PLATEAU_AFTER;
      PlateauTrackGroup *group;

      if (place == groups->len)
        {
          group = g_new0 (PlateauTrackGroup, 1);
          group->tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
          group->grouping = grouping;
          g_ptr_array_add (groups, group);
        }
      group = g_ptr_array_index (groups, place);
      g_array_append_val (group->tracks, track);
      group->totals[side] += plateau_profile_get_track_total (profile, track, metric);
      group->on_side[side] = TRUE;
    }
  for (guint i = 0; i < groups->len; i++)
    {
      PlateauTrackGroup *group = g_ptr_array_index (groups, i);

      group->title = dup_title (profile, grouping, group->tracks);
      group->one_name = has_one_name (profile, group->tracks);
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

void
plateau_track_group_choose (const PlateauTrackGroup *group,
                            PlateauChoice choice,
                            const PlateauProfile *profile,
                            PlateauQuery *query)
{
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  gboolean by_side =
      group->grouping != PLATEAU_TRACKS_BY_NAME && plateau_profile_is_comparison (profile);
  guint next = 0;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      gboolean kept =
          choice != PLATEAU_CHOOSE_ONLY
          || (by_side && !group->on_side[plateau_profile_get_track_side (profile, track)]);
      gboolean chosen = kept && plateau_query_has_track (query, track);

      if (next < group->tracks->len && g_array_index (group->tracks, guint32, next) == track)
        {
          chosen = choice != PLATEAU_CHOOSE_REMOVE;
          next++;
        }
      if (chosen)
        g_array_append_val (tracks, track);
    }
  g_clear_pointer (&query->tracks, g_array_unref);
  if (tracks->len < profile->n_tracks)
    query->tracks = g_steal_pointer (&tracks);
}

static gboolean
is_one_group (const PlateauQuery *query,
              const PlateauProfile *profile,
              PlateauTrackGrouping grouping)
{
  g_autoptr (GHashTable) patterns = create_patterns ();
  guint32 key = get_key (profile, grouping, g_array_index (query->tracks, guint32, 0), patterns);

  for (guint32 track = 0; track < profile->n_tracks; track++)
    if (plateau_query_has_track (query, track)
        != (get_key (profile, grouping, track, patterns) == key))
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
        return dup_title (profile, grouping, tracks);
  return plateau_query_describe_tracks (query, profile);
}
