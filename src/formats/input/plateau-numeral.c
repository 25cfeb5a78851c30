/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-numeral.h"

#define MAX_LENGTH 120
#define GROUP 3
#define OTHER_MARK '\''

/* Takes a mark that may stand between digits: '.', ',' or OTHER_MARK. 0 if there is none. */
static char
take_mark (const char **at, const char *end)
{
  static const char *const others[] = { "'", "\u00a0", "\u202f", "\u2009", "\u2019" };

  if (**at == '.' || **at == ',')
    return *(*at)++;

  for (gsize i = 0; i < G_N_ELEMENTS (others); i++)
    if ((gsize)(end - *at) >= strlen (others[i])
        && memcmp (*at, others[i], strlen (others[i])) == 0)
      {
        *at += strlen (others[i]);
        return OTHER_MARK;
      }
  return 0;
}

static const char *
skip_digits (const char *at, const char *end)
{
  while (at < end && g_ascii_isdigit (*at))
    at++;
  return at;
}

static gboolean
is_exponent (const char *at, const char *end)
{
  if (*at != 'e' && *at != 'E')
    return FALSE;

  at += 1 + (at + 1 < end && (at[1] == '+' || at[1] == '-'));
  return at < end && skip_digits (at, end) == end;
}

/* @point is its decimal mark, or NULL. */
static double
evaluate (const char *start, const char *end, const char *point)
{
  char plain[MAX_LENGTH + 1];
  gsize length = 0;

  for (const char *at = start; at < end; at++)
    if (at == point)
      plain[length++] = '.';
    else if (g_ascii_isalnum (*at) || *at == '-')
      plain[length++] = *at;
  plain[length] = '\0';
  return g_ascii_strtod (plain, NULL);
}

gboolean
plateau_numeral_read (const char *start, const char *end, PlateauNumeral *numeral)
{
  const char *at = skip_digits (start, end);
  gssize n_digits = at - start;
  gboolean may_group = n_digits >= 1 && n_digits <= GROUP && *start != '0';
  const char *point = NULL;
  guint n_groups = 0;
  char separator = 0;

  *numeral = (PlateauNumeral){ 0 };
  if (end - start > MAX_LENGTH)
    return FALSE;

  while (at < end && point == NULL && !is_exponent (at, end))
    {
      const char *place = at;
      char mark = take_mark (&at, end);
      const char *next = skip_digits (at, end);

      if (mark == 0 || (mark != '.' && (next == at || place == start)))
        return FALSE;

      if (may_group && next - at == GROUP && (separator == 0 || mark == separator)
          && (next == end || !is_exponent (next, end)))
        {
          separator = mark;
          n_groups++;
        }
      else if (mark != OTHER_MARK && mark != separator)
        point = place;
      else
        return FALSE;
      n_digits += next - at;
      at = next;
    }
  if (n_digits == 0 || (at < end && !is_exponent (at, end)))
    return FALSE;

  if (point != NULL)
    numeral->decimal_mark = *point;
  else if (n_groups == 1 && separator != OTHER_MARK)
    {
      numeral->doubtful_mark = separator;
      numeral->grouped = evaluate (start, end, NULL);
      numeral->value = numeral->grouped / 1000;
      return TRUE;
    }
  else if (n_groups > 0 && separator != OTHER_MARK)
    numeral->decimal_mark = separator == '.' ? ',' : '.';

  numeral->value = evaluate (start, end, point);
  return TRUE;
}
