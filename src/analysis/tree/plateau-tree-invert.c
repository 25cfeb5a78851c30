/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-error.h"
#include "plateau-pages.h"
#include "plateau-tree-invert.h"

#define MAX_NODES (1 << 26)
/* Bounds the time: paths that merge well make few nodes, but each of their frames is a step. */
#define MAX_STEPS_PER_NODE 16
/* How many walkers ahead a step is prefetched. Their arrays are padded by as many. */
#define LOOK_AHEAD 16

/* A walker climbs from a path with weight to its outermost frame, one frame per depth of the tree.
 * Those that have met the same functions so far stand at one node, and are adjacent. */
typedef struct
{
  PlateauWeight weight;
  guint32 origin;
  guint32 next; /* the path whose function it meets next; 0 at the end */
} Walker;

/* What walkers need of a path, small enough to stay in the cache. */
typedef struct
{
  guint32 parent;
  guint32 function;
  guint32 category;
} Step;

/* The walkers at one node that go on to the same function. */
typedef struct
{
  PlateauWeight weight;
  double width;
  guint32 function;
  guint32 category;
  guint32 n_walkers;
  guint32 place; /* of its next walker; PLATEAU_NONE if it has no weight */
} Group;

typedef struct
{
  const PlateauProfile *profile;
  PlateauSiblingOrder order;
  PlateauTree *tree; /* until the end, `leave` holds the number of walkers at each node */
  guint32 capacity;
  gboolean lacks_memory; /* else only MAX_NODES bounds the capacity */
  PlateauBudget *budget;
  guint32 *path_nodes;

  guint32 *depths; /* per path */
  Step *steps;
  Walker *walkers;
  Walker *moved; /* those of the next depth */
  guint32 n_moved;
  Group *groups;
  guint32 *function_groups; /* per function: its index in groups, valid if that group has it */
} Inverter;

static void
clear_inverter (Inverter *self)
{
  g_free (self->path_nodes);
  g_free (self->depths);
  g_free (self->steps);
  g_free (self->walkers);
  g_free (self->moved);
  g_free (self->groups);
  g_free (self->function_groups);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Inverter, clear_inverter)

/* Puts a walker on each path with samples, and returns how many steps they have to go. */
static guint64
start_walkers (Inverter *self,
               const PlateauPaths *paths,
               const PlateauWeight *weights,
               const guint32 *categories)
{
  guint32 *depths = self->depths;
  guint64 n_steps = 0;

  self->path_nodes[0] = PLATEAU_NONE;
  for (guint32 i = 1; i < paths->n_paths; i++)
    {
      const PlateauLink *path = &paths->paths[i];

      self->steps[i] = (Step){ path->parent, path->function, categories[i] };
      self->path_nodes[i] = PLATEAU_NONE;
      depths[i] = depths[path->parent] + 1;
      if (weights[i].value == 0 && weights[i].samples == 0)
        continue;
      self->moved[self->n_moved++] = (Walker){ weights[i], i, i };
      n_steps += depths[i];
    }
  return n_steps;
}

/* Reserves a node per step, or as many as the budget allows. Untouched pages cost no memory. */
static gboolean
reserve_nodes (Inverter *self, guint64 n_steps)
{
  PlateauTree *tree = self->tree;
  guint64 wanted = MIN (n_steps + 1, MAX_NODES);
  /* Paths merge, so fewer may do. */
  guint64 capacity = plateau_budget_get_affordable (self->budget, wanted * PLATEAU_BYTES_PER_NODE)
                     / PLATEAU_BYTES_PER_NODE;

  self->lacks_memory = capacity < wanted;
  if (n_steps >= capacity * MAX_STEPS_PER_NODE)
    return FALSE;

  self->capacity = (guint32)capacity;
  tree->nodes = g_try_new (PlateauNode, self->capacity);
  tree->enter = g_try_new (guint32, self->capacity);
  tree->leave = g_try_new (guint32, self->capacity);
  plateau_pages_make_huge (tree->nodes, self->capacity * sizeof *tree->nodes);
  plateau_pages_make_huge (tree->enter, self->capacity * sizeof *tree->enter);
  plateau_pages_make_huge (tree->leave, self->capacity * sizeof *tree->leave);
  if (tree->nodes != NULL && tree->enter != NULL && tree->leave != NULL)
    return TRUE;

  self->lacks_memory = TRUE;
  return FALSE;
}

static void
place_root (Inverter *self)
{
  PlateauNode root = { .parent = PLATEAU_NONE, .function = PLATEAU_NONE };

  for (guint32 i = 0; i < self->n_moved; i++)
    {
      const PlateauWeight *weight = &self->moved[i].weight;

      root.total += weight->value;
      root.width += fabs (weight->value);
      root.samples += weight->samples;
      root.gc += weight->gc;
    }
  self->tree->nodes[0] = root;
  self->tree->leave[0] = self->n_moved;
  self->tree->n_nodes = 1;
}

