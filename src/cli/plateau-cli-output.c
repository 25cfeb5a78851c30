/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-output.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>

#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-units.h"

/* The C locale claims ASCII, but what reads its output takes UTF-8, and names must stay whole. */
static void
write_encoded (FILE *stream, const char *text)
{
  g_autofree char *converted = NULL;
  const char *charset;

  if (!g_get_charset (&charset) && !g_str_equal (charset, "ANSI_X3.4-1968")
      && !g_str_equal (charset, "US-ASCII"))
    converted = g_convert_with_fallback (text, -1, charset, "UTF-8", "?", NULL, NULL, NULL);
  fputs (converted != NULL ? converted : text, stream);
}

void
plateau_cli_write (const char *text)
{
  write_encoded (stdout, text);
}

void
plateau_cli_print (const char *format, ...)
{
  g_autofree char *text = NULL;
  va_list args;

  va_start (args, format);
  text = g_strdup_vprintf (format, args);
  va_end (args);
  plateau_cli_write (text);
}

void
plateau_cli_print_table (const PlateauTextTable *table, guint n_omitted)
{
  g_autofree char *text = plateau_text_table_to_text (table);
  g_autofree char *count = plateau_format_value (n_omitted, PLATEAU_UNIT_COUNT);

  plateau_cli_write (text);
  if (n_omitted > 0)
    plateau_cli_print (g_dngettext (GETTEXT_PACKAGE, "%s more row; --limit 0 shows all.\n",
                                    "%s more rows; --limit 0 shows all.\n", n_omitted),
                       count);
}

gboolean
plateau_cli_flush (GError **error)
{
  int code;

  if (fflush (stdout) == 0 && !ferror (stdout))
    return TRUE;

  code = errno;
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code),
               _ ("Could not write to standard output: %s"), g_strerror (code));
  return FALSE;
}

void
plateau_cli_tell (const char *format, ...)
{
  g_autofree char *line = NULL;
  va_list args;

  va_start (args, format);
  line = plateau_escape_line_vprintf (format, args);
  va_end (args);

  write_encoded (stderr, line);
  fputc ('\n', stderr);
}

gboolean
plateau_cli_usage_error (GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_propagate_error (error, g_error_new_valist (PLATEAU_ERROR, PLATEAU_ERROR_USAGE, format, args));
  va_end (args);
  return FALSE;
}
