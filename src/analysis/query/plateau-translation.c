/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-translation.h"

#include "plateau-function-match.h"
#include "plateau-map.h"
#include "plateau-query-check.h"

/* Ways to know a track again, from the surest. */
typedef enum
{
  BY_SIDE_AND_RUN,
  BY_RUN,
  BY_NAME,
  BY_NAME_WITHOUT_IDS,
  N_WAYS,
} Way;

struct _PlateauTranslation
{
  PlateauProfile *from;
  PlateauProfile *to;
  guint32 *functions;
  guint32 *markers;
  guint32 *groups; /* per marker: the first of its group in the other profile */

  /* Per way and track: tracks that are alike in that way have one key. All are below n_keys. */
  guint32 *from_keys[N_WAYS];
  guint32 *to_keys[N_WAYS];
  guint32 n_keys;
};

static guint32
intern_group (PlateauStrings *names, const PlateauProfile *profile, guint32 index, PlateauMap *seen)
{
  const PlateauMarker *marker = &profile->markers[index];
  guint64 pair = PLATEAU_PAIR (marker->name, marker->group);
  guint32 group = plateau_map_get (seen, pair);
  g_autofree char *text = NULL;

  if (group != PLATEAU_NONE)
    return group;

  text = g_strjoin ("\n", plateau_profile_string (profile, marker->name),
                    plateau_profile_string (profile, marker->group), NULL);
  return plateau_map_intern (seen, pair, plateau_strings_intern (names, text, -1));
}

static void
match_markers (PlateauTranslation *self)
{
  g_autoptr (PlateauStrings) names = plateau_strings_new (NULL);
  g_auto (PlateauMap) seen_to = PLATEAU_MAP (NULL);
  g_auto (PlateauMap) seen_from = PLATEAU_MAP (NULL);
  g_auto (PlateauMap) firsts = PLATEAU_MAP (NULL);
  g_auto (PlateauMap) lasts = PLATEAU_MAP (NULL);
  g_autofree guint32 *next = g_new (guint32, self->to->n_markers);

  for (guint32 i = self->to->n_markers; i-- > 0;)
    {
      guint32 group = intern_group (names, self->to, i, &seen_to);

      next[i] = plateau_map_get (&firsts, group);
      plateau_map_set (&firsts, group, i);
    }

  self->markers = g_new (guint32, self->from->n_markers);
  self->groups = g_new (guint32, self->from->n_markers);
  for (guint32 i = 0; i < self->from->n_markers; i++)
    {
      guint32 group = intern_group (names, self->from, i, &seen_from);
      guint32 last = plateau_map_get (&lasts, group);

      self->groups[i] = plateau_map_get (&firsts, group);
      self->markers[i] = last == PLATEAU_NONE ? self->groups[i] : next[last];
      plateau_map_set (&lasts, group, self->markers[i]);
    }
}

static char *
describe_track (const PlateauProfile *profile, guint32 index, Way way)
{
  const PlateauTrack *track = &profile->tracks[index];
  const char *name = plateau_profile_string (profile, track->name);
  GString *text = g_string_new (NULL);

  if (way == BY_SIDE_AND_RUN && plateau_profile_is_comparison (profile))
    g_string_append_printf (text, "%d", plateau_profile_get_track_side (profile, index));
  g_string_append_printf (text, "\n%d\n%s\n", way,
                          way <= BY_RUN ? profile->runs[track->run].name : "");
  for (const char *c = name; *c != '\0'; c++)
    if (way != BY_NAME_WITHOUT_IDS || !g_ascii_isdigit (*c))
      g_string_append_c (text, *c);
  return g_string_free (text, FALSE);
}

/* Namesakes within a run, such as a pool's workers, are told apart by their order. */
static guint32 *
make_keys (const PlateauProfile *profile, Way way, PlateauStrings *names, PlateauMap *keys)
{
  g_auto (PlateauMap) counts = PLATEAU_MAP (NULL);
  guint32 *track_keys = g_new (guint32, profile->n_tracks);

  for (guint32 i = 0; i < profile->n_tracks; i++)
    {
      g_autofree char *text = describe_track (profile, i, way);
      guint32 name = plateau_strings_intern (names, text, -1);
      guint64 namesakes = PLATEAU_PAIR (profile->tracks[i].run, name);
      guint32 place = plateau_map_intern (&counts, namesakes, 0);

      plateau_map_set (&counts, namesakes, place + 1);
      track_keys[i] = plateau_map_intern (keys, PLATEAU_PAIR (name, place), (guint32)keys->len);
    }
  return track_keys;
}

PlateauTranslation *
plateau_translation_new (PlateauProfile *from, PlateauProfile *to)
{
  PlateauTranslation *self = g_new0 (PlateauTranslation, 1);
  g_autoptr (PlateauStrings) names = plateau_strings_new (NULL);
  g_auto (PlateauMap) keys = PLATEAU_MAP (NULL);

  self->from = g_object_ref (from);
  self->to = g_object_ref (to);
  self->functions = plateau_match_functions (from, to);
  match_markers (self);
  for (Way way = 0; way < N_WAYS; way++)
    {
      self->from_keys[way] = make_keys (from, way, names, &keys);
      self->to_keys[way] = make_keys (to, way, names, &keys);
    }
  self->n_keys = (guint32)keys.len;
  return self;
}

