/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-welch.h"

#define FALSE_ALARMS 0.05
/* Six runs a side have 924 relabellings. */
#define MAX_RELABELLINGS 1000
#define SEED 1
/* A t that ties with the critical one must not pass by its last digits. */
#define ROUNDING 1e-6

double
plateau_moments_get_variance (PlateauMoments moments, guint n)
{
  double variance = (moments.squares - moments.sum * moments.sum / n) / (n - 1);

  return MAX (variance, 0);
}

double
plateau_welch_t (const PlateauMoments *sides, const guint *n, double least)
{
  double change = fabs (sides[1].sum / n[1] - sides[0].sum / n[0]);
  double seen = plateau_moments_get_variance (sides[0], n[0]) / n[0]
                + plateau_moments_get_variance (sides[1], n[1]) / n[1];
  double lowest = least * (1.0 / n[0] + 1.0 / n[1]);

  return change > 0 ? change / sqrt (MAX (seen, lowest)) : 0;
}

static gboolean
can_try_all (const guint *n)
{
  double count = 1;

  for (guint i = 1; i <= n[0] && count <= MAX_RELABELLINGS; i++)
    count = count * (n[1] + i) / i;
  return count <= MAX_RELABELLINGS;
}

/* Moves the first n[0] of @runs on to the next ascending choice. FALSE after the last. */
static gboolean
choose_next (guint *runs, const guint *n)
{
  guint i = n[0];

  while (i > 0 && runs[i - 1] == n[1] + i - 1)
    i--;
  if (i == 0)
    return FALSE;
  for (runs[i - 1]++; i < n[0]; i++)
    runs[i] = runs[i - 1] + 1;
  return TRUE;
}

static void
choose_at_random (guint *runs, const guint *n, GRand *random)
{
  for (guint i = 0; i < n[0]; i++)
    {
      gint32 other = g_rand_int_range (random, (gint32)i, (gint32)(n[0] + n[1]));
      guint run = runs[other];

      runs[other] = runs[i];
      runs[i] = run;
    }
}

/* The t of @values if the first n[0] of @runs were one side. */
static double
relabel (const double *values, PlateauMoments all, const guint *runs, const guint *n, double least)
{
  double sum = 0;
  double squares = 0;

  for (guint i = 0; i < n[0]; i++)
    {
      double value = values[runs[i]];

      sum += value;
      squares += value * value;
    }
  return plateau_welch_t (
      (PlateauMoments[]){ { sum, squares }, { all.sum - sum, all.squares - squares } }, n, least);
}

static int
compare_descending (const void *a, const void *b)
{
  return (*(const double *)a < *(const double *)b) - (*(const double *)a > *(const double *)b);
}

double
plateau_welch_find_critical (const double *const *figures,
                             guint n_figures,
                             const guint *n,
                             double least,
                             PlateauBudget *budget)
{
  g_autoptr (GRand) random = can_try_all (n) ? NULL : g_rand_new_with_seed (SEED);
  g_autofree PlateauMoments *all = g_new0 (PlateauMoments, n_figures);
  g_autofree guint *runs = g_new0 (guint, n[0] + n[1]);
  g_autofree double *roots = g_new (double, (gsize)n_figures *(n[0] + n[1]));
  double largest[MAX_RELABELLINGS] = { 0 };
  guint n_tried = 0;

  for (guint run = 0; run < n[0] + n[1]; run++)
    {
      runs[run] = run;
      for (gsize i = 0; i < n_figures; i++)
        {
          roots[i * (n[0] + n[1]) + run] = plateau_welch_root (figures[i][run]);
          plateau_moments_add (&all[i], roots[i * (n[0] + n[1]) + run]);
        }
    }

  /* The true labels come first, and count as one of the ways. */
  while (n_tried < MAX_RELABELLINGS && !plateau_budget_is_spent (budget))
    {
      for (gsize i = 0; i < n_figures; i++)
        largest[n_tried] =
            fmax (largest[n_tried], relabel (&roots[i * (n[0] + n[1])], all[i], runs, n, least));
      n_tried++;
      if (random != NULL)
        choose_at_random (runs, n, random);
      else if (!choose_next (runs, n))
        break;
    }
  qsort (largest, n_tried, sizeof *largest, compare_descending);
  return largest[(guint)(FALSE_ALARMS * n_tried)] * (1 + ROUNDING);
}
