/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-cli-output.h"

#include <errno.h>
#include <glib/gi18n-lib.h>
#include <stdio.h>
#include <unistd.h>

#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-suggestions.h"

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

gboolean
plateau_cli_is_terminal (int fd)
{
  const char *terminal = g_getenv ("TERM");

  return terminal != NULL && !g_str_equal (terminal, "dumb") && isatty (fd);
}

static gboolean
takes_color (FILE *stream)
{
  const char *refusal = g_getenv ("NO_COLOR");

  return (refusal == NULL || *refusal == '\0') && plateau_cli_is_terminal (fileno (stream));
}

static void
write_styled (FILE *stream, PlateauCliStyle style, const char *text)
{
  /* Shrinking is blue in the graphs, but a terminal's blue is hard to read on black. */
  static const char *const codes[] = {
    [PLATEAU_CLI_HEADING] = "1",    [PLATEAU_CLI_GROWN] = "31",   [PLATEAU_CLI_SHRUNK] = "36",
    [PLATEAU_CLI_WARNING] = "1;33", [PLATEAU_CLI_ERROR] = "1;31",
  };
  gboolean colored = style != PLATEAU_CLI_PLAIN && takes_color (stream);

  if (colored)
    fprintf (stream, "\033[%sm", codes[style]);
  write_encoded (stream, text);
  if (colored)
    fputs ("\033[0m", stream);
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
plateau_cli_print_line (PlateauCliStyle style, const char *text)
{
  write_styled (stdout, style, text);
  putchar ('\n');
}

void
plateau_cli_write_bytes (GBytes *bytes)
{
  gsize size;
  const char *data = g_bytes_get_data (bytes, &size);
  g_autofree char *text = NULL;

  if (size == 0)
    return;
  if (!isatty (STDOUT_FILENO))
    {
      fwrite (data, 1, size, stdout);
      return;
    }

  text = g_utf8_make_valid (data, (gssize)size);
  for (char *rest = text; rest != NULL && *rest != '\0';)
    {
      g_autofree char *line = plateau_escape_line (strsep (&rest, "\n"));

      plateau_cli_print_line (PLATEAU_CLI_PLAIN, line);
    }
}

/* Whether standard output is a closed pipe. errno may no longer be that of the failed write. */
static gboolean
has_reader_left (void)
{
  GPollFD output = { .fd = STDOUT_FILENO, .events = G_IO_OUT };

  return g_poll (&output, 1, 0) > 0 && (output.revents & (G_IO_ERR | G_IO_HUP)) != 0;
}

gboolean
plateau_cli_flush (GError **error)
{
  int code;

  if (fflush (stdout) == 0 && !ferror (stdout))
    return TRUE;

  code = errno;
  if (has_reader_left ())
    return TRUE;
  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (code),
               _ ("Could not write to standard output: %s"), g_strerror (code));
  return FALSE;
}

G_GNUC_PRINTF (3, 0)
static void
tell (PlateauCliStyle style, const char *prefix, const char *format, va_list args)
{
  g_autofree char *line = plateau_escape_line_vprintf (format, args);

  write_styled (stderr, style, prefix);
  write_encoded (stderr, line);
  fputc ('\n', stderr);
}

void
plateau_cli_tell (const char *format, ...)
{
  va_list args;

  va_start (args, format);
  tell (PLATEAU_CLI_PLAIN, "", format, args);
  va_end (args);
}

void
plateau_cli_warn (const char *format, ...)
{
  va_list args;

  va_start (args, format);
  tell (PLATEAU_CLI_WARNING, _ ("plateau-cli: warning: "), format, args);
  va_end (args);
}

void
plateau_cli_tell_error (const char *message)
{
  write_styled (stderr, PLATEAU_CLI_ERROR, "plateau-cli: ");
  plateau_cli_tell ("%s", message);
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

gboolean
plateau_cli_suggest (GError **error, const char *typed, const char *const *names)
{
  if (error != NULL && typed != NULL)
    plateau_suggest (&(*error)->message, typed, names);
  return FALSE;
}
