/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <math.h>

#include "plateau-call-flow.h"

/* Calls that close a cycle are left out. From the leaves up, each vertex's cost is then divided
 * among its callers by the weights of their calls; from the roots down, each path to a vertex takes
 * its part of what the vertex does. Without cycles, every call keeps its weight. */

/* Roughly how many nodes are spent on telling paths apart. */
#define MIN_DETAIL 10000
#define MAX_DETAIL 200000
#define DETAIL_PER_ARC 20

#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

typedef struct
{
  guint32 first_out; /* its arcs end where the next vertex's start */
  guint32 next_out;
  guint32 last_in; /* an arc; the others follow in next_in */
  guint32 n_in;
  guint32 rank; /* callees rank below their callers, unless the call closes a cycle */
  guint32 last_piece;
  gboolean seen;
  double cost;
} Vertex;

/* The part of a vertex's cost that is reached from one node. */
typedef struct
{
  guint32 node; /* the parent, until the piece has a node of its own */
  guint32 next;
  double weight;
} Piece;

typedef struct
{
  PlateauFlowTree *tree;
  PlateauFlowArc *arcs;
  guint32 n_arcs;
  guint32 n_vertices;
  const double *entries;
  Vertex *vertices;
  guint32 *next_in;
  guint32 *ranked;
  guint32 n_ranked;
  guint32 *pending;
  PlateauColumn pieces;
  PlateauColumn open; /* the current vertex's pieces, lightest first, with what each has left */
  double left;        /* their sum */
  double grain;       /* no weight is cut finer than this */
} Flow;

static int
compare_arcs (gconstpointer first, gconstpointer second, gpointer unused)
{
  const PlateauFlowArc *a = first;
  const PlateauFlowArc *b = second;

  return a->from != b->from ? COMPARE (a->from, b->from) : COMPARE (b->weight, a->weight);
}

static int
compare_pieces (gconstpointer a, gconstpointer b, gpointer unused)
{
  return COMPARE (((const Piece *)a)->weight, ((const Piece *)b)->weight);
}

static int
compare_entries (gconstpointer first, gconstpointer second, gpointer data)
{
  const Flow *flow = data;
  guint32 a = *(const guint32 *)first;
  guint32 b = *(const guint32 *)second;

  if (flow->entries[a] != flow->entries[b])
    return COMPARE (flow->entries[b], flow->entries[a]);
  return COMPARE (flow->vertices[a].n_in > 0, flow->vertices[b].n_in > 0);
}

static void
index_arcs (Flow *flow)
{
  guint32 arc = 0;

  g_qsort_with_data (flow->arcs, (int)flow->n_arcs, sizeof *flow->arcs, compare_arcs, NULL);
  for (guint32 v = 0; v <= flow->n_vertices; v++)
    {
      flow->vertices[v] = (Vertex){
        .first_out = arc, .next_out = arc, .last_in = PLATEAU_NONE, .last_piece = PLATEAU_NONE
      };
      while (arc < flow->n_arcs && flow->arcs[arc].from == v)
        arc++;
    }

  for (guint32 i = 0; i < flow->n_arcs; i++)
    if (flow->arcs[i].to != PLATEAU_NONE)
      {
        Vertex *callee = &flow->vertices[flow->arcs[i].to];

        flow->next_in[i] = callee->last_in;
        callee->last_in = i;
        callee->n_in++;
      }
}

/* Depth first along the heaviest calls, so that lighter ones are those that close a cycle. */
static void
rank_from (Flow *flow, guint32 root)
{
  guint32 depth = 0;

  flow->vertices[root].seen = TRUE;
  flow->pending[depth++] = root;
  while (depth > 0)
    {
      Vertex *vertex = &flow->vertices[flow->pending[depth - 1]];
      guint32 callee;

      if (vertex->next_out == vertex[1].first_out)
        {
          vertex->rank = flow->n_ranked;
          flow->ranked[flow->n_ranked++] = flow->pending[--depth];
          continue;
        }

      callee = flow->arcs[vertex->next_out++].to;
      if (callee != PLATEAU_NONE && !flow->vertices[callee].seen)
        {
          flow->vertices[callee].seen = TRUE;
          flow->pending[depth++] = callee;
        }
    }
}

