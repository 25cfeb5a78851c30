/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>
#include <math.h>

#include "plateau-query.h"

/* The first stage of a query: which samples count, and for how much. */

/* One track's samples, as a metric weighs them. */
typedef struct
{
  const PlateauSamples *table;
  const double *values; /* NULL when all are 1 */
  const double *counts; /* likewise */
  gboolean counted;     /* FALSE for an exact metric */
} PlateauTrackWeights;

/* FALSE if @track does not have @metric. */
gboolean plateau_track_weights_init (PlateauTrackWeights *weights,
                                     const PlateauProfile *profile,
                                     guint32 track,
                                     guint32 metric);

static inline double
plateau_track_weights_get_value (const PlateauTrackWeights *weights, guint32 row)
{
  return weights->values != NULL ? weights->values[row] : 1;
}

static inline double
plateau_track_weights_get_count (const PlateauTrackWeights *weights, guint32 row)
{
  if (!weights->counted)
    return 0;
  return weights->counts != NULL ? fabs (weights->counts[row]) : 1;
}

typedef struct
{
  double value;
  double samples;
} PlateauStackWeight;

/* Per stack of the profile: the sum of the query's samples that end in it. NULL if cancelled. */
PlateauStackWeight *plateau_weigh_stacks (const PlateauProfile *profile,
                                          const PlateauQuery *query,
                                          guint32 metric,
                                          GCancellable *cancellable);
