/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-budget.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-limits.h"
#include "plateau-units.h"

#define NO_LIMIT (G_MAXSIZE / 2)

void
plateau_budget_init (PlateauBudget *budget)
{
  *budget = (PlateauBudget){ .limit = NO_LIMIT, .credit = PLATEAU_MEMORY_GRAIN };
}

/* The limit becomes what could be had, for the message. */
static gboolean
run_out (PlateauBudget *budget)
{
  gsize room = plateau_memory_get_room ();

  budget->limit = MIN (budget->limit, budget->used + room);
  budget->exhausted = TRUE;
  return FALSE;
}

/* Columns have spare capacity, which the system does not count until it is filled. */
static gboolean
renew_credit (PlateauBudget *budget, gsize bytes)
{
  g_auto (PlateauClaim) claim = { 0 };

  budget->credit = bytes + PLATEAU_MEMORY_GRAIN;
  return plateau_claim (&claim, (guint64)budget->credit + budget->used / 4, NULL)
         || run_out (budget);
}

gboolean
plateau_budget_charge (PlateauBudget *budget, gsize bytes)
{
  if (budget == NULL)
    return TRUE;

  if (plateau_budget_is_spent (budget) || bytes > budget->limit - budget->used)
    {
      budget->exhausted = TRUE;
      return FALSE;
    }
  if (bytes > budget->credit && !renew_credit (budget, bytes))
    return FALSE;

  budget->credit -= bytes;
  budget->used += bytes;
  return TRUE;
}

gboolean
plateau_budget_claim (PlateauBudget *budget, PlateauClaim *claim, guint64 bytes)
{
  return !plateau_budget_is_spent (budget)
         && (plateau_claim (claim, bytes, NULL) || run_out (budget));
}

void
plateau_budget_release (PlateauBudget *budget, gsize bytes)
{
  if (budget != NULL)
    budget->used -= MIN (bytes, budget->used);
}

void
plateau_budget_refuse (PlateauBudget *budget, PlateauLimit limit)
{
  if (!budget->exhausted)
    budget->passed = limit;
  if (limit == PLATEAU_LIMIT_MEMORY)
    run_out (budget);
  budget->exhausted = TRUE;
}

static char *
describe_limit (const PlateauBudget *budget)
{
  g_autofree char *figure = NULL;

  switch (budget->passed)
    {
    case PLATEAU_LIMIT_STACK_DEPTH:
      figure = plateau_format_value (PLATEAU_MAX_STACK_DEPTH, PLATEAU_UNIT_COUNT);
      return g_strdup_printf (_ ("A stack is deeper than the limit of %s frames"), figure);
    case PLATEAU_LIMIT_NAME_LENGTH:
      figure = g_format_size_full (PLATEAU_MAX_NAME_LENGTH, G_FORMAT_SIZE_IEC_UNITS);
      return g_strdup_printf (_ ("A name is longer than the limit of %s"), figure);
    case PLATEAU_LIMIT_TABLE_ROWS:
      figure = plateau_format_value (PLATEAU_MAX_TABLE_ROWS, PLATEAU_UNIT_COUNT);
      return g_strdup_printf (_ ("A table is longer than the limit of %s rows"), figure);
    case PLATEAU_LIMIT_MEMORY:
    default:
      figure = g_format_size (budget->limit < NO_LIMIT ? budget->limit
                                                       : budget->used + plateau_memory_get_room ());
      return g_strdup_printf (_ ("The profile does not fit in %s of memory"), figure);
    }
}

gboolean
plateau_budget_check (const PlateauBudget *budget, GError **error)
{
  g_autofree char *message = NULL;

  if (budget != NULL && g_cancellable_set_error_if_cancelled (budget->cancellable, error))
    return FALSE;
  if (budget == NULL || !budget->exhausted)
    return TRUE;

  message = describe_limit (budget);
  g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE, message);
  return FALSE;
}
