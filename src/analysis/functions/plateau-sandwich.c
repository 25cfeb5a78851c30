/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-sandwich.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-pages.h"
#include "plateau-tree-invert.h"

/* Past both limits, the callers are quadratic in a very deep stack and would take minutes. */
#define MAX_STEPS (1 << 24)
#define MAX_STEPS_PER_NODE 256

/* Merges the subtrees of @function's outermost calls, and adds those calls to @calls. */
static void
build_callees (PlateauTree *callees,
               PlateauColumn *calls,
               const PlateauResult *result,
               guint32 function)
{
  const PlateauTree *tree = &result->tree;
  PlateauBudget *budget = calls->budget;
  g_autofree guint32 *node_links = plateau_pages_new (guint32, tree->n_nodes);
  g_auto (PlateauColumn) links = PLATEAU_COLUMN (PlateauLink, budget);
  g_auto (PlateauPaths) paths = { 0 };
  g_autofree PlateauWeight *weights = NULL;
  g_autofree guint32 *categories = NULL;
  g_autofree guint32 *path_nodes = NULL;

  node_links[0] = PLATEAU_NONE;
  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      PlateauLink link = { node_links[tree->nodes[i].parent], tree->nodes[i].function };

      node_links[i] = PLATEAU_NONE;
      if (link.parent == PLATEAU_NONE && link.function != function)
        continue;
      if (link.parent == PLATEAU_NONE)
        plateau_column_push (calls, guint32, i);
      node_links[i] = (guint32)links.len;
      plateau_column_push (&links, PlateauLink, link);
    }
  if (!plateau_budget_charge (budget, links.len * PLATEAU_BYTES_PER_LINK)
      || !plateau_paths_init (&paths, result->profile, links.data, (guint32)links.len, budget))
    return;

  weights = plateau_pages_new0 (PlateauWeight, paths.n_paths);
  categories = plateau_paths_new_categories (&paths);
  for (guint32 i = 1; i < tree->n_nodes; i++)
    if (node_links[i] != PLATEAU_NONE)
      {
        weights[paths.link_paths[node_links[i]]].value += tree->nodes[i].self;
        plateau_category_merge (&categories[paths.link_paths[node_links[i]]],
                                plateau_node_pack_category (&tree->nodes[i]));
      }
  path_nodes =
      plateau_tree_build (callees, &paths, weights, categories, result->query->order, budget);

  /* Nodes know their samples and GC time only as totals, so those are added afterwards. */
  for (guint32 i = 1; path_nodes != NULL && i < tree->n_nodes; i++)
    {
      guint32 id = node_links[i] != PLATEAU_NONE ? path_nodes[paths.link_paths[node_links[i]]]
                                                 : PLATEAU_NONE;

      if (id != PLATEAU_NONE)
        {
          callees->nodes[id].samples += tree->nodes[i].samples;
          callees->nodes[id].gc += tree->nodes[i].gc;
        }
    }
}

/* The callers are the inverted tree of the paths that lead to @calls. */
static gboolean
build_callers (PlateauTree *callers,
               const PlateauColumn *calls,
               const PlateauResult *result,
               guint32 function,
               GError **error)
{
  const PlateauTree *tree = &result->tree;
  g_autofree guint32 *node_paths = g_new0 (guint32, tree->n_nodes);
  g_auto (PlateauPaths) paths = { .n_paths = 1 };
  g_autofree PlateauWeight *weights = NULL;
  g_autofree guint32 *categories = NULL;
  g_autofree guint32 *path_nodes = NULL;
  guint64 n_steps = 0;

  for (gsize i = 0; i < calls->len; i++)
    {
      guint32 id = plateau_column_at (calls, guint32, i);

      n_steps += tree->nodes[id].depth;
      for (; id != 0 && node_paths[id] == 0; id = tree->nodes[id].parent)
        node_paths[id] = paths.n_paths++;
    }
  if (n_steps > MAX_STEPS && n_steps / tree->n_nodes > MAX_STEPS_PER_NODE)
    {
      g_set_error_literal (
          error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE,
          _ ("This function is called from too many deep stacks: its callers pass the limit of "
             "the Callers view. Fold recursion, hide frames or choose a range first"));
      return FALSE;
    }
  if (!plateau_budget_charge (calls->budget, paths.n_paths * PLATEAU_BYTES_PER_LINK))
    return plateau_budget_check (calls->budget, error);

  /* Numbered again in the tree's order, so that parents come first. */
  paths.paths = g_new0 (PlateauLink, paths.n_paths);
  weights = g_new0 (PlateauWeight, paths.n_paths);
  categories = g_new0 (guint32, paths.n_paths);
  for (guint32 id = 1, path = 1; path < paths.n_paths; id++)
    if (node_paths[id] != 0)
      {
        const PlateauNode *node = &tree->nodes[id];

        paths.paths[path] = (PlateauLink){ node_paths[node->parent], node->function };
        categories[path] = plateau_node_pack_category (node);
        if (node->function == function)
          weights[path] = (PlateauWeight){ node->total, node->samples, node->gc };
        node_paths[id] = path++;
      }
  path_nodes = plateau_tree_build_inverted (callers, result->profile, &paths, weights, categories,
                                            result->query->order, calls->budget, error);
  return path_nodes != NULL;
}

