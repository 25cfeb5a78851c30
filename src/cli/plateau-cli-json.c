/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-cli-json.h"

#include <math.h>
#include <stdio.h>

/* JSON allows DEL and the C1 controls as they are, but a terminal would obey them. */
static gboolean
is_control (const guchar *p)
{
  return *p < 0x20 || *p == 0x7f || (*p == 0xc2 && p[1] >= 0x80 && p[1] < 0xa0);
}

static void
write_text (const char *text, gboolean escape_quotes)
{
  for (const guchar *p = (const guchar *)text; *p != '\0'; p++)
    if (*p == '\n')
      fputs ("\\n", stdout);
    else if (is_control (p))
      {
        p += *p == 0xc2;
        printf ("\\u%04x", *p);
      }
    else
      {
        if (escape_quotes && (*p == '"' || *p == '\\'))
          putchar_unlocked ('\\');
        putchar_unlocked (*p);
      }
}

static void
write_string (const char *text)
{
  putchar_unlocked ('"');
  write_text (text, TRUE);
  putchar_unlocked ('"');
}

/* Each row of a list gets a line, for grep and diff. */
static void
begin_value (PlateauCliJson *json, const char *key)
{
  if (json->needs_comma)
    putchar_unlocked (',');
  if (key == NULL && json->depth > 0)
    fputs ("\n  ", stdout);
  else if (json->needs_comma)
    putchar_unlocked (' ');

  if (key != NULL)
    {
      write_string (key);
      fputs (": ", stdout);
    }
  json->needs_comma = TRUE;
}

static void
open_container (PlateauCliJson *json, const char *key, char bracket)
{
  begin_value (json, key);
  putchar_unlocked (bracket);
  json->depth++;
  json->needs_comma = FALSE;
}

static void
close_container (PlateauCliJson *json, char bracket)
{
  putchar_unlocked (bracket);
  json->needs_comma = TRUE;
  if (--json->depth == 0)
    putchar_unlocked ('\n');
}

void
plateau_cli_json_begin_object (PlateauCliJson *json, const char *key)
{
  open_container (json, key, '{');
}

void
plateau_cli_json_end_object (PlateauCliJson *json)
{
  close_container (json, '}');
}

void
plateau_cli_json_begin_array (PlateauCliJson *json, const char *key)
{
  open_container (json, key, '[');
}

void
plateau_cli_json_end_array (PlateauCliJson *json)
{
  close_container (json, ']');
}

void
plateau_cli_json_string (PlateauCliJson *json, const char *key, const char *value)
{
  begin_value (json, key);
  write_string (value);
}

void
plateau_cli_json_integer (PlateauCliJson *json, const char *key, gint64 value)
{
  begin_value (json, key);
  printf ("%" G_GINT64_FORMAT, value);
}

void
plateau_cli_json_number (PlateauCliJson *json, const char *key, double value)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  if (!isfinite (value))
    g_strlcpy (text, "null", sizeof text);
  else if (value == floor (value) && fabs (value) <= 0x1p64)
    g_ascii_formatd (text, sizeof text, "%.0f", value == 0 ? 0 : value);
  /* Fifteen digits keep 0.1 short; some values need seventeen to come back the same. */
  else if (g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", value), NULL) != value)
    g_ascii_dtostr (text, sizeof text, value);
  plateau_cli_json_raw (json, key, text);
}

void
plateau_cli_json_boolean (PlateauCliJson *json, const char *key, gboolean value)
{
  plateau_cli_json_raw (json, key, value ? "true" : "false");
}

void
plateau_cli_json_raw (PlateauCliJson *json, const char *key, const char *text)
{
  begin_value (json, key);
  write_text (text, FALSE);
}
