/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include "plateau-search.h"

#include <glib/gi18n-lib.h>

#include "plateau-budget.h"
#include "plateau-matcher.h"
#include "plateau-sort.h"
#include "plateau-tree-compact.h"

static void
match_functions (PlateauMatches *matches, const PlateauProfile *profile, PlateauMatcher *matcher)
{
  const char *module = !matches->regex && g_str_has_prefix (matches->text, PLATEAU_SEARCH_MODULE)
                           ? matches->text + strlen (PLATEAU_SEARCH_MODULE)
                           : NULL;

  for (guint32 i = 0; i < profile->n_functions; i++)
    matches->function_matches[i] =
        plateau_matcher_test_function (matcher, i)
        || (module != NULL
            && g_str_equal (module,
                            plateau_profile_string (
                                profile, profile->modules[profile->functions[i].module].name)));
}

static void
match_markers (PlateauMatches *matches, const PlateauResult *result, PlateauMatcher *matcher)
{
  const PlateauProfile *profile = result->profile;

  for (guint32 i = 0; i < profile->n_markers; i++)
    if (plateau_matcher_test_marker (matcher, i))
      {
        matches->marker_matches[i] = TRUE;
        matches->n_markers += plateau_result_has_marker (result, i);
      }
}

static void
match_slices (PlateauMatches *matches,
              const PlateauResult *result,
              PlateauMatcher *matcher,
              guint32 index)
{
  const PlateauTrack *track = &result->profile->tracks[index];
  PlateauIntervalList covered = plateau_intervals_get (result->intervals, index);
  PlateauIntervalList ahead = covered;
  gint64 counted = G_MININT64;

  for (guint32 i = track->first_slice; i < track->first_slice + track->n_slices; i++)
    {
      const PlateauSlice *slice = &result->profile->slices[i];

      if (result->upright->stacks_left_out[slice->stack]
          || !plateau_matcher_test_fields (matcher, slice->first_field, slice->n_fields)
          || !plateau_interval_list_overlaps (&covered, slice->start, slice->end))
        continue;
      matches->slice_matches[i] = TRUE;
      matches->n_slices++;
      if (slice->start >= counted)
        matches->slice_time += plateau_interval_list_measure (&ahead, slice->start, slice->end);
      counted = MAX (counted, slice->end);
    }
}

char *
plateau_matches_describe_slices (const PlateauMatches *matches)
{
  g_autofree char *count = plateau_format_value (matches->n_slices, PLATEAU_UNIT_COUNT);

  return g_strdup_printf (g_dngettext (GETTEXT_PACKAGE, "%s call", "%s calls", matches->n_slices),
                          count);
}

static void
list_functions (PlateauMatches *matches, const PlateauResult *result)
{
  g_autofree PlateauKeyed *entries = g_new (PlateauKeyed, result->n_functions);
  guint32 n = 0;

  for (guint32 i = 0; i < result->n_functions; i++)
    {
      guint32 function = result->functions[i];

      if (matches->function_matches[function])
        entries[n++] =
            (PlateauKeyed){ plateau_key_by_magnitude (result->rows[function].total), function };
    }
  if (result->comparison == NULL)
    plateau_sort_keyed (entries, n);

  matches->n_functions = n;
  matches->functions = g_new (guint32, n);
  for (guint32 i = 0; i < n; i++)
    matches->functions[i] = entries[i].item;
}

guint32 *
plateau_matches_count_below (const PlateauMatches *matches, const PlateauTree *tree)
{
  guint32 *counts = g_new0 (guint32, (gsize)tree->n_nodes + 1);

  for (guint32 i = tree->n_nodes - 1; i > 0; i--)
    if (counts[i + 1] != 0
        || (tree->nodes[i].width > 0 && plateau_matches_has_node (matches, tree, i)))
      counts[i + 1] = counts[tree->nodes[i].parent + 1] = 1;
  for (guint32 i = 0; i < tree->n_nodes; i++)
    counts[i + 1] += counts[i];
  return counts;
}

PlateauMatches *
plateau_matches_new (const PlateauResult *result,
                     const char *text,
                     gboolean regex,
                     GCancellable *cancellable,
                     GError **error)
{
  g_autoptr (PlateauMatcher) matcher = NULL;
  g_autoptr (PlateauMatches) matches = NULL;

  g_return_val_if_fail (plateau_result_has_tree (result) && text != NULL, NULL);

  if (!plateau_budget_require (
          (guint64)result->full->tree.n_nodes
                  * ((result->comparison != NULL ? 13 : 5) + (result->query->compact ? 21 : 0))
              + (guint64)result->profile->n_functions * 40 + (guint64)result->profile->n_markers * 4
              + (guint64)result->profile->n_slices * 32,
          error))
    return NULL;
  matcher = plateau_matcher_new (result->profile, text, regex ? PLATEAU_MATCH_REGEX : 0,
                                 cancellable, error);
  if (matcher == NULL)
    return NULL;

  matches = g_atomic_rc_box_new0 (PlateauMatches);
  matches->text = g_utf8_make_valid (text, -1);
  matches->regex = regex;
  matches->cache = plateau_search_cache_new ();
  matches->function_matches = g_new0 (guint8, plateau_profile_count_with_roots (result->profile));
  matches->marker_matches = g_new0 (guint8, result->profile->n_markers);
  match_functions (matches, result->profile, matcher);
  match_markers (matches, result, matcher);
  matches->slice_matches = g_new0 (guint8, result->profile->n_slices);
  for (guint32 i = 0; i < result->profile->n_tracks; i++)
    match_slices (matches, result, matcher, i);
  if (!plateau_matcher_check (matcher, error))
    return NULL;

  list_functions (matches, result);
  matches->total =
      plateau_tree_sum_functions (&result->full->tree, matches->function_matches).value;
  if (result->tree.folding != NULL)
    matches->folded_matches = plateau_tree_find_folded (&result->tree, matches->function_matches);
  if (result->comparison != NULL)
    matches->change = plateau_delta_new (
        result,
        plateau_tree_sum_functions (&result->comparison->sides[PLATEAU_BEFORE]->tree,
                                    matches->function_matches),
        plateau_tree_sum_functions (&result->comparison->sides[PLATEAU_AFTER]->tree,
                                    matches->function_matches));
  matches->matches_below = plateau_matches_count_below (matches, &result->tree);
  for (int side = 0; result->comparison != NULL && side < PLATEAU_N_SIDES; side++)
    matches->sides_below[side] =
        plateau_matches_count_below (matches, &result->comparison->pair.sides[side]);
  return g_steal_pointer (&matches);
}

PlateauMatches *
plateau_matches_ref (PlateauMatches *matches)
{
  return g_atomic_rc_box_acquire (matches);
}

static void
clear_matches (gpointer data)
{
  PlateauMatches *matches = data;

  g_free (matches->text);
  g_clear_pointer (&matches->cache, plateau_search_cache_free);
  g_free (matches->function_matches);
  g_free (matches->marker_matches);
  g_free (matches->slice_matches);
  g_free (matches->folded_matches);
  g_free (matches->functions);
  g_free (matches->matches_below);
  g_free (matches->sides_below[PLATEAU_BEFORE]);
  g_free (matches->sides_below[PLATEAU_AFTER]);
}

void
plateau_matches_unref (PlateauMatches *matches)
{
  g_atomic_rc_box_release_full (matches, clear_matches);
}