static PlateauSandwich *
build_sandwich (const PlateauResult *result,
                guint32 function,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (PlateauSandwich) sandwich = g_atomic_rc_box_new0 (PlateauSandwich);
  PlateauBudget budget = { .cancellable = cancellable };
  g_auto (PlateauColumn) calls = PLATEAU_COLUMN (guint32, &budget);

  sandwich->function = function;
  if (plateau_budget_charge (&budget, (guint64)result->tree.n_nodes * sizeof (guint32)))
    build_callees (&sandwich->callees, &calls, result, function);
  if (!plateau_budget_check (&budget, error)
      || !build_callers (&sandwich->callers, &calls, result, function, error))
    return NULL;

  sandwich->callees.nodes[0].samples = sandwich->callers.nodes[0].samples;
  sandwich->callees.nodes[0].gc = sandwich->callers.nodes[0].gc;
  return g_steal_pointer (&sandwich);
}

PlateauSandwich *
plateau_sandwich_new (const PlateauResult *result,
                      guint32 function,
                      GCancellable *cancellable,
                      GError **error)
{
  const PlateauComparison *comparison = result->comparison;
  PlateauBudget budget = { .cancellable = cancellable };
  g_autoptr (PlateauSandwich) before = NULL;
  g_autoptr (PlateauSandwich) after = NULL;
  g_autoptr (PlateauSandwich) sandwich = NULL;

  g_return_val_if_fail (plateau_result_has_tree (result), NULL);

  if (comparison == NULL)
    return build_sandwich (result->upright, function, cancellable, error);
  before =
      build_sandwich (comparison->sides[PLATEAU_BEFORE]->upright, function, cancellable, error);
  if (before != NULL)
    after =
        build_sandwich (comparison->sides[PLATEAU_AFTER]->upright, function, cancellable, error);
  if (after == NULL)
    return NULL;

  sandwich = g_atomic_rc_box_new0 (PlateauSandwich);
  sandwich->function = function;
  plateau_tree_pair_init (&sandwich->caller_pair, &sandwich->callers,
                          (const PlateauTree *[]){ &before->callers, &after->callers },
                          comparison->scale, result->profile, result->query->order, NULL, &budget);
  plateau_tree_pair_init (&sandwich->callee_pair, &sandwich->callees,
                          (const PlateauTree *[]){ &before->callees, &after->callees },
                          comparison->scale, result->profile, result->query->order, NULL, &budget);
  return plateau_budget_check (&budget, error) ? g_steal_pointer (&sandwich) : NULL;
}

PlateauSandwich *
plateau_sandwich_ref (PlateauSandwich *sandwich)
{
  return g_atomic_rc_box_acquire (sandwich);
}

static void
clear_sandwich (gpointer data)
{
  PlateauSandwich *sandwich = data;

  plateau_tree_pair_clear (&sandwich->caller_pair);
  plateau_tree_pair_clear (&sandwich->callee_pair);
  plateau_tree_clear (&sandwich->callers);
  plateau_tree_clear (&sandwich->callees);
}

void
plateau_sandwich_unref (PlateauSandwich *sandwich)
{
  g_atomic_rc_box_release_full (sandwich, clear_sandwich);
}
