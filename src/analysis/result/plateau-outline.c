/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-outline.h"

#include <math.h>

#include "plateau-map.h"

/* A heaviest path ends before it has less than this share of its first step's weight. */
#define LEAST_PATH_SHARE 0.1

/* The empty call paths. An inverted path means something else, so it has a root of its own. */
enum
{
  PATH_UPRIGHT,
  PATH_INVERTED,
};

struct _PlateauOutline
{
  PlateauResult *result;
  GArray *rows;   /* PlateauOutlineRow */
  guint32 *order; /* in the place of each run of siblings, the same by weight; 0 until needed */

  PlateauMap paths; /* a path and a function to the longer path, for those ever expanded */
  GArray *expansions;
  gboolean all_expanded;
};

/* Siblings that are yet to be listed. */
typedef struct
{
  guint32 next;
  guint32 end;
  guint32 parent_path;
} Level;

GArray *
plateau_expansions_new (void)
{
  return g_array_set_size (g_array_new (FALSE, TRUE, sizeof (PlateauExpansion)),
                           PLATEAU_N_ROOT_EXPANSIONS);
}

PlateauOutline *
plateau_outline_new (void)
{
  PlateauOutline *self = g_new0 (PlateauOutline, 1);

  self->rows = g_array_new (FALSE, FALSE, sizeof (PlateauOutlineRow));
  self->expansions = plateau_expansions_new ();
  return self;
}

void
plateau_outline_free (PlateauOutline *self)
{
  g_clear_pointer (&self->result, plateau_result_unref);
  g_array_unref (self->rows);
  g_free (self->order);
  plateau_map_clear (&self->paths);
  g_array_unref (self->expansions);
  g_free (self);
}

static guint32
get_root_path (const PlateauOutline *self)
{
  return self->result->query->invert ? PATH_INVERTED : PATH_UPRIGHT;
}

static guint32
find_path (const PlateauOutline *self, guint32 parent_path, guint32 function)
{
  return plateau_map_get (&self->paths, PLATEAU_PAIR (parent_path, function));
}

static guint32
ensure_path (PlateauOutline *self, guint32 parent_path, guint32 function)
{
  guint32 path = plateau_map_intern (&self->paths, PLATEAU_PAIR (parent_path, function),
                                     self->expansions->len);

  if (path == self->expansions->len)
    g_array_append_vals (self->expansions, &(PlateauExpansion){ parent_path, function }, 1);
  return path;
}

/* Unlike plateau_tree_dup_path(), a fold is one step. */
static GArray *
dup_row_path (const PlateauTree *tree, guint32 node)
{
  GArray *path = g_array_new (FALSE, FALSE, sizeof (guint32));

  g_array_set_size (path, tree->nodes[node].depth);
  for (guint i = path->len; i-- > 0; node = tree->nodes[node].parent)
    g_array_index (path, guint32, i) = tree->nodes[node].function;
  return path;
}

/* Sets @node as given, and expands its ancestors. Returns whether that changed anything. */
static gboolean
mark (PlateauOutline *self, guint32 node, gboolean expanded)
{
  g_autoptr (GArray) functions = dup_row_path (&self->result->tree, node);
  guint32 path = get_root_path (self);
  gboolean changed = FALSE;

  for (guint i = 0; i < functions->len; i++)
    {
      gboolean value = expanded || i + 1 < functions->len;

      path = ensure_path (self, path, g_array_index (functions, guint32, i));
      changed |= g_array_index (self->expansions, PlateauExpansion, path).expanded != value;
      g_array_index (self->expansions, PlateauExpansion, path).expanded = value;
    }
  return changed;
}

static gboolean
is_left_out (const PlateauResult *result, guint32 node)
{
  /* A row of exactly the least share stays, however the product rounds. */
  return result->tree.nodes[node].width < result->query->min_share * result->whole * (1 - 1e-12);
}

static int
compare_nodes (gconstpointer a, gconstpointer b, gpointer data)
{
  const PlateauResult *result = data;
  const PlateauNode *first = &result->tree.nodes[*(const guint32 *)a];
  const PlateauNode *second = &result->tree.nodes[*(const guint32 *)b];
  const guint32 *rank = result->profile->name_rank;

  if (first->width != second->width)
    return first->width > second->width ? -1 : 1;
  if (first->function == PLATEAU_FOLDED || second->function == PLATEAU_FOLDED)
    return (first->function == PLATEAU_FOLDED) - (second->function == PLATEAU_FOLDED);
  return (rank[first->function] > rank[second->function])
         - (rank[first->function] < rank[second->function]);
}

