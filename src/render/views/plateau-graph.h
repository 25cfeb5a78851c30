/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-layout.h"

/* A tree as rows of boxes: the flame graph, or one half of the sandwich. Row 0, which stands for
 * the depths up to base, is the view's own to draw; depth d is in row d - base. In a flame graph
 * some rows are thin, so a box's place depends on its callers. */
typedef struct
{
  const PlateauLayout *layout;
  const PlateauTree *tree;
  guint32 lane;
  guint32 base;
  double y;     /* the top of row 0 */
  double pitch; /* from one row to the next; negative where they grow upwards */
} PlateauGraph;

double plateau_graph_get_min_span (const PlateauPicture *picture);
PlateauItem plateau_graph_get_item (const PlateauGraph *graph, guint32 id);
/* The top of @row, where none is thin. */
double plateau_graph_get_y (const PlateauGraph *graph, guint32 row);
/* The rows that have anything to see in the viewport, row 0 included. */
guint32 plateau_graph_count_rows (const PlateauGraph *graph);
/* The height of those rows. */
double plateau_graph_get_height (const PlateauGraph *graph);
/* The most rows that any zoom can show. */
guint32 plateau_graph_count_all_rows (const PlateauGraph *graph);
/* The first node of @depth, from @id on, that is in view, at least @width wide and not left out. */
guint32
plateau_graph_find_wide (const PlateauGraph *graph, guint32 depth, guint32 id, double width);
/* Draws the rows on screen, except row 0. @matches_below counts for this tree; NULL without a
 * search. */
void plateau_graph_draw (const PlateauGraph *graph, const guint32 *matches_below);
/* FALSE for a node that is in row 0 or left out. */
gboolean plateau_graph_locate (const PlateauGraph *graph, guint32 id, PlateauRect *rect);
/* A node, maybe one of row 0, or PLATEAU_NONE. */
guint32 plateau_graph_find_neighbour (const PlateauGraph *graph, PlateauStep step, guint32 id);
/* The node of @row with most in view, or PLATEAU_NONE. */
guint32 plateau_graph_find_widest (const PlateauGraph *graph, guint32 row);
