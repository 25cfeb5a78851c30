/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-comparison.h"
#include "plateau-delta.h"
#include "plateau-query-check.h"
#include "plateau-result-private.h"
#include "plateau-transforms.h"
#include "plateau-tree-build.h"
#include "plateau-tree-invert.h"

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

static gboolean
find_paths (PlateauResult *result, PlateauPaths *paths, GCancellable *cancellable, GError **error)
{
  const PlateauProfile *profile = result->profile;
  g_autoptr (PlateauIntervals) pauses = NULL;
  g_autofree PlateauWeight *weights = NULL;
  g_autofree guint8 *flags =
      plateau_apply_transforms (profile, result->query, result->own_modules, cancellable, error);

  if (flags == NULL)
    return FALSE;
  if (result->has_gc)
    pauses = plateau_intervals_new_pauses (profile, result->intervals);
  weights = plateau_weigh_stacks (profile, result->query, result->metric, result->intervals, pauses,
                                  cancellable);
  if (weights == NULL || !plateau_paths_init (paths, profile, weights, flags, cancellable))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The query was cancelled"));
      return FALSE;
    }

  result->hidden = paths->hidden;
  result->stack_weights = g_new (double, profile->n_stacks);
  result->stacks_left_out = g_new (guint8, profile->n_stacks);
  for (guint32 i = 0; i < profile->n_stacks; i++)
    {
      result->stacks_left_out[i] = paths->stack_paths[i] == 0;
      result->stack_weights[i] = paths->stack_paths[i] != 0 ? weights[i].value : 0;
    }
  return TRUE;
}

static void
map_stacks (PlateauResult *result, const PlateauPaths *paths, const guint32 *path_nodes)
{
  result->stack_nodes = g_new (guint32, result->profile->n_stacks);
  for (guint32 i = 0; i < result->profile->n_stacks; i++)
    result->stack_nodes[i] =
        paths->stack_paths[i] != 0 ? path_nodes[paths->stack_paths[i]] : PLATEAU_NONE;
}

static void
grow_tree (PlateauResult *result, const PlateauPaths *paths)
{
  g_autofree guint32 *path_nodes =
      plateau_tree_build (&result->tree, result->profile, paths, result->query->order);

  map_stacks (result, paths, path_nodes);
  result->total = result->tree.nodes[0].total;
  result->whole = result->tree.nodes[0].width;
  result->samples = result->tree.nodes[0].samples;
}

/* Walks depth first, and counts a node only if it is outside the last one counted for its function
 * or module: so recursion counts once. */
static void
sum_functions (PlateauResult *result)
{
  const PlateauProfile *profile = result->profile;
  const PlateauTree *tree = &result->tree;
  g_autofree guint32 *walk = g_new0 (guint32, tree->n_nodes);
  g_autofree guint32 *function_until = g_new0 (guint32, profile->n_functions);
  g_autofree guint32 *module_until = g_new0 (guint32, profile->n_modules);

  for (guint32 i = 0; i < tree->n_nodes; i++)
    walk[tree->enter[i]] = i;

  for (guint32 place = 1; place < tree->n_nodes; place++)
    {
      const PlateauNode *node = &tree->nodes[walk[place]];
      PlateauFunctionRow *row = &result->rows[node->function];
      guint32 module = profile->functions[node->function].module;

      row->self += node->self;
      row->self_samples += plateau_tree_get_self_samples (tree, walk[place]);
      if (place >= function_until[node->function])
        {
          function_until[node->function] = tree->leave[walk[place]];
          row->total += node->total;
          row->total_samples += node->samples;
          if (row->widest == PLATEAU_NONE || node->width > tree->nodes[row->widest].width)
            row->widest = walk[place];
        }
      if (place >= module_until[module])
        {
          module_until[module] = tree->leave[walk[place]];
          result->module_totals[module] += node->total;
        }
    }
}

