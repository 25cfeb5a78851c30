/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-sandwich.h"

#include "plateau-map.h"
#include "plateau-tree-build.h"

/* What nodes know only as totals, so that paths cannot carry it. */
typedef struct
{
  double samples;
  double gc;
} Totals;

/* One of the two trees, while it is gathered. */
typedef struct
{
  GArray *paths;  /* PlateauPath */
  GArray *totals; /* Totals, per path */
  PlateauMap children;
} Half;

static void
half_init (Half *half)
{
  PlateauPath root = { .parent = PLATEAU_NONE, .function = PLATEAU_NONE };

  half->paths = g_array_new (FALSE, FALSE, sizeof (PlateauPath));
  half->totals = g_array_new (FALSE, TRUE, sizeof (Totals));
  half->children = PLATEAU_MAP (NULL);
  g_array_append_val (half->paths, root);
  g_array_set_size (half->totals, 1);
}

static void
half_clear (Half *half)
{
  g_clear_pointer (&half->paths, g_array_unref);
  g_clear_pointer (&half->totals, g_array_unref);
  plateau_map_clear (&half->children);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Half, half_clear)

/* Goes from @parent to the path for @frame, through which all the samples of @weight pass. */
static guint32
half_step (Half *half, guint32 parent, const PlateauNode *frame, const PlateauNode *weight)
{
  PlateauPath fresh = { .parent = parent,
                        .function = frame->function,
                        .category = frame->category };
  guint32 path = plateau_map_intern (&half->children, PLATEAU_PAIR (parent, frame->function),
                                     half->paths->len);

  if (path == half->paths->len)
    {
      g_array_append_val (half->paths, fresh);
      g_array_set_size (half->totals, half->paths->len);
    }
  else if (g_array_index (half->paths, PlateauPath, path).category != frame->category)
    g_array_index (half->paths, PlateauPath, path).category = 0;

  g_array_index (half->totals, Totals, path).samples += weight->samples;
  g_array_index (half->totals, Totals, path).gc += weight->gc;
  return path;
}

static void
half_build (Half *half, const PlateauResult *result, PlateauTree *tree)
{
  PlateauPaths paths = { .paths = &g_array_index (half->paths, PlateauPath, 0),
                         .n_paths = half->paths->len };
  g_autofree guint32 *nodes =
      plateau_tree_build (tree, result->profile, &paths, result->query->order);

  for (guint32 i = 0; i < paths.n_paths && paths.n_paths > 1; i++)
    if (nodes[i] != PLATEAU_NONE)
      {
        /* The root has the function as its only child. */
        const Totals *totals = &g_array_index (half->totals, Totals, MAX (i, 1));

        tree->nodes[nodes[i]].samples = totals->samples;
        tree->nodes[nodes[i]].gc = totals->gc;
      }
}

static void
add_callers (Half *callers, const PlateauTree *tree, guint32 call)
{
  guint32 path = 0;

  for (guint32 node = call; node != 0; node = tree->nodes[node].parent)
    path = half_step (callers, path, &tree->nodes[node], &tree->nodes[call]);
  g_array_index (callers->paths, PlateauPath, path).self.value += tree->nodes[call].total;
}

static PlateauSandwich *
cut_sandwich (const PlateauResult *result, guint32 function, GCancellable *cancellable)
{
  const PlateauTree *tree = &result->upright->tree;
  /* Per node: its path among the callees; 0 outside the function. */
  g_autofree guint32 *node_paths = g_new0 (guint32, tree->n_nodes);
  g_auto (Half) callers = { 0 };
  g_auto (Half) callees = { 0 };
  PlateauSandwich *sandwich;

  half_init (&callers);
  half_init (&callees);
  for (guint32 i = 1; i < tree->n_nodes && !g_cancellable_is_cancelled (cancellable); i++)
    {
      const PlateauNode *node = &tree->nodes[i];
      guint32 above = node_paths[node->parent];

      if (above == 0 && node->function != function)
        continue;
      if (above == 0)
        add_callers (&callers, tree, i);
      node_paths[i] = half_step (&callees, above, node, node);
      g_array_index (callees.paths, PlateauPath, node_paths[i]).self.value += node->self;
    }
  if (g_cancellable_is_cancelled (cancellable))
    return NULL;

  sandwich = g_atomic_rc_box_new0 (PlateauSandwich);
  sandwich->function = function;
  half_build (&callers, result, &sandwich->callers);
  half_build (&callees, result, &sandwich->callees);
  return sandwich;
}

static PlateauSandwich *
compare_sandwiches (const PlateauResult *result, guint32 function, GCancellable *cancellable)
{
  const PlateauComparison *comparison = result->comparison;
  g_autoptr (PlateauSandwich) before =
      cut_sandwich (comparison->sides[PLATEAU_BEFORE], function, cancellable);
  g_autoptr (PlateauSandwich) after =
      cut_sandwich (comparison->sides[PLATEAU_AFTER], function, cancellable);
  PlateauSandwich *sandwich;

  if (before == NULL || after == NULL)
    return NULL;

  sandwich = g_atomic_rc_box_new0 (PlateauSandwich);
  sandwich->function = function;
  plateau_tree_pair_init (&sandwich->caller_pair, &sandwich->callers,
                          (const PlateauTree *[]){ &before->callers, &after->callers },
                          comparison->scale, result->profile, result->query->order, NULL);
  plateau_tree_pair_init (&sandwich->callee_pair, &sandwich->callees,
                          (const PlateauTree *[]){ &before->callees, &after->callees },
                          comparison->scale, result->profile, result->query->order, NULL);
  return sandwich;
}

PlateauSandwich *
plateau_sandwich_new (const PlateauResult *result, guint32 function, GCancellable *cancellable)
{
  return result->comparison != NULL ? compare_sandwiches (result, function, cancellable)
                                    : cut_sandwich (result, function, cancellable);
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
