/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-folded-header.h"

#define MAX_TWIN 999999999
#define MAX_TITLE_LINES 32
#define MAX_TITLE_LENGTH 256

/* Signs of a log line, which no frame has: a time, a date, a label or a tag. */
#define LOG_MARKS "\\d\\d:\\d\\d:\\d\\d|^\\W?\\d{4}-\\d\\d-\\d\\d|\\w: |\\w[:,]$|^\\[[A-Za-z]+\\] "

static void
read_comment (PlateauFoldedHeader *header, const char *text, gsize length)
{
  /* In the order of PlateauFoldedComments. */
  static const char *const starts[] = {
    PLATEAU_FOLDED_HEADER PLATEAU_FOLDED_ONE_COUNT,
    PLATEAU_FOLDED_HEADER PLATEAU_FOLDED_TWO_COUNTS,
    "# austin: ",
    "# mode: wall",
    "# mode: cpu",
    "# mode: memory",
    "# mode: full",
    "# Children ",
  };
  g_autofree char *line = g_strndup (text, length);

  for (guint i = 0; i < G_N_ELEMENTS (starts); i++)
    header->comments |= g_str_has_prefix (line, starts[i]) ? 1U << i : 0;
  if (g_str_has_prefix (line, PLATEAU_FOLDED_HEADER))
    {
      header->estimated = strstr (line, PLATEAU_FOLDED_ESTIMATED) != NULL;
      header->partial = strstr (line, PLATEAU_FOLDED_PARTIAL) != NULL;
    }
}

static gboolean
is_root (PlateauFoldedText name, PlateauFoldedText rest)
{
  while (rest.start < rest.end)
    if (plateau_folded_has_root (plateau_folded_take_line (&rest), name))
      return TRUE;
  return FALSE;
}

PlateauFoldedHeader
plateau_folded_header_read (const char *text, gsize length)
{
  PlateauFoldedText rest = { text, text + MIN (length, PLATEAU_FOLDED_HEAD_SIZE) };
  PlateauFoldedHeader header = { 0 };

  for (guint i = 0; rest.start < rest.end; i++)
    {
      const char *line = rest.start;
      PlateauFoldedText name = plateau_folded_take_line (&rest);
      gboolean is_counted = plateau_folded_take_count (&name, NULL);
      g_autofree char *start = NULL;

      if (plateau_folded_joins_frames (name, is_counted))
        return header;
      if (is_counted)
        plateau_folded_take_count (&name, NULL);
      if (name.start == name.end)
        read_comment (&header, line, rest.start - line);
      else if (i >= MAX_TITLE_LINES)
        break;
      if (name.start == name.end || strchr (")]>;", name.end[-1]) != NULL || is_root (name, rest))
        continue;

      start = g_strndup (name.start, MIN (name.end - name.start, MAX_TITLE_LENGTH));
      if (g_regex_match_simple (is_counted ? LOG_MARKS : LOG_MARKS "| |^[-=]+$", start, G_REGEX_RAW,
                                G_REGEX_MATCH_DEFAULT))
        header.titles |= 1U << i;
      else if (strchr (start, ' ') != NULL)
        header.doubtful |= 1U << i;
    }

  /* If no stack has several frames, titles cannot be told from stacks. */
  header.titles = header.doubtful = 0;
  return header;
}

guint32
plateau_folded_take_twin (const char *label, gsize *length)
{
  const char *mark = g_strrstr_len (label, (gssize)*length, PLATEAU_FOLDED_TWIN);
  const char *digits = mark != NULL ? mark + strlen (PLATEAU_FOLDED_TWIN) : NULL;
  guint64 number;
  char *end;

  /* The bracket also keeps the number from being read past the label. */
  if (mark == NULL || mark == label || label[*length - 1] != ']' || !g_ascii_isdigit (*digits))
    return 0;
  number = g_ascii_strtoull (digits, &end, 10);
  if (end != label + *length - 1 || number < 2 || number > MAX_TWIN)
    return 0;

  *length = mark - label;
  return (guint32)number - 1;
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
