/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"
#include "plateau-welch.h"

/* The runs of a comparison, one by one. All functions take the result of a comparison, and the
 * sides are those of its query. */

/* With fewer a side, no relabelling of the runs is rare enough to tell anything. */
#define PLATEAU_MIN_TESTED_RUNS 4

typedef enum
{
  PLATEAU_FIGURE_SELF,
  PLATEAU_FIGURE_TOTAL,
  PLATEAU_FIGURE_COST, /* see plateau-costs.h */
  PLATEAU_N_FIGURES,
} PlateauFigure;

/* One figure in the runs of one side; normalized, if the query says so. */
typedef struct
{
  guint n_runs;         /* 0 unless plateau_comparison_is_per_run() */
  const double *values; /* per run; they belong to the result */
  const guint32 *runs;  /* likewise: its index in the profile */
  double median;
  double min;
  double max;
} PlateauSpread;

/* The runs of @side that the query takes in, whether or not it sums them. */
guint plateau_comparison_count_runs (const PlateauResult *result, PlateauSide side);
/* Whether figures are means over the runs: a side has several, and the query does not sum them. */
gboolean plateau_comparison_is_per_run (const PlateauResult *result);
/* Whether significance comes from the spread between runs, and not from counting samples. */
gboolean plateau_comparison_is_tested (const PlateauResult *result);
/* For a @function of PLATEAU_NONE, the total of each run, whatever @figure is. */
PlateauSpread plateau_comparison_get_spread (const PlateauResult *result,
                                             PlateauSide side,
                                             guint32 function,
                                             PlateauFigure figure);
/* What @value, a figure of @side, would be if the query summed the runs. */
double plateau_comparison_sum_runs (const PlateauResult *result, PlateauSide side, double value);
/* "median 120 ms, 110 ms to 140 ms" */
char *plateau_spread_describe (const PlateauSpread *spread, PlateauUnit unit);
/* A sentence on what the counting rule cannot see; NULL if it is not used, or counts nothing. */
const char *plateau_comparison_get_caveat (const PlateauResult *result);

/* The rest is for this folder. It needs plateau_comparison_is_per_run(). */

/* The place of a figure in PlateauRuns. The cost without an owner is that of n_functions. */
static inline gsize
plateau_runs_get_slot (guint32 function, PlateauFigure figure)
{
  return function == PLATEAU_NONE ? 0 : 1 + (gsize)function * PLATEAU_N_FIGURES + figure;
}

const double *plateau_runs_get_values (const PlateauRuns *runs, gsize slot);
/* Fills in an entry of @sides for each side, from a value per run. */
void
plateau_runs_get_moments (const PlateauRuns *runs, const double *values, PlateauMoments *sides);
/* Likewise from the square roots of those values. */
void plateau_runs_get_roots (const PlateauRuns *runs, const double *values, PlateauMoments *roots);
gboolean plateau_runs_is_heavy (const PlateauRuns *runs, const PlateauMoments *roots);
/* Whether the sides differ by more than the runs do among themselves. */
gboolean plateau_runs_differ (const PlateauRuns *runs, const PlateauMoments *roots);
