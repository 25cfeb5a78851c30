/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-picture.h"
#include "plateau-scene-private.h"

/* Logical pixels: what is narrower is drawn as a sliver, and nothing is drawn on it. */
#define PLATEAU_MIN_BOX_WIDTH 2.5

/* A picture in a viewport: the geometry and the drawing that the views share. */
typedef struct
{
  const PlateauPicture *picture;
  const PlateauProfile *profile;
  const PlateauTree *tree;
  PlateauViewport viewport;
  double text_scale;
  double row;    /* the height of a row with its gap */
  double header; /* the height of what a comparison pins over a graph; else 0 */
  double pixel;  /* how much of the axis a logical pixel covers */
  double least;  /* nodes that are narrower are left out */
  double left;   /* the ends of the axis, in logical pixels */
  double right;
  PlateauScene *scene; /* this and the rest exist only while drawing */
  PlateauColorCache *colors;
  GArray *found; /* PlateauElement: slivers with a match, which no neighbour may cover */
} PlateauLayout;

/* What each view implements; see the functions of the same names in plateau-picture.h. Only
 * get_empty_reason is called for an empty view. */
typedef struct
{
  const char *(*get_empty_reason) (const PlateauPicture *picture);
  double (*get_extent) (const PlateauPicture *picture);
  double (*get_min_span) (const PlateauPicture *picture);
  gboolean (*is_timed) (const PlateauPicture *picture);
  double (*get_height) (const PlateauLayout *layout);
  double (*get_blank_height) (const PlateauLayout *layout); /* may be NULL */
  double (*get_home_scroll) (const PlateauLayout *layout);  /* may be NULL */
  void (*prepare_search) (const PlateauLayout *layout);     /* may be NULL */
  void (*draw) (PlateauLayout *layout);
  gboolean (*locate) (const PlateauLayout *layout, const PlateauItem *item, PlateauRect *rect);
  gboolean (*step) (const PlateauLayout *layout, PlateauStep step, PlateauItem *item);
  /* Either may be NULL. */
  gboolean (*find_node) (const PlateauPicture *picture, guint32 node, PlateauItem *item);
  gboolean (*find_marker) (const PlateauPicture *picture, guint32 marker, PlateauItem *item);
} PlateauViewClass;

extern const PlateauViewClass plateau_flame_view;
extern const PlateauViewClass plateau_chart_view;
extern const PlateauViewClass plateau_marker_view;
extern const PlateauViewClass plateau_sandwich_view;

PlateauLayout plateau_layout_make (const PlateauPicture *picture, const PlateauViewport *viewport);
/* Cut to the ends of the axis. */
double plateau_layout_get_x (const PlateauLayout *layout, double position);
/* The box of @item in the row whose top is at @y, without the gaps to its neighbours. */
PlateauRect
plateau_layout_get_rect (const PlateauLayout *layout, const PlateauItem *item, double y);

/* About what an element needs to show all of @text in the small style. Layouts shape no text. */
double plateau_layout_guess_width (const PlateauLayout *layout, const char *text);
/* Covers the header, and returns the line in it. */
PlateauRect plateau_layout_add_header (const PlateauLayout *layout);

/* That of @node's function. */
PlateauColor plateau_layout_get_color (const PlateauLayout *layout, const PlateauNode *node);
/* Gives @element its colours, which during a search depend on whether it @matches. */
void plateau_layout_color (const PlateauLayout *layout,
                           PlateauElement *element,
                           PlateauColor color,
                           gboolean matches);
/* Moves the label of the last box onto a paler inside, which leaves the box as an outline. */
void plateau_layout_hollow_out (PlateauScene *scene, PlateauElement *box);
/* The labelled box of @node, or of a span of it. A negative one is hollow, unless it is
 * coloured by its change. */
void plateau_layout_add_frame (const PlateauLayout *layout,
                               const PlateauItem *item,
                               const PlateauNode *node,
                               double y);
/* Along the bottom of @box, for the share of @node that fell in GC pauses. */
void plateau_layout_add_gc_stripe (const PlateauLayout *layout,
                                   PlateauRect box,
                                   const PlateauNode *node);
/* A mark from @from to @to for things that are too narrow, of which @item is one. */
void plateau_layout_add_sliver (const PlateauLayout *layout,
                                const PlateauItem *item,
                                double from,
                                double to,
                                double y,
                                PlateauColor color,
                                gboolean matches);
/* Draws the slivers with a match. Comes before anything that is pinned over the rows. */
void plateau_layout_end_rows (const PlateauLayout *layout);
/* Where the hint at the upper or the lower edge would be. */
PlateauRect plateau_layout_get_edge_hint (const PlateauLayout *layout, double top, gboolean above);
/* Says at the edges, from @top down, that there is more to scroll to. */
void plateau_layout_add_edge_hints (const PlateauLayout *layout,
                                    double top,
                                    gboolean above,
                                    gboolean below);
