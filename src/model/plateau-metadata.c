/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-metadata.h"

#include <glib/gi18n-lib.h>

#include "plateau-escape.h"

#define MAX_TAGS 3
#define MAX_TAG_CHARS 24
#define MAX_VALUES 5 /* of one key, on one side */
#define COMMIT_DIGITS 40
#define SHORT_COMMIT_DIGITS 7

gboolean
plateau_metadata_is_private (const char *key, const char *value)
{
  static const char keys[] = "secret|token|passw|credential|auth(?!or$)|cookie|session|dsn|key$"
                             "|key_|cmd|command|argv|args|arguments|environ$|env.?var|envp";
  static const char values[] = "://[^/ ]*@|(secret|token|passw|key)\\w*\"? ?[=:]|bearer "
                               "|(^| )--[a-z]|(?-i:(^| )[A-Z][A-Z_]{2,}=)|-----BEGIN";

  return g_regex_match_simple (keys, key, G_REGEX_CASELESS, 0)
         || g_regex_match_simple (values, value, G_REGEX_CASELESS, 0);
}

/* Adds the distinct values of @key on @side, up to one more than is shown. Returns whether every
 * run there has the key. */
static gboolean
collect_values (const PlateauProfile *profile, guint32 key, PlateauSide side, GPtrArray *values)
{
  gboolean in_all = TRUE;

  for (const PlateauRun *run = profile->runs; run != profile->runs + profile->n_runs; run++)
    {
      gboolean found = run->side != side;

      for (guint32 i = 0; run->side == side && i < run->n_metadata; i++)
        if (run->metadata[i].key == key)
          {
            const char *value = plateau_profile_string (profile, run->metadata[i].value);

            found = TRUE;
            if (values->len <= MAX_VALUES && !g_ptr_array_find (values, value, NULL))
              g_ptr_array_add (values, (gpointer)value);
          }
      in_all &= found;
    }
  return in_all;
}

/* NULL if there is nothing to say of @key on @side. */
typedef char *SideText (const PlateauProfile *profile, guint32 key, PlateauSide side);

static char *
dup_values (const PlateauProfile *profile, guint32 key, PlateauSide side)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new ();

  collect_values (profile, key, side, values);
  if (values->len > MAX_VALUES)
    values->pdata[MAX_VALUES] = (gpointer) "…";
  g_ptr_array_add (values, NULL);
  return values->len > 1 ? g_strjoinv (", ", (char **)values->pdata) : g_strdup ("–");
}

static char *
dup_tag (const PlateauProfile *profile, guint32 key, PlateauSide side)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new ();
  const char *value;
  gsize length;

  if (!collect_values (profile, key, side, values) || values->len != 1)
    return NULL;
  value = values->pdata[0];
  length = strlen (value);
  if (length == COMMIT_DIGITS && strspn (value, "0123456789abcdef") == length)
    return g_strndup (value, SHORT_COMMIT_DIGITS);
  return g_utf8_strlen (value, -1) <= MAX_TAG_CHARS ? g_strdup (value) : NULL;
}

static char *
join_sides (const PlateauProfile *profile, gboolean swap, guint32 key, SideText *describe)
{
  g_autofree char *after = describe (profile, key, PLATEAU_AFTER);
  g_autofree char *before = plateau_profile_is_comparison (profile)
                                ? describe (profile, key, PLATEAU_BEFORE)
                                : g_strdup (after);

  if (before == NULL || after == NULL)
    return NULL;
  return g_str_equal (before, after)
             ? g_steal_pointer (&after)
             : g_strdup_printf ("%s → %s", swap ? after : before, swap ? before : after);
}

GStrv
plateau_profile_list_metadata (const PlateauProfile *profile, gboolean swap)
{
  g_autoptr (GHashTable) keys = g_hash_table_new (NULL, NULL);
  GPtrArray *list = g_ptr_array_new ();

  for (const PlateauRun *run = profile->runs; run != profile->runs + profile->n_runs; run++)
    for (guint32 i = 0; i < run->n_metadata && list->len < 2 * PLATEAU_MAX_METADATA; i++)
      if (g_hash_table_add (keys, GUINT_TO_POINTER (run->metadata[i].key)))
        {
          g_autofree char *values = join_sides (profile, swap, run->metadata[i].key, dup_values);

          g_ptr_array_add (
              list, plateau_escape_line (plateau_profile_string (profile, run->metadata[i].key)));
          g_ptr_array_add (list, plateau_escape_line (values));
        }
  g_ptr_array_add (list, NULL);
  return (GStrv)g_ptr_array_free (list, FALSE);
}

static void
append_part (GString *line, const char *part)
{
  if (part != NULL && *part != '\0')
    g_string_append_printf (line, "%s%s", line->len > 0 ? " · " : "", part);
}

char *
plateau_profile_dup_tags (const PlateauProfile *profile, gboolean swap)
{
  const PlateauRun *run = profile->runs;
  g_autoptr (GString) line = g_string_new (NULL);
  guint n_tags = 0;

  for (guint32 i = 0; i < run->n_metadata && n_tags < MAX_TAGS; i++)
    if (run->metadata[i].is_tag)
      {
        g_autofree char *tag = join_sides (profile, swap, run->metadata[i].key, dup_tag);

        append_part (line, tag);
        n_tags += tag != NULL;
      }
  return plateau_escape_line (line->str);
}

char *
plateau_profile_dup_byline (const PlateauProfile *profile, gboolean swap)
{
  g_autofree char *producer = plateau_clip_text (profile->producer, PLATEAU_LINE_CHARS);
  g_autofree char *tags = plateau_profile_dup_tags (profile, swap);
  GString *line = g_string_new (producer);

  append_part (line, tags);
  if (profile->duration > 0 && !plateau_profile_is_comparison (profile))
    {
      g_autofree char *time =
          plateau_format_time ((double)profile->duration, (double)profile->duration / 10);
      /* Translators: %s is a duration, such as "84 s". */
      g_autofree char *duration = g_strdup_printf (
          profile->n_runs > 1 ? _ ("longest run %s") : _ ("recorded over %s"), time);

      append_part (line, duration);
    }
  return g_string_free (line, FALSE);
}
