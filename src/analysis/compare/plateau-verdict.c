/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-verdict.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-completeness.h"

/* So that growth of exactly the limit passes, however the product rounds. */
#define ROUNDING 1e-12
/* The standard deviations that 95% and 80% of a normal distribution stay below. */
#define Z_95 1.645
#define Z_80 0.842
/* Of a figure. Identical runs have a smaller error, from rounding alone. */
#define LEAST_ERROR 1e-6
/* Nobody records more than the first, and more than the second is no estimate. */
#define MANY_RUNS 100
#define MAX_RUNS_NEEDED 1e6

typedef struct
{
  const PlateauResult *result;
  double limit;
  gboolean in_doubt;
  double runs_needed;
} Judge;

/* The same for Student's t, by the first terms of its series. */
static double
get_t_95 (double freedom)
{
  return Z_95 + 1.524 / freedom + 1.42 / (freedom * freedom);
}

/* Growth above the limit is ruled out if the upper end of its confidence interval is below that.
 * All figures have to pass, so their number adds no error here. */
static void
doubt_runs (Judge *judge, guint32 function, PlateauFigure figure, double growth)
{
  const PlateauRuns *runs = judge->result->comparison->runs;
  PlateauMoments sides[PLATEAU_N_SIDES];
  double before;
  double after;
  double error;
  double needed;

  plateau_runs_get_moments (
      runs, plateau_runs_get_values (runs, plateau_runs_get_slot (function, figure)), sides);
  before = plateau_moments_get_variance (sides[0], runs->n[0]);
  after = plateau_moments_get_variance (sides[1], runs->n[1]);
  error = sqrt (before / runs->n[0] + after / runs->n[1]);
  if (error < LEAST_ERROR * fabs (sides[0].sum / runs->n[0]))
    error = 0;
  if (growth + get_t_95 (runs->n[0] + runs->n[1] - 2) * error <= judge->limit)
    return;

  /* Enough to clear unchanged code four times in five, and to confirm the growth that is seen. */
  needed = (before + after) * pow ((Z_95 + Z_80) / judge->limit, 2);
  if (growth > judge->limit)
    needed = fmax (needed, (before + after) * pow ((runs->critical + Z_80) / growth, 2));
  judge->in_doubt = TRUE;
  judge->runs_needed = fmax (judge->runs_needed, needed);
}

/* Its growth if the figure is a culprit, else 0. */
static double
judge_figure (Judge *judge, guint32 function, PlateauFigure figure)
{
  PlateauDelta delta = plateau_delta_of_figure (judge->result, function, figure);
  double growth = delta.after - delta.before;

  if (growth > judge->limit && delta.significant)
    return growth;
  if (plateau_comparison_is_tested (judge->result))
    doubt_runs (judge, function, figure, growth);
  else
    judge->in_doubt |= growth > judge->limit;
  return 0;
}

static void
judge_function (Judge *judge, guint32 function, GArray *culprits)
{
  PlateauCulprit culprit = { function, PLATEAU_FIGURE_SELF,
                             judge_figure (judge, function, PLATEAU_FIGURE_SELF) };
  double cost =
      judge->result->query->sum_runs ? 0 : judge_figure (judge, function, PLATEAU_FIGURE_COST);

  /* The self weight says more, unless the library calls alone grew too much. */
  if (cost > culprit.growth + judge->limit)
    culprit = (PlateauCulprit){ function, PLATEAU_FIGURE_COST, cost };
  if (culprit.growth > 0)
    g_array_append_val (culprits, culprit);
}

static int
compare_culprits (gconstpointer a, gconstpointer b)
{
  const PlateauCulprit *left = a;
  const PlateauCulprit *right = b;

  return (left->growth < right->growth) - (left->growth > right->growth);
}

PlateauVerdict *
plateau_verdict_new (const PlateauResult *result, double share)
{
  const PlateauComparison *comparison = result->comparison;
  PlateauVerdict *verdict = g_new0 (PlateauVerdict, 1);
  double whole = comparison->sides[PLATEAU_BEFORE]->whole * comparison->scale;
  Judge judge = { result, share * whole * (1 + ROUNDING) };
  PlateauCulprit total = { PLATEAU_NONE, PLATEAU_FIGURE_TOTAL };
  guint n_runs = MIN (comparison->runs->n[PLATEAU_BEFORE], comparison->runs->n[PLATEAU_AFTER]);

  verdict->culprits = g_array_new (FALSE, FALSE, sizeof (PlateauCulprit));
  if (!plateau_comparison_check_complete (result, NULL))
    {
      verdict->outcome = PLATEAU_INCONCLUSIVE;
      verdict->is_incomplete = TRUE;
      return verdict;
    }

  total.growth = judge_figure (&judge, PLATEAU_NONE, PLATEAU_FIGURE_TOTAL);
  for (guint32 i = 0; i < result->n_functions; i++)
    judge_function (&judge, result->functions[i], verdict->culprits);
  g_array_sort (verdict->culprits, compare_culprits);
  if (total.growth > 0)
    g_array_prepend_val (verdict->culprits, total);

  if (verdict->culprits->len > 0)
    verdict->outcome = PLATEAU_REGRESSION;
  else if (judge.in_doubt)
    verdict->outcome = PLATEAU_INCONCLUSIVE;
  if (verdict->outcome == PLATEAU_INCONCLUSIVE && judge.runs_needed <= MAX_RUNS_NEEDED)
    verdict->runs_needed =
        MAX ((guint)ceil (judge.runs_needed), MAX (n_runs + n_runs / 2, PLATEAU_MIN_TESTED_RUNS));
  return verdict;
}

void
plateau_verdict_free (PlateauVerdict *verdict)
{
  g_array_unref (verdict->culprits);
  g_free (verdict);
}

const char *
plateau_outcome_get_id (PlateauOutcome outcome)
{
  static const char *const ids[] = { "no-regression", "inconclusive", "regression" };

  return ids[outcome];
}

char *
plateau_verdict_describe (const PlateauVerdict *verdict, const char *threshold)
{
  if (verdict->outcome == PLATEAU_REGRESSION)
    return g_strdup_printf (_ ("Regression above %s"), threshold);
  if (verdict->outcome == PLATEAU_NO_REGRESSION)
    return g_strdup_printf (_ ("No regression above %s"), threshold);
  if (verdict->is_incomplete)
    return g_strdup (_ ("Inconclusive: a run is cut short or left out"));
  return g_strdup_printf (_ ("Inconclusive: too noisy to rule out a regression above %s"),
                          threshold);
}

char *
plateau_verdict_advise (const PlateauVerdict *verdict)
{
  guint n = verdict->runs_needed;

  if (verdict->outcome != PLATEAU_INCONCLUSIVE || verdict->is_incomplete)
    return NULL;
  if (n == 0)
    return g_strdup (_ ("More runs would hardly help. Use a higher threshold."));
  if (n > MANY_RUNS)
    return g_strdup (_ ("It would take over a hundred runs a side. Use a higher threshold or a "
                        "quieter machine."));
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "Try about %u run a side.", "Try about %u runs a side.", n), n);
}
