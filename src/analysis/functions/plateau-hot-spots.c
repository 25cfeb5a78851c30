/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-hot-spots.h"

#include <math.h>

#include "plateau-callers.h"
#include "plateau-map.h"

static int
compare_spots (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint32 *rank = data;
  const PlateauHotSpot *left = a;
  const PlateauHotSpot *right = b;
  double order = plateau_delta_get_size (&right->change) - plateau_delta_get_size (&left->change);

  if (order != 0)
    return order < 0 ? -1 : 1;
  if (fabs (left->self) != fabs (right->self))
    return fabs (left->self) > fabs (right->self) ? -1 : 1;
  if (left->function != right->function)
    return rank[left->function] < rank[right->function] ? -1 : 1;
  return (left->owner > right->owner) - (left->owner < right->owner);
}

/* In a comparison, on the heavier side. */
static double
get_size (const PlateauResult *result, guint32 node)
{
  double size = fabs (result->tree.nodes[node].self);

  if (result->comparison == NULL)
    return size;
  return fmax (size, fabs (result->comparison->pair.sides[PLATEAU_BEFORE].nodes[node].self));
}

GArray *
plateau_list_hot_spots (const PlateauResult *result)
{
  const PlateauTree *tree = &result->upright->tree;
  g_autofree guint32 *owners = plateau_find_owners (result);
  g_auto (PlateauMap) places = PLATEAU_MAP (NULL);
  g_autoptr (GArray) sides = g_array_new (FALSE, TRUE, sizeof (PlateauTally[PLATEAU_N_SIDES]));
  GArray *spots = g_array_new (FALSE, FALSE, sizeof (PlateauHotSpot));

  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];
      guint32 owner = owners[i] != PLATEAU_NONE ? tree->nodes[owners[i]].function : PLATEAU_NONE;
      PlateauHotSpot fresh = { .function = node->function, .owner = owner, .node = i };
      PlateauHotSpot *spot;
      guint32 place;

      if (get_size (result->upright, i) == 0)
        continue;
      place = plateau_map_intern (&places, PLATEAU_PAIR (node->function, owner), spots->len);
      if (place == spots->len)
        g_array_append_val (spots, fresh);

      spot = &g_array_index (spots, PlateauHotSpot, place);
      spot->self += node->self;
      if (get_size (result->upright, i) > get_size (result->upright, spot->node))
        spot->node = i;
      if (result->comparison != NULL)
        {
          g_array_set_size (sides, spots->len);
          plateau_tallies_add_self (
              &g_array_index (sides, PlateauTally, (gsize)place * PLATEAU_N_SIDES), result->upright,
              i);
        }
    }
  for (gsize i = 0; i < sides->len; i++)
    {
      const PlateauTally *pair = &g_array_index (sides, PlateauTally, i * PLATEAU_N_SIDES);

      g_array_index (spots, PlateauHotSpot, i).change =
          plateau_delta_new (result, pair[PLATEAU_BEFORE], pair[PLATEAU_AFTER]);
    }
  g_array_sort_with_data (spots, compare_spots, result->profile->name_rank);
  return spots;
}
