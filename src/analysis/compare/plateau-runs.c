/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-runs.h"

#include <glib/gi18n-lib.h>
#include <math.h>

/* Dividing and multiplying again may change the last digits of a whole number. */
#define ROUNDING 1e-13

guint
plateau_comparison_count_runs (const PlateauResult *result, PlateauSide side)
{
  return result->comparison->runs->n[side];
}

gboolean
plateau_comparison_is_per_run (const PlateauResult *result)
{
  const guint *n = result->comparison->runs->n;

  return !result->query->sum_runs && MAX (n[PLATEAU_BEFORE], n[PLATEAU_AFTER]) > 1;
}

gboolean
plateau_comparison_is_tested (const PlateauResult *result)
{
  const guint *n = result->comparison->runs->n;

  return !result->query->sum_runs
         && MIN (n[PLATEAU_BEFORE], n[PLATEAU_AFTER]) >= PLATEAU_MIN_TESTED_RUNS;
}

const double *
plateau_runs_get_values (const PlateauRuns *runs, gsize slot)
{
  return &runs->values[slot * (runs->n[PLATEAU_BEFORE] + runs->n[PLATEAU_AFTER])];
}

void
plateau_runs_get_moments (const PlateauRuns *runs, const double *values, PlateauMoments *sides)
{
  for (PlateauSide side = 0; side < PLATEAU_N_SIDES; side++)
    {
      sides[side] = (PlateauMoments){ 0 };
      for (guint i = 0; i < runs->n[side]; i++)
        plateau_moments_add (&sides[side], *values++);
    }
}

void
plateau_runs_get_roots (const PlateauRuns *runs, const double *values, PlateauMoments *roots)
{
  for (PlateauSide side = 0; side < PLATEAU_N_SIDES; side++)
    {
      roots[side] = (PlateauMoments){ 0 };
      for (guint i = 0; i < runs->n[side]; i++)
        plateau_moments_add (&roots[side], plateau_welch_root (*values++));
    }
}

gboolean
plateau_runs_is_heavy (const PlateauRuns *runs, const PlateauMoments *roots)
{
  return roots[PLATEAU_BEFORE].squares + roots[PLATEAU_AFTER].squares >= runs->heavy;
}

gboolean
plateau_runs_differ (const PlateauRuns *runs, const PlateauMoments *roots)
{
  /* One extreme run can turn the mean against all the others, and so against the test. */
  double by_roots = roots[1].sum / runs->n[1] - roots[0].sum / runs->n[0];
  double by_values = copysign (roots[1].squares, roots[1].sum) / runs->n[1]
                     - copysign (roots[0].squares, roots[0].sum) / runs->n[0];

  return by_roots * by_values > 0
         && plateau_welch_t (roots, runs->n, runs->least_variance)
                > (plateau_runs_is_heavy (runs, roots) ? runs->critical : runs->light_critical);
}

static int
compare_values (const void *a, const void *b)
{
  return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

PlateauSpread
plateau_comparison_get_spread (const PlateauResult *result,
                               PlateauSide side,
                               guint32 function,
                               PlateauFigure figure)
{
  const PlateauRuns *runs = result->comparison->runs;
  guint first = side == PLATEAU_AFTER ? runs->n[PLATEAU_BEFORE] : 0;
  guint n = runs->n[side];
  g_autofree double *sorted = NULL;
  const double *values;

  if (!plateau_comparison_is_per_run (result) || n == 0)
    return (PlateauSpread){ 0 };

  values = plateau_runs_get_values (runs, plateau_runs_get_slot (function, figure)) + first;
  sorted = g_memdup2 (values, n * sizeof *values);
  qsort (sorted, n, sizeof *sorted, compare_values);
  return (PlateauSpread){
    n,         values,        runs->ids + first, (sorted[(n - 1) / 2] + sorted[n / 2]) / 2,
    sorted[0], sorted[n - 1],
  };
}

double
plateau_comparison_sum_runs (const PlateauResult *result, PlateauSide side, double value)
{
  const PlateauComparison *comparison = result->comparison;
  gboolean normalized = result->query->normalize && comparison->sides[PLATEAU_BEFORE]->whole > 0
                        && comparison->sides[PLATEAU_AFTER]->whole > 0;
  double sum = value * comparison->runs->n[normalized ? PLATEAU_AFTER : side];

  if (!plateau_comparison_is_per_run (result))
    return value;
  return fabs (sum - round (sum)) <= ROUNDING * fabs (sum) ? round (sum) : sum;
}

char *
plateau_spread_describe (const PlateauSpread *spread, PlateauUnit unit)
{
  g_autofree char *median = plateau_format_value (spread->median, unit);
  g_autofree char *min = plateau_format_value (spread->min, unit);
  g_autofree char *max = plateau_format_value (spread->max, unit);

  if (spread->min == spread->max)
    return g_steal_pointer (&median);
  /* Translators: three amounts, such as “120 ms”: the middle run, the least and the most. */
  return g_strdup_printf (_ ("median %s, %s to %s"), median, min, max);
}

const char *
plateau_comparison_get_caveat (const PlateauResult *result)
{
  const PlateauComparison *comparison = result->comparison;

  if (plateau_comparison_is_tested (result)
      || (result->unit != PLATEAU_UNIT_NANOSECONDS
          && comparison->sides[PLATEAU_BEFORE]->samples == 0
          && comparison->sides[PLATEAU_AFTER]->samples == 0))
    return NULL;
  return result->query->sum_runs
             ? _ ("With the runs summed, the spread between runs cannot be seen.")
             : _ ("With fewer than four runs a side, the spread between runs cannot be seen.");
}
