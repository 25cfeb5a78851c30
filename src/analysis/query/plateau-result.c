/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-comparison.h"
#include "plateau-memory.h"
#include "plateau-pages.h"
#include "plateau-query-check.h"
#include "plateau-result-private.h"
#include "plateau-result-tables.h"
#include "plateau-sort.h"
#include "plateau-transforms.h"
#include "plateau-tree-invert.h"

/* How many stacks early a path is fetched: they come in no order. */
#define LOOK_AHEAD 32

/* What the stages of one query hand to each other. */
typedef struct
{
  gboolean tables_only;
  PlateauClaim claim; /* for the current stage */
  PlateauStackPaths *shared;
  PlateauWeight *weights; /* per path */
  PlateauSubtrees subtrees;
  const guint32 *categories;
  guint32 *weighed_categories; /* NULL if the shared ones hold */
} Stages;

static void
clear_stages (Stages *stages)
{
  g_clear_pointer (&stages->shared, plateau_stack_paths_unref);
  g_free (stages->weights);
  plateau_subtrees_clear (&stages->subtrees);
  g_free (stages->weighed_categories);
  plateau_claim_clear (&stages->claim);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Stages, clear_stages)

static gboolean
has_pauses (const PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;
  gboolean counts_samples = profile->metrics[result->metric].counted_by == result->metric
                            && result->unit == PLATEAU_UNIT_COUNT;

  if (result->unit != PLATEAU_UNIT_NANOSECONDS && !counts_samples)
    return FALSE;

  for (guint32 i = 0; i < profile->n_markers; i++)
    {
      const PlateauMarker *marker = &profile->markers[i];
      const PlateauSamples *table;
      const double *values;

      if (!(marker->flags & PLATEAU_MARKER_GC_PAUSE)
          || !plateau_query_has_track (result->query, marker->track))
        continue;
      table = plateau_profile_get_samples (profile, marker->track, result->metric, &values);
      if (table != NULL && table->order == PLATEAU_ORDER_TIME)
        return TRUE;
    }
  return FALSE;
}

/* For the next stage, which allocates that many bytes for each. Paths and trees claim their own. */
static gboolean
claim_stage (Stages *stages,
             const PlateauProfile *profile,
             guint64 per_stack,
             guint64 per_path,
             guint64 per_function,
             GError **error)
{
  return plateau_claim (&stages->claim,
                        per_stack * profile->n_stacks + per_path * stages->shared->paths.n_paths
                            + per_function * profile->n_functions,
                        error);
}

/* For intervals and transforms. */
static guint64
estimate_start (const PlateauProfile *profile, gboolean reads_markers)
{
  return (guint64)profile->n_stacks * 6 + profile->n_frames + (guint64)profile->n_functions * 2
         + plateau_strings_get_count (profile->strings)
         + (reads_markers ? (guint64)profile->n_markers * 64 : 0);
}

static gboolean
find_paths (PlateauResult *result, Stages *stages, GCancellable *cancellable, GError **error)
{
  g_autofree guint8 *flags = plateau_apply_transforms (result->profile, result->query,
                                                       result->own_modules, cancellable, error);

  if (flags == NULL)
    return FALSE;
  stages->shared = plateau_stack_paths_get (result->profile, flags, cancellable);
  return stages->shared != NULL || plateau_memory_explain (cancellable, error);
}

static void
keep_stack_weights (PlateauResult *result, const guint32 *stack_paths, const PlateauWeight *weights)
{
  guint32 n_stacks = result->profile->n_stacks;
  double *kept = result->stack_weights = plateau_pages_new (double, n_stacks);
  guint8 *left_out = result->stacks_left_out = plateau_pages_new (guint8, n_stacks);

  for (guint32 i = 0; i < n_stacks; i++)
    {
      left_out[i] = stack_paths[i] == 0;
      kept[i] = stack_paths[i] != 0 ? weights[i].value : 0;
    }
}

