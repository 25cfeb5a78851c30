/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <math.h>

#include "plateau-budget.h"
#include "plateau-profile.h"

/* Welch's t, and how large it gets by chance. This knows nothing of profiles. */

/* One figure over the runs of one side. */
typedef struct
{
  double sum;
  double squares;
} PlateauMoments;

static inline void
plateau_moments_add (PlateauMoments *moments, double value)
{
  moments->sum += value;
  moments->squares += value * value;
}

/* The test is on square roots. Both counting noise and the speed of a machine make a large figure
 * vary more than a small one, so one slow run would otherwise hide a function that is new. */
static inline double
plateau_welch_root (double value)
{
  return value < 0 ? -sqrt (-value) : sqrt (value);
}

/* Of one run. @n is 2 or more. */
double plateau_moments_get_variance (PlateauMoments moments, guint n);
/* Without its sign. @sides and @n have an entry per side. No run's variance is taken to be under
 * @least, or a function with one sample in each run of one side would outdo any real change. */
double plateau_welch_t (const PlateauMoments *sides, const guint *n, double least);
/* The t that the largest of @n_figures exceeds with its roots, in at most one in twenty ways to
 * deal the runs to the sides: in all of them, or in a sample that is the same each time. Each of
 * @figures has a value per run. Blocks; meaningless once @budget is spent. */
double plateau_welch_find_critical (const double *const *figures,
                                    guint n_figures,
                                    const guint *n,
                                    double least,
                                    PlateauBudget *budget);
