/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folded-header.h"

#define MAX_TWIN_DIGITS 9

static gboolean
take_prefix (PlateauFoldedText *text, const char *prefix)
{
  gsize length = strlen (prefix);

  if ((gsize)(text->end - text->start) < length || memcmp (text->start, prefix, length) != 0)
    return FALSE;
  text->start += length;
  return TRUE;
}

guint
plateau_folded_header_read (const char *text, gsize length, gboolean *estimated)
{
  PlateauFoldedText rest = { text, text + length };
  guint n_counts = 0;

  if (take_prefix (&rest, PLATEAU_FOLDED_HEADER PLATEAU_FOLDED_ONE_COUNT))
    n_counts = 1;
  else if (take_prefix (&rest, PLATEAU_FOLDED_HEADER PLATEAU_FOLDED_TWO_COUNTS))
    n_counts = 2;
  *estimated = n_counts > 0 && take_prefix (&rest, PLATEAU_FOLDED_ESTIMATED);
  return n_counts;
}

gboolean
plateau_folded_header_is_partial (const char *text, gsize length)
{
  const char *end = memchr (text, '\n', length);

  return end != NULL && take_prefix (&(PlateauFoldedText){ text, end }, PLATEAU_FOLDED_HEADER)
         && g_strstr_len (text, end - text, PLATEAU_FOLDED_PARTIAL) != NULL;
}

guint32
plateau_folded_take_twin (const char *label, gsize *length)
{
  const gsize mark = strlen (PLATEAU_FOLDED_TWIN);
  guint32 number = 0;
  gsize start;

  if (*length == 0 || label[*length - 1] != ']')
    return 0;
  for (start = *length - 1; start > 0 && g_ascii_isdigit (label[start - 1]);)
    start--;
  if (start <= mark || *length - 1 - start > MAX_TWIN_DIGITS
      || memcmp (label + start - mark, PLATEAU_FOLDED_TWIN, mark) != 0)
    return 0;

  for (gsize i = start; i + 1 < *length; i++)
    number = number * 10 + (label[i] - '0');
  if (number < 2)
    return 0;
  *length = start - mark;
  return number - 1;
}

gboolean
plateau_folded_take_signed_count (PlateauFoldedText *text, double *count)
{
  const char *start = text->end;
  g_autofree char *word = NULL;
  char *end;

  while (start > text->start && start[-1] != ' ')
    start--;
  if (start == text->start || start == text->end)
    return FALSE;

  word = g_strndup (start, text->end - start);
  *count = g_ascii_strtod (word, &end);
  if (end - word != text->end - start)
    return FALSE;
  text->end = start - 1;
  return TRUE;
}

char *
plateau_folded_unescape (const char *text, gsize length)
{
  GString *plain = g_string_sized_new (length);

  for (gsize i = 0; i < length; i++)
    if (text[i] == '%' && i + 2 < length && g_ascii_isxdigit (text[i + 1])
        && g_ascii_isxdigit (text[i + 2]))
      {
        g_string_append_c (plain, (char)(g_ascii_xdigit_value (text[i + 1]) * 16
                                         + g_ascii_xdigit_value (text[i + 2])));
        i += 2;
      }
    else
      g_string_append_c (plain, text[i]);
  return g_string_free (plain, FALSE);
}
