/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* One function over all its appearances. Immutable and reference counted.
 *
 * Each stack is split at the function's outermost call, so both trees weigh its total, also under
 * recursion. In both, node 1 is the function; they have only a root if it is not in the result. */
typedef struct
{
  guint32 function;
  PlateauTree callers; /* a node's children called it */
  PlateauTree callees;
  /* In a comparison, the sides of those two. */
  PlateauTreePair caller_pair;
  PlateauTreePair callee_pair;
} PlateauSandwich;

/* Blocks. Fails if cancelled, or with PLATEAU_ERROR_TOO_LARGE. */
PlateauSandwich *plateau_sandwich_new (const PlateauResult *result,
                                       guint32 function,
                                       GCancellable *cancellable,
                                       GError **error);
PlateauSandwich *plateau_sandwich_ref (PlateauSandwich *sandwich);
void plateau_sandwich_unref (PlateauSandwich *sandwich);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauSandwich, plateau_sandwich_unref)