static void
rank_vertices (Flow *flow)
{
  g_autofree guint32 *roots = g_new0 (guint32, flow->n_vertices);

  for (guint32 v = 0; v < flow->n_vertices; v++)
    roots[v] = v;
  g_qsort_with_data (roots, (int)flow->n_vertices, sizeof *roots, compare_entries, flow);
  for (guint32 i = 0; i < flow->n_vertices; i++)
    if (!flow->vertices[roots[i]].seen)
      rank_from (flow, roots[i]);
}

/* Kosaraju's second pass: from the top rank down, the callers still unvisited share a cycle. */
static void
find_recursion (Flow *flow)
{
  for (guint32 rank = flow->n_vertices; rank-- > 0;)
    {
      guint32 n_pending = 0;

      if (!flow->tree->recursive[flow->ranked[rank]])
        flow->pending[n_pending++] = flow->ranked[rank];
      while (n_pending > 0)
        for (guint32 i = flow->vertices[flow->pending[--n_pending]].last_in; i != PLATEAU_NONE;
             i = flow->next_in[i])
          {
            guint32 caller = flow->arcs[i].from;

            if (flow->vertices[caller].rank <= rank && !flow->tree->recursive[caller])
              {
                flow->tree->recursive[caller] = TRUE;
                flow->pending[n_pending++] = caller;
              }
          }
    }
}

static void
add_piece (Flow *flow, Vertex *vertex, guint32 parent, double weight)
{
  Piece piece = { parent, vertex->last_piece, weight };

  if (weight > 0 && plateau_column_append (&flow->pieces, &piece, 1))
    vertex->last_piece = flow->pieces.len - 1;
}

/* Replaces the weight of each call to @v by its part of the cost of @v. */
static void
divide_among_callers (Flow *flow, guint32 v)
{
  Vertex *vertex = &flow->vertices[v];
  double claims = flow->entries[v];
  double left;

  for (guint32 i = vertex->first_out; i < vertex[1].first_out; i++)
    {
      PlateauFlowArc *arc = &flow->arcs[i];

      if (arc->to != PLATEAU_NONE && flow->vertices[arc->to].rank >= vertex->rank)
        arc->weight = 0;
      vertex->cost += arc->weight;
    }

  /* Callers of a lower rank have already given up their claim. */
  for (guint32 i = vertex->last_in; i != PLATEAU_NONE; i = flow->next_in[i])
    claims += flow->arcs[i].weight;

  left = vertex->cost;
  for (guint32 i = vertex->last_in; i != PLATEAU_NONE; i = flow->next_in[i])
    {
      double claim = flow->arcs[i].weight;

      if (claim > 0)
        flow->arcs[i].weight = claim >= claims ? left : fmin (round (left / claims * claim), left);
      left -= flow->arcs[i].weight;
      claims -= claim;
    }
  add_piece (flow, vertex, PLATEAU_NONE, left);
}

/* Gives nodes to the pieces of @v. Where they are too many, the lightest join the heaviest. */
static void
open_pieces (Flow *flow, guint32 v)
{
  const Vertex *vertex = &flow->vertices[v];
  gsize allowed = 8 + 2 * (gsize)vertex->n_in + (gsize)(2 * vertex->cost / flow->grain);
  Piece *open;
  gsize excess;

  flow->open.len = 0;
  flow->left = vertex->cost;
  for (guint32 i = vertex->last_piece; i != PLATEAU_NONE;
       i = plateau_column_at (&flow->pieces, Piece, i).next)
    plateau_column_push (&flow->open, Piece, plateau_column_at (&flow->pieces, Piece, i));
  if (flow->open.len == 0)
    plateau_column_push (&flow->open, Piece, ((Piece){ PLATEAU_NONE, 0, vertex->cost }));

  open = flow->open.data;
  g_qsort_with_data (open, (int)flow->open.len, sizeof *open, compare_pieces, NULL);
  excess = flow->open.len > allowed ? flow->open.len - allowed : 0;
  for (gsize i = 0; i < excess; i++)
    open[flow->open.len - 1].weight += open[i].weight;

  flow->open.len -= excess;
  for (gsize i = 0; i < flow->open.len; i++)
    {
      PlateauFlowNode node = { open[i + excess].node, v };

      open[i] = (Piece){ flow->tree->nodes.len, 0, open[i + excess].weight };
      plateau_column_append (&flow->tree->nodes, &node, 1);
    }
}