/* Sorts the children of @node. PLATEAU_NONE if none of them would show. */
static guint32
get_heaviest_child (PlateauOutline *self, guint32 node)
{
  const PlateauNode *parent = &self->result->tree.nodes[node];
  guint32 *order;

  if (parent->n_children == 0)
    return PLATEAU_NONE;

  order = self->order + parent->first_child;
  if (order[0] == 0)
    {
      for (guint32 i = 0; i < parent->n_children; i++)
        order[i] = parent->first_child + i;
      g_qsort_with_data (order, (int)parent->n_children, sizeof *order, compare_nodes,
                         self->result);
    }
  return is_left_out (self->result, order[0]) ? PLATEAU_NONE : order[0];
}

static void
push_children (GArray *levels, const PlateauNode *node, guint32 path)
{
  Level level = { node->first_child, node->first_child + node->n_children, path };

  g_array_append_val (levels, level);
}

static void
list_rows (PlateauOutline *self)
{
  const PlateauNode *nodes = self->result->tree.nodes;
  g_autoptr (GArray) levels = g_array_new (FALSE, FALSE, sizeof (Level));

  g_array_set_size (self->rows, 0);
  if (get_heaviest_child (self, 0) != PLATEAU_NONE)
    push_children (levels, &nodes[0], get_root_path (self));

  while (levels->len > 0)
    {
      Level *level = &g_array_index (levels, Level, levels->len - 1);
      PlateauOutlineRow row = { 0 };
      guint32 path;

      if (level->next == level->end || is_left_out (self->result, self->order[level->next]))
        {
          g_array_set_size (levels, levels->len - 1);
          continue;
        }

      row.node = self->order[level->next++];
      row.expandable = get_heaviest_child (self, row.node) != PLATEAU_NONE;
      path = row.expandable ? find_path (self, level->parent_path, nodes[row.node].function)
                            : PLATEAU_NONE;
      row.expanded = (row.expandable && self->all_expanded)
                     || (path != PLATEAU_NONE
                         && g_array_index (self->expansions, PlateauExpansion, path).expanded);
      g_array_append_val (self->rows, row);
      if (row.expanded)
        push_children (levels, &nodes[row.node], path);
    }
}

/* Expands the heaviest path below @node, and returns its end. The first step is always taken, so
 * that asking again goes further. The path ends where a function's own weight is more than any of
 * its callees', or where the weight has spread over many. The end is expanded, to show that. */
static guint32
expand_heaviest (PlateauOutline *self, guint32 node)
{
  const PlateauNode *nodes = self->result->tree.nodes;
  guint32 child = get_heaviest_child (self, node);
  double least = child != PLATEAU_NONE ? nodes[child].width * LEAST_PATH_SHARE : 0;

  while (child != PLATEAU_NONE && nodes[child].width >= least)
    {
      node = child;
      child = get_heaviest_child (self, node);
      if (child != PLATEAU_NONE && nodes[child].width < fabs (nodes[node].self))
        break;
    }
  if (node != 0)
    mark (self, child != PLATEAU_NONE ? node : nodes[node].parent, TRUE);
  return node;
}

/* Whether the first level has a row that was ever expanded. */
static gboolean
is_familiar (const PlateauOutline *self)
{
  const PlateauNode *nodes = self->result->tree.nodes;

  for (guint32 i = 0; i < nodes[0].n_children; i++)
    if (find_path (self, get_root_path (self), nodes[nodes[0].first_child + i].function)
        != PLATEAU_NONE)
      return TRUE;
  return FALSE;
}

/* Folding or opening a run gives the rows under it other paths. Expands those that were among the
 * rows of @old, which are still listed. */