static gboolean
weigh_paths (PlateauResult *result, Stages *stages, GCancellable *cancellable, GError **error)
{
  const PlateauProfile *profile = result->profile;
  const PlateauStackPaths *shared = stages->shared;
  const guint32 *stack_paths = shared->paths.link_paths;
  g_autoptr (PlateauIntervals) pauses =
      result->has_gc ? plateau_intervals_new_pauses (profile, result->intervals) : NULL;
  g_autofree PlateauWeight *weights = plateau_weigh_stacks (profile, result->query, result->metric,
                                                            result->intervals, pauses, cancellable);

  if (weights == NULL)
    return plateau_memory_explain (cancellable, error);

  stages->weights = plateau_pages_new0 (PlateauWeight, shared->paths.n_paths);
  for (guint32 i = 0; i < profile->n_stacks; i++)
    {
      if (profile->n_stacks - i > LOOK_AHEAD)
        __builtin_prefetch (&stages->weights[stack_paths[i + LOOK_AHEAD]]);
      if (stack_paths[i] != 0)
        plateau_weight_add (&stages->weights[stack_paths[i]], &weights[i]);
      else if (!(shared->flags[i] & PLATEAU_STACK_DROPPED))
        result->hidden += weights[i].value;
    }
  if (!stages->tables_only)
    keep_stack_weights (result, stack_paths, weights);
  return !g_cancellable_set_error_if_cancelled (cancellable, error);
}

static void
map_stacks (PlateauResult *result, const PlateauPaths *paths, const guint32 *path_nodes)
{
  result->stack_nodes = plateau_pages_new (guint32, result->profile->n_stacks);
  for (guint32 i = 0; i < result->profile->n_stacks; i++)
    result->stack_nodes[i] =
        paths->link_paths[i] != 0 ? path_nodes[paths->link_paths[i]] : PLATEAU_NONE;
}

static void
fill_tables (PlateauResult *result, Stages *stages)
{
  plateau_result_sum_selves (result, &stages->shared->paths, stages->weights);
  plateau_subtrees_init (&stages->subtrees, &stages->shared->paths, stages->weights);
  plateau_result_sum_totals (result, stages->shared, &stages->subtrees);
}

static gboolean
grow_tree (PlateauResult *result, Stages *stages, GCancellable *cancellable, GError **error)
{
  const PlateauPaths *paths = &stages->shared->paths;
  g_autofree guint32 *path_nodes = NULL;

  stages->categories = stages->shared->categories;
  if (stages->categories == NULL)
    stages->categories = stages->weighed_categories = plateau_stack_paths_weigh_categories (
        stages->shared, result->profile, result->stack_weights);
  path_nodes = plateau_tree_place (&result->tree, paths, &stages->subtrees, stages->categories,
                                   result->query->order, cancellable);
  plateau_subtrees_clear (&stages->subtrees);
  g_clear_pointer (&stages->weights, g_free);
  if (path_nodes == NULL)
    return plateau_memory_explain (cancellable, error);

  map_stacks (result, paths, path_nodes);
  plateau_result_find_widest (result);
  return TRUE;
}

/* It borrows from @upright all that does not depend on the tree's direction. */
static PlateauResult *
invert (PlateauResult *upright,
        const Stages *stages,
        const PlateauWeight *weights,
        GCancellable *cancellable,
        GError **error)
{
  const PlateauPaths *paths = &stages->shared->paths;
  const PlateauProfile *profile = upright->profile;
  g_autoptr (PlateauResult) result = g_atomic_rc_box_dup (sizeof *upright, upright);
  g_autofree guint32 *path_nodes = NULL;

  result->upright = plateau_result_ref (upright);
  result->query = plateau_query_copy (upright->query);
  result->query->invert = TRUE;
  result->rows = g_memdup2 (upright->rows, profile->n_functions * sizeof *upright->rows);
  result->stack_nodes = NULL;
  result->tree = (PlateauTree){ 0 };
  path_nodes =
      plateau_tree_build_inverted (&result->tree, profile, paths, weights, stages->categories,
                                   result->query->order, cancellable, error);
  if (path_nodes == NULL)
    return NULL;

  /* Summed in another order, the root could differ in its last digit. */
  result->tree.nodes[0].total = result->total;
  result->tree.nodes[0].width = result->whole;
  map_stacks (result, paths, path_nodes);
  plateau_result_find_widest (result);
  return g_steal_pointer (&result);
}

