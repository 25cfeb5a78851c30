/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-track-keys.h"

#include "plateau-map.h"
#include "plateau-query.h"

/* Ways to recognise a track, the most reliable first. */
typedef enum
{
  BY_SIDE_AND_RUN,
  BY_RUN,
  BY_NAME,
  BY_NAME_WITHOUT_IDS,
  N_WAYS,
} Way;

enum
{
  CHOSEN = 1,
  LEFT_OUT = 2,
};

GVariant *
plateau_profile_create_track_keys (const PlateauProfile *profile)
{
  GVariantBuilder keys;

  g_variant_builder_init (&keys, G_VARIANT_TYPE (PLATEAU_TRACK_KEYS_TYPE));
  for (guint32 i = 0; i < profile->n_tracks; i++)
    g_variant_builder_add (&keys, "(iuss)",
                           plateau_profile_is_comparison (profile)
                               ? (int)plateau_profile_get_track_side (profile, i)
                               : -1,
                           profile->tracks[i].run, profile->runs[profile->tracks[i].run].name,
                           plateau_profile_string (profile, profile->tracks[i].name));
  return g_variant_builder_end (&keys);
}

/* Per track, a number that it shares with those that are alike in @way. Namesakes within a run,
 * such as a pool's workers, are told apart by their order. */
static guint64 *
classify (GVariant *keys, Way way, PlateauStrings *names)
{
  g_auto (PlateauMap) counts = PLATEAU_MAP (NULL);
  g_autoptr (GString) text = g_string_new (NULL);
  guint64 *classes = g_new0 (guint64, g_variant_n_children (keys) + 1);

  for (gsize i = 0; i < g_variant_n_children (keys); i++)
    {
      const char *run_name;
      const char *name;
      guint32 run;
      guint32 id;
      guint32 place;
      int side;

      g_variant_get_child (keys, i, "(iu&s&s)", &side, &run, &run_name, &name);
      g_string_printf (text, "%d\n%s\n", way == BY_SIDE_AND_RUN ? side : 0,
                       way <= BY_RUN ? run_name : "");
      for (const char *c = name; *c != '\0'; c++)
        if (way != BY_NAME_WITHOUT_IDS || !g_ascii_isdigit (*c))
          g_string_append_c (text, *c);

      id = plateau_strings_intern (names, text->str, -1);
      place = plateau_map_intern (&counts, PLATEAU_PAIR (run, id), 0);
      plateau_map_set (&counts, PLATEAU_PAIR (run, id), place + 1);
      classes[i] = PLATEAU_PAIR (id, place);
    }
  return classes;
}

/* Gives each track that has no verdict yet that of the old tracks that are like it in @way. */
static void
judge (GVariant *old_keys, const GArray *chosen, GVariant *new_keys, Way way, guint8 *verdicts)
{
  g_autoptr (PlateauStrings) names = plateau_strings_new (NULL);
  g_autofree guint64 *old = classify (old_keys, way, names);
  g_autofree guint64 *new = classify (new_keys, way, names);
  g_auto (PlateauMap) votes = PLATEAU_MAP (NULL);
  const PlateauQuery choice = { .tracks = (GArray *)chosen };

  for (guint32 i = 0; i < g_variant_n_children (old_keys); i++)
    plateau_map_set (&votes, old[i],
                     plateau_map_intern (&votes, old[i], 0)
                         | (plateau_query_has_track (&choice, i) ? CHOSEN : LEFT_OUT));
  for (gsize i = 0; i < g_variant_n_children (new_keys); i++)
    if (verdicts[i] == 0)
      verdicts[i] = (guint8)plateau_map_intern (&votes, new[i], 0);
}

GArray *
plateau_profile_find_tracks (const PlateauProfile *profile, GVariant *keys, const GArray *chosen)
{
  g_autoptr (GVariant) own_keys = g_variant_ref_sink (plateau_profile_create_track_keys (profile));
  g_autofree guint8 *verdicts = g_new0 (guint8, (gsize)profile->n_tracks + 1);
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint32));

  /* The ways cannot tell apart the same file given twice, so the same tracks keep their choice. */
  if (g_variant_equal (keys, own_keys))
    return g_array_copy ((GArray *)chosen);

  for (Way way = 0; way < N_WAYS; way++)
    judge (keys, chosen, own_keys, way, verdicts);
  /* A new run gets both votes, and so does not join a choice that was made among runs. */
  for (guint32 i = 0; i < profile->n_tracks; i++)
    if (verdicts[i] == CHOSEN)
      g_array_append_val (tracks, i);

  if (tracks->len == 0 || tracks->len == profile->n_tracks)
    return NULL;
  if (plateau_profile_is_comparison (profile)
      && plateau_profile_get_track_side (profile, g_array_index (tracks, guint32, 0))
             == plateau_profile_get_track_side (profile,
                                                g_array_index (tracks, guint32, tracks->len - 1)))
    return NULL;
  return g_steal_pointer (&tracks);
}
