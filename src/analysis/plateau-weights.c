/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-weights.h"

gboolean
plateau_track_weights_init (PlateauTrackWeights *weights,
                            const PlateauProfile *profile,
                            guint32 track,
                            guint32 metric)
{
  guint32 counter = profile->metrics[metric].counted_by;

  *weights = (PlateauTrackWeights){ .counted = counter != PLATEAU_NONE };
  weights->table = plateau_profile_get_samples (profile, track, metric, &weights->values);
  if (weights->table == NULL)
    return FALSE;

  for (guint32 i = 0; i < weights->table->n_weights; i++)
    if (weights->table->weights[i].metric == counter)
      weights->counts = weights->table->weights[i].values;
  return TRUE;
}

static void
add_track (PlateauStackWeight *sums, const PlateauTrackWeights *weights)
{
  for (guint32 row = 0; row < weights->table->n_rows; row++)
    {
      guint32 stack = weights->table->stack[row];

      if (stack == PLATEAU_NONE)
        continue;
      sums[stack].value += plateau_track_weights_get_value (weights, row);
      sums[stack].samples += plateau_track_weights_get_count (weights, row);
    }
}

PlateauStackWeight *
plateau_weigh_stacks (const PlateauProfile *profile,
                      const PlateauQuery *query,
                      guint32 metric,
                      GCancellable *cancellable)
{
  g_autofree PlateauStackWeight *sums = g_new0 (PlateauStackWeight, (gsize)profile->n_stacks + 1);

  for (guint32 track = 0; track < profile->n_tracks; track++)
    {
      PlateauTrackWeights weights;

      if (g_cancellable_is_cancelled (cancellable))
        return NULL;
      if (plateau_query_has_track (query, track)
          && plateau_track_weights_init (&weights, profile, track, metric))
        add_track (sums, &weights);
    }
  return g_steal_pointer (&sums);
}
