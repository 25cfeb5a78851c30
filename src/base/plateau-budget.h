/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* What spent a budget. The figures are in plateau-limits.h. */
typedef enum
{
  PLATEAU_LIMIT_MEMORY,
  PLATEAU_LIMIT_STACK_DEPTH,
  PLATEAU_LIMIT_NAME_LENGTH,
  PLATEAU_LIMIT_TABLE_ROWS,
} PlateauLimit;

/* The memory that one job (a load, a query, an export) may use. Starts as { 0 }, or with its
 * cancellable. Running out is sticky, so hot loops need not check each append: whatever does not
 * fit is dropped, and plateau_budget_check() fails from then on. */
typedef struct
{
  GCancellable *cancellable; /* borrowed, or NULL. Cancelling spends the budget. */
  gsize limit;               /* the ceiling; 0 until it is measured */
  gsize used;
  gsize measure_at; /* the use at which the ceiling is checked again */
  gboolean exhausted;
  PlateauLimit passed;
} PlateauBudget;

/* Call it before allocating @bytes. FALSE once @budget is spent. A NULL @budget always has room. */
gboolean plateau_budget_charge (PlateauBudget *budget, guint64 bytes);
void plateau_budget_release (PlateauBudget *budget, gsize bytes);
/* How many of @bytes could be charged now. */
gsize plateau_budget_get_affordable (PlateauBudget *budget, guint64 bytes);
/* Spends @budget, which then reports @limit unless it was spent already. */
void plateau_budget_refuse (PlateauBudget *budget, PlateauLimit limit);
/* Says why @budget is spent: G_IO_ERROR_CANCELLED or PLATEAU_ERROR_TOO_LARGE. */
gboolean plateau_budget_check (const PlateauBudget *budget, GError **error);
/* The whole budget of a job that knows in one figure what it allocates at most. */
gboolean plateau_budget_require (guint64 bytes, GError **error);

/* For long loops that read no input, and so would not hear of a cancellation. */
static inline gboolean
plateau_budget_is_spent (PlateauBudget *budget)
{
  if (g_cancellable_is_cancelled (budget->cancellable))
    budget->exhausted = TRUE;
  return budget->exhausted;
}