/* The file's own totals hold only while every sample of a track counts, with all its frames. */
static void
correct_totals (PlateauResult *result)
{
  const PlateauQuery *query = result->query;
  double factor = query->count_unit != PLATEAU_UNIT_COUNT ? query->count_factor : 1;

  if (query->transforms->len > 0 || query->has_range || query->during != PLATEAU_DURING_ALWAYS
      || query->state != PLATEAU_STATE_ANY)
    return;

  for (guint32 i = 0; i < result->profile->n_corrections; i++)
    {
      const PlateauCorrection *correction = &result->profile->corrections[i];

      if (correction->metric == result->metric
          && plateau_query_has_track (query, correction->track))
        result->rows[correction->function].total += correction->amount * factor;
    }
}

static int
compare_functions (gconstpointer a, gconstpointer b, gpointer data)
{
  const PlateauResult *result = data;
  guint32 left = *(const guint32 *)a;
  guint32 right = *(const guint32 *)b;
  const PlateauFunctionRow *rows = result->rows;

  if (rows[left].self != rows[right].self)
    return rows[left].self > rows[right].self ? -1 : 1;
  if (rows[left].total != rows[right].total)
    return rows[left].total > rows[right].total ? -1 : 1;
  return result->profile->name_rank[left] < result->profile->name_rank[right] ? -1 : 1;
}

static void
fill_tables (PlateauResult *result)
{
  guint32 n_functions = result->profile->n_functions;

  result->module_totals = g_new0 (double, result->profile->n_modules);
  result->rows = g_new (PlateauFunctionRow, n_functions);
  for (guint32 i = 0; i < n_functions; i++)
    result->rows[i] = (PlateauFunctionRow){ .widest = PLATEAU_NONE };
  sum_functions (result);
  correct_totals (result);

  result->functions = g_new (guint32, n_functions);
  for (guint32 i = 0; i < n_functions; i++)
    if (result->rows[i].widest != PLATEAU_NONE || result->rows[i].total != 0)
      result->functions[result->n_functions++] = i;
  if (result->n_functions > 1)
    g_qsort_with_data (result->functions, (int)result->n_functions, sizeof (guint32),
                       compare_functions, result);
}

void
plateau_result_find_widest (PlateauResult *result)
{
  g_autofree double *widths = g_new0 (double, (gsize)result->profile->n_functions + 1);

  for (guint32 i = 1; i < result->tree.n_nodes; i++)
    {
      const PlateauNode *node = &result->tree.nodes[i];

      if (node->width > widths[node->function])
        {
          widths[node->function] = node->width;
          result->rows[node->function].widest = i;
        }
    }
}

/* It borrows from @upright all that does not depend on the tree's direction. */
static PlateauResult *
invert (PlateauResult *upright,
        const PlateauPaths *paths,
        GCancellable *cancellable,
        GError **error)
{
  const PlateauProfile *profile = upright->profile;
  g_autoptr (PlateauResult) result = g_atomic_rc_box_dup (sizeof *upright, upright);
  g_autofree guint32 *path_nodes = NULL;

  result->upright = plateau_result_ref (upright);
  result->query = plateau_query_copy (upright->query);
  result->query->invert = TRUE;
  result->rows = g_memdup2 (upright->rows, profile->n_functions * sizeof *upright->rows);
  result->stack_nodes = NULL;
  result->tree = (PlateauTree){ 0 };
  path_nodes = plateau_tree_build_inverted (&result->tree, profile, paths, result->query->order,
                                            cancellable, error);
  if (path_nodes == NULL)
    return NULL;

  /* Summed in another order, the root could differ in its last digit. */
  result->tree.nodes[0].total = result->total;
  result->tree.nodes[0].width = result->whole;
  map_stacks (result, paths, path_nodes);
  plateau_result_find_widest (result);
  return g_steal_pointer (&result);
}

