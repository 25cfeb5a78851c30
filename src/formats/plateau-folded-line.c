/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folded-line.h"

#include <math.h>

/* So many digits always fit a double exactly. */
#define EXACT_DIGITS 15

PlateauFoldedText
plateau_folded_trim (const char *line, gsize length)
{
  PlateauFoldedText text = { line, line + length };

  while (text.start < text.end && g_ascii_isspace (*text.start))
    text.start++;
  while (text.start < text.end && g_ascii_isspace (text.end[-1]))
    text.end--;

  /* Without the space it is a name, as in Ruby's #<Class:Cart>. */
  if (text.start < text.end && text.start[0] == '#'
      && (text.end - text.start == 1 || text.start[1] == ' '))
    text.end = text.start;
  return text;
}

static double
parse_count (const char *start, const char *end, gboolean has_point)
{
  char copy[128] = "";
  double count = 0;

  if (has_point || end - start > EXACT_DIGITS)
    {
      if ((gsize)(end - start) >= sizeof copy)
        return HUGE_VAL;
      memcpy (copy, start, end - start);
      return g_ascii_strtod (copy, NULL);
    }

  for (; start < end; start++)
    count = count * 10 + (*start - '0');
  return count;
}

gboolean
plateau_folded_take_count (PlateauFoldedText *text, double *count)
{
  const char *at = text->end;
  gssize points = 0;

  while (at > text->start && (g_ascii_isdigit (at[-1]) || at[-1] == '.'))
    points += *--at == '.';
  if (points > 1 || text->end - at == points || at == text->start || !g_ascii_isspace (at[-1]))
    return FALSE;

  if (count != NULL)
    *count = parse_count (at, text->end, points > 0);
  while (at > text->start && g_ascii_isspace (at[-1]))
    at--;
  text->end = at;
  return TRUE;
}

gboolean
plateau_folded_is_erlang (PlateauFoldedText text)
{
  const char *at = text.start;
  guint points = 0;

  if (at == text.end || *at++ != '<')
    return FALSE;

  for (; at < text.end && (g_ascii_isdigit (*at) || *at == '.'); at++)
    points += *at == '.';
  return points == 2 && at < text.end && *at == '>';
}

void
plateau_folded_survey_add (PlateauFoldedSurvey *survey, PlateauFoldedText text)
{
  survey->lines += text.start < text.end;
  if (plateau_folded_take_count (&text, NULL))
    {
      survey->counted++;
      survey->counted_twice += plateau_folded_take_count (&text, NULL);
    }
}

guint
plateau_folded_survey_get_n_counts (const PlateauFoldedSurvey *survey)
{
  if (survey->counted * 2 < survey->lines)
    return 0;
  return survey->counted > 0 && survey->counted_twice == survey->counted ? 2 : 1;
}

static gboolean
contains (PlateauFoldedText text, char c)
{
  return memchr (text.start, c, text.end - text.start) != NULL;
}

static gboolean
is_numeric (char c)
{
  return g_ascii_isdigit (c) || c == '.' || c == ',' || c == '-';
}

/* Prose puts a space after a semicolon, and a table puts numbers between them. */
static gboolean
joins_frames (PlateauFoldedText text)
{
  gboolean joined = FALSE;

  for (const char *at = text.start; at + 1 < text.end; at++)
    if (*at == ';')
      {
        const char *after = at + 1;

        while (after < text.end && is_numeric (*after))
          after++;
        joined |= after < text.end && *after != ';' && !g_ascii_isspace (*after);
      }
  return joined;
}

/* Without a count to go by, statements, markup and rows that end in a number are ruled out too. */
static gboolean
is_bare_stack (PlateauFoldedText text)
{
  const char *leaf = text.end;

  if (plateau_folded_is_erlang (text))
    return contains (text, ';');

  while (leaf > text.start && is_numeric (leaf[-1]))
    leaf--;
  return joins_frames (text) && leaf[-1] != ';' && !contains (text, '=') && !contains (text, '{');
}

/* A stack of one frame, such as "main" or "main (app.py:3)". */
static gboolean
is_lone_frame (PlateauFoldedText text)
{
  return text.start < text.end && !g_ascii_isdigit (*text.start)
         && (!contains (text, ' ') || text.end[-1] == ')');
}

static gboolean
is_binary (const char *head, gsize length)
{
  gsize controls = 0;

  /* A few are let through: PHP, for one, puts NUL in names. */
  for (gsize i = 0; i < length; i++)
    controls += (guchar)head[i] < ' ' && !g_ascii_isspace (head[i]);
  return controls > 1 + length / 32;
}

gboolean
plateau_folded_recognize (const char *head, gsize length, gboolean is_whole)
{
  PlateauFoldedSurvey survey = { 0 };
  const char *end = head + length;
  gsize counted_stacks = 0;
  gsize counted_frames = 0;
  gsize bare_stacks = 0;
  gsize bare_frames = 0;

  if (is_binary (head, length))
    return FALSE;

  while (head < end)
    {
      const char *newline = memchr (head, '\n', end - head);
      PlateauFoldedText text = plateau_folded_trim (head, (newline != NULL ? newline : end) - head);

      head = newline != NULL ? newline + 1 : end;
      if (text.start == text.end || (newline == NULL && !is_whole))
        continue;

      plateau_folded_survey_add (&survey, text);
      if (plateau_folded_take_count (&text, NULL))
        {
          plateau_folded_take_count (&text, NULL);
          counted_stacks += joins_frames (text);
          counted_frames += is_lone_frame (text);
        }
      else if (is_bare_stack (text))
        bare_stacks++;
      else
        bare_frames += is_lone_frame (text);
    }

  if (plateau_folded_survey_get_n_counts (&survey) == 0)
    return bare_stacks * 2 > survey.lines && (bare_stacks + bare_frames) * 10 >= survey.lines * 9;
  if (counted_stacks > 0)
    return (counted_stacks + counted_frames) * 3 >= survey.counted;
  return survey.counted == survey.lines && counted_frames * 2 > survey.lines;
}
