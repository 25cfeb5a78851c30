/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-rooted-tree.h"

#include "plateau-buckets.h"
#include "plateau-tree-build.h"

/* A node of the source, under one root. */
typedef struct
{
  guint32 parent;
  guint32 function;
  guint32 category;
  PlateauWeight weight;
  PlateauStateWeight states;
} Copy;

typedef struct
{
  const PlateauResult *source;
  PlateauIntervals *pauses; /* NULL without any */
  PlateauColumn copies;
  guint32 root;    /* the copy that stands for the present root; older ones are of other roots */
  guint32 *latest; /* per node of the source: its latest copy, or 0 */
  guint32 *chain;  /* room for the nodes of one path */
} Copier;

static void
copier_clear (Copier *self)
{
  g_clear_pointer (&self->pauses, plateau_intervals_unref);
  plateau_column_clear (&self->copies);
  g_free (self->latest);
  g_free (self->chain);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Copier, copier_clear)

/* Copies the path to @node as far as the present root lacks it. NULL once the budget is spent. */
static Copy *
find_copy (Copier *self, guint32 node)
{
  const PlateauNode *nodes = self->source->tree.nodes;
  guint32 length = 0;
  guint32 copy;

  for (; node != 0 && self->latest[node] <= self->root; node = nodes[node].parent)
    self->chain[length++] = node;
  copy = node != 0 ? self->latest[node] : self->root;
  while (length > 0)
    {
      node = self->chain[--length];
      plateau_column_push (
          &self->copies, Copy,
          ((Copy){ copy, nodes[node].function, plateau_node_pack_category (&nodes[node]) }));
      copy = self->latest[node] = self->copies.len - 1;
    }
  return self->copies.budget->exhausted ? NULL : &plateau_column_at (&self->copies, Copy, copy);
}

static void
add_track (Copier *self, guint32 track)
{
  const PlateauResult *source = self->source;
  PlateauTrackWeights weights;

  if (!plateau_track_weights_init (&weights, source->profile, source->query, source->metric,
                                   source->intervals, track))
    return;
  if (self->pauses != NULL && weights.table->order == PLATEAU_ORDER_TIME)
    weights.pauses = plateau_intervals_get (self->pauses, track);

  for (guint32 row = weights.first_row; row < weights.end_row; row++)
    {
      const PlateauSamples *table = weights.table;
      guint32 stack = table->stack[row];
      PlateauWeight weight = plateau_track_weights_weigh (&weights, row);
      Copy *copy;

      if (stack == PLATEAU_NONE || source->stacks_left_out[stack])
        continue;
      /* Weights that cancel out between tracks have no node, and so fall on the root itself. */
      copy = find_copy (
          self, source->stack_nodes[stack] != PLATEAU_NONE ? source->stack_nodes[stack] : 0);
      if (copy == NULL)
        return;
      plateau_weight_add (&copy->weight, &weight);
      if (source->node_states != NULL)
        plateau_state_weight_add (
            &copy->states,
            &(PlateauStateWeight){
                weight.value * plateau_state_get_share (table, row, PLATEAU_STATE_RUNNING),
                weight.value * plateau_state_get_share (table, row, PLATEAU_STATE_RUNNABLE),
                weight.value * plateau_state_get_share (table, row, PLATEAU_STATE_BLOCKED) });
    }
}

static void
add_roots (Copier *self, PlateauGrouping grouping)
{
  const PlateauProfile *profile = self->source->profile;
  g_autofree guint32 *roots = g_new (guint32, profile->n_tracks);
  g_auto (PlateauBuckets) tracks = { 0 };

  for (guint32 i = 0; i < profile->n_tracks; i++)
    roots[i] = plateau_track_get_root (&profile->tracks[i], grouping) - profile->n_functions;
  tracks = plateau_buckets_sort (NULL, profile->n_tracks, roots, profile->n_roots);
  for (guint32 i = 0; i < profile->n_roots && !plateau_budget_is_spent (self->copies.budget); i++)
    {
      self->root = self->copies.len;
      plateau_column_push (&self->copies, Copy, ((Copy){ PLATEAU_NONE, profile->n_functions + i }));
      for (guint32 k = tracks.start[i]; k < tracks.start[i + 1]; k++)
        add_track (self, tracks.items[k]);
    }
}

static PlateauStateWeight *
sum_states (const Copier *self,
            const PlateauTree *tree,
            const PlateauPaths *paths,
            const guint32 *path_nodes)
{
  PlateauStateWeight *sums = g_new0 (PlateauStateWeight, tree->n_nodes);

  for (gsize i = 0; i < self->copies.len; i++)
    {
      guint32 path = paths->link_paths[i];

      while (path != 0 && path_nodes[path] == PLATEAU_NONE)
        path = paths->paths[path].parent;
      plateau_state_weight_add (&sums[path != 0 ? path_nodes[path] : 0],
                                &plateau_column_at (&self->copies, Copy, i).states);
    }
  for (guint32 i = tree->n_nodes - 1; i > 0; i--)
    plateau_state_weight_add (&sums[tree->nodes[i].parent], &sums[i]);
  return sums;
}

gboolean
plateau_tree_build_rooted (PlateauTree *tree,
                           PlateauStateWeight **states,
                           const PlateauResult *source,
                           PlateauGrouping grouping,
                           PlateauBudget *budget)
{
  g_auto (Copier) self = { source, .copies = PLATEAU_COLUMN (Copy, budget) };
  g_auto (PlateauPaths) paths = { 0 };
  g_autofree PlateauLink *links = NULL;
  g_autofree PlateauWeight *weights = NULL;
  g_autofree guint32 *categories = NULL;
  g_autofree guint32 *path_nodes = NULL;
  const Copy *copies;

  if (!plateau_budget_charge (budget, (guint64)source->tree.n_nodes * 2 * sizeof (guint32)))
    return FALSE;
  self.latest = g_new0 (guint32, source->tree.n_nodes);
  self.chain = g_new (guint32, source->tree.n_depths);
  if (source->has_gc)
    self.pauses = plateau_intervals_new_pauses (source->profile, source->intervals);
  add_roots (&self, grouping);
  if (!plateau_budget_charge (budget, self.copies.len * (PLATEAU_BYTES_PER_LINK + sizeof **states)))
    return FALSE;

  copies = self.copies.data;
  links = g_new (PlateauLink, self.copies.len);
  for (gsize i = 0; i < self.copies.len; i++)
    links[i] = (PlateauLink){ copies[i].parent, copies[i].function };
  if (!plateau_paths_init (&paths, source->profile, links, self.copies.len, budget))
    return FALSE;

  weights = g_new0 (PlateauWeight, paths.n_paths);
  categories = plateau_paths_new_categories (&paths);
  for (gsize i = 0; i < self.copies.len; i++)
    {
      weights[paths.link_paths[i]] = copies[i].weight;
      categories[paths.link_paths[i]] = copies[i].category;
    }
  path_nodes = plateau_tree_build (tree, &paths, weights, categories, source->query->order, budget);
  if (path_nodes == NULL)
    return FALSE;

  /* Summed in another order, the whole could differ in its last digit. */
  tree->nodes[0].total = source->total;
  if (states != NULL && source->node_states != NULL)
    *states = sum_states (&self, tree, &paths, path_nodes);
  return TRUE;
}
