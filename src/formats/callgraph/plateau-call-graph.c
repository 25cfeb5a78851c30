/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-call-graph.h"
#include "plateau-call-flow.h"

/* Valgrind counts a little in calls that it gives to no function. */
#define TOLERANCE 1.01

/* Sums for each metric, under keys of two parts. */
typedef struct
{
  PlateauMap index;
  PlateauColumn keys;
  PlateauColumn values;
} Ledger;

typedef struct
{
  guint32 first;
  guint32 second;
} Key;

typedef struct
{
  guint32 function;
  guint16 category;
  guint16 waiting;
} Vertex;

struct _PlateauCallGraph
{
  PlateauPool *pool;
  PlateauBuilder *builder;
  PlateauBudget *budget;
  guint32 *metrics;
  guint n_metrics;
  gboolean derives_totals;
  gboolean has_waiting;
  PlateauMap vertex_index;
  PlateauColumn vertices;
  Ledger selves; /* vertex, line */
  Ledger totals; /* vertex, 0 */
  Ledger edges;  /* caller or PLATEAU_NONE, callee */
  Ledger rows;   /* stack, vertex */
};

static void
ledger_init (Ledger *ledger, PlateauPool *pool, guint n_metrics)
{
  plateau_pool_column (pool, &ledger->keys, Key);
  plateau_pool_column (pool, &ledger->values, double);
  plateau_pool_map (pool, &ledger->index);
  ledger->values.item_size *= n_metrics;
}

static Key
ledger_key (const Ledger *ledger, gsize row)
{
  return plateau_column_at (&ledger->keys, Key, row);
}

static double *
ledger_values (const Ledger *ledger, gsize row)
{
  return (double *)ledger->values.data + row * (ledger->values.item_size / sizeof (double));
}

/* NULL once the budget is spent. */
static double *
ledger_find (Ledger *ledger, Key key)
{
  guint32 row =
      plateau_map_intern (&ledger->index, PLATEAU_PAIR (key.first, key.second), ledger->keys.len);

  if (row == ledger->keys.len && plateau_column_resize (&ledger->values, (gsize)row + 1))
    plateau_column_append (&ledger->keys, &key, 1);
  return ledger->keys.budget->exhausted ? NULL : ledger_values (ledger, row);
}

static void
ledger_add (Ledger *ledger, Key key, const double *values)
{
  double *sums = ledger_find (ledger, key);

  for (gsize i = 0; sums != NULL && i < ledger->values.item_size / sizeof (double); i++)
    sums[i] += values[i];
}

PlateauCallGraph *
plateau_call_graph_new (PlateauBuilder *builder, const guint32 *metrics, guint n_metrics)
{
  PlateauPool *pool = plateau_pool_new (builder);
  PlateauCallGraph *self = plateau_pool_alloc (pool, sizeof *self);

  *self = (PlateauCallGraph){ pool, builder, pool->budget, .n_metrics = n_metrics };
  self->metrics =
      plateau_pool_take (pool, g_memdup2 (metrics, n_metrics * sizeof *metrics), g_free);
  plateau_pool_column (pool, &self->vertices, Vertex);
  plateau_pool_map (pool, &self->vertex_index);
  ledger_init (&self->selves, pool, n_metrics);
  ledger_init (&self->totals, pool, n_metrics);
  ledger_init (&self->edges, pool, n_metrics);
  ledger_init (&self->rows, pool, n_metrics);
  return self;
}

void
plateau_call_graph_free (PlateauCallGraph *self)
{
  plateau_pool_free (self->pool);
}

static guint32
find_vertex (PlateauCallGraph *self, guint32 function)
{
  Vertex vertex = { .function = function };
  guint32 index;

  if (function == PLATEAU_NONE)
    return PLATEAU_NONE;

  index = plateau_map_intern (&self->vertex_index, function, self->vertices.len);
  if (index == self->vertices.len)
    plateau_column_append (&self->vertices, &vertex, 1);
  return self->budget->exhausted ? PLATEAU_NONE : index;
}

static Vertex *
get_vertex (PlateauCallGraph *self, guint32 index)
{
  return &plateau_column_at (&self->vertices, Vertex, index);
}

void
plateau_call_graph_add_self (PlateauCallGraph *self,
                             guint32 function,
                             guint32 line,
                             const double *values)
{
  Key key = { find_vertex (self, function), line };

  if (key.first != PLATEAU_NONE)
    ledger_add (&self->selves, key, values);
}

