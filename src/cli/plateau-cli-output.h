/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* These show only on a terminal that takes color. */
typedef enum
{
  PLATEAU_CLI_PLAIN,
  PLATEAU_CLI_HEADING,
  PLATEAU_CLI_GROWN,
  PLATEAU_CLI_SHRUNK,
  PLATEAU_CLI_WARNING,
  PLATEAU_CLI_ERROR,
} PlateauCliStyle;

/* Whether @fd is a terminal that understands escape sequences. */
gboolean plateau_cli_is_terminal (int fd);

/* To standard output, in the locale's encoding. Text from a profile must be escaped already. */
void plateau_cli_write (const char *text);
void plateau_cli_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
void plateau_cli_print_line (PlateauCliStyle style, const char *text);
/* A file's content, unchanged. For a terminal it must be text, and its controls are made visible.
 */
void plateau_cli_write_bytes (GBytes *bytes);
/* Fails if anything written to standard output was lost, unless its reader has left. */
gboolean plateau_cli_flush (GError **error);

/* One line to standard error, escaped here: as it is, as a warning, and as an error. */
void plateau_cli_tell (const char *format, ...) G_GNUC_PRINTF (1, 2);
void plateau_cli_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);
void plateau_cli_tell_error (const char *message);
/* Sets PLATEAU_ERROR_USAGE and returns FALSE. */
gboolean plateau_cli_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
/* Adds those of @names that are near @typed to the message of @error, and returns FALSE.
 * @typed may be NULL. */
gboolean plateau_cli_suggest (GError **error, const char *typed, const char *const *names);
