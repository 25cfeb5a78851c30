/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-query.h"

/* Transforms never rebuild the stack table: they only mark its rows. */
typedef enum
{
  PLATEAU_STACK_HIDDEN = 1 << 0,  /* its last frame is gone, also from the stacks that go on */
  PLATEAU_STACK_DROPPED = 1 << 1, /* the samples that end in it do not count */
} PlateauStackFlags;

/* Returns the PlateauStackFlags of each stack of @profile after all of @query's transforms. */
guint8 *plateau_apply_transforms (const PlateauProfile *profile,
                                  const PlateauQuery *query,
                                  const guint8 *own_modules,
                                  GCancellable *cancellable,
                                  GError **error);