static void
hand_over (Flow *flow, const PlateauFlowArc *arc, guint32 node, double weight)
{
  PlateauFlowShare share = { node, arc->id, weight };

  if (arc->to != PLATEAU_NONE)
    add_piece (flow, &flow->vertices[arc->to], node, weight);
  else
    plateau_column_append (&flow->tree->shares, &share, 1);
}

/* Spreads @arc over the open pieces in proportion, heaviest first, and closes those it uses up. */
static void
spread (Flow *flow, const PlateauFlowArc *arc)
{
  Piece *open = flow->open.data;
  double wanted = arc->weight;
  double room = flow->left;
  gsize end = flow->open.len;
  gsize i = end;

  flow->left -= wanted;
  while (wanted > 0 && i-- > 0)
    {
      double part = wanted < room ? round (wanted / room * open[i].weight) : open[i].weight;

      /* The last piece takes what rounding has left, and so stays open. */
      part = i == 0 ? wanted : fmin (fmax (part, flow->grain), fmin (wanted, open[i].weight));
      hand_over (flow, arc, open[i].node, part);
      wanted -= part;
      room -= open[i].weight;
      open[i].weight -= part;
    }

  for (flow->open.len = i; i < end; i++)
    if (open[i].weight > 0 || i == 0)
      open[flow->open.len++] = open[i];
}

static void
grow_tree (Flow *flow)
{
  double detail = CLAMP ((double)flow->n_arcs * DETAIL_PER_ARC, MIN_DETAIL, MAX_DETAIL);
  double sum = 0;

  for (guint32 v = 0; v < flow->n_vertices; v++)
    sum += flow->vertices[v].cost;
  flow->grain = fmax (1, floor (sum / detail));

  for (guint32 rank = flow->n_vertices; rank-- > 0;)
    {
      const Vertex *vertex = &flow->vertices[flow->ranked[rank]];

      if (vertex->cost == 0)
        continue;
      open_pieces (flow, flow->ranked[rank]);
      if (flow->open.budget->exhausted)
        return;

      /* The heaviest arc comes last, so that the lightest paths take the likeliest way. */
      for (guint32 i = vertex[1].first_out; i-- > vertex->first_out;)
        spread (flow, &flow->arcs[i]);
    }
}

void
plateau_flow_tree_init (PlateauFlowTree *tree,
                        PlateauColumn *arcs,
                        const double *entries,
                        guint32 n_vertices)
{
  g_autofree Vertex *vertices = g_new0 (Vertex, (gsize)n_vertices + 1);
  g_autofree guint32 *next_in = g_new0 (guint32, arcs->len + 1);
  g_autofree guint32 *ranked = g_new0 (guint32, (gsize)n_vertices + 1);
  g_autofree guint32 *pending = g_new0 (guint32, (gsize)n_vertices + 1);
  Flow flow = {
    .tree = tree,
    .arcs = arcs->data,
    .n_arcs = arcs->len,
    .n_vertices = n_vertices,
    .entries = entries,
    .vertices = vertices,
    .next_in = next_in,
    .ranked = ranked,
    .pending = pending,
    .pieces = PLATEAU_COLUMN (Piece, arcs->budget),
    .open = PLATEAU_COLUMN (Piece, arcs->budget),
  };

  tree->nodes = PLATEAU_COLUMN (PlateauFlowNode, arcs->budget);
  tree->shares = PLATEAU_COLUMN (PlateauFlowShare, arcs->budget);
  tree->recursive = g_new0 (guint8, (gsize)n_vertices + 1);

  index_arcs (&flow);
  rank_vertices (&flow);
  find_recursion (&flow);
  for (guint32 rank = 0; rank < n_vertices; rank++)
    divide_among_callers (&flow, ranked[rank]);
  grow_tree (&flow);

  plateau_column_clear (&flow.pieces);
  plateau_column_clear (&flow.open);
}

void
plateau_flow_tree_clear (PlateauFlowTree *tree)
{
  plateau_column_clear (&tree->nodes);
  plateau_column_clear (&tree->shares);
  g_clear_pointer (&tree->recursive, g_free);
}
