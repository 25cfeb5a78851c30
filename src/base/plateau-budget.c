/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-budget.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-limits.h"
#include "plateau-memory.h"
#include "plateau-units.h"

/* This much is always granted, from the reserve, so a small job measures nothing. */
#define MIN_LIMIT ((gsize)1 << 20)

/* Most jobs measure once. One that takes an eighth of what was left measures again, which can only
 * lower its ceiling: other jobs or programs may have grown meanwhile. */
gsize
plateau_budget_get_affordable (PlateauBudget *budget, guint64 bytes)
{
  if (budget->used + bytes > MAX (budget->measure_at, MIN_LIMIT))
    {
      gsize room = plateau_memory_get_room ("/");
      gsize limit = MAX (budget->used + room, MIN_LIMIT);

      budget->limit = budget->limit != 0 ? MIN (budget->limit, limit) : limit;
      budget->measure_at = budget->used + MAX (room / 8, MIN_LIMIT);
    }
  return budget->limit != 0 ? MIN (bytes, budget->limit - budget->used) : bytes;
}

gboolean
plateau_budget_charge (PlateauBudget *budget, guint64 bytes)
{
  if (budget == NULL)
    return TRUE;

  if (plateau_budget_is_spent (budget) || plateau_budget_get_affordable (budget, bytes) < bytes)
    budget->exhausted = TRUE;
  else
    budget->used += bytes;
  return !budget->exhausted;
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
      figure = g_format_size (budget->limit != 0 ? budget->limit : plateau_memory_get_room ("/"));
      return g_strdup_printf (_ ("The profile does not fit in the %s of memory that is left"),
                              figure);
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

gboolean
plateau_budget_require (guint64 bytes, GError **error)
{
  PlateauBudget budget = { 0 };

  return plateau_budget_charge (&budget, bytes) || plateau_budget_check (&budget, error);
}
