/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-text-table.h"

/* How many rows a table has unless --limit says otherwise. JSON has them all. */
#define PLATEAU_CLI_DEFAULT_LIMIT 30

/* To standard output, in the locale's encoding. Text from a profile must be escaped already. */
void plateau_cli_write (const char *text);
void plateau_cli_print (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Ends with a note if @n_omitted rows were left out. */
void plateau_cli_print_table (const PlateauTextTable *table, guint n_omitted);
/* Fails if anything written to standard output was lost. */
gboolean plateau_cli_flush (GError **error);

/* One line to standard error, escaped here. */
void plateau_cli_tell (const char *format, ...) G_GNUC_PRINTF (1, 2);
/* Sets PLATEAU_ERROR_USAGE and returns FALSE. */
gboolean plateau_cli_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
