/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-marker-sender.h"

#include "plateau-bisect.h"
#include "plateau-transforms.h"

#define MIN_STACKS 5
/* Stacks may be very deep, so only this many are walked, spread evenly. */
#define MAX_STACKS 200

/* Of the last sample that starts within @marker, unless it has a stack of its own. */
static guint32
find_stack (const PlateauResult *result, const PlateauMarker *marker)
{
  const double *values = NULL;
  const PlateauSamples *table =
      plateau_profile_get_samples (result->profile, marker->track, result->metric, &values);
  guint32 after;

  if (marker->cause != PLATEAU_NONE || table == NULL || table->order != PLATEAU_ORDER_TIME)
    return marker->cause;
  after = PLATEAU_BISECT (row, 0, table->n_rows, table->start[row] >= marker->end);
  return after > 0 && table->start[after - 1] >= marker->start ? table->stack[after - 1]
                                                               : PLATEAU_NONE;
}

/* A library inside the program's tree sends on behalf of its caller, so that is preferred. */
static guint32
find_own_function (const PlateauResult *result, guint32 stack)
{
  const PlateauProfile *profile = result->profile;
  guint32 local = PLATEAU_NONE;

  for (; stack != PLATEAU_NONE; stack = profile->stacks[stack].parent)
    {
      guint32 function = profile->frames[profile->stacks[stack].frame].function;
      guint32 module = profile->functions[function].module;

      if (!result->own_modules[module]
          || plateau_query_folds_inlined (result->query, profile, stack))
        continue;
      if (profile->modules[module].kind != PLATEAU_MODULE_LOCAL)
        return function;
      if (local == PLATEAU_NONE)
        local = function;
    }
  return local;
}

guint32
plateau_find_marker_sender (const PlateauResult *result, const GArray *markers, guint32 marker)
{
  const PlateauMarker *like = &result->profile->markers[marker];
  g_autoptr (GArray) stacks = g_array_new (FALSE, FALSE, sizeof (guint32));
  guint32 senders[MAX_STACKS];
  guint n_senders;

  for (guint i = 0; i < markers->len; i++)
    {
      const PlateauMarker *other = &result->profile->markers[g_array_index (markers, guint32, i)];
      guint32 stack = other->name == like->name && other->group == like->group
                          ? find_stack (result, other)
                          : PLATEAU_NONE;

      if (stack != PLATEAU_NONE)
        g_array_append_val (stacks, stack);
    }

  n_senders = stacks->len >= MIN_STACKS ? MIN (stacks->len, MAX_STACKS) : 0;
  for (guint i = 0; i < n_senders; i++)
    senders[i] = find_own_function (
        result, g_array_index (stacks, guint32, (guint64)i * stacks->len / n_senders));
  for (guint i = 0; i < n_senders; i++)
    {
      guint votes = 0;

      for (guint j = i; j < n_senders; j++)
        votes += senders[j] == senders[i];
      if (votes > n_senders / 2)
        return senders[i];
    }
  return PLATEAU_NONE;
}
