/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-graph.h"

/* Rows that a graph with callouts keeps free beyond its last. */
#define PLATEAU_CALLOUT_ROWS 2

/* Names the functions whose self weight changed most, each on a label with a line to its box. A
 * cost that is spread over several callers would otherwise show only in boxes too narrow to read.
 * Comes after
 * @graph is drawn. */
void plateau_callouts_draw (const PlateauGraph *graph);
