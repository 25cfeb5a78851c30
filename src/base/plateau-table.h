/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

typedef enum
{
  PLATEAU_ALIGN_LEFT,
  PLATEAU_ALIGN_RIGHT,
} PlateauAlign;

/* Rows of text under column titles. Cells are kept as given and escaped when written out. */
typedef struct _PlateauTable PlateauTable;

PlateauTable *plateau_table_new (void);
void plateau_table_free (PlateauTable *table);
/* All columns come before the first cell. */
void plateau_table_add_column (PlateauTable *table, const char *title, PlateauAlign align);
/* Cells fill the rows from left to right. */
void plateau_table_add_cell (PlateauTable *table, const char *text);
void plateau_table_take_cell (PlateauTable *table, char *text);
/* A line per row, aligned by display width and safe for a terminal. Nothing is cut: a very long
 * cell pushes the rest of its own row aside, and does not widen its column. */
char *plateau_table_to_text (const PlateauTable *table);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauTable, plateau_table_free)
