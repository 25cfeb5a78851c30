/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-change-origin.h"

#include <math.h>

/* By how much an origin's contrast must exceed that of the function as a whole. */
#define MIN_GAIN 0.15
/* Scores that differ by less count as equal. */
#define SAME_SCORE 0.02
#define LIBRARY_WEIGHT 0.5

typedef struct
{
  PlateauTally sides[PLATEAU_N_SIDES];
  guint32 until; /* where the last node counted ends, so that recursion counts once */
  guint32 depth;
} Share;

/* From 0 for no change to 1 for new or gone. */
static double
get_contrast (const PlateauDelta *delta)
{
  return plateau_delta_get_size (delta) / (fabs (delta->before) + fabs (delta->after));
}

static void
add_share (Share *sum, const Share *part)
{
  for (PlateauSide side = 0; side < PLATEAU_N_SIDES; side++)
    {
      sum->sides[side].value += part->sides[side].value;
      sum->sides[side].samples += part->sides[side].samples;
    }
}

/* Per function of the profile: the self weight of @function under it. */
static Share *
share_out (const PlateauResult *result, guint32 function)
{
  const PlateauTree *tree = &result->tree;
  g_autofree guint32 *walk = plateau_tree_dup_walk (tree);
  g_autofree Share *below = g_new0 (Share, tree->n_nodes);
  Share *shares = g_new0 (Share, result->profile->n_functions);

  for (guint32 i = tree->n_nodes - 1; i > 0; i--)
    {
      if (tree->nodes[i].function == function)
        plateau_tallies_add_self (below[i].sides, result, i);
      add_share (&below[tree->nodes[i].parent], &below[i]);
    }

  for (guint32 place = 1; place < tree->n_nodes; place++)
    {
      guint32 node = walk[place];
      Share *share = &shares[tree->nodes[node].function];

      if (place < share->until)
        continue;
      share->until = tree->leave[node];
      add_share (share, &below[node]);
      if (below[node].sides[PLATEAU_BEFORE].value != 0
          || below[node].sides[PLATEAU_AFTER].value != 0)
        share->depth = MAX (share->depth, tree->nodes[node].depth);
    }
  return shares;
}

PlateauCall
plateau_find_change_origin (const PlateauResult *result, guint32 function)
{
  const PlateauProfile *profile = result->profile;
  PlateauDelta whole = plateau_delta_of_function_self (result, function);
  PlateauCall best = { .function = PLATEAU_NONE };
  g_autofree Share *shares = NULL;
  double best_score = 0;

  if (!whole.significant || get_contrast (&whole) + MIN_GAIN > 1)
    return best;

  shares = share_out (result->upright, function);
  for (guint32 i = 0; i < profile->n_functions; i++)
    {
      PlateauDelta part = plateau_delta_new (result, shares[i].sides[PLATEAU_BEFORE],
                                             shares[i].sides[PLATEAU_AFTER]);
      double share = (part.after - part.before) / (whole.after - whole.before);
      double score;

      if (!part.significant || !result->own_modules[profile->functions[i].module] || share <= 0.5
          || get_contrast (&part) < get_contrast (&whole) + MIN_GAIN)
        continue;

      /* The program comes before its local libraries. Among equals the outermost is where the
       * code was changed; the rest are what it calls. */
      score = share * get_contrast (&part);
      if (profile->modules[profile->functions[i].module].kind != PLATEAU_MODULE_OWN)
        score *= LIBRARY_WEIGHT;
      if (best.function == PLATEAU_NONE || score > best_score + SAME_SCORE
          || (score > best_score - SAME_SCORE && shares[i].depth < shares[best.function].depth))
        {
          best = (PlateauCall){ .function = i, .total = part.after, .change = part };
          best_score = score;
        }
    }
  return best;
}
