/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pyramid.h"
#include "plateau-result.h"

#define PLATEAU_LANE_LEVELS 48

typedef struct
{
  guint32 track;
  guint32 max_depth;  /* 0 if the query leaves nothing of the track */
  guint32 max_frames; /* the same without folds */
  guint32 n_rows;
  gboolean instants; /* its samples have no extent: the widths are only there to be seen */
  double covered;    /* how much of the axis its rows cover */
  guint32 reach[PLATEAU_LANE_LEVELS]; /* per i: the depth that 2^-i of that has, or more */
} PlateauLane;

/* Bounds on the folds that the callers of one depth's nodes have. Neither grows by more than 1 from
 * one depth to the next. */
typedef struct
{
  guint32 least;
  guint32 most;
} PlateauFoldBounds;

/* The index behind the stack chart: a lane for each of a result's tracks that has ordered samples,
 * the busiest first and the empty ones last. Immutable and reference counted. Nodes and
 * depths are those of its result's tree, which is never inverted: 1 is an outermost frame. A row is
 * a sample, or the part of one that a query covers. */
typedef struct
{
  PlateauResult *result;
  gboolean timed; /* the axis is nanoseconds; else absolute weight, in the file's order */
  double extent;
  double finest;      /* the width of the narrowest sample that has one */
  guint32 n_left_out; /* tracks whose samples have no order, or no times where others do */

  PlateauLane *lanes;
  guint32 *lane_start; /* per lane: its first row */
  guint32 n_lanes;
  guint32 n_busy;           /* the lanes that are about as busy as the first */
  PlateauFoldBounds *folds; /* per depth */

  /* The rows of all lanes, one lane after another. Within a lane they are sorted and disjoint. */
  double *from;
  double *to;
  guint32 *nodes;
  /* A chosen state leaves calls whole. This is the time in other states that comes before each row,
   * and after the last. NULL without a state, or without times. */
  double *other_time;
  PlateauPyramid shared;  /* the depth that a row has in common with the one before */
  PlateauPyramid shallow; /* the complement of a row's depth, so that minima find deep rows */
} PlateauChart;

/* One call: a run of rows that agree down to a depth. */
typedef struct
{
  guint32 lane;
  guint32 depth;
  guint32 node;
  guint32 first_row;
  guint32 end_row; /* one past the last */
  double from;
  double to;       /* may equal from */
  double first_to; /* where a sliver's first span ends; else the same as to */
  gboolean sliver; /* stands for one or more narrow spans; node is the first one's */
} PlateauSpan;

typedef void (*PlateauSpanFunc) (const PlateauSpan *span, gpointer data);

/* The result that a chart of @result draws. */
static inline PlateauResult *
plateau_chart_choose_result (PlateauResult *result)
{
  return result->query->invert || result->tree.rooted ? result->upright : result;
}

/* Blocks. Fails if cancelled, or with PLATEAU_ERROR_TOO_LARGE. */
PlateauChart *plateau_chart_new (PlateauResult *result, GCancellable *cancellable, GError **error);
PlateauChart *plateau_chart_ref (PlateauChart *chart);
void plateau_chart_unref (PlateauChart *chart);

/* These take O(log n), and leave @span alone when they return FALSE. */

/* The row at or after @position; n_rows if there is none. */
guint32 plateau_chart_find_row (const PlateauChart *chart, guint32 lane, double position);
/* The innermost node of @row; the root for a gap. */
guint32 plateau_chart_get_row_node (const PlateauChart *chart, guint32 lane, guint32 row);
gboolean plateau_chart_get_row_span (
    const PlateauChart *chart, guint32 lane, guint32 depth, guint32 row, PlateauSpan *span);
/* The span with from <= @position < to; else one of no width at @position. */
gboolean plateau_chart_get_span (
    const PlateauChart *chart, guint32 lane, guint32 depth, double position, PlateauSpan *span);
/* The first span that holds @row or a later one. After a span, that is from its end_row. */
gboolean plateau_chart_get_next_span (
    const PlateauChart *chart, guint32 lane, guint32 depth, guint32 row, PlateauSpan *span);
/* The last span that holds a row before @row. Before a span, that is from its first_row. */
gboolean plateau_chart_get_previous_span (
    const PlateauChart *chart, guint32 lane, guint32 depth, guint32 row, PlateauSpan *span);

/* Calls @func for the spans of the depths from @first_depth to @end_depth that touch the window:
 * the deepest first, and each depth from left to right. Those narrower than @min_width are merged
 * into slivers, each about that wide at most, so the cost follows the pixels. */
void plateau_chart_visit (const PlateauChart *chart,
                          guint32 lane,
                          guint32 first_depth,
                          guint32 end_depth,
                          double from,
                          double to,
                          double min_width,
                          PlateauSpanFunc func,
                          gpointer data);
/* For each of @n_edges positions, @pitch apart from @from on, the first row that starts there or
 * later. For g_free(). */
guint32 *plateau_chart_cut (
    const PlateauChart *chart, guint32 lane, double from, double pitch, guint32 n_edges);
/* The time between @from and @to that is not in the query's state. Needs other_time. */
double
plateau_chart_get_other_time (const PlateauChart *chart, guint32 lane, double from, double to);
/* The depth down to which @lane is worth drawing if @length of the axis is the least that shows. It
 * includes every call of that length, and all but the deepest eighth of the lane. */
guint32 plateau_chart_get_reach (const PlateauChart *chart, guint32 lane, double length);
/* Where @row ends. */
double plateau_chart_get_row_end (const PlateauChart *chart, guint32 lane, guint32 row);
/* In any lane; the first of equals. One pass over the rows at most. */
gboolean plateau_chart_find_longest (const PlateauChart *chart, guint32 node, PlateauSpan *span);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauChart, plateau_chart_unref)
