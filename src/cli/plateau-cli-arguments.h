/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Parsing of arguments. Errors are PLATEAU_ERROR_USAGE or a G_OPTION_ERROR. */

/* Parses @args and leaves only the files in it, of which there is one at least. */
gboolean plateau_cli_parse (GOptionContext *context, char ***args, GError **error);
/* From the locale's encoding to valid UTF-8. */
char *plateau_cli_decode (const char *bytes);
/* Finds @value, the argument of @option, among @choices. NULL is the first of them. */
gboolean plateau_cli_choose (const char *option,
                             const char *value,
                             const char *const *choices,
                             guint *choice,
                             GError **error);
/* "1.5s:2s", "1s:" or ":2s". An open end is G_MAXINT64. */
gboolean plateau_cli_parse_range (const char *text, gint64 *start, gint64 *end, GError **error);
/* "1%" is 0.01. */
gboolean
plateau_cli_parse_share (const char *option, const char *text, double *share, GError **error);
