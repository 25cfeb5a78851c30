/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-marker-groups.h"

/* A group of markers whose count per run differs between the sides of a comparison. */
typedef struct
{
  PlateauMarkerGroup group; /* summed over the runs; its BEFORE is the query's */
  PlateauDelta count;       /* per run, unless the query sums them; never normalized */
  guint32 sender;           /* see plateau_find_marker_sender(); only the first few have one */
} PlateauMarkerChange;

typedef struct
{
  GArray *changes;      /* PlateauMarkerChange, the largest first */
  guint n_varying;      /* the groups left out because their count varies within a side */
  guint32 unmarked_run; /* the first that has no markers, and is left out; or PLATEAU_NONE */
  guint32 silent_run;   /* the first with none in view that the program causes; likewise */
} PlateauMarkerChanges;

/* @result is a comparison. What the runtime and the scheduler cause, such as collections, is left
 * out. Blocks. Finds nothing once @budget is spent. */
PlateauMarkerChanges *plateau_marker_changes_new (const PlateauResult *result,
                                                  PlateauBudget *budget);
void plateau_marker_changes_free (PlateauMarkerChanges *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauMarkerChanges, plateau_marker_changes_free)
