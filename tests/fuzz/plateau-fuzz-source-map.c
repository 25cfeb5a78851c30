/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-bundle.h"
#include "plateau-fuzz.h"

#define MAX_LOOKUPS 200

static void
look_up (const PlateauSourceMap *map, const PlateauScript *script)
{
  g_autoptr (PlateauBundle) bundle = plateau_bundle_new (map, script);

  plateau_bundle_fits_map (bundle);
  for (gsize i = 0; i < MIN (map->segments.len, MAX_LOOKUPS); i++)
    {
      const PlateauMapSegment *at = &plateau_column_at (&map->segments, PlateauMapSegment, i);
      g_autofree char *name = NULL;
      const PlateauMapSegment *start =
          plateau_bundle_find_function (bundle, "f", at->line, at->column, &name);

      plateau_bundle_fits_function (bundle, "f", at->line, at->column);
      if (start == NULL)
        continue;
      g_assert_cmpuint (start->source, <, map->sources.len);
      g_assert_cmpuint (start->line, ==, at->line);
      g_free (plateau_source_map_dup_file (map, start->source, "/dist"));
      plateau_bundle_find_line (bundle, at->line, start->source);
    }
}

gboolean
plateau_fuzz_source_map (const char *data, gsize size)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (PlateauSourceMap) map = plateau_source_map_parse (data, size, &error);
  g_autoptr (PlateauScript) script = NULL;
  const char *text;

  g_assert_true ((map == NULL) == (error != NULL));
  if (map == NULL)
    return FALSE;

  /* The first source stands in for the script too. */
  text = plateau_source_map_text (
      map, map->sources.len > 0 ? plateau_source_map_get_source (map, 0)->content : 0);
  script = plateau_script_new (text, strlen (text));
  look_up (map, script);
  look_up (map, NULL);
  return TRUE;
}
