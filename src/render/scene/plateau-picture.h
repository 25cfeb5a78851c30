/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-chart.h"
#include "plateau-marker-rows.h"
#include "plateau-sandwich.h"
#include "plateau-scene.h"
#include "plateau-search.h"

typedef enum
{
  PLATEAU_VIEW_FLAME,
  PLATEAU_VIEW_CHART,
  PLATEAU_VIEW_MARKERS,
  PLATEAU_VIEW_SANDWICH, /* one function, with its callers above and its callees below */
  PLATEAU_VIEW_TREE,     /* a list, which the window shows: there is no such picture */
  PLATEAU_N_VIEWS,
} PlateauView;

/* How the flame graph shows a comparison. */
typedef enum
{
  PLATEAU_PAIRING_DIFFERENCE,   /* one graph, coloured by the change */
  PLATEAU_PAIRING_SIDE_BY_SIDE, /* two, on one scale */
  PLATEAU_PAIRING_EQUAL_WIDTHS, /* two, each as wide as its half */
} PlateauPairing;

/* What to draw. The pointers are borrowed, except in a copy from plateau_picture_copy(). */
typedef struct
{
  PlateauView view;
  PlateauResult *result;
  PlateauChart *chart;            /* needed for PLATEAU_VIEW_CHART */
  PlateauMarkerRows *marker_rows; /* needed for PLATEAU_VIEW_MARKERS */
  PlateauMatches *matches;        /* NULL without a search */
  gboolean top_down;              /* the flame graph hangs from the top */
  gboolean unfolded;              /* its nearly unbranched base is shown in full */
  gboolean chart_markers;         /* the stack chart shows marker_rows above each lane */
  PlateauSandwich *sandwich; /* needed for PLATEAU_VIEW_SANDWICH; NULL with no function chosen */
  PlateauPairing pairing;
  gboolean dark;
  gboolean either_theme; /* an SVG is light or dark as its reader prefers */
  double text_scale;     /* for large text; 0 is 1 */
} PlateauPicture;

/* Logical pixels left free on either side of the axis. */
#define PLATEAU_PICTURE_MARGIN 12

/* Which part of a picture is seen. The axis runs from 0 to plateau_picture_get_extent(): weight in
 * the flame graph and in a stack chart without times, else nanoseconds. */
typedef struct
{
  double from;
  double to;
  /* Pixels from the picture's anchored edge: the bottom of an upright flame graph, else the top.
   * 0 shows the root or the first lane. */
  double scroll;
  int width; /* logical pixels */
  int height;
  int scale; /* device pixels to one of those */
} PlateauViewport;

typedef enum
{
  PLATEAU_STEP_LEFT,
  PLATEAU_STEP_RIGHT,
  PLATEAU_STEP_UP, /* as on screen */
  PLATEAU_STEP_DOWN,
} PlateauStep;

PlateauPicture *plateau_picture_copy (const PlateauPicture *picture);
void plateau_picture_free (PlateauPicture *copy);

/* Why this view has nothing to show, as a sentence; NULL if it has something. */
const char *plateau_picture_get_empty_reason (const PlateauPicture *picture);
double plateau_picture_get_extent (const PlateauPicture *picture);
/* The narrowest part of the axis that is worth zooming to. */
double plateau_picture_get_min_span (const PlateauPicture *picture);
gboolean plateau_picture_is_bottom_up (const PlateauPicture *picture);
/* Whether boxes are coloured by their change in a comparison, and not by module. Such a picture
 * holds its own legend. */
gboolean plateau_picture_shows_change (const PlateauPicture *picture);
/* Whether it is a graph for each side. The lane of a node is then its PlateauSide. */
gboolean plateau_picture_is_split (const PlateauPicture *picture);
/* The place on the axis that is drawn at the pixel column @x. */
double plateau_picture_get_position (const PlateauPicture *picture,
                                     const PlateauViewport *viewport,
                                     double x);
/* Whether the axis is the profile's time, which such views share. */
gboolean plateau_picture_is_timed (const PlateauPicture *picture);
/* The height that would show everything that is wide enough to see in @viewport. */
double plateau_picture_get_height (const PlateauPicture *picture, const PlateauViewport *viewport);
/* How much of that height, at the top, is kept free for what zooming in would show. */
double plateau_picture_get_blank_height (const PlateauPicture *picture,
                                         const PlateauViewport *viewport);
/* How much of the viewport's top the ruler and a pinned heading may cover, in logical pixels. */
double plateau_picture_get_top_inset (const PlateauPicture *picture);
/* The scroll position that puts the widest plateaus between from and to on screen. */
double plateau_picture_get_home_scroll (const PlateauPicture *picture,
                                        const PlateauViewport *viewport);

/* Does ahead, on any thread, what the first layout with these matches would have to do. */
void plateau_picture_prepare_search (const PlateauPicture *picture);
/* Costs what is on screen. The scene keeps what it needs of the picture. */
PlateauScene *plateau_picture_layout (const PlateauPicture *picture,
                                      const PlateauViewport *viewport);

/* Where @item's row is, on screen or off, with x cut to the viewport. FALSE if it is not in this
 * view, or folded away. */
gboolean plateau_picture_locate (const PlateauPicture *picture,
                                 const PlateauViewport *viewport,
                                 const PlateauItem *item,
                                 PlateauRect *rect);
/* Moves @item to its neighbour, for the arrow keys. One of kind NONE goes to a first item that is
 * in @viewport. FALSE, and no change, if there is none. */
gboolean plateau_picture_step (const PlateauPicture *picture,
                               const PlateauViewport *viewport,
                               PlateauStep step,
                               PlateauItem *item);
/* The item for a node: its box in the flame graph, its longest span in the stack chart, where
 * @node is one of the upright tree. In the sandwich it is the bar, whatever @node is. */
gboolean plateau_picture_find_node (const PlateauPicture *picture, guint32 node, PlateauItem *item);
gboolean
plateau_picture_find_marker (const PlateauPicture *picture, guint32 marker, PlateauItem *item);

/* The tree whose nodes the items of @lane name: one of the sandwich's, the upright one in the stack
 * chart, else the result's. */
const PlateauTree *plateau_picture_get_tree (const PlateauPicture *picture, guint32 lane);
/* In a comparison, the sides of that tree. */
const PlateauTreePair *plateau_picture_get_pair (const PlateauPicture *picture, guint32 lane);
/* PLATEAU_NONE for a marker, the root and the fold. */
guint32 plateau_picture_get_function (const PlateauPicture *picture, const PlateauItem *item);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauPicture, plateau_picture_free)
