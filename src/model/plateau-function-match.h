/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"

/* What calls a function and what it calls, which is all that tells apart the lambdas of a class and
 * their like. Each is the lowest hash of a stable name, or PLATEAU_NONE. */
typedef struct
{
  guint32 callee;
  guint32 caller;
  gboolean wanted;
} PlateauNeighbours;

/* Fills in those of @neighbours, per function of @profile, that are wanted. */
void plateau_find_neighbours (const PlateauProfile *profile, PlateauNeighbours *neighbours);

/* The one rule for a function's identity across runs.
 *
 * The builder has already made one function of those that runs describe exactly alike. The rest
 * match without what differs between two runs of the same code (plateau-stable-name.h, and where
 * the source tree is), unless some run has two of the candidates. Between the sides of a comparison
 * the code may have been edited or recorded by another tool, so there a function may also have
 * moved within its file, or have no file on one side.
 *
 * Returns, per function of @builder, the lowest index of those that are the same function; or NULL
 * once the builder is stopped. @neighbours has an item per function, zeroed unless it is for one
 * that is in no stack. */
guint32 *plateau_match_functions (PlateauBuilder *builder, PlateauNeighbours *neighbours);
