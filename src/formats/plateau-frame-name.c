/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-frame-name.h"

#define MAX_LINE_DIGITS 9
#define MAX_EXTENSION_LENGTH 4

/* Paths hold brackets too, as in "Program Files (x86)". */
static const char *
find_opening (const char *text, const char *closing)
{
  gsize depth = 1;

  for (const char *at = closing; at > text;)
    {
      at--;
      depth += *at == ')';
      if (*at == '(' && --depth == 0)
        return at;
    }
  return NULL;
}

/* Without a line number, only an extension or <…> tells a file from a list of parameters. */
static gboolean
looks_like_file (const char *start, const char *end)
{
  const char *extension = end;

  if (*start == '<' && end[-1] == '>')
    return TRUE;

  while (extension > start && g_ascii_islower (extension[-1]))
    extension--;
  return extension < end && end - extension <= MAX_EXTENSION_LENGTH && extension - start >= 2
         && extension[-1] == '.' && memchr (start, ',', end - start) == NULL;
}

PlateauFrameName
plateau_frame_name_split (const char *text, gsize length)
{
  const PlateauFrameName whole = { length, "" };
  const char *opening;
  const char *digits;
  const char *file;
  const char *end;
  guint32 line = 0;

  if (length == 0 || text[length - 1] != ')')
    return whole;

  end = text + length - 1;
  opening = find_opening (text, end);
  if (opening == NULL || opening - text < 2 || opening[-1] != ' ')
    return whole;

  file = opening + 1;
  for (digits = end; g_ascii_isdigit (digits[-1]);)
    digits--;

  if (digits < end && end - digits <= MAX_LINE_DIGITS && digits[-1] == ':' && digits - file >= 2)
    {
      for (const char *at = digits; at < end; at++)
        line = line * 10 + (*at - '0');
      end = digits - 1;
    }
  else if (!looks_like_file (file, end))
    return whole;

  return (PlateauFrameName){ opening - 1 - text, file, end - file, line };
}

guint32
plateau_frame_from_label (
    PlateauBuilder *builder, const char *text, gsize length, guint16 category, gboolean is_inlined)
{
  PlateauFrameName parts = plateau_frame_name_split (text, length);
  guint32 name = plateau_builder_string (builder, text, (gssize)parts.name_length);
  guint32 file = plateau_builder_string (builder, parts.file, (gssize)parts.file_length);
  guint32 function = plateau_builder_function (builder, name, file, 0, parts.line);

  return plateau_builder_frame (builder, function, parts.line, category, is_inlined);
}
