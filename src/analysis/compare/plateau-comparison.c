/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-comparison.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-delta.h"
#include "plateau-query-check.h"
#include "plateau-result-build.h"
#include "plateau-runs-build.h"

static char *
list_shared_metrics (const PlateauProfile *profile)
{
  GString *names = g_string_new (NULL);

  for (guint32 i = 0; i < profile->n_metrics; i++)
    if (plateau_profile_can_compare (profile, i))
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "",
                              plateau_profile_string (profile, profile->metrics[i].name));
  return g_string_free (names, FALSE);
}

/* Adds what the side that @lacks @metric has in its place. */
static void
explain_units (const PlateauProfile *profile, guint32 metric, PlateauSide lacks, GError *error)
{
  g_autofree char *title = plateau_profile_dup_side_title (profile, lacks);
  g_autofree char *message = g_steal_pointer (&error->message);
  GString *text = g_string_new (message);
  guint units = 0;

  for (guint32 i = 0; i < profile->n_metrics; i++)
    if (plateau_profile_side_has_metric (profile, lacks, i)
        && !(units & 1U << profile->metrics[i].unit))
      {
        const char *unit = plateau_unit_get_id (profile->metrics[i].unit);

        if (units == 0)
          g_string_append_printf (text, _ (". The units of %s are: %s"), title, unit);
        else
          g_string_append_printf (text, ", %s", unit);
        units |= 1U << profile->metrics[i].unit;
      }
  if ((units == 1U << PLATEAU_UNIT_COUNT) != (profile->metrics[metric].unit == PLATEAU_UNIT_COUNT))
    g_string_append (text, _ (". With plateau-cli, --unit says what a bare count means"));
  error->message = g_string_free (text, FALSE);
}

static void
refuse_metric (const PlateauProfile *profile, guint32 metric, GError **error)
{
  PlateauSide owner = plateau_profile_side_has_metric (profile, PLATEAU_BEFORE, metric)
                          ? PLATEAU_BEFORE
                          : PLATEAU_AFTER;
  g_autofree char *has = plateau_profile_dup_side_title (profile, owner);
  g_autofree char *lacks = plateau_profile_dup_side_title (
      profile, owner == PLATEAU_BEFORE ? PLATEAU_AFTER : PLATEAU_BEFORE);
  g_autofree char *shared = list_shared_metrics (profile);
  const char *name = plateau_profile_string (profile, profile->metrics[metric].name);
  const char *unit = plateau_unit_get_id (profile->metrics[metric].unit);

  if (*shared != '\0')
    plateau_set_usage_error (error,
                             _ ("The units do not agree: %s has “%s” (%s), and %s has nothing like "
                                "it. Both have: %s"),
                             has, name, unit, lacks, shared);
  else
    plateau_set_usage_error (error,
                             _ ("The units do not agree: %s has “%s” (%s), and %s has nothing like "
                                "it. They have no metric in common"),
                             has, name, unit, lacks);
  if (error != NULL)
    explain_units (profile, metric, owner == PLATEAU_BEFORE ? PLATEAU_AFTER : PLATEAU_BEFORE,
                   *error);
}

static gboolean
check_query (const PlateauProfile *profile, const PlateauQuery *query, GError **error)
{
  guint32 metric = plateau_query_check (query, profile, error);

  if (metric == PLATEAU_NONE)
    return FALSE;
  if (!plateau_profile_can_compare (profile, metric))
    refuse_metric (profile, metric, error);
  else if (query->during == PLATEAU_DURING_MARKER)
    plateau_set_usage_error (
        error, _ ("One marker is on one side only. Choose its group to compare both sides"));
  else
    return TRUE;
  return FALSE;
}

static PlateauResult *
query_side (PlateauProfile *profile,
            const PlateauQuery *query,
            const PlateauRuns *runs,
            PlateauSide side,
            PlateauPathCache *cache,
            GCancellable *cancellable,
            GError **error)
{
  PlateauSide joined = plateau_query_map_side (query, side);
  g_autofree char *title = plateau_profile_dup_side_title (profile, joined);
  g_autoptr (GArray) tracks = g_array_new (FALSE, FALSE, sizeof (guint32));
  PlateauQuery part = *query;
  PlateauResult *result;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    if (plateau_profile_get_track_side (profile, track) == joined
        && plateau_query_has_track (query, track))
      g_array_append_val (tracks, track);
  if (tracks->len == 0)
    {
      plateau_set_usage_error (error, _ ("None of the chosen tracks is in %s"), title);
      return NULL;
    }

  part.tracks = tracks;
  part.divisor = query->sum_runs ? 0 : runs->n[side];
  result = plateau_result_build (profile, &part, TRUE, cache, cancellable, error);
  if (result == NULL)
    g_prefix_error (error, "%s: ", title);
  return result;
}

static double
get_scale (const PlateauQuery *query, const PlateauResult *before, const PlateauResult *after)
{
  return query->normalize && before->whole > 0 && after->whole > 0 ? after->whole / before->whole
                                                                   : 1;
}

