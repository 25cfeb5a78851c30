/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folded-line.h"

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

gboolean
plateau_folded_take_numeral (PlateauFoldedText *text, PlateauNumeral *numeral)
{
  const char *at = text->end;

  while (at > text->start && g_ascii_isdigit (at[-1]))
    at--;
  if (at == text->start || (at == text->end && at[-1] != '.')
      || (g_ascii_isalpha (at[-1]) && (at[-1] | ' ') != 'e'))
    return FALSE;

  if (g_ascii_isspace (at[-1]) && text->end - at <= EXACT_DIGITS)
    {
      *numeral = (PlateauNumeral){ 0 };
      for (const char *digit = at; digit < text->end; digit++)
        numeral->value = numeral->value * 10 + (*digit - '0');
    }
  else
    {
      while (at > text->start && !g_ascii_isspace (at[-1]) && at[-1] != ';')
        at--;
      if (at == text->start || at[-1] == ';' || !plateau_numeral_read (at, text->end, numeral))
        return FALSE;
    }

  while (at > text->start && g_ascii_isspace (at[-1]))
    at--;
  text->end = at;
  return TRUE;
}

gboolean
plateau_folded_take_count (PlateauFoldedText *text, double *count)
{
  PlateauNumeral numeral;

  if (!plateau_folded_take_numeral (text, &numeral))
    return FALSE;
  if (count != NULL)
    *count = numeral.value;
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