static void
carry_over (PlateauOutline *self, const PlateauTree *old)
{
  const PlateauOutlineRow *rows = (const PlateauOutlineRow *)self->rows->data;
  const PlateauTree *tree = &self->result->tree;
  guint32 below = 0; /* the depth of the next expanded row */

  for (guint i = self->rows->len; i-- > 0;)
    if (rows[i].expanded)
      {
        const PlateauNode *node = &old->nodes[rows[i].node];
        gboolean is_fold = node->function == PLATEAU_FOLDED;

        /* Marking a row marks its ancestors. A fold is known by what it leads to. */
        if (below <= node->depth)
          {
            g_autoptr (GArray) path = plateau_tree_dup_path (old, rows[i + is_fold].node);
            guint32 found = plateau_tree_follow (tree, path);

            mark (self, is_fold && found != 0 ? tree->nodes[found].parent : found, TRUE);
          }
        below = node->depth;
      }
}

static gboolean
is_refolded (const PlateauResult *old, const PlateauResult *result)
{
  PlateauQuery query = *old->query;

  query.compact = result->query->compact;
  query.opened = result->query->opened;
  return old->profile == result->profile && !plateau_query_equal (old->query, result->query)
         && plateau_query_equal (&query, result->query);
}

void
plateau_outline_use_expansions (PlateauOutline *self, GArray *expansions)
{
  g_array_ref (expansions);
  g_array_unref (self->expansions);
  self->expansions = expansions;
  plateau_map_clear (&self->paths);
  for (guint32 i = PLATEAU_N_ROOT_EXPANSIONS; i < expansions->len; i++)
    {
      const PlateauExpansion *path = &g_array_index (expansions, PlateauExpansion, i);

      if (path->function != PLATEAU_NONE)
        plateau_map_intern (&self->paths, PLATEAU_PAIR (path->parent, path->function), i);
    }
}

gboolean
plateau_outline_set_result (PlateauOutline *self, PlateauResult *result)
{
  g_autoptr (PlateauResult) old = g_steal_pointer (&self->result);

  g_clear_pointer (&self->order, g_free);
  if (result == NULL)
    {
      g_array_set_size (self->rows, 0);
      return TRUE;
    }

  self->result = plateau_result_ref (result);
  self->order = g_new0 (guint32, result->tree.n_nodes);
  if (old != NULL && is_refolded (old, result))
    carry_over (self, &old->tree);
  if (!is_familiar (self)
      || (old != NULL && !plateau_query_transforms_equal (old->query, result->query)))
    expand_heaviest (self, 0);
  list_rows (self);
  return old == NULL || old->query->invert != result->query->invert
         || !plateau_query_transforms_equal (old->query, result->query);
}

PlateauResult *
plateau_outline_get_result (const PlateauOutline *self)
{
  return self->result;
}

guint
plateau_outline_get_n_rows (const PlateauOutline *self)
{
  return self->rows->len;
}

PlateauOutlineRow
plateau_outline_get_row (const PlateauOutline *self, guint position)
{
  g_return_val_if_fail (position < self->rows->len, (PlateauOutlineRow){ 0 });

  return g_array_index (self->rows, PlateauOutlineRow, position);
}

GArray *
plateau_outline_dup_rows (const PlateauOutline *self)
{
  return g_array_copy (self->rows);
}

guint32
plateau_outline_find (const PlateauOutline *self, guint32 node)
{
  for (guint i = 0; i < self->rows->len; i++)
    if (g_array_index (self->rows, PlateauOutlineRow, i).node == node)
      return i;
  return PLATEAU_NONE;
}

void
plateau_outline_set_expanded (PlateauOutline *self, guint32 node, gboolean expanded)
{
  g_return_if_fail (self->result != NULL);

  if (mark (self, node, expanded))
    list_rows (self);
}

void
plateau_outline_expand_all (PlateauOutline *self)
{
  g_return_if_fail (self->result != NULL);

  self->all_expanded = TRUE;
  list_rows (self);
}

guint32
plateau_outline_show (PlateauOutline *self, guint32 node)
{
  g_return_val_if_fail (self->result != NULL, PLATEAU_NONE);

  if (node == 0 || node == PLATEAU_NONE || is_left_out (self->result, node))
    return PLATEAU_NONE;

  plateau_outline_set_expanded (self, self->result->tree.nodes[node].parent, TRUE);
  return plateau_outline_find (self, node);
}

guint32
plateau_outline_expand_heaviest (PlateauOutline *self, guint32 node)
{
  g_return_val_if_fail (self->result != NULL, PLATEAU_NONE);

  node = expand_heaviest (self, node);
  list_rows (self);
  return plateau_outline_find (self, node);
}