/* Gives @result, whose query is set, the merged tree of the two sides. */
static void
merge_trees (PlateauResult *result,
             PlateauResult *before,
             PlateauResult *after,
             PlateauRuns *runs,
             PlateauBudget *budget)
{
  const PlateauProfile *profile = result->profile;
  PlateauComparison *comparison = g_new0 (PlateauComparison, 1);
  guint32 *nodes[PLATEAU_N_SIDES] = { 0 };

  result->comparison = comparison;
  comparison->sides[PLATEAU_BEFORE] = plateau_result_ref (before);
  comparison->sides[PLATEAU_AFTER] = plateau_result_ref (after);
  comparison->runs = g_atomic_rc_box_acquire (runs);
  comparison->scale = get_scale (result->query, before, after);
  if (plateau_tree_pair_init (&comparison->pair, &result->tree,
                              (const PlateauTree *[]){ &before->tree, &after->tree },
                              comparison->scale, profile, result->query->order, nodes, budget))
    {
      result->stack_nodes = g_new (guint32, profile->n_stacks);
      for (guint32 i = 0; i < profile->n_stacks; i++)
        {
          PlateauSide side = after->stack_nodes[i] != PLATEAU_NONE ? PLATEAU_AFTER : PLATEAU_BEFORE;
          guint32 node = comparison->sides[side]->stack_nodes[i];

          result->stack_nodes[i] = node != PLATEAU_NONE ? nodes[side][node] : PLATEAU_NONE;
        }
      plateau_result_find_widest (result);
    }
  g_free (nodes[PLATEAU_BEFORE]);
  g_free (nodes[PLATEAU_AFTER]);
}

static int
compare_changes (gconstpointer a, gconstpointer b, gpointer data)
{
  const PlateauResult *result = data;
  guint32 left = *(const guint32 *)a;
  guint32 right = *(const guint32 *)b;
  const PlateauFunctionRow *before = result->comparison->sides[PLATEAU_BEFORE]->rows;
  const PlateauFunctionRow *after = result->rows;
  double scale = result->comparison->scale;
  double order = fabs (after[right].self - before[right].self * scale)
                 - fabs (after[left].self - before[left].self * scale);

  if (order == 0)
    order = fabs (after[right].total - before[right].total * scale)
            - fabs (after[left].total - before[left].total * scale);
  if (order != 0)
    return order < 0 ? -1 : 1;
  return result->profile->name_rank[left] < result->profile->name_rank[right] ? -1 : 1;
}

static void
list_functions (PlateauResult *result)
{
  result->n_functions = 0;
  for (guint32 i = 0; i < result->profile->n_functions; i++)
    if (plateau_comparison_has_function (result, PLATEAU_BEFORE, i)
        || plateau_comparison_has_function (result, PLATEAU_AFTER, i))
      result->functions[result->n_functions++] = i;
  if (result->n_functions > 1)
    g_qsort_with_data (result->functions, (int)result->n_functions, sizeof (guint32),
                       compare_changes, result);
}

PlateauResult *
plateau_comparison_build (PlateauProfile *profile,
                          const PlateauQuery *query,
                          PlateauPathCache *cache,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (PlateauResult) before = NULL;
  g_autoptr (PlateauResult) after = NULL;
  g_autoptr (PlateauResult) upright = NULL;
  g_autoptr (PlateauResult) result = NULL;
  g_autoptr (PlateauRuns) runs = NULL;
  PlateauBudget budget = { .cancellable = cancellable };
  PlateauQuery upright_query = *query;

  if (!check_query (profile, query, error))
    return NULL;
  runs = plateau_runs_new (profile, query);
  before = query_side (profile, query, runs, PLATEAU_BEFORE, cache, cancellable, error);
  after = before != NULL
              ? query_side (profile, query, runs, PLATEAU_AFTER, cache, cancellable, error)
              : NULL;
  if (after == NULL)
    return NULL;
  if (!isnormal (get_scale (query, before, after)))
    {
      plateau_set_usage_error (error, _ ("The two sides differ too much in size to be normalized"));
      return NULL;
    }
  /* For the rows and the stacks' nodes, upright and inverted. */
  plateau_budget_charge (&budget,
                         (guint64)profile->n_stacks * 8 + (guint64)profile->n_functions * 128);
  if (!plateau_budget_check (&budget, error))
    return NULL;

  upright_query.invert = FALSE;
  upright = plateau_result_derive (after->upright, &upright_query);
  upright->has_gc |= before->has_gc;
  plateau_intervals_unref (upright->intervals);
  upright->intervals = plateau_intervals_new (profile, query);
  merge_trees (upright, before->upright, after->upright, runs, &budget);
  if (!plateau_budget_check (&budget, error))
    return NULL;
  plateau_runs_measure (upright, &budget);
  list_functions (upright);
  result = query->invert ? plateau_result_derive (upright, query) : plateau_result_ref (upright);
  if (query->invert)
    {
      merge_trees (result, before, after, runs, &budget);
      plateau_runs_test_tree (result, &budget);
    }
  return plateau_budget_check (&budget, error) ? g_steal_pointer (&result) : NULL;
}
