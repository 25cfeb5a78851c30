/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-intervals.h"
#include "plateau-stack-paths.h"
#include "plateau-states.h"
#include "plateau-tree-pair.h"

/* Where stacks are estimated, the total is the file's own unless the query filters or transforms.
 * A function can then have a total and yet no node. */
typedef struct
{
  double self;
  double total;        /* each sample once, however deep the recursion */
  double self_samples; /* how many samples those stand on; 0 for an exact metric */
  double total_samples;
  guint32 widest;   /* its widest node, or the box that folds that; PLATEAU_NONE if no path has it;
                       else 0 without a tree */
  gboolean inlined; /* all of its frames that the query shows are inlined calls */
} PlateauFunctionRow;

typedef struct
{
  guint32 stack;
  double weight;
} PlateauRunStack;

/* A comparison's runs, which all of its trees share. Read it through plateau-runs.h. */
typedef struct
{
  guint n[PLATEAU_N_SIDES];
  guint32 *ids;                           /* per run, BEFORE's first: its index in the profile */
  PlateauTally (*costs)[PLATEAU_N_SIDES]; /* per function, and last for no function */

  /* NULL unless figures are per run. These are normalized. */
  double *values;          /* per slot and run */
  PlateauRunStack *stacks; /* those of each run in turn */
  gsize *starts;           /* per run and one more: its first in `stacks` */

  /* 0 unless the runs are tested. */
  double heavy;          /* a figure whose runs add up to this is heavy */
  double critical;       /* for a heavy figure, a larger t is significant */
  double light_critical; /* likewise for any other */
  double least_variance; /* of a figure's square root */
  double linear; /* a figure of x typically has a variance of linear × x + quadratic × x² */
  double quadratic;
} PlateauRuns;

/* What the result of a joined profile has beside the rest; see plateau-delta.h. */
typedef struct
{
  /* The query on each side's tracks alone, per run but not normalized. They are no comparisons
   * themselves, and share their functions, stacks and markers with this one, but not their nodes.
   */
  struct PlateauResult *sides[PLATEAU_N_SIDES];
  double scale;         /* normalizing multiplies BEFORE by this; else 1 */
  PlateauTreePair pair; /* the sides of the result's tree */
  PlateauRuns *runs;
  guint8 *differs; /* per node, a bit for each PlateauFigure that passes the test across runs; NULL
                      without that test, and for a rooted tree */
} PlateauComparison;

/* The answer to a query. Immutable and reference counted, so threads may share it.
 *
 * In a comparison all figures are AFTER's, while the tree, the functions and the markers are those
 * of both sides, and the functions come by the size of their change. */
typedef struct PlateauResult
{
  PlateauProfile *profile;
  PlateauQuery *query;

  /* The figures, which every result has. Inverting changes none of them. */
  guint32 metric;
  PlateauUnit unit;
  double total;   /* signed */
  double whole;   /* what percentages are of: the root's width, or that of AFTER's root */
  double samples; /* 0 for an exact metric */
  double hidden;  /* the weight of the samples whose every frame was hidden */
  /* What `total` would be with each state chosen; 0 unless plateau_state_is_offered(). */
  double states[PLATEAU_N_STATES];
  gboolean has_gc;          /* the metric is timed, and the tracks have GC pauses */
  PlateauFunctionRow *rows; /* per function of the profile */
  guint32 *functions;       /* those in the tree or with a total, by |self|, |total| and name */
  guint32 n_functions;
  double *module_totals;       /* per module of the profile; each sample once */
  guint8 *own_modules;         /* per module: whether it is the user's code */
  PlateauIntervals *intervals; /* per track: the time that the query covers */

  /* The tree, and each stack's part in it. Empty unless plateau_result_has_tree(). */
  PlateauTree tree;
  guint32 *stack_nodes;         /* its node, or PLATEAU_NONE. NULL for a rooted tree */
  double *stack_weights;        /* what its samples add to the tree; 0 if they are left out */
  guint8 *stacks_left_out;      /* whether transforms drop it, or hide its every frame */
  struct PlateauResult *source; /* NULL unless the tree is inverted, rooted or compact */
  /* Both borrowed, and maybe this result. Figures come from these, never from a compact tree. */
  struct PlateauResult *full;    /* not compact */
  struct PlateauResult *upright; /* not compact, inverted or rooted */

  /* Per stack, and each node's total. NULL unless the metric has states and the query takes them
   * all, and in a comparison. Negative weights may also leave the second NULL. */
  PlateauStateWeight *stack_states;
  PlateauStateWeight *node_states;

  PlateauComparison *comparison; /* NULL unless the profile is one */
} PlateauResult;

/* Blocks. Fails with PLATEAU_ERROR_USAGE, naming the choices, if the query does not fit the
 * profile, and with PLATEAU_ERROR_TOO_LARGE if the answer does not fit in memory. */
PlateauResult *plateau_result_new (PlateauProfile *profile,
                                   const PlateauQuery *query,
                                   GCancellable *cancellable,
                                   GError **error);
/* The same, for one who asks several queries. The figures alone take less time and memory than
 * @with_tree; a comparison always has its tree. */
PlateauResult *plateau_result_new_full (PlateauProfile *profile,
                                        const PlateauQuery *query,
                                        gboolean with_tree,
                                        PlateauPathCache *cache,
                                        GCancellable *cancellable,
                                        GError **error);
/* @full, which has a tree, with the library frames folded. @query is its own, but compact. */
PlateauResult *plateau_result_new_compact (PlateauResult *full,
                                           const PlateauQuery *query,
                                           GCancellable *cancellable,
                                           GError **error);
PlateauResult *plateau_result_ref (PlateauResult *result);
void plateau_result_unref (PlateauResult *result);
void plateau_runs_unref (PlateauRuns *runs);
/* Per node of result->upright: the nearest node of the user's own code at or above it, or
 * PLATEAU_NONE. */
guint32 *plateau_find_owners (const PlateauResult *result);
/* Whether the graph of @full is visibly taller than @n_rows, and has enough own code to stand on
 * when its library frames are folded. */
gboolean plateau_result_needs_compact (const PlateauResult *full, guint32 n_rows);
/* Whether a call path's self weight is below zero, on either side of a comparison. */
gboolean plateau_result_has_negative_weight (const PlateauResult *result);
/* Whether @marker is on a chosen track, and overlaps the range and the markers of `during`. */
gboolean plateau_result_has_marker (const PlateauResult *result, guint32 marker);

/* What --metric takes; unescaped. */
const char *plateau_result_get_metric_name (const PlateauResult *result);
/* "All tracks", "4 busy threads", "2 of 3 tracks" or the one track's title. */
char *plateau_query_describe_tracks (const PlateauQuery *query, const PlateauProfile *profile);
/* "9,249 samples", or "about 336 samples" where the query takes only a share of some. */
char *plateau_result_describe_samples (const PlateauResult *result, double samples);
/* "4,624 ms · 9,249 samples · 120 ms hidden · estimated", or a comparison's change. */
char *plateau_result_describe_total (const PlateauResult *result);
/* The same, saying what the total is of: "83.3 s running, summed over 4 threads · 9,249 samples".
 */
char *plateau_result_explain_total (const PlateauResult *result);

static inline gboolean
plateau_result_has_tree (const PlateauResult *result)
{
  return result->tree.n_nodes > 0;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauRuns, plateau_runs_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauResult, plateau_result_unref)