static inline void
join_group (Group *group, const Walker *walker, guint32 category)
{
  plateau_weight_add (&group->weight, &walker->weight);
  group->n_walkers++;
  if (walker->weight.value == 0)
    return;
  if (group->width == 0)
    group->category = category;
  plateau_category_merge (&group->category, category);
  group->width += fabs (walker->weight.value);
}

static inline void
end_walk (Inverter *self, guint32 node, const Walker *walker)
{
  self->tree->nodes[node].self = walker->weight.value;
  self->path_nodes[walker->origin] = node;
}

/* Returns the number of groups. */
static guint32
form_groups (Inverter *self, guint32 node, const Walker *walkers, guint32 n_walkers)
{
  guint32 n_groups = 0;

  for (guint32 i = 0; i < n_walkers; i++)
    {
      const Step *step = &self->steps[walkers[i].next];
      guint32 *group = &self->function_groups[step->function];

      __builtin_prefetch (&self->steps[walkers[i + LOOK_AHEAD].next]);
      if (walkers[i].next == 0)
        {
          end_walk (self, node, &walkers[i]);
          continue;
        }
      if (*group >= n_groups || self->groups[*group].function != step->function)
        {
          *group = n_groups++;
          self->groups[*group] = (Group){ .function = step->function, .place = PLATEAU_NONE };
        }
      join_group (&self->groups[*group], &walkers[i], step->category);
    }
  return n_groups;
}

static int
compare_groups (gconstpointer a, gconstpointer b, gpointer data)
{
  const Inverter *self = data;
  const Group *left = a;
  const Group *right = b;
  const guint32 *rank = self->profile->name_rank;

  if (self->order == PLATEAU_SORT_HEAVIEST_FIRST && left->width != right->width)
    return left->width > right->width ? -1 : 1;
  return rank[left->function] < rank[right->function] ? -1 : 1;
}

/* Also makes room for the group's walkers. FALSE if the tree is full. */
static inline gboolean
add_child (Inverter *self, guint32 parent, Group *group)
{
  PlateauTree *tree = self->tree;
  PlateauNode *above = &tree->nodes[parent];
  const PlateauNode *last = &tree->nodes[tree->n_nodes - 1];
  double x = above->n_children > 0 ? last->x + last->width : above->x;

  if (tree->n_nodes == self->capacity)
    return FALSE;

  tree->leave[tree->n_nodes] = group->n_walkers;
  tree->nodes[tree->n_nodes++] = (PlateauNode){
    .parent = parent,
    .function = group->function,
    .depth = above->depth + 1,
    .category = (guint16)group->category,
    .inlined = group->category >> 16 == PLATEAU_CATEGORY_INLINED >> 16,
    .total = group->weight.value,
    .samples = group->weight.samples,
    .gc = group->weight.gc,
    /* Rounding must not put a node left of the one before it. */
    .x = last->depth > above->depth ? MAX (x, last->x) : x,
    .width = group->width,
  };
  above->n_children++;
  group->place = self->n_moved;
  self->n_moved += group->n_walkers;
  return TRUE;
}

static inline void
move_walker (Inverter *self, const Walker *walker, Group *group)
{
  Walker *moved = &self->moved[group->place++];

  *moved = *walker;
  moved->next = self->steps[walker->next].parent;
}

static gboolean
branch (Inverter *self, guint32 node, const Walker *walkers, guint32 n_walkers)
{
  guint32 n_groups = form_groups (self, node, walkers, n_walkers);

  if (n_groups > 1)
    g_qsort_with_data (self->groups, (int)n_groups, sizeof (Group), compare_groups, self);
  for (guint32 i = 0; i < n_groups; i++)
    {
      self->function_groups[self->groups[i].function] = i;
      if (self->groups[i].width > 0 && !add_child (self, node, &self->groups[i]))
        return FALSE;
    }

  for (guint32 i = 0; i < n_walkers; i++)
    {
      Group *group = &self->groups[self->function_groups[self->steps[walkers[i].next].function]];

      if (walkers[i].next != 0 && group->place != PLATEAU_NONE)
        move_walker (self, &walkers[i], group);
    }
  return TRUE;
}

/* Nearly all nodes have a single walker, which needs no grouping. */
static inline gboolean
extend (Inverter *self, guint32 node, const Walker *walker)
{
  const Step *step = &self->steps[walker->next];
  Group group = { walker->weight, fabs (walker->weight.value), step->function, step->category, 1 };

  __builtin_prefetch (&self->steps[walker[LOOK_AHEAD].next]);
  if (walker->next == 0)
    end_walk (self, node, walker);
  if (walker->next == 0 || group.width == 0)
    return TRUE;
  if (!add_child (self, node, &group))
    return FALSE;
  move_walker (self, walker, &group);
  return TRUE;
}

/* Makes the children of the nodes from @first on. FALSE if the tree is full. */
static gboolean
grow_depth (Inverter *self, guint32 first)
{
  PlateauTree *tree = self->tree;
  Walker *walkers = self->moved;

  self->moved = self->walkers;
  self->walkers = walkers;
  self->n_moved = 0;
  for (guint32 node = first, end = tree->n_nodes; node < end; node++)
    {
      guint32 count = tree->leave[node];

      tree->nodes[node].first_child = tree->n_nodes;
      if (!(count == 1 ? extend (self, node, walkers) : branch (self, node, walkers, count)))
        return FALSE;
      walkers += count;
      tree->enter[node] = tree->nodes[node].n_children;
    }
  return TRUE;
}

