/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-comparison.h"
#include "plateau-pages.h"
#include "plateau-result-build.h"
#include "plateau-tree-compact.h"

static void
link_compact (PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;
  const guint32 *images = result->tree.folding->images;
  const guint32 *stack_nodes = result->full->stack_nodes;

  result->stack_nodes = plateau_pages_new (guint32, profile->n_stacks);
  for (guint32 i = 0; i < profile->n_stacks; i++)
    result->stack_nodes[i] = stack_nodes[i] != PLATEAU_NONE ? images[stack_nodes[i]] : PLATEAU_NONE;
  for (guint32 i = 0; i < profile->n_functions; i++)
    if (result->rows[i].widest != PLATEAU_NONE)
      result->rows[i].widest = images[result->rows[i].widest];
  plateau_result_find_widest (result);
  plateau_result_sum_node_states (result);
}

PlateauResult *
plateau_result_new_compact (PlateauResult *full,
                            const PlateauQuery *query,
                            GCancellable *cancellable,
                            GError **error)
{
  g_autoptr (PlateauResult) result = plateau_result_derive (full, query);
  const PlateauComparison *sides = full->comparison;
  PlateauBudget budget = { .cancellable = cancellable };

  if (sides != NULL)
    {
      result->comparison = g_new0 (PlateauComparison, 1);
      result->comparison->scale = sides->scale;
      for (int side = 0; side < PLATEAU_N_SIDES; side++)
        result->comparison->sides[side] = plateau_result_ref (sides->sides[side]);
    }
  if (plateau_budget_charge (&budget, (guint64)full->profile->n_stacks * sizeof (guint32))
      && plateau_tree_compact (&result->tree, sides != NULL ? &result->comparison->pair : NULL,
                               &full->tree, sides != NULL ? &sides->pair : NULL, full->profile,
                               query, full->own_modules, &budget))
    link_compact (result);
  return plateau_budget_check (&budget, error) ? g_steal_pointer (&result) : NULL;
}

PlateauResult *
plateau_result_new_full (PlateauProfile *profile,
                         const PlateauQuery *query,
                         gboolean with_tree,
                         PlateauPathCache *cache,
                         GCancellable *cancellable,
                         GError **error)
{
  g_autoptr (PlateauResult) full = NULL;
  PlateauQuery unfolded;

  g_return_val_if_fail (PLATEAU_IS_PROFILE (profile), NULL);
  g_return_val_if_fail (query != NULL && cache != NULL, NULL);

  unfolded = *query;
  unfolded.compact = FALSE;
  full = plateau_profile_is_comparison (profile)
             ? plateau_comparison_build (profile, &unfolded, cache, cancellable, error)
             : plateau_result_build (profile, &unfolded, with_tree, cache, cancellable, error);
  return full != NULL && query->compact && with_tree
             ? plateau_result_new_compact (full, query, cancellable, error)
             : g_steal_pointer (&full);
}

PlateauResult *
plateau_result_new (PlateauProfile *profile,
                    const PlateauQuery *query,
                    GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (PlateauPathCache) cache = plateau_path_cache_new ();

  return plateau_result_new_full (profile, query, TRUE, cache, cancellable, error);
}
