/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-tree-pair.h"

/* Folds the library frames of @full, as PlateauFolding describes, except for the runs that @query
 * opens. For a comparison, @full_pair has the sides of @full and @pair gets those of @tree; else
 * both are NULL. @full must outlive @tree. FALSE once @budget is spent; clear both then too. */
gboolean plateau_tree_compact (PlateauTree *tree,
                               PlateauTreePair *pair,
                               const PlateauTree *full,
                               const PlateauTreePair *full_pair,
                               const PlateauProfile *profile,
                               const PlateauQuery *query,
                               const guint8 *own_modules,
                               PlateauBudget *budget);
/* Adds the run that @node folds to those that @query opens. */
void plateau_query_open_run (PlateauQuery *query, const PlateauTree *tree, guint32 node);
/* What a fold holds, as "actionview, ruby · 36 frames". One printable line. */
char *
plateau_compact_dup_title (const PlateauProfile *profile, const PlateauTree *tree, guint32 node);
/* Per node of the compact @tree: the share of its width in which it folds a function that is TRUE
 * in @wanted. */
float *plateau_tree_find_folded (const PlateauTree *tree, const guint8 *wanted);
