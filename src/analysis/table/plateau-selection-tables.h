/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-callers.h"
#include "plateau-table.h"

/* The tables in the details of the selection. */

typedef enum
{
  PLATEAU_CALLS_OWN, /* the nearest callers in the user's own code */
  PLATEAU_CALLS_CALLERS,
  PLATEAU_CALLS_CALLEES,
  PLATEAU_N_CALL_SECTIONS,
} PlateauCallSection;

typedef struct
{
  PlateauCall call;
  PlateauCallSection section;
  gboolean first;
  guint n_more; /* if not 0, it is no call but offers the rest of its section */
} PlateauCallRow;

/* Self and total of @function everywhere and, with @has_path, at @node of the result's tree.
 * That is PLATEAU_NONE if the tree lacks the path. */
PlateauTable *
plateau_figure_table_new (PlateauResult *result, guint32 function, gboolean has_path, guint32 node);
/* Its records are PlateauCallRow, for about @limits calls per section. Blocks. */
PlateauTable *
plateau_neighbor_table_new (PlateauResult *result, guint32 function, const guint *limits);
/* Its items are @stack and its parents. After @limit of them, PLATEAU_NONE offers the rest. */
PlateauTable *plateau_cause_table_new (PlateauResult *result, guint32 stack, guint limit);
