/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-roots.h"

#include <glib/gi18n-lib.h>

#include "plateau-map.h"

/* Ids differ between runs, so with several "node (7576)" is "node" and "Process 15" is "Process".
 */
static char *
dup_common_name (const PlateauProfile *profile, guint32 string)
{
  char *name = g_strdup (plateau_profile_string (profile, string));
  char *id = strrchr (name, ' ');
  g_autofree char *numbered = NULL;
  const char *digits;
  gsize n_digits;

  if (profile->n_runs == 1 || id == NULL || id == name)
    return name;
  digits = id + 1 + (id[1] == '(');
  n_digits = strspn (digits, "0123456789");
  numbered = g_strdup_printf (_ ("Process %s"), digits);
  if (n_digits > 0
      && (id[1] == '(' ? g_str_equal (digits + n_digits, ")") : g_str_equal (name, numbered)))
    *id = '\0';
  return name;
}

static char *
dup_process_name (const PlateauProfile *profile, const PlateauTrack *track)
{
  return track->process != 0 ? dup_common_name (profile, track->process)
                             : g_strdup (_ ("(unnamed process)"));
}

/* With several runs it leaves out the track's number and its file, which differ between them. */
static char *
dup_thread_name (const PlateauProfile *profile, const PlateauTrack *track, const char *process)
{
  g_autofree char *name = NULL;

  if (profile->n_runs == 1)
    return plateau_profile_dup_track_title (profile, track - profile->tracks);
  name =
      track->name != 0 ? dup_common_name (profile, track->name) : g_strdup (_ ("(unnamed thread)"));
  if (track->among_processes && track->process != 0 && !g_str_equal (name, process))
    return g_strdup_printf ("%s · %s", name, process);
  return g_steal_pointer (&name);
}

static int
compare_names (gconstpointer a, gconstpointer b, gpointer profile)
{
  return g_ascii_strcasecmp (plateau_profile_string (profile, *(const guint32 *)a),
                             plateau_profile_string (profile, *(const guint32 *)b));
}

void
plateau_profile_add_roots (PlateauProfile *profile)
{
  g_autoptr (GArray) names = g_array_new (FALSE, FALSE, sizeof (guint32));
  g_auto (PlateauMap) roots = PLATEAU_MAP (NULL);
  PlateauTrack *end = profile->tracks + profile->n_tracks;

  /* Until the roots are numbered, the tracks hold their names. */
  for (PlateauTrack *track = profile->tracks; track != end; track++)
    {
      g_autofree char *process = dup_process_name (profile, track);
      g_autofree char *thread = dup_thread_name (profile, track, process);

      track->thread_root = plateau_strings_intern (profile->strings, thread, -1);
      track->process_root = plateau_strings_intern (profile->strings, process, -1);
      g_array_append_vals (names, (guint32[]){ track->thread_root, track->process_root }, 2);
    }
  g_array_sort_with_data (names, compare_names, profile);

  profile->functions =
      g_renew (PlateauFunction, profile->functions, (gsize)profile->n_functions + names->len);
  profile->name_rank =
      g_renew (guint32, profile->name_rank, (gsize)profile->n_functions + names->len);
  for (guint i = 0; i < names->len; i++)
    {
      guint32 name = g_array_index (names, guint32, i);
      guint32 root = profile->n_functions + profile->n_roots;

      if (plateau_map_intern (&roots, name, root) != root)
        continue;
      profile->functions[root] = (PlateauFunction){ .name = name, .label = name };
      profile->name_rank[root] = root;
      profile->n_roots++;
    }

  for (PlateauTrack *track = profile->tracks; track != end; track++)
    {
      track->thread_root = plateau_map_get (&roots, track->thread_root);
      track->process_root = plateau_map_get (&roots, track->process_root);
    }
}