void
plateau_call_graph_add_total (PlateauCallGraph *self, guint32 function, const double *values)
{
  Key key = { find_vertex (self, function), 0 };

  if (key.first != PLATEAU_NONE)
    ledger_add (&self->totals, key, values);
}

void
plateau_call_graph_add_edge (PlateauCallGraph *self,
                             guint32 caller,
                             guint32 callee,
                             const double *values)
{
  guint32 from = find_vertex (self, caller);
  Key key = { from, find_vertex (self, callee) };

  if (key.second != PLATEAU_NONE)
    ledger_add (&self->edges, key, values);
}

void
plateau_call_graph_set_category (PlateauCallGraph *self, guint32 function, guint16 category)
{
  guint32 index = find_vertex (self, function);

  if (index != PLATEAU_NONE)
    get_vertex (self, index)->category = category;
}

void
plateau_call_graph_set_waiting (PlateauCallGraph *self, guint32 function)
{
  guint32 index = find_vertex (self, function);

  self->has_waiting = TRUE;
  if (index != PLATEAU_NONE)
    get_vertex (self, index)->waiting = TRUE;
}

void
plateau_call_graph_derive_totals (PlateauCallGraph *self)
{
  self->derives_totals = TRUE;
}

/* Per vertex, its total by the file's own figures, or NAN. A derived one may count work twice. */
static double *
list_totals (PlateauCallGraph *self, guint m)
{
  double *totals = g_new0 (double, self->vertices.len);

  if (self->derives_totals)
    {
      for (gsize i = 0; i < self->selves.keys.len; i++)
        totals[ledger_key (&self->selves, i).first] += ledger_values (&self->selves, i)[m];
      for (gsize i = 0; i < self->edges.keys.len; i++)
        if (ledger_key (&self->edges, i).first != PLATEAU_NONE)
          totals[ledger_key (&self->edges, i).first] += ledger_values (&self->edges, i)[m];
      return totals;
    }

  for (gsize i = 0; i < self->vertices.len; i++)
    totals[i] = (double)NAN;
  for (gsize i = 0; i < self->totals.keys.len; i++)
    totals[ledger_key (&self->totals, i).first] = ledger_values (&self->totals, i)[m];
  return totals;
}

/* Per vertex, the cost that no caller explains. */
static double *
list_entries (PlateauCallGraph *self, guint m, const double *totals)
{
  double *entries = g_memdup2 (totals, self->vertices.len * sizeof *totals);

  for (gsize i = 0; i < self->edges.keys.len; i++)
    entries[ledger_key (&self->edges, i).second] -= ledger_values (&self->edges, i)[m];
  for (gsize i = 0; i < self->vertices.len; i++)
    entries[i] = fmax (entries[i], 0);
  for (gsize i = 0; i < self->edges.keys.len; i++)
    if (ledger_key (&self->edges, i).first == PLATEAU_NONE)
      entries[ledger_key (&self->edges, i).second] += fabs (ledger_values (&self->edges, i)[m]);
  return entries;
}

/* Returns the sum of the absolute selves. */
static double
list_arcs (PlateauCallGraph *self, guint m, PlateauColumn *arcs)
{
  double whole = 0;

  for (gsize i = 0; i < self->selves.keys.len; i++)
    {
      PlateauFlowArc arc = { ledger_key (&self->selves, i).first, PLATEAU_NONE, i,
                             fabs (ledger_values (&self->selves, i)[m]) };

      whole += arc.weight;
      if (arc.weight > 0)
        plateau_column_append (arcs, &arc, 1);
    }

  for (gsize i = 0; i < self->edges.keys.len; i++)
    {
      Key key = ledger_key (&self->edges, i);
      PlateauFlowArc arc = { key.first, key.second, i, fabs (ledger_values (&self->edges, i)[m]) };

      if (arc.weight > 0 && arc.from != PLATEAU_NONE)
        plateau_column_append (arcs, &arc, 1);
    }
  return whole;
}

static guint32
make_stack (PlateauCallGraph *self, const guint32 *stacks, PlateauFlowNode node, guint32 line)
{
  const Vertex *vertex = get_vertex (self, node.vertex);
  guint32 frame =
      plateau_builder_frame (self->builder, vertex->function, line, vertex->category, FALSE);

  return plateau_builder_stack (
      self->builder, node.parent != PLATEAU_NONE ? stacks[node.parent] : PLATEAU_NONE, frame);
}

