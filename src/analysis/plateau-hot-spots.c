/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-hot-spots.h"

#include <math.h>

#include "plateau-map.h"
#include "plateau-owners.h"

static int
compare_spots (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint32 *rank = data;
  const PlateauHotSpot *left = a;
  const PlateauHotSpot *right = b;

  if (left->self != right->self)
    return left->self > right->self ? -1 : 1;
  if (left->function != right->function)
    return rank[left->function] < rank[right->function] ? -1 : 1;
  return (left->owner > right->owner) - (left->owner < right->owner);
}

GArray *
plateau_list_hot_spots (const PlateauResult *result)
{
  const PlateauTree *tree = &result->upright->tree;
  g_autofree guint32 *owners = plateau_find_owners (result);
  g_auto (PlateauMap) places = PLATEAU_MAP (NULL);
  GArray *spots = g_array_new (FALSE, FALSE, sizeof (PlateauHotSpot));

  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];
      PlateauHotSpot fresh = { .function = node->function, .owner = owners[i], .node = i };
      PlateauHotSpot *spot;
      guint32 place;

      if (node->self == 0)
        continue;
      place = plateau_map_intern (&places, PLATEAU_PAIR (node->function, owners[i]), spots->len);
      if (place == spots->len)
        g_array_append_val (spots, fresh);

      spot = &g_array_index (spots, PlateauHotSpot, place);
      spot->self += node->self;
      if (fabs (node->self) > fabs (tree->nodes[spot->node].self))
        spot->node = i;
    }
  g_array_sort_with_data (spots, compare_spots, result->profile->name_rank);
  return spots;
}
