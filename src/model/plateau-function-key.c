/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-function-key.h"

#include "plateau-builder-private.h"
#include "plateau-function-match.h"

/* The lines of a key. The name is last, since it is not escaped. */
enum
{
  LINE,
  COLUMN,
  CALLEE,
  CALLER,
  LIBRARY,
  FILE_NAME,
  NAME,
  N_PARTS,
};

GStrv
plateau_profile_dup_function_keys (const PlateauProfile *profile,
                                   const guint32 *functions,
                                   guint n_functions)
{
  g_autofree PlateauNeighbours *neighbours = g_new0 (PlateauNeighbours, profile->n_functions + 1);
  GStrv keys = g_new0 (char *, n_functions + 1);

  for (guint i = 0; i < n_functions; i++)
    neighbours[functions[i]].wanted = TRUE;
  if (n_functions > 0)
    plateau_find_neighbours (profile, neighbours);

  for (guint i = 0; i < n_functions; i++)
    {
      const PlateauFunction *function = &profile->functions[functions[i]];
      g_autofree char *library =
          g_strescape (plateau_profile_string (profile, function->library), NULL);
      g_autofree char *file = g_strescape (plateau_profile_string (profile, function->file), NULL);

      keys[i] = g_strdup_printf ("%u\n%u\n%u\n%u\n%s\n%s\n%s", function->line, function->column,
                                 neighbours[functions[i]].callee, neighbours[functions[i]].caller,
                                 library, file, plateau_profile_string (profile, function->name));
    }
  return keys;
}

/* PLATEAU_NONE if @key is malformed. */
static guint32
add_key (PlateauBuilder *builder, const char *key, PlateauNeighbours *neighbours)
{
  g_auto (GStrv) parts = g_strsplit (key, "\n", N_PARTS);
  g_autofree char *library = NULL;
  g_autofree char *file = NULL;

  if (g_strv_length (parts) < N_PARTS)
    return PLATEAU_NONE;
  neighbours->callee = g_ascii_strtoull (parts[CALLEE], NULL, 10);
  neighbours->caller = g_ascii_strtoull (parts[CALLER], NULL, 10);
  library = g_strcompress (parts[LIBRARY]);
  file = g_strcompress (parts[FILE_NAME]);
  return plateau_builder_function_like (
      builder, &(PlateauFunction){ .name = plateau_builder_string (builder, parts[NAME], -1),
                                   .file = plateau_builder_string (builder, file, -1),
                                   .library = plateau_builder_string (builder, library, -1),
                                   .line = g_ascii_strtoull (parts[LINE], NULL, 10),
                                   .column = g_ascii_strtoull (parts[COLUMN], NULL, 10) });
}

/* Compares the keys, as one more run, with the profile. Its functions keep their indexes. */
guint32 *
plateau_profile_find_functions (const PlateauProfile *profile, const char *const *keys)
{
  guint n_keys = g_strv_length ((char **)keys);
  g_autoptr (PlateauBuilder) builder = plateau_builder_new ();
  PlateauRun run = { .side = PLATEAU_AFTER, .functions = g_new (PlateauRunFunction, n_keys + 1) };
  guint32 *found = g_new0 (guint32, n_keys + 1);
  g_autofree PlateauNeighbours *neighbours =
      g_new0 (PlateauNeighbours, (gsize)profile->n_functions + n_keys + 1);
  g_autofree guint32 *same = NULL;

  plateau_builder_add_code (builder, profile, PLATEAU_BEFORE);
  for (guint i = 0; i < n_keys; i++)
    {
      /* Should it be a new function, it will be the last. */
      found[i] = add_key (builder, keys[i], &neighbours[builder->functions.len]);
      if (found[i] != PLATEAU_NONE)
        run.functions[run.n_functions++] = (PlateauRunFunction){
          found[i], plateau_column_at (&builder->functions, PlateauFunction, found[i]).file
        };
    }
  plateau_column_append (&builder->runs, &run, 1);

  same = plateau_match_functions (builder, neighbours);
  for (guint i = 0; i < n_keys; i++)
    {
      if (same != NULL && found[i] != PLATEAU_NONE && found[i] >= profile->n_functions)
        found[i] = same[found[i]];
      if (same == NULL || found[i] >= profile->n_functions)
        found[i] = PLATEAU_NONE;
    }
  return found;
}
