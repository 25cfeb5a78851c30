/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-memory.h"

/* No such index: no stack, no parent, no function. */
#define PLATEAU_NONE G_MAXUINT32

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

/* Like g_free(), but a large block goes back to the system. For what a load makes; the next query
 * would only have to fetch its memory again. */
void plateau_free_table (gpointer table);

/* For long loops that read no input, and so would not hear of a cancellation. */
static inline gboolean
plateau_budget_is_spent (PlateauBudget *budget)
{
  if (g_cancellable_is_cancelled (budget->cancellable))
    budget->exhausted = TRUE;
  return budget->exhausted;
}

/* A growable array of plain values, with at most PLATEAU_MAX_TABLE_ROWS items. */
typedef struct
{
  gpointer data;
  gsize len;
  gsize capacity;
  gsize item_size;
  PlateauBudget *budget; /* NULL: not charged, and never fails */
} PlateauColumn;

#define PLATEAU_COLUMN(type, its_budget)                                                           \
  ((PlateauColumn){ .item_size = sizeof (type), .budget = (its_budget) })
#define plateau_column_at(column, type, index) (((type *)(column)->data)[index])

/* Makes room for @more items beyond len. */
gboolean plateau_column_reserve (PlateauColumn *column, gsize more);
/* New items are zero. */
gboolean plateau_column_resize (PlateauColumn *column, gsize len);
gboolean plateau_column_append (PlateauColumn *column, gconstpointer items, gsize n_items);
/* Hands over the items, trimmed, for g_free(). They stay charged. */
gpointer plateau_column_steal (PlateauColumn *column);
/* Frees the items; the column can be filled again. */
void plateau_column_clear (PlateauColumn *column);

#define plateau_column_push(column, type, value)                                                   \
  G_STMT_START                                                                                     \
  {                                                                                                \
    type pushed_ = (value);                                                                        \
    PlateauColumn *column_ = (column);                                                             \
    if (G_LIKELY (column_->len < column_->capacity) || plateau_column_reserve (column_, 1))        \
      ((type *)column_->data)[column_->len++] = pushed_;                                           \
  }                                                                                                \
  G_STMT_END

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauColumn, plateau_column_clear)
