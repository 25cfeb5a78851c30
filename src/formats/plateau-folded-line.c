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
