/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-chart.h"
#include "plateau-pyramid.h"

/* Shared by the files that build and those that read. The columns hold the rows of all lanes,
 * one lane after another, so that thousands of tracks cost no more than one. Within a lane, rows
 * are in order and do not overlap. */
struct _PlateauChart
{
  PlateauResult *result;
  gboolean timed;
  double extent;
  double finest;
  guint32 n_left_out;

  PlateauLane *lanes;
  guint32 *lane_start; /* per lane: its first row */
  guint32 n_lanes;

  double *from;
  double *to;
  guint32 *nodes;
  PlateauPyramid shared;  /* the depth that a row continues from the one before */
  PlateauPyramid shallow; /* the complement of a row's depth, so that minima find deep rows */
};
