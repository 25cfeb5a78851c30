/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-weights.h"

/* The second stage of a query: stacks of frames become paths of functions. */

typedef struct
{
  guint32 parent; /* lower than the path's own index */
  guint32 function;
  guint32 category;   /* 0 where its frames disagree; PLATEAU_NONE if none has weight */
  PlateauWeight self; /* of the samples that end here */
} PlateauPath;

typedef struct
{
  PlateauPath *paths; /* path 0 is the empty one; a path may have no weight */
  guint32 n_paths;
  guint32 *stack_paths; /* per stack of the profile; 0 if it is left out */
  double hidden;        /* the weight of the stacks that have no frame left */
} PlateauPaths;

/* @flags has each stack's PlateauStackFlags. FALSE if cancelled. */
gboolean plateau_paths_init (PlateauPaths *paths,
                             const PlateauProfile *profile,
                             const PlateauWeight *weights,
                             const guint8 *flags,
                             GCancellable *cancellable);
void plateau_paths_clear (PlateauPaths *paths);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauPaths, plateau_paths_clear)
