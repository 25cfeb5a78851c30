/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-sandwich.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-map.h"
#include "plateau-pages.h"
#include "plateau-tree-build.h"

/* Beyond both, the ways up are quadratic in a very deep stack, and would take minutes. */
#define MAX_STEPS (1 << 24)
#define MAX_STEPS_PER_NODE 256

/* What a link stands for. Nodes know samples and gc only as totals, which paths cannot carry. */
typedef struct
{
  double self;
  double samples;
  double gc;
  guint32 category;
} Part;

/* One of the two trees, while it is gathered. */
typedef struct
{
  PlateauColumn links;
  PlateauColumn parts; /* per link */
} Half;

#define HALF(budget) ((Half){ PLATEAU_COLUMN (PlateauLink, budget), PLATEAU_COLUMN (Part, budget) })

static void
half_clear (Half *half)
{
  plateau_column_clear (&half->links);
  plateau_column_clear (&half->parts);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Half, half_clear)

static void
half_add (Half *half, PlateauLink link, Part part)
{
  plateau_column_push (&half->links, PlateauLink, link);
  plateau_column_push (&half->parts, Part, part);
}

static void
half_build (Half *half, const PlateauResult *result, PlateauTree *tree)
{
  PlateauBudget *budget = half->links.budget;
  const Part *parts = half->parts.data;
  guint32 n_links = (guint32)half->links.len;
  g_auto (PlateauPaths) paths = { 0 };
  g_autofree PlateauWeight *weights = NULL;
  g_autofree guint32 *categories = NULL;
  g_autofree guint32 *nodes = NULL;

  if (!plateau_budget_charge (budget, n_links * PLATEAU_BYTES_PER_LINK)
      || !plateau_paths_init (&paths, result->profile, half->links.data, n_links, budget))
    return;
  weights = plateau_pages_new0 (PlateauWeight, paths.n_paths);
  categories = plateau_paths_new_categories (&paths);
  for (guint32 i = 0; i < n_links; i++)
    {
      weights[paths.link_paths[i]].value += parts[i].self;
      plateau_category_merge (&categories[paths.link_paths[i]], parts[i].category);
    }
  nodes = plateau_tree_build (tree, &paths, weights, categories, result->query->order, budget);
  if (nodes == NULL)
    return;

  for (guint32 i = 0; i < n_links; i++)
    {
      guint32 node = nodes[paths.link_paths[i]];

      if (node != PLATEAU_NONE)
        {
          tree->nodes[node].samples += parts[i].samples;
          tree->nodes[node].gc += parts[i].gc;
        }
      /* The root has the function as its only child. */
      if (paths.link_paths[i] == 1)
        {
          tree->nodes[0].samples += parts[i].samples;
          tree->nodes[0].gc += parts[i].gc;
        }
    }
}

/* The ways up from all calls can be far longer than the tree is large, so @known merges them. */
static void
add_callers (Half *callers, PlateauMap *known, const PlateauTree *tree, guint32 call)
{
  guint32 link = PLATEAU_NONE;

  for (guint32 node = call; node != 0; node = tree->nodes[node].parent)
    {
      PlateauLink step = { link, tree->nodes[node].function };
      Part *part;

      link = plateau_map_intern (known, PLATEAU_PAIR (step.parent, step.function),
                                 (guint32)callers->links.len);
      if (link >= callers->parts.len)
        half_add (callers, step, (Part){ .category = PLATEAU_NONE });
      if (known->budget->exhausted)
        return;

      part = &plateau_column_at (&callers->parts, Part, link);
      plateau_category_merge (&part->category, tree->nodes[node].category);
      part->samples += tree->nodes[call].samples;
      part->gc += tree->nodes[call].gc;
      if (tree->nodes[node].parent == 0)
        part->self += tree->nodes[call].total;
    }
}

/* Gives each node in @function its link among the callees, and the others PLATEAU_NONE. Returns how
 * many steps it is from all of the outermost calls to the root. */
static guint64
add_callees (Half *callees, guint32 *node_links, const PlateauTree *tree, guint32 function)
{
  guint64 n_steps = 0;

  node_links[0] = PLATEAU_NONE;
  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];
      guint32 above = node_links[node->parent];

      node_links[i] = PLATEAU_NONE;
      if (above == PLATEAU_NONE && node->function != function)
        continue;
      if (plateau_budget_is_spent (callees->links.budget))
        break;
      if (above == PLATEAU_NONE)
        n_steps += node->depth;
      node_links[i] = (guint32)callees->links.len;
      half_add (callees, (PlateauLink){ above, node->function },
                (Part){ node->self, node->samples, node->gc, node->category });
    }
  return n_steps;
}

static gboolean
gather (Half *callers, Half *callees, const PlateauTree *tree, guint32 function, GError **error)
{
  PlateauBudget *budget = callers->links.budget;
  g_auto (PlateauColumn) column = PLATEAU_COLUMN (guint32, budget);
  g_auto (PlateauMap) known = PLATEAU_MAP (budget);
  guint32 *node_links;
  guint64 n_steps;

  if (!plateau_column_reserve (&column, tree->n_nodes))
    return plateau_budget_check (budget, error);
  node_links = plateau_pages_prepare (column.data, tree->n_nodes * sizeof *node_links);
  n_steps = add_callees (callees, node_links, tree, function);
  if (n_steps > MAX_STEPS && n_steps / tree->n_nodes > MAX_STEPS_PER_NODE)
    {
      g_set_error_literal (
          error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE,
          _ ("This function is called from too many deep stacks: its callers pass the limit of "
             "the Callers view. Fold recursion, hide frames or choose a range first"));
      return FALSE;
    }

  for (guint32 i = 1; i < tree->n_nodes && !budget->exhausted; i++)
    if (node_links[i] != PLATEAU_NONE && node_links[tree->nodes[i].parent] == PLATEAU_NONE
        && !plateau_budget_is_spent (budget))
      add_callers (callers, &known, tree, i);
  return plateau_budget_check (budget, error);
}

static PlateauSandwich *
build_sandwich (const PlateauResult *result,
                guint32 function,
                GCancellable *cancellable,
                GError **error)
{
  g_autoptr (PlateauSandwich) sandwich = g_atomic_rc_box_new0 (PlateauSandwich);
  PlateauBudget budget = { .cancellable = cancellable };
  g_auto (Half) callers = HALF (&budget);
  g_auto (Half) callees = HALF (&budget);

  if (!gather (&callers, &callees, &result->upright->tree, function, error))
    return NULL;

  sandwich->function = function;
  half_build (&callers, result, &sandwich->callers);
  half_build (&callees, result, &sandwich->callees);
  return plateau_budget_check (&budget, error) ? g_steal_pointer (&sandwich) : NULL;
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
    return build_sandwich (result, function, cancellable, error);
  before = build_sandwich (comparison->sides[PLATEAU_BEFORE], function, cancellable, error);
  if (before != NULL)
    after = build_sandwich (comparison->sides[PLATEAU_AFTER], function, cancellable, error);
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
