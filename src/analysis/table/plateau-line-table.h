/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-lines.h"
#include "plateau-table.h"

/* A source file, as far as the table needs it. */
typedef struct
{
  guint32 n_lines;
  char *(*dup_line) (gconstpointer data, guint32 number); /* from 1; NULL if there is none */
  gconstpointer data;
} PlateauLineTexts;

/* The @lines of @function, which are PlateauLine in ascending order. With a @source, each has its
 * text, and a line of context on either side. In a comparison it has the figures of both sides. */
PlateauTable *plateau_line_table_new (PlateauResult *result,
                                      guint32 function,
                                      const GArray *lines,
                                      const PlateauLineTexts *source);
/* The item of the line with @number, or PLATEAU_NONE. */
guint32 plateau_line_table_find (const PlateauTable *table, guint32 number);
