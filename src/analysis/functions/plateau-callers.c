/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-callers.h"

#include <math.h>

#include "plateau-owners.h"

typedef struct
{
  const PlateauTree *tree;
  const PlateauProfile *profile;
  guint32 *walk;  /* the nodes, depth first */
  guint32 *until; /* per slot: where the last node counted for it ends; 0 if there was none */
  double *totals; /* per slot */
  const PlateauResult *result;
  PlateauTally (*sides)[PLATEAU_N_SIDES]; /* per slot, in a comparison */
} Tally;

static Tally
tally_new (const PlateauResult *result)
{
  const PlateauTree *tree = &result->upright->tree;
  /* A slot per function, and the last for PLATEAU_NONE. */
  gsize n_slots = (gsize)result->profile->n_functions + 1;
  Tally tally = { tree,
                  result->profile,
                  g_new0 (guint32, tree->n_nodes),
                  g_new0 (guint32, n_slots),
                  g_new0 (double, n_slots),
                  result->upright };

  if (result->comparison != NULL)
    tally.sides = g_malloc0_n (n_slots, sizeof *tally.sides);
  for (guint32 i = 0; i < tree->n_nodes; i++)
    tally.walk[tree->enter[i]] = i;
  return tally;
}

/* Nodes come depth first. One under the last that counted holds only samples that are in already.
 */
static void
tally_add (Tally *tally, guint32 function, guint32 node)
{
  guint32 slot = MIN (function, tally->profile->n_functions);

  if (tally->tree->enter[node] < tally->until[slot])
    return;
  tally->until[slot] = tally->tree->leave[node];
  tally->totals[slot] += tally->tree->nodes[node].total;
  if (tally->sides != NULL)
    plateau_tallies_add_total (tally->sides[slot], tally->result, node);
}

static guint32
get_rank (const PlateauProfile *profile, guint32 function)
{
  return function == PLATEAU_NONE ? PLATEAU_NONE : profile->name_rank[function];
}

static int
compare_calls (gconstpointer a, gconstpointer b, gpointer profile)
{
  const PlateauCall *left = a;
  const PlateauCall *right = b;
  double order = plateau_delta_get_size (&right->change) - plateau_delta_get_size (&left->change);

  if (order != 0)
    return order < 0 ? -1 : 1;
  if (fabs (left->total) != fabs (right->total))
    return fabs (left->total) > fabs (right->total) ? -1 : 1;
  return get_rank (profile, left->function) < get_rank (profile, right->function) ? -1 : 1;
}

static GArray *
tally_finish (Tally *tally)
{
  guint32 n_functions = tally->profile->n_functions;
  GArray *calls = g_array_new (FALSE, FALSE, sizeof (PlateauCall));

  for (guint32 slot = 0; slot <= n_functions; slot++)
    if (tally->until[slot] > 0)
      {
        PlateauCall call = { slot < n_functions ? slot : PLATEAU_NONE, tally->totals[slot] };

        if (tally->sides != NULL)
          call.change = plateau_delta_new (tally->result, tally->sides[slot][PLATEAU_BEFORE],
                                           tally->sides[slot][PLATEAU_AFTER]);
        g_array_append_val (calls, call);
      }
  g_array_sort_with_data (calls, compare_calls, (gpointer)tally->profile);
  g_free (tally->walk);
  g_free (tally->until);
  g_free (tally->totals);
  g_free (tally->sides);
  return calls;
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
list_calls (const PlateauResult *result, const guint32 *functions, guint n_functions, gboolean up)
{
  g_autofree guint8 *wanted = mark_functions (result->profile, functions, n_functions);
  Tally tally = tally_new (result);
  const PlateauNode *nodes = tally.tree->nodes;

  for (guint32 place = 1; place < tally.tree->n_nodes; place++)
    {
      guint32 node = tally.walk[place];
      guint32 callee = nodes[node].function;
      guint32 caller = nodes[nodes[node].parent].function;

      if (caller != PLATEAU_NONE && wanted[up ? callee : caller])
        tally_add (&tally, up ? caller : callee, node);
    }
  return tally_finish (&tally);
}

GArray *
plateau_list_callers (const PlateauResult *result, const guint32 *functions, guint n_functions)
{
  return list_calls (result, functions, n_functions, TRUE);
}

GArray *
plateau_list_callees (const PlateauResult *result, const guint32 *functions, guint n_functions)
{
  return list_calls (result, functions, n_functions, FALSE);
}

GArray *
plateau_list_own_callers_of_all (const PlateauResult *result,
                                 const guint32 *functions,
                                 guint n_functions)
{
  g_autofree guint8 *wanted = mark_functions (result->profile, functions, n_functions);
  g_autofree guint32 *owners = plateau_find_owners (result);
  Tally tally = tally_new (result);

  for (guint32 place = 1; place < tally.tree->n_nodes; place++)
    {
      const PlateauNode *node = &tally.tree->nodes[tally.walk[place]];

      if (wanted[node->function])
        tally_add (&tally, owners[node->parent], tally.walk[place]);
    }
  return tally_finish (&tally);
}

GArray *
plateau_list_own_callers (const PlateauResult *result, guint32 function)
{
  return plateau_list_own_callers_of_all (result, &function, 1);
}

double
plateau_weigh_functions (const PlateauResult *result, const guint32 *functions, guint n_functions)
{
  const PlateauTree *tree = &result->upright->tree;
  g_autofree guint8 *wanted = mark_functions (result->profile, functions, n_functions);
  g_autofree guint8 *counted = g_new0 (guint8, tree->n_nodes);
  double total = 0;

  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];

      counted[i] = counted[node->parent] || wanted[node->function];
      if (counted[i] && !counted[node->parent])
        total += node->total;
    }
  return total;
}
