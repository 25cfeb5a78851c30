/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-function-key.h"

#include "plateau-function-match.h"

/* The lines of a key. */
enum
{
  LINE,
  KIND,
  MODULE,
  FILE_NAME,
  LABEL,
  N_PARTS,
};

char *
plateau_profile_dup_function_key (const PlateauProfile *profile, guint32 index)
{
  const PlateauFunction *function = &profile->functions[index];
  const PlateauModule *module = &profile->modules[function->module];
  g_autofree char *name = g_strescape (plateau_profile_string (profile, module->name), NULL);
  g_autofree char *file = g_strescape (plateau_profile_string (profile, function->file), NULL);

  return g_strdup_printf ("%u\n%u\n%s\n%s\n%s", function->line, module->kind, name, file,
                          plateau_profile_string (profile, function->label));
}

guint32 *
plateau_profile_find_functions (const PlateauProfile *profile, const char *const *keys)
{
  guint n_keys = g_strv_length ((char **)keys);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (PlateauProfile) wanted = g_object_new (PLATEAU_TYPE_PROFILE, NULL);
  g_autofree guint32 *matches = NULL;
  guint32 *found = g_new (guint32, n_keys + 1);

  wanted->strings = plateau_strings_new (NULL);
  wanted->functions = g_new (PlateauFunction, n_keys);
  wanted->modules = g_new (PlateauModule, n_keys);
  for (guint i = 0; i < n_keys; i++)
    {
      g_auto (GStrv) parts = g_strsplit (keys[i], "\n", N_PARTS);
      g_autofree char *module = NULL;
      g_autofree char *file = NULL;
      guint32 n = wanted->n_functions;

      if (g_strv_length (parts) < N_PARTS || g_hash_table_contains (seen, keys[i]))
        continue;
      module = g_strcompress (parts[MODULE]);
      file = g_strcompress (parts[FILE_NAME]);
      wanted->modules[n] = (PlateauModule){ plateau_strings_intern (wanted->strings, module, -1),
                                            g_ascii_strtoull (parts[KIND], NULL, 10) };
      wanted->functions[n] = (PlateauFunction){
        .label = plateau_strings_intern (wanted->strings, parts[LABEL], -1),
        .file = plateau_strings_intern (wanted->strings, file, -1),
        .module = n,
        .line = g_ascii_strtoull (parts[LINE], NULL, 10),
      };
      g_hash_table_insert (seen, (char *)keys[i], GUINT_TO_POINTER (++wanted->n_functions));
    }

  matches = plateau_match_functions (wanted, profile);
  for (guint i = 0; i < n_keys; i++)
    {
      guint number = GPOINTER_TO_UINT (g_hash_table_lookup (seen, keys[i]));

      found[i] = number > 0 ? matches[number - 1] : PLATEAU_NONE;
    }
  return found;
}
