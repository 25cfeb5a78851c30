/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-callers.h"
#include "plateau-summary-sections.h"

/* Shares of the whole below which the section, and a row, are not worth their room. */
#define MIN_BLOCKED 0.1
#define MIN_ROW 0.005

/* Per node: its blocked self weight. A wait ends in the kernel's scheduler, which says nothing, so
 * kernel frames give theirs to the frame that entered the kernel. */
static double *
weigh_waits (const PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;
  const PlateauNode *nodes = result->tree.nodes;
  double *waits = g_new0 (double, result->tree.n_nodes);

  for (guint32 i = 0; i < profile->n_stacks; i++)
    if (result->stack_nodes[i] != PLATEAU_NONE)
      waits[result->stack_nodes[i]] +=
          result->stack_states != NULL ? result->stack_states[i].blocked : result->stack_weights[i];
  for (guint32 i = result->tree.n_nodes; i-- > 1;)
    if (nodes[i].parent != 0
        && profile->modules[profile->functions[nodes[i].function].module].kind
               == PLATEAU_MODULE_KERNEL)
      {
        waits[nodes[i].parent] += waits[i];
        waits[i] = 0;
      }
  return waits;
}

static guint32
find_largest (const double *weights, guint32 n_weights)
{
  guint32 best = 0;

  for (guint32 i = 1; i < n_weights; i++)
    if (weights[i] > weights[best])
      best = i;
  return best;
}

static void
add_row (PlateauSummarySection *section,
         const PlateauResult *result,
         const double *waits,
         const guint32 *owners,
         guint32 function,
         double weight)
{
  const PlateauProfile *profile = result->profile;
  const PlateauNode *nodes = result->tree.nodes;
  g_autofree double *by_owner = g_new0 (double, profile->n_functions);
  char *detail = NULL;
  PlateauSummaryRow *row;
  guint32 node = PLATEAU_NONE;
  guint32 owner;

  for (guint32 i = 1; i < result->tree.n_nodes; i++)
    if (nodes[i].function == function)
      {
        if (node == PLATEAU_NONE || waits[i] > waits[node])
          node = i;
        if (owners[i] != PLATEAU_NONE && owners[i] != i)
          by_owner[nodes[owners[i]].function] += waits[i];
      }
  owner = find_largest (by_owner, profile->n_functions);
  if (by_owner[owner] > weight / 2)
    {
      g_autofree char *name = plateau_summary_dup_brief_name (profile, owner);

      /* Translators: the function that makes a call. */
      detail = g_strdup_printf (_ ("mostly from %s"), name);
    }

  row = plateau_summary_section_add (section, plateau_profile_dup_function_cell (profile, function),
                                     detail);
  row->evidence = PLATEAU_EVIDENCE_FUNCTION;
  row->function = function;
  row->node = node;
  plateau_summary_row_set_share (row, result, weight, result->whole);
}

void
plateau_summarize_blocked (PlateauSummarySection *section,
                           const PlateauResult *result,
                           PlateauBudget *budget)
{
  const PlateauProfile *profile = result->profile;
  g_autofree double *waits = NULL;
  g_autofree double *weights = NULL;
  g_autofree guint32 *owners = NULL;

  if (result->comparison != NULL
      || !plateau_state_is_offered (profile, result->metric, PLATEAU_STATE_BLOCKED)
      || (result->stack_states == NULL && result->query->state != PLATEAU_STATE_BLOCKED)
      || result->states[PLATEAU_STATE_BLOCKED] <= result->whole * MIN_BLOCKED
      || result->n_functions == 0
      || !plateau_budget_charge (budget, (guint64)result->tree.n_nodes * 12
                                             + (guint64)profile->n_functions * 16))
    return;

  waits = weigh_waits (result);
  owners = plateau_find_owners (result);
  weights = g_new0 (double, profile->n_functions);
  for (guint32 i = 1; i < result->tree.n_nodes; i++)
    weights[result->tree.nodes[i].function] += waits[i];
  while (section->n_rows < PLATEAU_SUMMARY_MAX_ROWS && !plateau_budget_is_spent (budget))
    {
      guint32 function = find_largest (weights, profile->n_functions);

      if (weights[function] <= result->whole * MIN_ROW)
        break;
      add_row (section, result, waits, owners, function, weights[function]);
      weights[function] = 0;
      section->title = _ ("Blocked in");
    }
}
