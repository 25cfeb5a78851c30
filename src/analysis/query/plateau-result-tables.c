/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-result-tables.h"

#include "plateau-pages.h"
#include "plateau-sort.h"

void
plateau_result_sum_selves (PlateauResult *result,
                           const PlateauPaths *paths,
                           const PlateauWeight *weights)
{
  result->rows = plateau_pages_new (PlateauFunctionRow, result->profile->n_functions);
  for (guint32 i = 0; i < result->profile->n_functions; i++)
    result->rows[i] = (PlateauFunctionRow){ .widest = PLATEAU_NONE };

  for (guint32 path = 1; path < paths->n_paths; path++)
    {
      PlateauFunctionRow *row = &result->rows[paths->paths[path].function];

      row->self += weights[path].value;
      row->self_samples += weights[path].samples * (weights[path].value != 0);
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

/* Sorts by the least important key first. */
static void
list_functions (PlateauResult *result)
{
  const PlateauFunctionRow *rows = result->rows;
  g_autofree PlateauKeyed *entries = plateau_pages_new (PlateauKeyed, result->profile->n_functions);
  guint32 n = 0;

  for (guint32 i = 0; i < result->profile->n_functions; i++)
    if (rows[i].widest != PLATEAU_NONE || rows[i].total != 0)
      entries[n++] = (PlateauKeyed){ result->profile->name_rank[i], i };
  plateau_sort_keyed (entries, n);
  for (guint32 i = 0; i < n; i++)
    entries[i].key = plateau_key_by_magnitude (rows[entries[i].item].total);
  plateau_sort_keyed (entries, n);
  for (guint32 i = 0; i < n; i++)
    entries[i].key = plateau_key_by_magnitude (rows[entries[i].item].self);
  plateau_sort_keyed (entries, n);

  result->n_functions = n;
  result->functions = g_new (guint32, result->profile->n_functions);
  for (guint32 i = 0; i < n; i++)
    result->functions[i] = entries[i].item;
}

void
plateau_result_sum_totals (PlateauResult *result,
                           const PlateauStackPaths *shared,
                           const PlateauSubtrees *subtrees)
{
  const PlateauProfile *profile = result->profile;

  result->total = subtrees->totals[0].value;
  result->whole = subtrees->extents[0].width;
  result->samples = subtrees->totals[0].samples;
  result->module_totals = g_new0 (double, profile->n_modules);
  for (guint32 path = 1; path < shared->paths.n_paths; path++)
    {
      guint32 function = shared->paths.paths[path].function;
      const PlateauWeight *total = &subtrees->totals[path];

      if (subtrees->sizes[path] == PLATEAU_NONE)
        continue;
      if (shared->outermost[path] & PLATEAU_OUTERMOST_OF_MODULE)
        result->module_totals[profile->functions[function].module] += total->value;
      if (shared->outermost[path] & PLATEAU_OUTERMOST_OF_FUNCTION)
        {
          result->rows[function].total += total->value;
          result->rows[function].total_samples += total->samples;
          result->rows[function].widest = 0;
        }
    }
  correct_totals (result);
  list_functions (result);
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
