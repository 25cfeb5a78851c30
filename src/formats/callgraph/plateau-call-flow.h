/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-column.h"

/* The arithmetic behind PlateauCallGraph, for one metric: a graph goes in and a tree comes out. */

/* A call from one vertex to another or, with a @to of PLATEAU_NONE, a part of @from's own cost. */
typedef struct
{
  guint32 from;
  guint32 to;
  guint32 id;    /* the caller's */
  double weight; /* positive */
} PlateauFlowArc;

typedef struct
{
  guint32 parent; /* an earlier node, or PLATEAU_NONE */
  guint32 vertex;
} PlateauFlowNode;

/* How much of the own cost with @id falls to @node. */
typedef struct
{
  guint32 node;
  guint32 id;
  double weight;
} PlateauFlowShare;

typedef struct
{
  PlateauColumn nodes;  /* no vertex is twice on a path */
  PlateauColumn shares; /* those of one id add up to its weight; whole numbers stay whole */
  guint8 *recursive;    /* per vertex: whether it can reach itself */
} PlateauFlowTree;

/* @entries has, per vertex, the cost that comes from no caller. @arcs is overwritten. Time and
 * size are about linear in the graph's size. */
void plateau_flow_tree_init (PlateauFlowTree *tree,
                             PlateauColumn *arcs,
                             const double *entries,
                             guint32 n_vertices);
void plateau_flow_tree_clear (PlateauFlowTree *tree);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauFlowTree, plateau_flow_tree_clear)
