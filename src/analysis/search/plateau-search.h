/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-delta.h"
#include "plateau-search-cache.h"

/* A search for this and a module's whole name also finds the functions of that module. */
#define PLATEAU_SEARCH_MODULE "module:"

/* What a search finds in a result. Immutable and reference counted. */
typedef struct
{
  char *text;
  gboolean regex;
  guint8 *function_matches; /* per function of the profile: in its name or its file */
  guint8 *marker_matches;   /* per marker of the profile: in its name, label or fields */
  guint8 *slice_matches;    /* per slice of the profile: in its fields */
  float *folded_matches;    /* per node of a compact result: its share that folds a match */
  guint32 *functions;       /* the matches that are in the result, by total or by change */
  guint32 n_functions;
  guint32 n_markers;   /* the matches that the result covers */
  guint32 n_slices;    /* likewise */
  gint64 slice_time;   /* that those last, in the time covered; nested ones count once */
  double total;        /* of the samples that hold a match, once each */
  PlateauDelta change; /* in a comparison, that total on both sides */

  /* n_nodes + 1 running counts of the nodes with a match at or under them. */
  guint32 *matches_below;
  guint32 *sides_below[PLATEAU_N_SIDES]; /* in a comparison, the same for the trees of its pair */
  PlateauSearchCache *cache;             /* for the views of the same result */
} PlateauMatches;

/* The share of @node, which is not the root, that is a match or folds one. */
static inline double
plateau_matches_get_share (const PlateauMatches *matches, const PlateauTree *tree, guint32 node)
{
  guint32 function = tree->nodes[node].function;

  if (function != PLATEAU_FOLDED && matches->function_matches[function])
    return 1;
  return tree->folding != NULL ? matches->folded_matches[node] : 0;
}

static inline gboolean
plateau_matches_has_node (const PlateauMatches *matches, const PlateauTree *tree, guint32 node)
{
  return plateau_matches_get_share (matches, tree, node) > 0;
}

/* Ignores case. A bad regular expression is PLATEAU_ERROR_USAGE. */
PlateauMatches *plateau_matches_new (const PlateauResult *result,
                                     const char *text,
                                     gboolean regex,
                                     GCancellable *cancellable,
                                     GError **error);
/* "12 calls", for the slices that match. */
char *plateau_matches_describe_slices (const PlateauMatches *matches);
/* Like matches_below, for another @tree of the same profile. */
guint32 *plateau_matches_count_below (const PlateauMatches *matches, const PlateauTree *tree);
PlateauMatches *plateau_matches_ref (PlateauMatches *matches);
void plateau_matches_unref (PlateauMatches *matches);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauMatches, plateau_matches_unref)
