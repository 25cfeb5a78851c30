/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-speedscope-samples.h"

#include "plateau-json-words.h"
#include "plateau-prefix.h"

/* Takes a sample that is wholly in the window and written like [1,2] or [1, 2], reading only what
 * it does not share with the last such sample. Consumes nothing of any other. */
static gboolean
take_plain_sample (PlateauInputWindow *window,
                   PlateauPrefix *prefix,
                   PlateauStackTable *stacks,
                   guint32 *stack)
{
  const char *text = window->at + 1;
  const char *close = memchr (text, ']', window->end - text);
  PlateauPrefixStep step;
  gsize length;

  if (close == NULL || window->end - close < WORD_SIZE)
    return FALSE;

  length = close + 1 - text;
  step = plateau_prefix_resume (prefix, text, length);
  while (step.next < length)
    {
      const char *at = text + step.next + (text[step.next] == ' ');
      guint n_digits = word_read_number (at, &step.key);

      if (n_digits == 0 || (at[n_digits] != ',' && at[n_digits] != ']'))
        return FALSE;
      step.stack = plateau_stack_table_intern (stacks, step.stack, step.key);
      step.next = at + n_digits + 1 - text;
      plateau_prefix_add_step (prefix, step);
    }

  window->at = close + 1;
  *stack = step.stack;
  return TRUE;
}

static guint32
read_any_sample (PlateauJson *json, PlateauColumn *indexes, PlateauStackTable *stacks)
{
  guint32 stack = PLATEAU_NONE;

  indexes->len = 0;
  plateau_json_read_indexes (json, indexes);
  for (gsize i = 0; i < indexes->len; i++)
    stack = plateau_stack_table_intern (stacks, stack, plateau_column_at (indexes, guint32, i));
  return stack;
}

void
plateau_speedscope_read_samples (PlateauJson *json,
                                 PlateauInput *input,
                                 PlateauStackTable *stacks,
                                 PlateauColumn *samples)
{
  g_auto (PlateauColumn) indexes = PLATEAU_COLUMN (guint32, samples->budget);
  g_auto (PlateauPrefix) prefix = PLATEAU_PREFIX (samples->budget);
  PlateauInputWindow *window = plateau_input_get_window (input);

  PLATEAU_JSON_FOR_ELEMENTS (json)
    {
      guint32 stack;

      if (plateau_json_peek (json) != PLATEAU_JSON_ARRAY
          || !take_plain_sample (window, &prefix, stacks, &stack))
        {
          stack = read_any_sample (json, &indexes, stacks);
          if (plateau_json_failed (json))
            break;
        }
      plateau_column_push (samples, guint32, stack);
    }
}
