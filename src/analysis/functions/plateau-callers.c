/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-callers.h"

#include <math.h>

typedef enum
{
  CALLERS,
  CALLEES,
  OWN_CALLERS,
} Relation;

/* What is summed for one related function. */
typedef struct
{
  guint32 until; /* where in the walk the last node counted ends; 0 if there was none */
  double total;
} Sum;

static int
compare_calls (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint32 *rank = data;
  const PlateauCall *left = a;
  const PlateauCall *right = b;
  double order = plateau_delta_get_size (&right->change) - plateau_delta_get_size (&left->change);

  if (order != 0)
    return order < 0 ? -1 : 1;
  if (fabs (left->total) != fabs (right->total))
    return fabs (left->total) > fabs (right->total) ? -1 : 1;
  if (left->function == PLATEAU_NONE || right->function == PLATEAU_NONE)
    return left->function == PLATEAU_NONE ? 1 : -1;
  return rank[left->function] < rank[right->function] ? -1 : 1;
}

static guint8 *
mark_functions (const PlateauProfile *profile, const guint32 *functions, guint n_functions)
{
  guint8 *marked = g_new0 (guint8, (gsize)profile->n_functions + 1);

  for (guint i = 0; i < n_functions; i++)
    if (functions[i] < profile->n_functions)
      marked[functions[i]] = TRUE;
  return marked;
}

static GArray *
list_calls (const PlateauResult *result,
            const guint32 *functions,
            guint n_functions,
            Relation relation)
{
  const PlateauTree *tree = &result->upright->tree;
  guint32 last = result->profile->n_functions; /* the slot of PLATEAU_NONE */
  g_autofree guint8 *wanted = mark_functions (result->profile, functions, n_functions);
  g_autofree guint32 *owners = relation == OWN_CALLERS ? plateau_find_owners (result) : NULL;
  g_autofree guint32 *walk = plateau_tree_dup_walk (tree);
  g_autofree Sum *sums = g_new0 (Sum, (gsize)last + 1);
  g_autofree PlateauTally (*sides)[PLATEAU_N_SIDES] =
      result->comparison != NULL ? g_malloc0_n ((gsize)last + 1, sizeof *sides) : NULL;
  GArray *calls = g_array_new (FALSE, FALSE, sizeof (PlateauCall));

  for (guint32 place = 1; place < tree->n_nodes; place++)
    {
      const PlateauNode *node = &tree->nodes[walk[place]];
      guint32 above = owners != NULL ? owners[node->parent] : node->parent;
      guint32 caller = above != PLATEAU_NONE ? tree->nodes[above].function : PLATEAU_NONE;
      guint32 slot = relation == CALLEES ? node->function : MIN (caller, last);

      /* A node under the last one counted holds only samples that are in the sum already. */
      if ((caller == PLATEAU_NONE && owners == NULL)
          || !wanted[relation == CALLEES ? caller : node->function] || place < sums[slot].until)
        continue;
      sums[slot] = (Sum){ tree->leave[walk[place]], sums[slot].total + node->total };
      if (sides != NULL)
        plateau_tallies_add_total (sides[slot], result->upright, walk[place]);
    }

  for (guint32 slot = 0; slot <= last; slot++)
    if (sums[slot].until > 0)
      {
        PlateauCall call = { slot < last ? slot : PLATEAU_NONE, sums[slot].total };

        if (sides != NULL)
          call.change =
              plateau_delta_new (result, sides[slot][PLATEAU_BEFORE], sides[slot][PLATEAU_AFTER]);
        g_array_append_val (calls, call);
      }
  g_array_sort_with_data (calls, compare_calls, result->profile->name_rank);
  return calls;
}

GArray *
plateau_list_callers (const PlateauResult *result, const guint32 *functions, guint n_functions)
{
  return list_calls (result, functions, n_functions, CALLERS);
}

GArray *
plateau_list_callees (const PlateauResult *result, const guint32 *functions, guint n_functions)
{
  return list_calls (result, functions, n_functions, CALLEES);
}

GArray *
plateau_list_own_callers (const PlateauResult *result, const guint32 *functions, guint n_functions)
{
  return list_calls (result, functions, n_functions, OWN_CALLERS);
}

double
plateau_weigh_functions (const PlateauResult *result, const guint32 *functions, guint n_functions)
{
  g_autofree guint8 *wanted = mark_functions (result->profile, functions, n_functions);

  return plateau_tree_sum_functions (&result->upright->tree, wanted).value;
}
