/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-memory.h"

/* What spent a budget. The figures are in plateau-limits.h. */
typedef enum
{
  PLATEAU_LIMIT_MEMORY,
  PLATEAU_LIMIT_STACK_DEPTH,
  PLATEAU_LIMIT_NAME_LENGTH,
  PLATEAU_LIMIT_TABLE_ROWS,
} PlateauLimit;

/* The memory that one load may use. Running out is sticky, so hot loops need not check each
 * append: whatever does not fit is dropped, and plateau_budget_check() fails from then on. */
typedef struct
{
  gsize limit;
  gsize used;
  gsize credit; /* may be charged before the system is asked again */
  gboolean exhausted;
  GCancellable *cancellable; /* borrowed, or NULL. Cancelling spends the budget. */
  PlateauLimit passed;
} PlateauBudget;

/* With no limit of its own: it may grow for as long as plateau_claim() finds room. */
void plateau_budget_init (PlateauBudget *budget);
gboolean plateau_budget_charge (PlateauBudget *budget, gsize bytes);
/* plateau_claim() for plain allocations in a load. A refusal spends the budget. */
gboolean plateau_budget_claim (PlateauBudget *budget, PlateauClaim *claim, guint64 bytes);
void plateau_budget_release (PlateauBudget *budget, gsize bytes);
/* Spends @budget, which then reports @limit unless it was spent already. */
void plateau_budget_refuse (PlateauBudget *budget, PlateauLimit limit);
gboolean plateau_budget_check (const PlateauBudget *budget, GError **error);

/* For long loops that read no input, and so would not hear of a cancellation. */
static inline gboolean
plateau_budget_is_spent (PlateauBudget *budget)
{
  if (g_cancellable_is_cancelled (budget->cancellable))
    budget->exhausted = TRUE;
  return budget->exhausted;
}
