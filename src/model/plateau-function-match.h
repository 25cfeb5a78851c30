/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-profile.h"

/* Per function of @from, the same function in @to, or PLATEAU_NONE. Functions match by name and
 * file, or by name alone where either has no file. Line numbers are ignored, and so is what differs
 * between two runs of the same code. Several functions may have one match. Blocks. */
guint32 *plateau_match_functions (const PlateauProfile *from, const PlateauProfile *to);
/* The same for both sides at once. The functions of @second are numbered after those of @first.
 * Per function, the lowest number of those that are the same function: its own if it has no match.
 * Returns NULL if cancelled. */
guint32 *plateau_group_functions (const PlateauProfile *first,
                                  const PlateauProfile *second,
                                  GCancellable *cancellable);
