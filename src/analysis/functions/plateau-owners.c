/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-owners.h"

guint32 *
plateau_find_owners (const PlateauResult *result)
{
  const PlateauTree *tree = &result->upright->tree;
  guint32 *owners = g_new (guint32, tree->n_nodes);

  owners[0] = PLATEAU_NONE;
  for (guint32 i = 1; i < tree->n_nodes; i++)
    {
      const PlateauNode *node = &tree->nodes[i];
      guint32 module = result->profile->functions[node->function].module;

      owners[i] = result->upright->own_modules[module] ? node->function : owners[node->parent];
    }
  return owners;
}
