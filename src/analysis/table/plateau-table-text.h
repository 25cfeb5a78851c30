/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-table.h"

typedef enum
{
  /* A line per row, aligned by display width and safe for a terminal. Nothing is truncated: a very
   * long cell pushes the rest of its own row aside, and does not widen its column. */
  PLATEAU_TABLE_PLAIN,
  /* Figures are plain numbers, in nanoseconds or bytes, and the column's title names the unit. Text
   * that a spreadsheet would take for a formula gets an apostrophe in front. */
  PLATEAU_TABLE_CSV,
  PLATEAU_TABLE_MARKDOWN,
} PlateauTableFormat;

/* The columns that show @where, which is PLATEAU_SHOW_TERMINAL or PLATEAU_SHOW_COPY, under their
 * titles if they have any. Blocks. */
char *
plateau_table_to_text (const PlateauTable *table, PlateauShow where, PlateauTableFormat format);
/* The same for the terminal, in the unit that suits @largest. */
char *
plateau_table_to_terminal (const PlateauTable *table, double largest, PlateauTableFormat format);
/* How a @cell of @type reads @where, unescaped. A weight comes without its share. */
char *plateau_table_format_cell (const PlateauTable *table,
                                 PlateauCellType type,
                                 const PlateauCell *cell,
                                 PlateauShow where);
