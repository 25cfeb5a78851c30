/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-line-table.h"
#include "plateau-origin.h"

/* The most symbols that are disassembled for one function, and the time for all of them. */
#define PLATEAU_MAX_CODE_RANGES 64
#define PLATEAU_MAX_OBJDUMP_SECONDS 30

/* The machine code of @function as PlateauCodeRow: for each symbol in which it has weight, heaviest
 * first, a heading and the instructions. A last row has any weight that is in none of them, and
 * @note then says why. Where it is inlined, or has more than @max_rows, only the surroundings of
 * its weight are kept. Binaries are looked for as when loading @origins, which are PlateauOrigin.
 * Fails, saying why, if there is no instruction to show. Blocks. */
GArray *plateau_disassemble (const PlateauResult *result,
                             guint32 function,
                             const GArray *origins,
                             guint max_rows,
                             char **note,
                             GCancellable *cancellable,
                             GError **error);
