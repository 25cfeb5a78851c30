/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-html-json.h"

#include <math.h>

#include "plateau-escape.h"

#define MAX_TEXT_BYTES 8000

static void
begin_value (GString *json, const char *key)
{
  if (json->len > 0 && strchr ("{[", json->str[json->len - 1]) == NULL)
    g_string_append_c (json, ',');
  if (key != NULL)
    g_string_append_printf (json, "\"%s\":", key);
}

void
plateau_html_json_open (GString *json, const char *key, char bracket)
{
  begin_value (json, key);
  g_string_append_c (json, bracket);
}

/* Nearly all of a page's numbers are whole, and printf() is slow. */
static void
append_whole (GString *json, guint64 value)
{
  char digits[20];
  gsize start = sizeof digits;

  for (; value > 0; value /= 10)
    digits[--start] = (char)('0' + value % 10);
  g_string_append_len (json, digits + start, (gssize)(sizeof digits - start));
}

void
plateau_html_json_number (GString *json, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  begin_value (json, key);
  if (isinf (value))
    g_string_append (json, value > 0 ? "1e999" : "-1e999");
  else if (value == 0 || isnan (value))
    g_string_append_c (json, '0');
  else if (value > 0 && value < 0x1p53 && value == floor (value))
    append_whole (json, (guint64)value);
  else
    g_string_append (json, g_ascii_dtostr (text, sizeof text, value));
}

gboolean
plateau_html_json_cuts (const char *text)
{
  return strnlen (text, MAX_TEXT_BYTES + 1) > MAX_TEXT_BYTES;
}

void
plateau_html_json_text (GString *json, const char *key, const char *text)
{
  g_autofree char *valid = g_utf8_make_valid (text, (gssize)strnlen (text, MAX_TEXT_BYTES));
  g_autofree char *line = plateau_escape_line (valid);

  begin_value (json, key);
  g_string_append_c (json, '"');
  for (const char *at = line; *at != '\0'; at = g_utf8_next_char (at))
    {
      gunichar character = g_utf8_get_char (at);

      if (character < ' ' || character == '<' || character == '>' || character == '"'
          || character == '\\' || character == 0x2028 || character == 0x2029)
        g_string_append_printf (json, "\\u%04x", character);
      else
        g_string_append_unichar (json, character);
    }
  g_string_append (json, plateau_html_json_cuts (text) ? "…\"" : "\"");
}

void
plateau_html_json_take (GString *json, const char *key, char *text)
{
  plateau_html_json_text (json, key, text);
  g_free (text);
}

void
plateau_html_json_column (
    GString *json, const char *key, const double *values, const double *usual, guint n_values)
{
  guint same = 0;

  while (same < n_values && values[same] == (usual != NULL ? usual[same] : 0))
    same++;
  if (same == n_values)
    return;
  plateau_html_json_open (json, key, '[');
  for (guint i = 0; i < n_values; i++)
    plateau_html_json_number (json, NULL, values[i]);
  g_string_append_c (json, ']');
}
