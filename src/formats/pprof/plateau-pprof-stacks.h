/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pprof-document.h"

/* Turns lists of location ids into the builder's stacks, obeying drop_frames and keep_frames. */
typedef struct _PprofStacks PprofStacks;

/* @document is complete, and borrowed. */
PprofStacks *plateau_pprof_stacks_new (PlateauPool *pool, const PprofDocument *document);
/* @ids start at the leaf, and are reversed in place. FALSE if one of them is not a location's. */
gboolean
plateau_pprof_stacks_resolve (PprofStacks *stacks, guint64 *ids, gsize n_ids, guint32 *stack);
