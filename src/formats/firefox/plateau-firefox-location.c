/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-location.h"

/* Where the digits that end at @end start, if @opener is just before them; else NULL. */
static const char *
find_number (const char *start, const char *end, char opener)
{
  const char *digits = end;

  while (digits > start && g_ascii_isdigit (digits[-1]))
    digits--;
  return digits < end && digits > start && digits[-1] == opener ? digits : NULL;
}

static guint32
parse_line (const char *digits)
{
  guint64 line = g_ascii_strtoull (digits, NULL, 10);

  return line < PLATEAU_NONE ? (guint32)line : 0;
}

/* "URL:LINE" or "URL:LINE:COLUMN". */
static gboolean
parse_script (PlateauBuilder *builder,
              const char *start,
              const char *end,
              FirefoxLocation *location)
{
  const char *last = find_number (start, end, ':');
  const char *line = last != NULL ? find_number (start, last - 1, ':') : NULL;
  const char *arrow;

  if (last == NULL)
    return FALSE;
  if (line == NULL)
    line = last;

  /* A script that another one loaded is written "loader -> script". */
  arrow = g_strrstr_len (start, line - start, " -> ");
  if (arrow != NULL)
    start = arrow + strlen (" -> ");

  location->file = plateau_builder_string (builder, start, line - 1 - start);
  location->line = parse_line (line);
  return TRUE;
}

static gboolean
parse_native (PlateauBuilder *builder, const char *text, FirefoxLocation *location)
{
  const char *in = g_strrstr (text, " (in ");
  const char *library = in != NULL ? in + strlen (" (in ") : NULL;
  const char *close = in != NULL ? strchr (library, ')') : NULL;
  const char *thunk = "non-virtual thunk to ";

  if (close == NULL
      || (close[1] != '\0' && !g_str_has_prefix (close, ") + ")
          && !g_str_has_prefix (close, ") (")))
    return FALSE;

  if (g_str_has_prefix (text, thunk) && text + strlen (thunk) < in)
    text += strlen (thunk);
  location->name = plateau_builder_string (builder, text, in - text);
  location->library = plateau_builder_string (builder, library, close - library);
  return TRUE;
}

static gboolean
parse_javascript (PlateauBuilder *builder, const char *text, FirefoxLocation *location)
{
  const char *end = text + strlen (text);
  const char *source = end > text && end[-1] == ']' ? find_number (text, end - 1, '[') : NULL;
  g_autofree char *name = NULL;

  if (source != NULL)
    end = source - 1;

  if (end > text && end[-1] == ')')
    {
      const char *open = g_strrstr_len (text, end - text, " (");

      if (open == NULL || !parse_script (builder, open + 2, end - 1, location))
        return FALSE;
      location->name = plateau_builder_string (builder, text, open - text);
      return TRUE;
    }

  if (!parse_script (builder, text, end, location))
    return FALSE;
  name = g_strconcat ("(root scope) ", plateau_text (builder, location->file), NULL);
  location->name = plateau_builder_string (builder, name, -1);
  return TRUE;
}

FirefoxLocation
plateau_firefox_parse_location (PlateauBuilder *builder, const char *text)
{
  FirefoxLocation location = { 0 };

  if (!parse_native (builder, text, &location) && !parse_javascript (builder, text, &location))
    location.name = plateau_builder_string (builder, text, -1);
  return location;
}

void
plateau_firefox_move_line_from_file (PlateauBuilder *builder, FirefoxLocation *location)
{
  const char *file = plateau_text (builder, location->file);
  const char *line = find_number (file, file + strlen (file), ':');

  if (line != NULL)
    {
      location->line = parse_line (line);
      location->file = plateau_builder_string (builder, file, line - 1 - file);
    }
}
