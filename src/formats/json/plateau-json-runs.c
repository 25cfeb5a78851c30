/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-json-commas.h"
#include "plateau-json-runs.h"
#include "plateau-json-words.h"

/* So many digits are always exact in a double. */
#define EXACT_DIGITS 15

#define SPECIALIZED static inline __attribute__ ((always_inline))

typedef enum
{
  SKIP,
  INDEXES,
  NARROW,
  DOUBLES,
} Target;

SPECIALIZED gboolean
read_whole (const char *at, gsize length, guint32 *value)
{
  return length - 1 < WORD_SIZE && word_read_digits (word_load (at), length, value)
         && (*at == '0') + (length > 1) < 2;
}

SPECIALIZED gboolean
read_decimal (const char *at, gsize length, double *value)
{
  gsize before = word_count_digits (word_load (at));
  gsize after = length - before - 1;
  guint32 whole;
  guint32 fraction;

  if (at[before] != '.' || after - 1 >= WORD_SIZE || before + after > EXACT_DIGITS
      || !read_whole (at, before, &whole)
      || !word_read_digits (word_load (at + before + 1), after, &fraction))
    return FALSE;

  *value =
      (double)((gint64)whole * word_powers_of_ten[after] + fraction) / word_powers_of_ten[after];
  return TRUE;
}

SPECIALIZED gboolean
store (Target target, gpointer items, gsize index, guint32 as_index, gint32 as_narrow, double value)
{
  if (target == INDEXES)
    ((guint32 *)items)[index] = as_index;
  else if (target == NARROW)
    ((gint32 *)items)[index] = as_narrow;
  else if (target == DOUBLES)
    ((double *)items)[index] = value;
  return TRUE;
}

SPECIALIZED gboolean
take_element (Target target, const char *at, gsize length, gpointer items, gsize index)
{
  guint32 whole;
  double decimal;

  if (G_UNLIKELY (*at == ' '))
    {
      at++;
      length--;
    }

  if (G_LIKELY (read_whole (at, length, &whole)))
    return store (target, items, index, whole, (gint32)whole, whole);
  if (length == 4 && memcmp (at, "null", 4) == 0)
    return store (target, items, index, PLATEAU_NONE, PLATEAU_JSON_NARROW_NULL, (double)NAN);
  if (*at == '-' && read_whole (at + 1, length - 1, &whole) && whole > 0)
    return store (target, items, index, PLATEAU_NONE, -(gint32)whole, -(double)whole);
  if ((target == SKIP || target == DOUBLES) && read_decimal (at, length, &decimal))
    return store (target, items, index, 0, 0, decimal);
  return target == SKIP
         && ((length == 5 && memcmp (at, "false", 5) == 0)
             || (length == 4 && memcmp (at, "true", 4) == 0));
}

SPECIALIZED void
run (Target target, PlateauInputWindow *window, PlateauColumn *column)
{
  /* The words of an element may reach past its block. */
  for (const char *block = window->at; window->end - block >= BLOCK_SIZE + 2 * WORD_SIZE;
       block += BLOCK_SIZE)
    {
      const char *at = window->at;
      guint64 commas = find_commas (block);
      gpointer items = NULL;
      gsize n_items = 0;

      if (commas == 0)
        return;
      if (target != SKIP)
        {
          /* A short array must not leave a column that is mostly room. */
          if (column->capacity - column->len < BLOCK_SIZE / 2
              && (column->len < BLOCK_SIZE / 8 || !plateau_column_reserve (column, BLOCK_SIZE / 2)))
            return;
          items = column->data;
          n_items = column->len;
        }

      for (; commas != 0; commas &= commas - 1, n_items++)
        {
          const char *comma = block + __builtin_ctzll (commas);

          if (!take_element (target, at, comma - at, items, n_items))
            break;
          at = comma + 1;
        }

      window->at = at;
      if (target != SKIP)
        column->len = n_items;
      if (commas != 0)
        return;
    }
}

void
plateau_json_run_skip (PlateauInputWindow *window)
{
  run (SKIP, window, NULL);
}

void
plateau_json_run_indexes (PlateauInputWindow *window, PlateauColumn *column)
{
  run (INDEXES, window, column);
}

void
plateau_json_run_narrow (PlateauInputWindow *window, PlateauColumn *column)
{
  run (NARROW, window, column);
}

void
plateau_json_run_doubles (PlateauInputWindow *window, PlateauColumn *column)
{
  run (DOUBLES, window, column);
}
