/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-budget.h"
#include "plateau-profile.h"

/* Welch's t, and how large it gets by chance. This knows nothing of profiles. */

/* One figure over the runs of one side. */
typedef struct
{
  double sum;
  double squares;
} PlateauMoments;

/* The least variance that a figure is taken to have. Without it, a function that has one sample in
 * each run of one side would outdo any real change. */
typedef struct
{
  double per_weight; /* times the figure's mean */
  double constant;
} PlateauLeastVariance;

static inline void
plateau_moments_add (PlateauMoments *moments, double value)
{
  moments->sum += value;
  moments->squares += value * value;
}

/* Of one run. @n is 2 or more. */
double plateau_moments_get_variance (PlateauMoments moments, guint n);
/* Without its sign. @sides and @n have an entry per side. */
double plateau_welch_t (const PlateauMoments *sides, const guint *n, PlateauLeastVariance least);
/* The t that the largest of @n_figures exceeds in at most one in twenty ways to deal the runs to
 * the sides: in all of them, or in a sample that is the same each time. Each of @figures has a
 * value per run. Blocks; meaningless once @budget is spent. */
double plateau_welch_find_critical (const double *const *figures,
                                    guint n_figures,
                                    const guint *n,
                                    PlateauLeastVariance least,
                                    PlateauBudget *budget);
