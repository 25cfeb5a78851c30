/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <pango/pangocairo.h>

#include "plateau-timeline.h"

/* The strip is an overview, and under it, when expanded, a row per counter and then per track.
 * Lengths are logical pixels. */

/* The overview has room for this many counters. */
#define PLATEAU_OVERVIEW_COUNTERS 2
/* Left free at the right end of the ruler, for a button. */
#define PLATEAU_TIMELINE_CORNER 34

typedef struct
{
  const PlateauTimeline *timeline;
  const PlateauQuery *query; /* for its tracks */
  GHashTable *tracks;        /* track to PlateauActivity; one that is missing stays blank */
  const PangoFontDescription *font;
  int line; /* the height of a line of text */
  int width;
  int height;
  int scale;
  int scroll; /* of the rows */
  gboolean dark;
} PlateauTimelinePicture;

int plateau_timeline_get_overview_height (int line);
int plateau_timeline_get_row_height (int line);
/* Returns an opaque CAIRO_FORMAT_RGB24 image of the picture's size times its scale. */
cairo_surface_t *plateau_timeline_paint (const PlateauTimelinePicture *picture);