PlateauResult *
plateau_result_new_plain (PlateauProfile *profile,
                          const PlateauQuery *query,
                          GCancellable *cancellable,
                          GError **error)
{
  g_autoptr (PlateauResult) result = NULL;
  g_auto (PlateauPaths) paths = { 0 };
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
  result->intervals = plateau_intervals_new (profile, query);
  result->own_modules = plateau_query_dup_own_modules (query, profile, error);
  if (result->own_modules == NULL || !find_paths (result, &paths, cancellable, error))
    return NULL;

  grow_tree (result, &paths);
  if (g_cancellable_set_error_if_cancelled (cancellable, error))
    return NULL;
  fill_tables (result);
  return query->invert ? invert (result, &paths, cancellable, error) : g_steal_pointer (&result);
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
plateau_result_has_marker (const PlateauResult *result, guint32 marker)
{
  const PlateauMarker *entry = &result->profile->markers[marker];
  PlateauIntervalList list = plateau_intervals_get (result->intervals, entry->track);

  return plateau_interval_list_overlaps (&list, entry->start, entry->end);
}

char *
plateau_query_describe_tracks (const PlateauQuery *query, const PlateauProfile *profile)
{
  guint32 n_chosen = 0;
  guint32 last = 0;

  for (guint32 track = 0; track < profile->n_tracks; track++)
    if (plateau_query_has_track (query, track))
      {
        n_chosen++;
        last = track;
      }

  if (n_chosen == 1)
    return plateau_profile_dup_track_title (profile, last);
  if (n_chosen == profile->n_tracks)
    return g_strdup (_ ("All tracks"));
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "%u of %u track", "%u of %u tracks", profile->n_tracks),
      n_chosen, profile->n_tracks);
}

char *
plateau_result_describe_samples (const PlateauResult *result, double samples)
{
  gboolean shared =
      plateau_query_limits_time (result->query) || result->query->state != PLATEAU_STATE_ANY;
  double shown = shared ? round (samples) : samples;
  g_autofree char *count = plateau_format_value (shown, PLATEAU_UNIT_COUNT);
  gulong plural = (gulong)MIN (ceil (fabs (shown)), 1e9);

  /* Shares that add up to a whole number may miss it by a rounding error. */
  if (fabs (shown - samples) <= fabs (samples) * 1e-12)
    return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s sample", "%s samples", plural),
                            count);
  if (fabs (samples) < 1)
    return g_strdup (_ ("part of a sample"));
  return g_strdup_printf (
      g_dngettext (GETTEXT_PACKAGE, "about %s sample", "about %s samples", plural), count);
}

static char *
describe_weight (const PlateauResult *result, double weight)
{
  if (result->unit == PLATEAU_UNIT_COUNT
      && result->profile->metrics[result->metric].counted_by == result->metric)
    return plateau_result_describe_samples (result, weight);
  return plateau_format_value (weight, result->unit);
}

static char *
describe_change (const PlateauResult *result)
{
  PlateauDelta delta = plateau_delta_of_whole (result);
  g_autofree char *change = plateau_delta_describe (&delta, result->unit);
  GString *text = g_string_new (change);

  if (result->query->normalize)
    g_string_append_printf (text, " · %s", _ ("normalized"));
  if (result->profile->estimated)
    g_string_append_printf (text, " · %s", _ ("estimated"));
  return g_string_free (text, FALSE);
}

static char *
describe_amount (const PlateauResult *result)
{
  guint32 counter = result->profile->metrics[result->metric].counted_by;
  g_autofree char *total = describe_weight (result, result->total);
  GString *text = g_string_new (total);

  if (counter != PLATEAU_NONE && counter != result->metric
      && result->query->count_unit == PLATEAU_UNIT_COUNT)
    {
      g_autofree char *samples = plateau_result_describe_samples (result, result->samples);

      g_string_append_printf (text, " · %s", samples);
    }
  if (result->hidden != 0)
    {
      g_autofree char *hidden = describe_weight (result, result->hidden);

      g_string_append (text, " · ");
      /* Translators: an amount, such as “120 ms” or “12 samples”. */
      g_string_append_printf (text, _ ("%s hidden"), hidden);
    }
  if (result->profile->estimated)
    g_string_append_printf (text, " · %s", _ ("estimated"));
  return g_string_free (text, FALSE);
}

char *
plateau_result_describe_total (const PlateauResult *result)
{
  return result->comparison != NULL ? describe_change (result) : describe_amount (result);
}
