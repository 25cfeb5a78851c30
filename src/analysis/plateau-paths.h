/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-weights.h"

/* The second stage of a query: stacks of frames become paths of functions. */

typedef struct
{
  guint32 parent; /* lower than the path's own index */
  guint32 function;
  guint32 category; /* 0 where its frames disagree; PLATEAU_NONE if none has weight */
  double self;
  double samples; /* those that end here */
} PlateauPath;

typedef struct
{
  PlateauPath *paths; /* path 0 is the empty one; a path may have no weight */
  guint32 n_paths;
  guint32 *stack_paths; /* per stack of the profile */
} PlateauPaths;

/* FALSE if cancelled. */
gboolean plateau_paths_init (PlateauPaths *paths,
                             const PlateauProfile *profile,
                             const PlateauStackWeight *weights,
                             GCancellable *cancellable);
void plateau_paths_clear (PlateauPaths *paths);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauPaths, plateau_paths_clear)
