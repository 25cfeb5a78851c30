/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-result.h"

/* A narrower box is a hair in any window. */
#define VISIBLE_SHARE 0.005
/* Of the weight under own code. The rest is a few flat boxes in Compact. */
#define LEAST_OWN_SHARE 0.2

PlateauResult *
plateau_result_ref (PlateauResult *result)
{
  return g_atomic_rc_box_acquire (result);
}

static void
clear_runs (gpointer data)
{
  PlateauRuns *runs = data;

  g_free (runs->ids);
  g_free (runs->costs);
  g_free (runs->values);
  g_free (runs->stacks);
  g_free (runs->starts);
}

void
plateau_runs_unref (PlateauRuns *runs)
{
  g_atomic_rc_box_release_full (runs, clear_runs);
}

static void
free_comparison (PlateauComparison *comparison)
{
  for (int side = 0; side < PLATEAU_N_SIDES; side++)
    plateau_result_unref (comparison->sides[side]);
  plateau_tree_pair_clear (&comparison->pair);
  plateau_runs_unref (comparison->runs);
  g_free (comparison->differs);
  g_free (comparison);
}

static void
clear_result (gpointer data)
{
  PlateauResult *result = data;

  g_object_unref (result->profile);
  plateau_query_free (result->query);
  g_free (result->rows);
  g_free (result->functions);
  g_free (result->module_totals);
  g_free (result->own_modules);
  g_clear_pointer (&result->intervals, plateau_intervals_unref);
  plateau_tree_clear (&result->tree);
  g_free (result->stack_nodes);
  g_free (result->node_states);
  g_clear_pointer (&result->stack_states, g_atomic_rc_box_release);
  g_clear_pointer (&result->stack_weights, g_atomic_rc_box_release);
  g_clear_pointer (&result->stacks_left_out, g_atomic_rc_box_release);
  g_clear_pointer (&result->source, plateau_result_unref);
  g_clear_pointer (&result->comparison, free_comparison);
}

void
plateau_result_unref (PlateauResult *result)
{
  g_atomic_rc_box_release_full (result, clear_result);
}

guint32 *
plateau_find_owners (const PlateauResult *result)
{
  const PlateauTree *tree = &result->upright->tree;
  guint32 *owners = g_new (guint32, tree->n_nodes);

  owners[0] = PLATEAU_NONE;
  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];
      guint32 module = result->profile->functions[node->function].module;

      owners[i] = result->own_modules[module] ? i : owners[node->parent];
    }
  return owners;
}

gboolean
plateau_result_needs_compact (const PlateauResult *full, guint32 n_rows)
{
  const PlateauTree *tree = &full->tree;
  g_autofree guint8 *in_own = NULL;
  gboolean tall = FALSE;
  double own = 0;

  if (n_rows >= tree->n_depths)
    return FALSE;
  in_own = g_new0 (guint8, tree->n_nodes);
  for (guint32 id = 1; id < tree->n_nodes; id++)
    {
      const PlateauNode *node = &tree->nodes[id];

      if (plateau_tree_get_function (tree, id) == PLATEAU_NONE)
        continue;
      in_own[id] = in_own[node->parent]
                   || full->own_modules[full->profile->functions[node->function].module];
      own += in_own[id] && !in_own[node->parent] ? node->width : 0;
      tall |= node->depth >= n_rows && node->width >= VISIBLE_SHARE * tree->nodes[0].width;
    }
  return tall && own >= LEAST_OWN_SHARE * tree->nodes[0].width;
}

gboolean
plateau_result_has_negative_weight (const PlateauResult *result)
{
  /* In a tip, other frames' weights may outweigh a negative one. */
  result = result->full;
  for (guint32 id = 0; id < result->tree.n_nodes; id++)
    if (result->tree.nodes[id].self < 0
        || (result->comparison != NULL
            && result->comparison->pair.sides[PLATEAU_BEFORE].nodes[id].self < 0))
      return TRUE;
  return FALSE;
}

gboolean
plateau_result_has_marker (const PlateauResult *result, guint32 marker)
{
  const PlateauMarker *entry = &result->profile->markers[marker];
  PlateauIntervalList list = plateau_intervals_get (result->intervals, entry->track);

  return plateau_interval_list_overlaps (&list, entry->start, entry->end);
}
