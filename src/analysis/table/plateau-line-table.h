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
  guint32 context; /* how many lines to add on either side of one with weight */
} PlateauLineTexts;

/* The @lines of @function, which are PlateauLine in ascending order. With a @source, each has its
 * text, and its context. In a comparison it has the figures of both sides. */
PlateauTable *plateau_line_table_new (PlateauResult *result,
                                      guint32 function,
                                      const GArray *lines,
                                      const PlateauLineTexts *source);
