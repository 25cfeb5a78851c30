/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"

/* The merged tree that a finished flame graph shows. Node 0 is the root, and a parent comes before
 * its children. */
typedef struct
{
  guint32 parent;
  guint32 label; /* a string of the builder */
  double value;
  double below; /* the sum of the children's values; filled in by the functions here */
  guint16 category;
} PlateauFlamegraphNode;

typedef enum
{
  PLATEAU_FLAMEGRAPH_PLAIN,     /* "name" or "name (file:line)" */
  PLATEAU_FLAMEGRAPH_STACKPROF, /* "name : file : line" */
  PLATEAU_FLAMEGRAPH_EFLAME,    /* plain, and "sleep" stands for waiting */
} PlateauFlamegraphDialect;

typedef struct
{
  PlateauFlamegraphNode *nodes;
  gsize n_nodes;
  const char *name; /* of its track; may be NULL */
  double average;   /* likewise; may be 0 */
  PlateauFlamegraphDialect dialect;
  gboolean values_are_self;
  gboolean root_is_frame; /* if not, it appears only with the weight that no child accounts for */
  guint32 metric;
  double factor; /* from a value to the metric's unit */
} PlateauFlamegraphTree;

/* Whether some node's children add up to more than its own value. */
gboolean plateau_flamegraph_tree_overflows (PlateauFlamegraphTree *tree);
/* Adds a track with one sample for each node that has weight of its own. */
void plateau_flamegraph_tree_add (PlateauFlamegraphTree *tree, PlateauBuilder *builder);
/* @name and @file are strings. The collector's frames get their category. */
guint32
plateau_flamegraph_ruby_frame (PlateauBuilder *builder, guint32 name, guint32 file, guint32 line);
