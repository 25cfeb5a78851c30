/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-lines.h"
#include "plateau-source-text.h"
#include "plateau-table.h"

/* The @lines of @function, which are PlateauLine in ascending order. With a @source, each has its
 * text, and a line of context on either side. */
PlateauTable *plateau_line_table_new (PlateauResult *result,
                                      guint32 function,
                                      const GArray *lines,
                                      const PlateauSourceText *source);
/* The item of the line with @number, or PLATEAU_NONE. */
guint32 plateau_line_table_find (const PlateauTable *table, guint32 number);
