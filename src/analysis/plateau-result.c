/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-escape.h"
#include "plateau-result.h"
#include "plateau-tree-build.h"

static guint32
resolve_metric (const PlateauProfile *profile, const char *name, GError **error)
{
  g_autoptr (GString) choices = NULL;
  g_autofree char *message = NULL;
  g_autofree char *line = NULL;
  guint32 metric =
      name != NULL ? plateau_profile_find_metric (profile, name) : profile->default_metric;

  if (metric != PLATEAU_NONE)
    return metric;

  choices = g_string_new (NULL);
  for (guint32 i = 0; i < profile->n_metrics; i++)
    g_string_append_printf (choices, "%s%s", i > 0 ? ", " : "",
                            plateau_profile_string (profile, profile->metrics[i].name));
  message =
      g_strdup_printf (_ ("There is no metric “%s”. This profile has: %s"), name, choices->str);
  line = g_utf8_make_valid (message, -1);
  g_free (message);
  message = plateau_escape_line (line);
  g_set_error_literal (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE, message);
  return PLATEAU_NONE;
}

static gboolean
check_tracks (const PlateauProfile *profile, const GArray *tracks, GError **error)
{
  for (guint i = 0; tracks != NULL && i < tracks->len; i++)
    if (g_array_index (tracks, guint32, i) >= profile->n_tracks)
      {
        g_set_error (error, PLATEAU_ERROR, PLATEAU_ERROR_USAGE,
                     _ ("There is no track %u. This profile’s tracks are numbered 0 to %u"),
                     g_array_index (tracks, guint32, i), profile->n_tracks - 1);
        return FALSE;
      }
  return TRUE;
}

/* FALSE if cancelled. */
static gboolean
grow_tree (PlateauResult *result, GCancellable *cancellable)
{
  const PlateauProfile *profile = result->profile;
  g_autofree PlateauStackWeight *weights = NULL;
  g_autofree guint32 *path_nodes = NULL;
  g_auto (PlateauPaths) paths = { 0 };

  weights = plateau_weigh_stacks (profile, result->query, result->metric, cancellable);
  if (weights == NULL || !plateau_paths_init (&paths, profile, weights, cancellable))
    return FALSE;

  path_nodes = plateau_tree_build (&result->tree, profile, &paths, result->query->order);
  result->stack_nodes = g_steal_pointer (&paths.stack_paths);
  result->stack_weights = g_new (double, profile->n_stacks);
  for (guint32 i = 0; i < profile->n_stacks; i++)
    {
      result->stack_nodes[i] = path_nodes[result->stack_nodes[i]];
      result->stack_weights[i] = weights[i].value;
    }

  result->total = result->tree.nodes[0].total;
  result->whole = result->tree.nodes[0].width;
  result->samples = result->tree.nodes[0].samples;
  return !g_cancellable_is_cancelled (cancellable);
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
      if (place >= function_until[node->function])
        {
          function_until[node->function] = tree->leave[walk[place]];
          row->total += node->total;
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

  result->functions = g_new (guint32, n_functions);
  for (guint32 i = 0; i < n_functions; i++)
    if (result->rows[i].widest != PLATEAU_NONE)
      result->functions[result->n_functions++] = i;
  if (result->n_functions > 1)
    g_qsort_with_data (result->functions, (int)result->n_functions, sizeof (guint32),
                       compare_functions, result);
}

PlateauResult *
plateau_result_new (PlateauProfile *profile,
                    const PlateauQuery *query,
                    GCancellable *cancellable,
                    GError **error)
{
  g_autoptr (PlateauResult) result = NULL;
  guint32 metric;

  g_return_val_if_fail (PLATEAU_IS_PROFILE (profile), NULL);
  g_return_val_if_fail (query != NULL, NULL);

  metric = resolve_metric (profile, query->metric, error);
  if (metric == PLATEAU_NONE || !check_tracks (profile, query->tracks, error))
    return NULL;

  result = g_atomic_rc_box_new0 (PlateauResult);
  result->profile = g_object_ref (profile);
  result->query = plateau_query_copy (query);
  result->metric = metric;
  result->unit = profile->metrics[metric].unit;
  result->upright = result;
  result->own_modules = plateau_query_dup_own_modules (query, profile, error);
  if (result->own_modules == NULL)
    return NULL;
  if (!grow_tree (result, cancellable))
    {
      g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("The query was cancelled"));
      return NULL;
    }
  fill_tables (result);
  return g_steal_pointer (&result);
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

  g_object_unref (result->profile);
  plateau_query_free (result->query);
  plateau_tree_clear (&result->tree);
  g_free (result->rows);
  g_free (result->functions);
  g_free (result->module_totals);
  g_free (result->stack_nodes);
  g_free (result->stack_weights);
  g_free (result->own_modules);
}

void
plateau_result_unref (PlateauResult *result)
{
  g_atomic_rc_box_release_full (result, clear_result);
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

static char *
describe_samples (double samples)
{
  g_autofree char *count = plateau_format_value (samples, PLATEAU_UNIT_COUNT);
  gulong plural = (gulong)MIN (ceil (fabs (samples)), 1e9);

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s sample", "%s samples", plural), count);
}

char *
plateau_result_describe_total (const PlateauResult *result)
{
  guint32 counter = result->profile->metrics[result->metric].counted_by;
  g_autofree char *total = NULL;
  g_autofree char *samples = NULL;

  if (counter == result->metric)
    return describe_samples (result->total);
  total = plateau_format_value (result->total, result->unit);
  if (counter == PLATEAU_NONE)
    return g_steal_pointer (&total);
  samples = describe_samples (result->samples);
  return g_strdup_printf ("%s · %s", total, samples);
}
