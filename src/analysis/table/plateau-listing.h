/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-table.h"

/* A table as one text with a gutter: its PLATEAU_CELL_CODE column gives a line per row, and the
 * columns that the window shows before that one are the gutter. Immutable. */
typedef struct
{
  PlateauTable *table;
  char *text;
  GPtrArray *gutter; /* const PlateauTableColumn * */
  GPtrArray *widest; /* for each of those, its longest text */
  GArray *heat;      /* double per row: its largest figure, as a share of the hottest row's */
  GArray *hot;       /* guint32: the rows with weight, heaviest first */
} PlateauListing;

/* Blocks. */
PlateauListing *plateau_listing_new (PlateauTable *table);
void plateau_listing_free (PlateauListing *listing);

/* Empty if the row has nothing there. */
char *plateau_listing_dup_cell (const PlateauListing *listing, guint32 row, guint column);
/* The row's gutter in words. */
char *plateau_listing_describe (const PlateauListing *listing, guint32 row);
/* The integer in the row's first PLATEAU_CELL_NUMBER column, or 0. */
guint32 plateau_listing_get_line (const PlateauListing *listing, guint32 row);
/* The first row with that line, or PLATEAU_NONE. */
guint32 plateau_listing_find_line (const PlateauListing *listing, guint32 line);
/* The next lighter or heavier row, round and round; from a row without weight, the heaviest.
 * PLATEAU_NONE if none has any. */
guint32 plateau_listing_step (const PlateauListing *listing, guint32 row, gboolean lighter);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauListing, plateau_listing_free)
