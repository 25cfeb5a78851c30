/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* The rows of a result's tree that show, given which are expanded: depth first, heaviest child
 * first, without the root and without what is under the query's min_share.
 *
 * What is expanded is remembered by call path, even through results that lack the path. The work
 * of a change follows the rows, not the tree. */
typedef struct _PlateauOutline PlateauOutline;

typedef struct
{
  guint32 node;
  gboolean expandable;
  gboolean expanded;
} PlateauOutlineRow;

/* A call path that was ever expanded. In an array of these, the first two are the empty paths of
 * the upright and the inverted tree, and a parent comes before its children. */
typedef struct
{
  guint32 parent;
  guint32 function;
  gboolean expanded;
} PlateauExpansion;

#define PLATEAU_N_ROOT_EXPANSIONS 2

GArray *plateau_expansions_new (void);

PlateauOutline *plateau_outline_new (void);
void plateau_outline_free (PlateauOutline *self);

/* Keeps what is expanded in @expansions from now on, and changes that array in place. Call it
 * before the first result of another profile. */
void plateau_outline_use_expansions (PlateauOutline *self, GArray *expansions);
/* NULL leaves no rows. A tree of a new shape, as after a transform,
 * opens with its heaviest path expanded. Returns whether the rows are unlike the last. */
gboolean plateau_outline_set_result (PlateauOutline *self, PlateauResult *result);
PlateauResult *plateau_outline_get_result (const PlateauOutline *self);

guint plateau_outline_get_n_rows (const PlateauOutline *self);
PlateauOutlineRow plateau_outline_get_row (const PlateauOutline *self, guint position);
/* A copy of all, as PlateauOutlineRow. */
GArray *plateau_outline_dup_rows (const PlateauOutline *self);
/* The position of @node, or PLATEAU_NONE. */
guint32 plateau_outline_find (const PlateauOutline *self, guint32 node);

/* What is expanded below a collapsed node comes back with it. */
void plateau_outline_set_expanded (PlateauOutline *self, guint32 node, gboolean expanded);
/* For good: no row collapses after this. */
void plateau_outline_expand_all (PlateauOutline *self);
/* Expands the ancestors of @node, and returns its position. PLATEAU_NONE if it is left out. */
guint32 plateau_outline_show (PlateauOutline *self, guint32 node);
/* Expands the heaviest path below @node, which may be the root, as far as the weight stays
 * together. Returns the position of its end. */
guint32 plateau_outline_expand_heaviest (PlateauOutline *self, guint32 node);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauOutline, plateau_outline_free)