/* Fills in `enter` and `leave`. On entry `enter` holds each node's number of children, which
 * locates them without reading the far larger nodes. */
static void
number_nodes (PlateauTree *tree)
{
  guint32 child = tree->n_nodes;

  for (guint32 node = tree->n_nodes; node-- > 0;)
    {
      tree->leave[node] = 1;
      for (guint32 n = tree->enter[node]; n > 0; n--)
        tree->leave[node] += tree->leave[--child];
    }

  /* Now `leave` holds sizes, and a node's children are those that fill it. */
  tree->enter[0] = 0;
  for (guint32 node = 0; node < tree->n_nodes; node++)
    {
      tree->leave[node] += tree->enter[node];
      for (guint32 place = tree->enter[node] + 1; place < tree->leave[node]; child++)
        {
          tree->enter[child] = place;
          place += tree->leave[child];
        }
    }
}

static void
finish_tree (PlateauTree *tree)
{
  tree->nodes = g_renew (PlateauNode, tree->nodes, tree->n_nodes);
  tree->enter = g_renew (guint32, tree->enter, tree->n_nodes);
  tree->leave = g_renew (guint32, tree->leave, tree->n_nodes);
  number_nodes (tree);
  plateau_tree_index_depths (tree);
}

/* A lower bound on the final size: under each node from @first on, the walker with the most steps
 * to go makes a node per step. */
static guint64
count_certain_nodes (const Inverter *self, guint32 first)
{
  const Walker *walker = self->moved;
  guint64 n_nodes = self->tree->n_nodes;

  for (guint32 node = first; node < self->tree->n_nodes; node++)
    {
      guint32 farthest = 0;

      for (guint32 n = self->tree->leave[node]; n > 0; n--, walker++)
        if (walker->weight.value != 0)
          farthest = MAX (farthest, self->depths[walker->next]);
      n_nodes += farthest;
    }
  return n_nodes;
}

static gboolean
allocate_walkers (Inverter *self, guint32 n_paths, GError **error)
{
  gsize n_functions = (gsize)self->profile->n_functions + 1;
  gsize n_walkers = (gsize)n_paths + LOOK_AHEAD;

  if (!plateau_budget_charge (self->budget,
                              (guint64)n_walkers
                                      * (2 * sizeof (guint32) + sizeof (Step) + 2 * sizeof (Walker))
                                  + (guint64)n_functions * (sizeof (Group) + 24)))
    {
      plateau_budget_check (self->budget, error);
      return FALSE;
    }

  self->path_nodes = g_new (guint32, n_paths);
  self->depths = g_new0 (guint32, n_paths);
  self->steps = plateau_pages_new0 (Step, n_paths);
  self->walkers = g_new0 (Walker, n_walkers);
  self->moved = g_new0 (Walker, n_walkers);
  self->groups = g_new (Group, n_functions);
  self->function_groups = g_new0 (guint32, n_functions);
  return TRUE;
}

guint32 *
plateau_tree_build_inverted (PlateauTree *tree,
                             const PlateauProfile *profile,
                             const PlateauPaths *paths,
                             const PlateauWeight *weights,
                             const guint32 *categories,
                             PlateauSiblingOrder order,
                             PlateauBudget *budget,
                             GError **error)
{
  g_auto (Inverter) self = { .profile = profile, .order = order, .tree = tree, .budget = budget };
  guint64 n_steps;
  gboolean fits;

  if (!allocate_walkers (&self, paths->n_paths, error))
    return NULL;

  n_steps = start_walkers (&self, paths, weights, categories);
  fits = reserve_nodes (&self, n_steps);
  if (fits)
    place_root (&self);
  for (guint32 first = 0, depth = 0, end; fits && first < tree->n_nodes; first = end, depth++)
    {
      if (!plateau_budget_check (budget, error))
        return NULL;
      end = tree->n_nodes;
      /* At each power of two, gives up early if the tree is certain not to fit. */
      if (n_steps >= self.capacity && (depth & (depth - 1)) == 0)
        fits = count_certain_nodes (&self, first) <= self.capacity;
      fits = fits && grow_depth (&self, first);
    }
  if (!fits)
    {
      g_set_error_literal (
          error, PLATEAU_ERROR, PLATEAU_ERROR_TOO_LARGE,
          self.lacks_memory && n_steps < (guint64)MAX_NODES * MAX_STEPS_PER_NODE
              ? _ ("The inverted tree is too large for this computer’s memory. Fold "
                   "recursion, hide frames or choose a range first")
              : _ ("The stacks are too many and too deep to be inverted. Fold recursion, hide "
                   "frames or choose a range first"));
      return NULL;
    }

  finish_tree (tree);
  return g_steal_pointer (&self.path_nodes);
}