void
plateau_translation_free (PlateauTranslation *self)
{
  if (self == NULL)
    return;

  for (Way way = 0; way < N_WAYS; way++)
    {
      g_free (self->from_keys[way]);
      g_free (self->to_keys[way]);
    }
  g_free (self->functions);
  g_free (self->markers);
  g_free (self->groups);
  g_object_unref (self->from);
  g_object_unref (self->to);
  g_free (self);
}

guint32
plateau_translate_function (const PlateauTranslation *self, guint32 function)
{
  return function < self->from->n_functions ? self->functions[function] : PLATEAU_NONE;
}

guint32
plateau_translate_marker (const PlateauTranslation *self, guint32 marker)
{
  return marker < self->from->n_markers ? self->markers[marker] : PLATEAU_NONE;
}

/* NULL, which is all tracks, if the choice leaves nothing to show or to compare. */
static GArray *
translate_tracks (const PlateauTranslation *self, const PlateauQuery *query)
{
  enum
  {
    CHOSEN = 1,
    LEFT_OUT = 2,
  };
  g_autofree guint8 *votes = g_new0 (guint8, (gsize)self->n_keys + 1);
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint32));

  for (guint32 i = 0; i < self->from->n_tracks; i++)
    for (Way way = 0; way < N_WAYS; way++)
      votes[self->from_keys[way][i]] |= plateau_query_has_track (query, i) ? CHOSEN : LEFT_OUT;

  for (guint32 i = 0; i < self->to->n_tracks; i++)
    {
      guint vote = 0;

      for (Way way = 0; way < N_WAYS && vote == 0; way++)
        vote = votes[self->to_keys[way][i]];
      /* A new run does not join a choice that was made among runs. */
      if (vote == CHOSEN)
        g_array_append_val (tracks, i);
    }

  if (tracks->len == 0 || tracks->len == self->to->n_tracks)
    return NULL;
  if (plateau_profile_is_comparison (self->to)
      && plateau_profile_get_track_side (self->to, g_array_index (tracks, guint32, 0))
             == plateau_profile_get_track_side (self->to,
                                                g_array_index (tracks, guint32, tracks->len - 1)))
    return NULL;
  return g_steal_pointer (&tracks);
}

static void
translate_during (const PlateauTranslation *self, PlateauQuery *query)
{
  guint32 old = query->during_marker;

  if (query->during == PLATEAU_DURING_MARKER && !plateau_profile_is_comparison (self->to)
      && plateau_translate_marker (self, old) != PLATEAU_NONE)
    {
      query->during_marker = plateau_translate_marker (self, old);
      return;
    }

  query->during_marker = old < self->from->n_markers ? self->groups[old] : PLATEAU_NONE;
  query->during =
      query->during_marker != PLATEAU_NONE ? PLATEAU_DURING_GROUP : PLATEAU_DURING_ALWAYS;
}

static void
translate_transform (const PlateauTranslation *self, PlateauTransform *transform)
{
  transform->function = plateau_translate_function (self, transform->function);
  if (transform->function == PLATEAU_NONE)
    return;

  /* A generated name differs from run to run. */
  g_free (transform->text);
  transform->text = g_strdup (plateau_profile_get_function_label (self->to, transform->function));
}

/* Tries the ways of weighing one by one, since the other profile may be of another format. */
static void
keep_what_fits (PlateauQuery *query, const PlateauProfile *profile)
{
  guint32 metric = plateau_query_find_metric (query, profile);
  PlateauQuery plain = { 0 };
  PlateauQuery trial;

  if (metric == PLATEAU_NONE || !plateau_profile_can_compare (profile, metric))
    g_clear_pointer (&query->metric, g_free);
  plain.metric = query->metric;
  plain.tracks = query->tracks;

  trial = plain;
  trial.count_unit = query->count_unit;
  trial.count_factor = query->count_factor;
  if (plateau_query_check (&trial, profile, NULL) == PLATEAU_NONE)
    query->count_unit = PLATEAU_UNIT_COUNT;

  trial = plain;
  trial.state = query->state;
  if (plateau_query_check (&trial, profile, NULL) == PLATEAU_NONE)
    query->state = PLATEAU_STATE_ANY;

  trial = plain;
  trial.has_range = TRUE;
  if (plateau_query_check (&trial, profile, NULL) == PLATEAU_NONE)
    {
      query->has_range = FALSE;
      query->during = PLATEAU_DURING_ALWAYS;
    }
}

PlateauQuery *
plateau_translate_query (const PlateauTranslation *self, const PlateauQuery *query)
{
  PlateauQuery *copy = plateau_query_copy (query);

  g_clear_pointer (&copy->tracks, g_array_unref);
  if (query->tracks != NULL)
    copy->tracks = translate_tracks (self, query);
  if (copy->during >= PLATEAU_DURING_MARKER)
    translate_during (self, copy);
  for (guint i = 0; i < copy->transforms->len; i++)
    translate_transform (self, &g_array_index (copy->transforms, PlateauTransform, i));
  if (!plateau_profile_is_comparison (self->to))
    copy->swap = copy->normalize = FALSE;

  keep_what_fits (copy, self->to);
  return copy;
}
