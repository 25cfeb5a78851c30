/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folded-header.h"
#include "plateau-importers.h"

/* Tells folded stacks from other text. */

/* As in "2024-05-01 …", "[12:30:01] …" or "01.05.2024;…". */
#define DATED "^\\[?\\d{1,4}([-/:.])\\d{1,4}\\1\\d{1,4}\\D"
/* A stack of one frame, such as "main" or "main (app.py:3)", and not a setting or a row. */
#define LONE_FRAME "^(?!\\d)(.*\\)|[^ \\t,]++|(?=.*<)[^ \\t]++)(?<![:=,;])$"
/* Without a count to go by, statements, markup and rows that end in a number are no stacks. */
#define NO_BARE_STACK "[={]|;[-\\d.,]*+$"

static gboolean
matches (const GRegex *regex, PlateauFoldedText text)
{
  return g_regex_match_full (regex, text.start, text.end - text.start, 0, G_REGEX_MATCH_DEFAULT,
                             NULL, NULL);
}

static gsize
count_bytes (PlateauFoldedText text, char low, char high)
{
  gsize count = 0;

  for (const char *at = text.start; at < text.end; at++)
    count += *at >= low && *at <= high;
  return count;
}

static gboolean
looks_folded (const char *head, gsize length, gboolean is_whole)
{
  g_autoptr (GRegex) dated = g_regex_new (DATED, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GRegex) lone = g_regex_new (LONE_FRAME, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
  g_autoptr (GRegex) no_stack =
      g_regex_new (NO_BARE_STACK, G_REGEX_RAW, G_REGEX_MATCH_DEFAULT, NULL);
  PlateauFoldedText rest = { head, head + length };
  PlateauFoldedText roots[2] = { rest,
                                 rest }; /* of the first line with a semicolon, and of the latest */
  PlateauFoldedTally tally = { 0 };
  PlateauFoldedLayout layout;
  gsize stacks[2] = { 0 }, frames[2] = { 0 }; /* without a count, and with one */
  gsize n_spaced = 0, n_dated = 0, n_rows = 0, n_shared = 0, first_width = 0;
  gboolean has_headings = FALSE;

  /* A few control characters are let through: PHP, for one, puts NUL in names. */
  if (count_bytes (rest, '\0', '\b') + count_bytes (rest, '\016', '\037') > 1 + length / 32)
    return FALSE;

  while (rest.start < rest.end)
    {
      PlateauFoldedText line = plateau_folded_take_line (&rest);
      PlateauFoldedText text = line;
      gboolean counted = plateau_folded_take_count (&text, NULL);
      gsize width = count_bytes (text, ';', ';');

      if (text.start == text.end || (!is_whole && rest.start == rest.end && rest.end[-1] != '\n'))
        continue;

      plateau_folded_tally_add (&tally, line, FALSE);
      n_dated += matches (dated, line);
      (counted ? plateau_folded_take_count : plateau_folded_take_first_count) (&text, NULL);
      n_spaced += counted && plateau_folded_joins_frames (text, TRUE);
      if (plateau_folded_is_erlang (text)
              ? width > 0
              : plateau_folded_joins_frames (text, FALSE)
                    && (counted || text.start > line.start || !matches (no_stack, text)))
        stacks[counted]++;
      else
        frames[counted] += matches (lone, text);

      /* Stacks share their roots. A table has rows of one width, under a row of other words. */
      has_headings &= width == first_width && !plateau_folded_has_root (text, roots[0]);
      if (width == 0)
        continue;
      n_shared +=
          n_rows > 0
          && (plateau_folded_has_root (text, roots[0]) || plateau_folded_has_root (text, roots[1]));
      roots[1] = (PlateauFoldedText){ text.start, memchr (text.start, ';', text.end - text.start) };
      if (n_rows++ == 0)
        {
          roots[0] = roots[1];
          first_width = width;
          has_headings = !counted && text.start == line.start;
        }
    }

  layout = plateau_folded_tally_get_layout (&tally);
  if ((n_rows > 1 && has_headings) || n_dated * 2 > tally.lines)
    return FALSE;
  if (layout == PLATEAU_FOLDED_COUNT_FIRST)
    return stacks[FALSE] > 0 && (stacks[FALSE] + frames[FALSE]) * 2 > tally.first;
  if (layout == PLATEAU_FOLDED_UNCOUNTED)
    return stacks[FALSE] * 2 > tally.lines
           && (stacks[FALSE] + frames[FALSE]) * 10 >= tally.lines * 9 && n_shared * 4 >= n_rows - 1;
  if (stacks[TRUE] > 0)
    return (stacks[TRUE] + frames[TRUE]) * 3 >= tally.last;
  return (tally.last == tally.lines || n_shared > 0) && (n_spaced + frames[TRUE]) * 2 > tally.lines;
}

gboolean
plateau_sniff_folded (const PlateauProbe *probe)
{
  return !probe->is_json && looks_folded (probe->head, probe->length, probe->is_whole);
}

gboolean
plateau_sniff_folded_header (const PlateauProbe *probe)
{
  /* Every file passes here, so only one with the words of such a comment has its lines read. */
  return !probe->is_json
         && (strstr (probe->head, PLATEAU_FOLDED_HEADER) != NULL
             || strstr (probe->head, "# austin: ") != NULL)
         && (plateau_folded_header_read (probe->head, probe->length).comments
             & (PLATEAU_FOLDED_OWN | PLATEAU_FOLDED_OWN_PAIRS | PLATEAU_FOLDED_AUSTIN))
                != 0;
}