/* Returns each vertex's total in @tree. */
static double *
add_rows (PlateauCallGraph *self, guint m, const PlateauFlowTree *tree)
{
  const PlateauFlowNode *nodes = tree->nodes.data;
  g_autofree guint32 *stacks = g_new0 (guint32, tree->nodes.len + 1);
  g_autofree double *sums = g_new0 (double, tree->nodes.len + 1);
  double *totals = g_new0 (double, self->vertices.len);

  for (gsize i = 0; i < tree->nodes.len; i++)
    stacks[i] = make_stack (self, stacks, nodes[i], 0);

  for (gsize i = 0; i < tree->shares.len; i++)
    {
      PlateauFlowShare share = plateau_column_at (&tree->shares, PlateauFlowShare, i);
      Key own = ledger_key (&self->selves, share.id);
      double weight = copysign (share.weight, ledger_values (&self->selves, share.id)[m]);
      Key key = { make_stack (self, stacks, nodes[share.node], own.second), own.first };
      double *values = ledger_find (&self->rows, key);

      if (values != NULL)
        values[m] += weight;
      sums[share.node] += weight;
    }

  for (gsize i = tree->nodes.len; i-- > 0;)
    {
      totals[nodes[i].vertex] += sums[i];
      if (nodes[i].parent != PLATEAU_NONE)
        sums[nodes[i].parent] += sums[i];
    }
  return totals;
}

/* Keeps the derived totals that can be believed: none if calls cost more than the whole run. */
static void
vet_totals (double *totals, const guint8 *recursive, gsize n_vertices, double whole)
{
  gboolean credible = TRUE;

  for (gsize i = 0; i < n_vertices; i++)
    if (!recursive[i] && totals[i] > whole * TOLERANCE)
      credible = FALSE;
  for (gsize i = 0; i < n_vertices; i++)
    totals[i] = credible && !recursive[i] ? fmin (totals[i], whole) : (double)NAN;
}

/* A file that is truncated or damaged may give a function more than all functions have. */
static void
drop_impossible_totals (PlateauCallGraph *self, double *totals, double whole)
{
  for (gsize i = 0; i < self->vertices.len; i++)
    if (totals[i] > whole * TOLERANCE)
      {
        totals[i] = (double)NAN;
        plateau_builder_warn_once (self->builder,
                                   _ ("A function’s total was more than that of the whole run, so "
                                      "it was replaced by an estimate"));
      }
}

static void
estimate (PlateauCallGraph *self, guint32 track, guint m)
{
  g_auto (PlateauColumn) arcs = PLATEAU_COLUMN (PlateauFlowArc, self->budget);
  g_auto (PlateauFlowTree) tree = { 0 };
  g_autofree double *totals = list_totals (self, m);
  g_autofree double *entries = list_entries (self, m, totals);
  g_autofree double *estimates = NULL;
  double whole = list_arcs (self, m, &arcs);

  plateau_flow_tree_init (&tree, &arcs, entries, self->vertices.len);
  if (self->budget->exhausted)
    return;

  estimates = add_rows (self, m, &tree);
  if (self->derives_totals)
    vet_totals (totals, tree.recursive, self->vertices.len, whole);
  else
    drop_impossible_totals (self, totals, whole);
  for (gsize i = 0; i < self->vertices.len; i++)
    if (!isnan (totals[i]) && totals[i] != estimates[i])
      plateau_builder_correct_total (self->builder,
                                     &(PlateauCorrection){ track, self->metrics[m],
                                                           get_vertex (self, i)->function,
                                                           totals[i] - estimates[i] });
}

void
plateau_call_graph_write (PlateauCallGraph *self, guint32 track)
{
  PlateauSampleWriter *writer = plateau_builder_add_table (self->builder, track, PLATEAU_ORDER_NONE,
                                                           self->metrics, self->n_metrics);

  for (guint m = 0; m < self->n_metrics && self->vertices.len > 0 && !self->budget->exhausted; m++)
    estimate (self, track, m);

  for (gsize i = 0; i < self->rows.keys.len; i++)
    {
      Key key = ledger_key (&self->rows, i);

      plateau_sample_writer_add (writer, key.first, 0, 0, ledger_values (&self->rows, i));
      if (self->has_waiting)
        plateau_sample_writer_set_running (writer, get_vertex (self, key.second)->waiting ? 0 : 1);
    }

  plateau_builder_set_estimated (self->builder);
  if (self->edges.keys.len > 0)
    plateau_builder_warn_once (
        self->builder,
        _ ("The stacks were rebuilt from a call graph. They may show paths that never ran, and "
           "have no time order"));
}
