/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-paths.h"

typedef struct
{
  guint32 parent;   /* PLATEAU_NONE for the root */
  guint32 function; /* likewise; in a compact tree maybe PLATEAU_FOLDED */
  guint32 first_child;
  guint32 n_children;
  guint32 depth;    /* 0 for the root, 1 for an outermost frame */
  guint16 category; /* of its frames, where they all agree; else 0 */
  guint16 inlined;  /* whether all of its frames are inlined calls */
  double self;
  double total;
  double samples; /* how many samples the total stands on; 0 for an exact metric */
  double gc;      /* the part of the total that fell in pauses of the garbage collector */
  double x;       /* from the root's left edge, in units of width */
  double width;   /* the sum of the absolute self weights here and below */
} PlateauNode;

/* What plateau_category_merge() takes. */
static inline guint32
plateau_node_pack_category (const PlateauNode *node)
{
  return node->category | (node->inlined ? PLATEAU_CATEGORY_INLINED : 0);
}

typedef struct PlateauTree PlateauTree;

typedef struct
{
  /* The widest node of the full tree that it stands for; for a fold, the last frame of the run to
   * the widest own frame. */
  guint32 origin;
  /* For a fold, the frames of that run; for a tip, the most that are folded above it; else 0. */
  guint32 n_folded;
  guint32 n_folds; /* on the path to it, itself included */
} PlateauCompactBox;

/* How a compact tree stands to the full one. Own frames are kept. The runs of library frames from
 * one box to further own frames are one node, a *fold*. A run in which samples end is a *tip*: a
 * node of its first function, whose self weight is that of the whole run. */
typedef struct
{
  const PlateauTree *full;
  guint8 *own;              /* per function and root */
  gboolean inverted;        /* then the innermost frames are kept too */
  PlateauCompactBox *boxes; /* per node */
  guint32 *images;          /* per node of the full tree: the node that holds it, or PLATEAU_NONE */
} PlateauFolding;

/* Stacks merged by function. Node 0 is the root, which stands for everything. Nodes are stored
 * depth by depth and left to right, so siblings are adjacent and each depth is sorted by x.
 * Children start at their parent's left edge; its own weight is the rest, on the right. */
struct PlateauTree
{
  PlateauNode *nodes;
  guint32 n_nodes;
  guint32 n_depths;
  guint32 *depth_start;    /* n_depths + 1 entries: the first node of each depth */
  guint32 *enter;          /* per node: its place in a depth-first walk */
  guint32 *leave;          /* per node: the place after its last descendant */
  PlateauFolding *folding; /* NULL unless it is compact */
  gboolean
      rooted; /* the nodes of depth 1 are processes or threads: see plateau_profile_is_root() */
};

#define PLATEAU_BYTES_PER_NODE ((guint64)sizeof (PlateauNode) + 2 * sizeof (guint32))

/* A weight, and the number of samples that it stands on. */
typedef struct
{
  double value;
  double samples;
} PlateauTally;

static inline gboolean
plateau_folding_keeps (const PlateauFolding *folding, guint32 function, guint32 depth)
{
  return folding->own[function] || (folding->inverted && depth == 1U + folding->full->rooted);
}

/* The function of @node. PLATEAU_NONE for node 0, a fold, a process and a thread. */
static inline guint32
plateau_tree_get_function (const PlateauTree *tree, guint32 node)
{
  const PlateauNode *entry = &tree->nodes[node];

  return entry->function == PLATEAU_FOLDED || (tree->rooted && entry->depth == 1) ? PLATEAU_NONE
                                                                                  : entry->function;
}

/* How many frames @node folds; 0 in a tree that is not compact. */
static inline guint32
plateau_tree_count_folded (const PlateauTree *tree, guint32 node)
{
  return tree->folding != NULL ? tree->folding->boxes[node].n_folded : 0;
}

/* The functions from the outermost frame to @node, as guint32. In a compact tree they are those to
 * its origin, so a path means the same in both trees. */
GArray *plateau_tree_dup_path (const PlateauTree *tree, guint32 node);
/* Follows @path as far as it exists and returns the last node reached, the root at least. */
guint32 plateau_tree_follow (const PlateauTree *tree, const GArray *path);
/* The node at the end of @path, or PLATEAU_NONE. */
guint32 plateau_tree_find (const PlateauTree *tree, const GArray *path);
/* In O(log n). @depth is at most the node's own. */
guint32 plateau_tree_get_ancestor (const PlateauTree *tree, guint32 node, guint32 depth);
/* The first of the nodes from @first to @end, which share a depth, that ends after @x; else @end.
 */
guint32 plateau_tree_seek (const PlateauTree *tree, guint32 first, guint32 end, double x);
/* Where the children of @node end and its self weight begins. */
double plateau_tree_get_self_x (const PlateauTree *tree, guint32 node);
/* The size of the self weight. It is more in a compact box whose weights have both signs, and in a
 * comparison's box that was heavier before. */
double plateau_tree_get_self_width (const PlateauTree *tree, guint32 id);
/* Whether @node is @ancestor or under it. */
gboolean plateau_tree_contains (const PlateauTree *tree, guint32 ancestor, guint32 node);
/* The samples that end in @node. */
double plateau_tree_get_self_samples (const PlateauTree *tree, guint32 node);
/* Of the samples that hold a function which is TRUE in @wanted, once each. */
PlateauTally plateau_tree_sum_functions (const PlateauTree *tree, const guint8 *wanted);
/* The nodes in depth-first order, for g_free(). */
guint32 *plateau_tree_dup_walk (const PlateauTree *tree);
void plateau_tree_clear (PlateauTree *tree);
