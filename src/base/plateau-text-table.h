/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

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
/* A line per row, aligned by display width and safe for a terminal. Nothing is cut: a very long
 * cell pushes the rest of its own row aside, and does not widen its column. */
char *plateau_text_table_to_text (const PlateauTextTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTextTable, plateau_text_table_free)
