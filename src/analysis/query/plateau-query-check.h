/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-query.h"

/* Returns the metric that @query asks for, or PLATEAU_NONE and PLATEAU_ERROR_USAGE if its metric,
 * tracks, unit, times or state do not fit @profile. */
guint32
plateau_query_check (const PlateauQuery *query, const PlateauProfile *profile, GError **error);

/* The message becomes one printable line, whatever names it quotes. */
void plateau_set_usage_error (GError **error, const char *format, ...) G_GNUC_PRINTF (2, 3);
