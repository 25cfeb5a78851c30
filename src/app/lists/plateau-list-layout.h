/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-list-cell.h"
#include "plateau-search.h"

/* The columns of a list and their places, which its headings and its rows share. */

typedef struct
{
  /* Such a list has no selection and does not scroll: it is as tall as its rows, which one click
   * activates. */
  gboolean embedded;
  gboolean headings;
  int row_padding;
  int column_spacing;
} PlateauListStyle;

typedef enum
{
  PLATEAU_PLACE_FIGURE,
  PLATEAU_PLACE_NAME,    /* the first column of text, which takes the spare width */
  PLATEAU_PLACE_NOTE,    /* another, in the room that the name leaves */
  PLATEAU_PLACE_BELOW,   /* a line of its own */
  PLATEAU_PLACE_HEADING, /* a heading with no cells */
} PlateauListPlace;

typedef struct
{
  const PlateauTableColumn *column;
  PlateauListPlace place;
  double full_bar;
  int chars; /* of the longest figure so far; it only grows, so that scrolling moves nothing */
  int heading_width;
  int x;          /* from the leading edge */
  int width;      /* 0 if it is left out */
  int note_width; /* the part of that for a figure's percentage */
} PlateauListColumn;

typedef struct
{
  PlateauListStyle style;
  PlateauTable *table;     /* NULL for no rows */
  PlateauMatches *matches; /* the functions to highlight, or NULL */
  GArray *columns;         /* PlateauListColumn */
  int width;
  int line_height;
  int baseline;
  PlateauListColumn name; /* a copy of that column */
} PlateauListLayout;

/* The columns of @table, which may be NULL, that the window shows. Blocks, unless the table says
 * what fills a bar. */
GArray *plateau_list_columns_new (const PlateauTable *table);
/* Makes room for the figures of the row at @position. Returns whether a column grew. */
gboolean plateau_list_layout_fit (PlateauListLayout *layout, guint position);
/* Places the columns, for the font of @widget. */
void plateau_list_layout_arrange (PlateauListLayout *layout, GtkWidget *widget, int width);

guint plateau_list_layout_get_n_rows (const PlateauListLayout *layout);
PlateauRowStyle plateau_list_layout_get_row_style (const PlateauListLayout *layout, guint position);

#define plateau_list_layout_foreach(layout, c)                                                     \
  for (PlateauListColumn * (c) = (PlateauListColumn *)(layout)->columns->data;                     \
       (c)->column != NULL; (c)++)
