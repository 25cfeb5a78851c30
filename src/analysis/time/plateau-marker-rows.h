/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* The markers of one name on one track or, in a nested chart, those of all names. */
typedef struct
{
  guint32 track;
  gboolean shared;    /* its markers are repeated on several tracks of that track's process */
  guint32 name;       /* string; PLATEAU_NONE in a nested chart */
  guint32 first_line; /* lines are numbered through all rows */
  guint32 n_lines;
  guint32 n_markers;
  guint16 flags;      /* of its first marker */
  guint32 n_headings; /* how many track headings are above it, its own track's included */
  gboolean heading;   /* its track's heading comes just before it; never with one track chosen */
} PlateauMarkerRow;

/* The index behind the marker chart: a row per kind of marker, in which overlapping markers stack.
 * Rows are by track, then by total duration, with thread states last. Shared rows follow all
 * tracks. Immutable and reference counted. */
typedef struct
{
  PlateauProfile *profile;
  gboolean arranged; /* it is from plateau_marker_rows_arrange() */
  GQuark filter;
  gboolean nested; /* a track's kinds share one row, with inner markers under outer ones */
  PlateauMarkerRow *rows;
  guint32 n_rows;
  guint32 n_lines;
  guint32 *line_rows;    /* per line: its row */
  guint32 *line_start;   /* n_lines + 1 places in markers */
  guint32 *markers;      /* line by line; within one they are in order and do not overlap */
  double *ends;          /* of those, side by side for searching */
  guint32 *marker_lines; /* per marker of the profile: its line, or PLATEAU_NONE */
  double finest;         /* the shortest duration that is not 0; 0 if there is none */
} PlateauMarkerRows;

/* One marker, or several narrow ones that follow each other in a line. */
typedef struct
{
  const guint32 *markers;
  guint32 n_markers;
  double from;
  double to;
} PlateauMarkerRun;

typedef void (*PlateauMarkerRunFunc) (const PlateauMarkerRun *run, gpointer data);

/* Has every marker of @result on its own track, for the stack chart. Blocks. Fails if cancelled, or
 * with PLATEAU_ERROR_TOO_LARGE. */
PlateauMarkerRows *
plateau_marker_rows_new (PlateauResult *result, GCancellable *cancellable, GError **error);
/* The same for the marker chart, where several threads must fit on a screen. It has the markers
 * that match @filter, or all for 0. A collection that is repeated on several tracks is drawn once,
 * and all its copies have that line. */
PlateauMarkerRows *plateau_marker_rows_arrange (PlateauResult *result,
                                                GQuark filter,
                                                GCancellable *cancellable,
                                                GError **error);
PlateauMarkerRows *plateau_marker_rows_ref (PlateauMarkerRows *rows);
void plateau_marker_rows_unref (PlateauMarkerRows *rows);

/* Calls @func, left to right, for the markers of @line that touch the window. Those that fit
 * within @min_width together are one run, so the cost follows the pixels. */
void plateau_marker_rows_visit (const PlateauMarkerRows *rows,
                                guint32 line,
                                double from,
                                double to,
                                double min_width,
                                PlateauMarkerRunFunc func,
                                gpointer data);
/* The marker of @line that is at @time, or closest to it. No line is empty. */
guint32 plateau_marker_rows_find_nearest (const PlateauMarkerRows *rows, guint32 line, double time);
/* The next or the previous marker in @marker's line, or PLATEAU_NONE. */
guint32
plateau_marker_rows_get_neighbor (const PlateauMarkerRows *rows, guint32 marker, gboolean next);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauMarkerRows, plateau_marker_rows_unref)
