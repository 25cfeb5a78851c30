/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* The arguments of options. What does not fit is PLATEAU_ERROR_USAGE. */

/* From the locale's encoding to valid UTF-8. */
char *plateau_cli_decode (const char *bytes);
/* "1.5s:2s", "1s:" or ":2s". An open end is G_MAXINT64. */
gboolean plateau_cli_parse_range (const char *text, gint64 *start, gint64 *end, GError **error);
/* "1%" is 0.01. */
gboolean
plateau_cli_parse_share (const char *option, const char *text, double *share, GError **error);
/* The functions called @name, as guint32, heaviest first. If there is none, the error suggests
 * names like it. */
GArray *plateau_cli_find_functions (const PlateauResult *result, const char *name, GError **error);
