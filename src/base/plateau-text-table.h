/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-units.h"

typedef enum
{
  PLATEAU_ALIGN_LEFT,
  PLATEAU_ALIGN_RIGHT,
} PlateauAlign;

/* Rows of text under column titles. Cells are kept as given and escaped when written out. */
typedef struct _PlateauTextTable PlateauTextTable;

PlateauTextTable *plateau_text_table_new (void);
void plateau_text_table_free (PlateauTextTable *table);
/* All columns come before the first cell. */
void plateau_text_table_add_column (PlateauTextTable *table, const char *title, PlateauAlign align);
/* Cells fill the rows from left to right. */
void plateau_text_table_add_cell (PlateauTextTable *table, const char *text);
void plateau_text_table_take_cell (PlateauTextTable *table, char *text);
/* People get plateau_format_value_beside(). CSV gets the plain number, in nanoseconds or bytes, and
 * names the unit in the column's title. A column's figures have one unit. */
void plateau_text_table_add_figure (PlateauTextTable *table,
                                    double value,
                                    PlateauUnit unit,
                                    double largest);
/* Likewise with plateau_format_percent(). */
void plateau_text_table_add_percent (PlateauTextTable *table, double part, double whole);
/* A line per row, aligned by display width and safe for a terminal. Nothing is cut: a very long
 * cell pushes the rest of its own row aside, and does not widen its column. */
char *plateau_text_table_to_text (const PlateauTextTable *table);
/* Text that a spreadsheet would take for a formula gets an apostrophe in front. */
char *plateau_text_table_to_csv (const PlateauTextTable *table);
char *plateau_text_table_to_markdown (const PlateauTextTable *table);
/* As in a cell: one line, in which nothing is markup. */
void plateau_append_markdown_text (GString *out, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTextTable, plateau_text_table_free)
