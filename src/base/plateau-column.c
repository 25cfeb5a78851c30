/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <malloc.h>
#include <sys/mman.h>
#endif

#include "plateau-column.h"
#include "plateau-error.h"
#include "plateau-limits.h"
#include "plateau-units.h"

#define MEGABYTE 1000000
#define NO_LIMIT (G_MAXSIZE / 2)
#define LARGE_TABLE ((gsize)4 * MEGABYTE)

void
plateau_free_table (gpointer table)
{
#ifdef __GLIBC__
  /* Each thread's heap would keep tens of megabytes, and malloc_trim() leaves those at its end. */
  gsize size = malloc_usable_size (table);

  if (size >= LARGE_TABLE)
    {
      gsize page = sysconf (_SC_PAGESIZE);
      gsize lead = -GPOINTER_TO_SIZE (table) % page;

      madvise ((char *)table + lead, (size - lead) / page * page, MADV_DONTNEED);
    }
#endif
  g_free (table);
}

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

static gboolean
give_up (PlateauColumn *column, PlateauLimit limit)
{
  if (column->budget == NULL)
    g_error ("Out of memory");

  plateau_budget_refuse (column->budget, limit);
  return run_out (column->budget);
}

gboolean
plateau_column_reserve (PlateauColumn *column, gsize more)
{
  gsize capacity;
  gpointer data;

  if (more <= column->capacity - column->len)
    return TRUE;
  if (more > PLATEAU_MAX_TABLE_ROWS - column->len)
    return give_up (column, PLATEAU_LIMIT_TABLE_ROWS);

  capacity = MAX (column->len + more, MAX (column->capacity + column->capacity / 2, 8));
  capacity = MIN (capacity, PLATEAU_MAX_TABLE_ROWS);
  if (!plateau_budget_charge (column->budget, (capacity - column->capacity) * column->item_size))
    return FALSE;

  data = g_try_realloc_n (column->data, capacity, column->item_size);
  if (data == NULL)
    return give_up (column, PLATEAU_LIMIT_MEMORY);

  column->data = data;
  column->capacity = capacity;
  return TRUE;
}

static char *
get_end (PlateauColumn *column)
{
  return (char *)column->data + column->len * column->item_size;
}

gboolean
plateau_column_resize (PlateauColumn *column, gsize len)
{
  if (len > column->len)
    {
      if (!plateau_column_reserve (column, len - column->len))
        return FALSE;
      memset (get_end (column), 0, (len - column->len) * column->item_size);
    }

  column->len = len;
  return TRUE;
}

gboolean
plateau_column_append (PlateauColumn *column, gconstpointer items, gsize n_items)
{
  if (n_items == 0)
    return TRUE;
  if (!plateau_column_reserve (column, n_items))
    return FALSE;

  memcpy (get_end (column), items, n_items * column->item_size);
  column->len += n_items;
  return TRUE;
}

gpointer
plateau_column_steal (PlateauColumn *column)
{
  gpointer data = g_realloc_n (g_steal_pointer (&column->data), column->len, column->item_size);

  plateau_budget_release (column->budget, (column->capacity - column->len) * column->item_size);
  column->len = column->capacity = 0;
  return data;
}

void
plateau_column_clear (PlateauColumn *column)
{
  plateau_budget_release (column->budget, column->capacity * column->item_size);
  (column->budget != NULL ? plateau_free_table : g_free) (g_steal_pointer (&column->data));
  column->len = column->capacity = 0;
}
