/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-embedded-source.h"

#include "plateau-builder-private.h"

#define KEY "plateau-embedded-sources"

/* Takes @text, a GRefString, which the runs of a comparison then share. */
static void
insert (PlateauBuilder *self, const char *file, char *text)
{
  if (self->sources == NULL)
    self->sources = g_hash_table_new_full (g_str_hash, g_str_equal, g_free,
                                           (GDestroyNotify)g_ref_string_release);
  g_hash_table_insert (self->sources, g_strdup (file), text);
}

void
plateau_builder_embed_source (PlateauBuilder *self, const char *file, const char *text)
{
  if (plateau_budget_charge (&self->budget, strlen (text)))
    insert (self, file, g_ref_string_new (text));
}

void
plateau_builder_add_sources (PlateauBuilder *self, const PlateauProfile *profile)
{
  GHashTable *sources = g_object_get_data (G_OBJECT (profile), KEY);
  GHashTableIter iter;
  gpointer file, text;

  if (sources == NULL)
    return;
  for (g_hash_table_iter_init (&iter, sources); g_hash_table_iter_next (&iter, &file, &text);)
    insert (self, file, g_ref_string_acquire (text));
}

void
plateau_builder_finish_sources (PlateauBuilder *self, PlateauProfile *profile)
{
  if (self->sources != NULL)
    g_object_set_data_full (G_OBJECT (profile), KEY, g_steal_pointer (&self->sources),
                            (GDestroyNotify)g_hash_table_unref);
}

const char *
plateau_profile_get_embedded_source (const PlateauProfile *profile, const char *file)
{
  GHashTable *sources = g_object_get_data (G_OBJECT (profile), KEY);

  return sources != NULL ? g_hash_table_lookup (sources, file) : NULL;
}
