/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-escape.h"

#define CONTROL_PICTURES 0x2400
#define DELETE_PICTURE 0x2421
#define REPLACEMENT 0xfffd

static gboolean
is_line_break (gunichar c)
{
  return c == '\n' || c == '\r' || c == 0x85 || c == 0x2028 || c == 0x2029;
}

/* Bidirectional controls would reorder the text around them, such as the figures of the same row.
 */
static gboolean
is_direction_override (gunichar c)
{
  return (c >= 0x202a && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
}

static void
append_visible (GString *out, gunichar c)
{
  if (c < 0x20)
    g_string_append_unichar (out, CONTROL_PICTURES + c);
  else if (c < 0x7f)
    g_string_append_c (out, (char)c);
  else if (c == 0x7f)
    g_string_append_unichar (out, DELETE_PICTURE);
  else if (c < 0xa0 || c == 0xfffe || c == 0xffff || is_direction_override (c))
    g_string_append_unichar (out, REPLACEMENT);
  else
    g_string_append_unichar (out, c);
}

char *
plateau_escape_line (const char *text)
{
  GString *out = g_string_sized_new (strlen (text));

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c != '\r' || p[1] != '\n')
        append_visible (out, c == '\t' || is_line_break (c) ? ' ' : c);
    }
  return g_string_free (out, FALSE);
}

char *
plateau_escape_xml (const char *text)
{
  static const char *const written_as[] = {
    ['\t'] = "\t",    ['\n'] = "\n",   ['\r'] = "\n",  ['"'] = "&quot;",
    ['\''] = "&#39;", ['&'] = "&amp;", ['<'] = "&lt;", ['>'] = "&gt;",
  };
  GString *out = g_string_sized_new (strlen (text));

  for (const char *p = text; *p != '\0'; p = g_utf8_next_char (p))
    {
      gunichar c = g_utf8_get_char (p);

      if (c == '\r' && p[1] == '\n')
        continue;
      if (c < G_N_ELEMENTS (written_as) && written_as[c] != NULL)
        g_string_append (out, written_as[c]);
      else
        append_visible (out, c);
    }
  return g_string_free (out, FALSE);
}

char *
plateau_escape_line_vprintf (const char *format, va_list args)
{
  g_autofree char *text = g_strdup_vprintf (format, args);
  g_autofree char *valid = g_utf8_make_valid (text, -1);

  return plateau_escape_line (valid);
}

char *
plateau_clip_text (const char *text, guint max_chars)
{
  const char *end = text;
  g_autofree char *start = NULL;

  for (guint i = 0; i < max_chars && *end != '\0'; i++)
    end = g_utf8_next_char (end);

  start = g_strndup (text, end - text);
  return g_strconcat (start, *end != '\0' ? "…" : "", NULL);
}

/* Not every Markdown dialect lets a backslash escape HTML, but all know entities. */
char *
plateau_escape_markdown (const char *text)
{
  g_autofree char *line = plateau_escape_line (text);
  GString *out = g_string_new (NULL);

  for (const char *p = line; *p != '\0'; p++)
    if (*p == '<')
      g_string_append (out, "&lt;");
    else if (*p == '>')
      g_string_append (out, "&gt;");
    else if (*p == '&')
      g_string_append (out, "&amp;");
    /* GitHub and GitLab would take these for a mention and an issue number, even with a backslash.
     */
    else if (*p == '@' || (*p == '#' && g_ascii_isdigit (p[1])))
      g_string_append_printf (out, "%c<!-- -->", *p);
    else
      {
        if (strchr ("\\`*_[]|~$", *p) != NULL)
          g_string_append_c (out, '\\');
        g_string_append_c (out, *p);
      }
  return g_string_free (out, FALSE);
}

char *
plateau_clip_start (const char *text, guint max_chars)
{
  const char *start = text + strlen (text);

  for (guint i = 0; i < max_chars && start > text; i++)
    start = g_utf8_prev_char (start);
  return g_strconcat (start > text ? "…" : "", start, NULL);
}
