/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* A process, a thread, a module, a file or a line. */
typedef struct
{
  guint32 name;     /* string: for a line, its file; empty if unknown */
  guint32 line;     /* 0 for the frames that have none, and for the other kinds of group */
  guint32 function; /* the one on its heaviest stack; for a process or a thread, its root */
  /* Not normalized. Outside a comparison, only AFTER's are set. */
  PlateauTally self[PLATEAU_N_SIDES];
  PlateauTally total[PLATEAU_N_SIDES]; /* each sample once, however many of its frames are in it */
} PlateauGroup;

/* The groups that have weight, as PlateauGroup by name and line. What a transform hid belongs to
 * the frame that called it. @result needs no tree. Blocks. */
GArray *plateau_list_groups (const PlateauResult *result,
                             PlateauGrouping grouping,
                             GCancellable *cancellable,
                             GError **error);
