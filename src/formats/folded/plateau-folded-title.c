/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folded-title.h"

#include "plateau-folded-line.h"

#define MAX_LINES 32

/* A time or a date, a label with a colon, or a sentence. */
#define TITLE                                                                                      \
  "\\d\\d:\\d\\d:\\d\\d|^\\W?\\d{4}-\\d\\d-\\d\\d|\\w: |\\w[:,]$|^\\[[A-Za-z]+\\] "                \
  "|^[A-Z][A-Za-z]* (.* )?[a-z]+( |$)"
#define SEVERAL_WORDS " .* "

static PlateauFoldedText
take_line (const char **at, const char *end)
{
  const char *start = *at;
  const char *stop = start;

  while (stop < end && *stop != '\n' && *stop != '\r')
    stop++;
  *at = stop + (stop < end) + (end - stop > 1 && stop[0] == '\r' && stop[1] == '\n');
  return plateau_folded_trim (start, stop - start);
}

static gboolean
has_several_frames (PlateauFoldedText text)
{
  for (const char *at = text.start; at + 1 < text.end; at++)
    if (at[0] == ';' && at[1] != ' ' && at[1] != ';')
      return TRUE;
  return FALSE;
}

static gboolean
starts_a_stack (PlateauFoldedText name, const char *at, const char *end)
{
  gssize length = name.end - name.start;

  while (at < end)
    {
      PlateauFoldedText text = take_line (&at, end);

      if (text.end - text.start > length && text.start[length] == ';'
          && memcmp (text.start, name.start, length) == 0)
        return TRUE;
    }
  return FALSE;
}

static gboolean
matches (const char *pattern, PlateauFoldedText text)
{
  g_autofree char *start = g_strndup (text.start, MIN (text.end - text.start, 256));

  return g_regex_match_simple (pattern, start, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT);
}

PlateauFoldedTitles
plateau_folded_find_titles (const char *head, gsize length)
{
  const char *end = head + MIN (length, PLATEAU_FOLDED_TITLES_HEAD);
  PlateauFoldedTitles found = { 0 };
  const char *at = head;

  for (guint i = 0; i < MAX_LINES && at < end; i++)
    {
      PlateauFoldedText name = take_line (&at, end);
      gboolean is_counted = plateau_folded_take_count (&name, NULL);

      if (has_several_frames (name))
        return found;
      if (is_counted)
        plateau_folded_take_count (&name, NULL);
      if (name.start == name.end || (is_counted && strchr (")]>", name.end[-1]) != NULL)
          || starts_a_stack (name, at, end))
        continue;

      if (matches (TITLE, name) || (!is_counted && matches (" .*[^])>]$|^[-=]+$", name)))
        found.titles |= 1U << i;
      else if (is_counted && matches (SEVERAL_WORDS, name))
        found.doubtful |= 1U << i;
    }

  /* In a list of single frames, nothing sets the first ones apart. */
  return (PlateauFoldedTitles){ 0 };
}
