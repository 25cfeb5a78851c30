/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-function-key.h"

#include "plateau-builder-private.h"
#include "plateau-function-match.h"

/* The lines of a key. The name is last, since it is not escaped. */
enum
{
  LINE,
  COLUMN,
  LIBRARY,
  FILE_NAME,
  NAME,
  N_PARTS,
};

char *
plateau_profile_dup_function_key (const PlateauProfile *profile, guint32 index)
{
  const PlateauFunction *function = &profile->functions[index];
  g_autofree char *library =
      g_strescape (plateau_profile_string (profile, function->library), NULL);
  g_autofree char *file = g_strescape (plateau_profile_string (profile, function->file), NULL);

  return g_strdup_printf ("%u\n%u\n%s\n%s\n%s", function->line, function->column, library, file,
                          plateau_profile_string (profile, function->name));
}

/* PLATEAU_NONE if @key is malformed. */
static guint32
add_key (PlateauBuilder *builder, const char *key)
{
  g_auto (GStrv) parts = g_strsplit (key, "\n", N_PARTS);
  g_autofree char *library = NULL;
  g_autofree char *file = NULL;

  if (g_strv_length (parts) < N_PARTS)
    return PLATEAU_NONE;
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
  g_autofree guint32 *same = NULL;

  plateau_builder_add_code (builder, profile, PLATEAU_BEFORE);
  for (guint i = 0; i < n_keys; i++)
    {
      found[i] = add_key (builder, keys[i]);
      if (found[i] != PLATEAU_NONE)
        run.functions[run.n_functions++] = (PlateauRunFunction){
          found[i], plateau_column_at (&builder->functions, PlateauFunction, found[i]).file
        };
    }
  plateau_column_append (&builder->runs, &run, 1);

  same = plateau_match_functions (builder);
  for (guint i = 0; i < n_keys; i++)
    {
      if (same != NULL && found[i] != PLATEAU_NONE && found[i] >= profile->n_functions)
        found[i] = same[found[i]];
      if (same == NULL || found[i] >= profile->n_functions)
        found[i] = PLATEAU_NONE;
    }
  return found;
}