static PlateauResult *
answer (PlateauProfile *profile,
        const PlateauQuery *query,
        gboolean tables_only,
        GCancellable *cancellable,
        GError **error)
{
  g_autoptr (PlateauResult) result = NULL;
  g_auto (Stages) stages = { .tables_only = tables_only };
  g_autofree PlateauWeight *own_weights = NULL;
  guint32 metric = plateau_query_check (query, profile, error);

  if (metric == PLATEAU_NONE)
    return NULL;

  result = g_atomic_rc_box_new0 (PlateauResult);
  result->upright = result;
  result->profile = g_object_ref (profile);
  result->query = plateau_query_copy (query);
  result->query->invert = FALSE;
  result->metric = metric;
  result->unit =
      query->count_unit != PLATEAU_UNIT_COUNT ? query->count_unit : profile->metrics[metric].unit;
  result->has_gc = has_pauses (result);
  if (!plateau_claim (
          &stages.claim,
          estimate_start (profile, result->has_gc || query->during != PLATEAU_DURING_ALWAYS),
          error))
    return NULL;
  result->intervals = plateau_intervals_new (profile, query);
  result->own_modules = plateau_query_dup_own_modules (query, profile, cancellable, error);
  if (result->own_modules == NULL || !find_paths (result, &stages, cancellable, error)
      || !claim_stage (&stages, profile, sizeof (PlateauWeight) + sizeof (double) + 1,
                       sizeof (PlateauWeight), 0, error)
      || !weigh_paths (result, &stages, cancellable, error)
      || !claim_stage (&stages, profile, 0,
                       sizeof (PlateauExtent) + sizeof (guint32)
                           + (query->invert ? sizeof (PlateauWeight) : 0),
                       sizeof (PlateauFunctionRow) + 3 * sizeof (PlateauKeyed), error))
    return NULL;

  if (query->invert && !tables_only)
    own_weights = g_memdup2 (stages.weights, stages.shared->paths.n_paths * sizeof *own_weights);
  fill_tables (result, &stages);
  if (tables_only)
    return g_steal_pointer (&result);
  if (!claim_stage (&stages, profile, sizeof (guint32) + 1, sizeof (guint32), sizeof (double),
                    error)
      || !grow_tree (result, &stages, cancellable, error))
    return NULL;
  if (!query->invert)
    return g_steal_pointer (&result);
  if (!claim_stage (&stages, profile, sizeof (guint32), 0,
                    sizeof (PlateauFunctionRow) + sizeof (double), error))
    return NULL;
  return invert (result, &stages, own_weights, cancellable, error);
}

PlateauResult *
plateau_result_new_plain (PlateauProfile *profile,
                          const PlateauQuery *query,
                          GCancellable *cancellable,
                          GError **error)
{
  return answer (profile, query, FALSE, cancellable, error);
}

PlateauResult *
plateau_result_new_tables (PlateauProfile *profile,
                           const PlateauQuery *query,
                           GCancellable *cancellable,
                           GError **error)
{
  return plateau_profile_is_comparison (profile)
             ? plateau_result_new (profile, query, cancellable, error)
             : answer (profile, query, TRUE, cancellable, error);
}

PlateauResult *
plateau_result_new (PlateauProfile *profile,
                    const PlateauQuery *query,
                    GCancellable *cancellable,
                    GError **error)
{
  g_return_val_if_fail (PLATEAU_IS_PROFILE (profile), NULL);
  g_return_val_if_fail (query != NULL, NULL);

  return plateau_profile_is_comparison (profile)
             ? plateau_comparison_new_result (profile, query, cancellable, error)
             : plateau_result_new_plain (profile, query, cancellable, error);
}

PlateauResult *
plateau_result_ref (PlateauResult *result)
{
  return g_atomic_rc_box_acquire (result);
}

static void
clear_result (gpointer data)
{
  PlateauResult *result = data;

  plateau_query_free (result->query);
  g_clear_pointer (&result->comparison, plateau_comparison_free);
  plateau_tree_clear (&result->tree);
  g_free (result->rows);
  g_free (result->stack_nodes);
  if (result->upright != result)
    {
      plateau_result_unref (result->upright);
      return;
    }

  g_object_unref (result->profile);
  g_free (result->functions);
  g_free (result->module_totals);
  g_free (result->stack_weights);
  g_free (result->stacks_left_out);
  g_free (result->own_modules);
  plateau_intervals_free (result->intervals);
}

void
plateau_result_unref (PlateauResult *result)
{
  g_atomic_rc_box_release_full (result, clear_result);
}

gboolean
plateau_result_has_negative_weight (const PlateauResult *result)
{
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
