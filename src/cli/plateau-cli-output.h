/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-text-table.h"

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
/* @styles has one for each row under the titles, or is NULL. Ends with a note if @n_omitted rows
 * were left out. */
void plateau_cli_print_table (const PlateauTextTable *table,
                              const PlateauCliStyle *styles,
                              guint n_omitted);
/* Fails if anything written to standard output was lost, unless its reader has left. */
gboolean plateau_cli_flush (GError **error);

/* One line to standard error, escaped here: as it is, as a warning, and as an error. */
void plateau_cli_tell (const char *format, ...) G_GNUC_PRINTF (1, 2);
void plateau_cli_warn (const char *format, ...) G_GNUC_PRINTF (1, 2);
void plateau_cli_tell_error (const char *message);
/* Sets PLATEAU_ERROR_USAGE and returns FALSE. */
gboolean plateau_cli_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
