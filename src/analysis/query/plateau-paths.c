/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-paths.h"

#include "plateau-buckets.h"
#include "plateau-map.h"
#include "plateau-pages.h"
#include "plateau-sort.h"

/* Points each link at its nearest parent that is shown. Returns the number of depths. */
static guint32
find_depths (PlateauLink *links, guint32 n_links, guint32 *depths)
{
  guint32 n_depths = 0;

  for (guint32 i = 0; i < n_links; i++)
    {
      guint32 parent = links[i].parent;
      guint32 depth;

      if (parent != PLATEAU_NONE && depths[parent] == PLATEAU_NONE)
        parent = links[i].parent = links[parent].parent;
      depth = parent != PLATEAU_NONE ? depths[parent] + 1 : 0;
      depths[i] = links[i].function != PLATEAU_NONE ? depth : PLATEAU_NONE;
      n_depths = MAX (n_depths, depth + 1);
    }
  return n_depths;
}

static inline guint32
get_parent_path (const PlateauPaths *paths, const PlateauLink *link)
{
  return link->parent != PLATEAU_NONE ? paths->link_paths[link->parent] : 0;
}

/* Sorting one depth's links by parent and name brings together those that merge. */
static void
add_depth (PlateauPaths *paths,
           const guint32 *name_rank,
           const PlateauLink *links,
           const guint32 *items,
           guint32 n_items,
           PlateauKeyed *entries)
{
  guint32 n_paths = paths->n_paths;

  for (guint32 i = 0; i < n_items; i++)
    {
      const PlateauLink *link = &links[items[i]];
      guint32 rank = link->function != PLATEAU_FOLDED ? name_rank[link->function] + 1 : 0;

      entries[i].key = PLATEAU_PAIR (get_parent_path (paths, link), rank);
      entries[i].item = items[i];
    }
  plateau_sort_keyed (entries, n_items);

  for (guint32 i = 0; i < n_items; i++)
    {
      n_paths += i == 0 || entries[i].key != entries[i - 1].key;
      paths->paths[n_paths - 1] =
          (PlateauLink){ (guint32)(entries[i].key >> 32), links[entries[i].item].function };
      paths->link_paths[entries[i].item] = n_paths - 1;
    }
  paths->n_paths = n_paths;
}

static void
index_children (PlateauPaths *paths)
{
  paths->first_child = plateau_pages_new0 (guint32, (gsize)paths->n_paths + 1);
  paths->first_child[0] = 1;
  for (guint32 i = 1; i < paths->n_paths; i++)
    paths->first_child[paths->paths[i].parent + 1]++;
  for (guint32 i = 0; i < paths->n_paths; i++)
    paths->first_child[i + 1] += paths->first_child[i];
}

gboolean
plateau_paths_init (PlateauPaths *paths,
                    const PlateauProfile *profile,
                    PlateauLink *links,
                    guint32 n_links,
                    PlateauBudget *budget)
{
  g_auto (PlateauBuckets) levels = { 0 };
  g_autofree PlateauKeyed *entries = NULL;
  guint32 *depths;
  guint32 n_depths;
  guint32 most = 1;

  if (!plateau_budget_charge (budget, (guint64)n_links * (4 * sizeof (guint32) + sizeof *links)))
    return FALSE;
  depths = paths->link_paths = plateau_pages_new (guint32, (gsize)n_links + 1);
  n_depths = find_depths (links, n_links, depths);
  levels = plateau_buckets_sort (NULL, n_links, depths, n_depths);
  for (guint32 depth = 0; depth < n_depths; depth++)
    most = MAX (most, levels.start[depth + 1] - levels.start[depth]);
  if (!plateau_budget_charge (budget, (guint64)most * 2 * sizeof *entries))
    return FALSE;

  entries = plateau_pages_new (PlateauKeyed, most);
  paths->paths = plateau_pages_new (PlateauLink, (gsize)levels.start[n_depths] + 1);
  paths->n_paths = 1;
  paths->paths[0] = (PlateauLink){ PLATEAU_NONE, PLATEAU_NONE };
  for (guint32 depth = 0; depth < n_depths; depth++)
    {
      if (plateau_budget_is_spent (budget))
        return FALSE;
      add_depth (paths, profile->name_rank, links, levels.items + levels.start[depth],
                 levels.start[depth + 1] - levels.start[depth], entries);
    }

  for (guint32 i = 0; i < n_links; i++)
    if (links[i].function == PLATEAU_NONE)
      paths->link_paths[i] = get_parent_path (paths, &links[i]);
  index_children (paths);
  return TRUE;
}

void
plateau_paths_clear (PlateauPaths *paths)
{
  g_clear_pointer (&paths->paths, g_free);
  g_clear_pointer (&paths->first_child, g_free);
  g_clear_pointer (&paths->link_paths, g_free);
}

guint32 *
plateau_paths_new_categories (const PlateauPaths *paths)
{
  guint32 *categories = plateau_pages_new (guint32, paths->n_paths);

  categories[0] = 0;
  for (guint32 i = 1; i < paths->n_paths; i++)
    categories[i] = PLATEAU_NONE;
  return categories;
}
