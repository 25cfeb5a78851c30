/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-callers.h"
#include "plateau-groups.h"
#include "plateau-outline.h"
#include "plateau-search.h"
#include "plateau-table.h"

/* The tables about a result. All block. Those of a comparison have other columns. */

typedef enum
{
  /* In a comparison, the window's columns show the change in total, not in self. */
  PLATEAU_FUNCTIONS_BY_TOTAL = 1 << 0,
  /* Else they may name the caller that each of the largest changes comes from. */
  PLATEAU_FUNCTIONS_WITH_ORIGINS = 1 << 1,
} PlateauFunctionTableFlags;

/* Its items are @functions, in that order. It sorts by "self", "total" and "name", or in a
 * comparison by "change", "relative", "name", "before" and "after". */
PlateauTable *plateau_function_table_new (PlateauResult *result,
                                          const guint32 *functions,
                                          guint n_functions,
                                          guint flags,
                                          GCancellable *cancellable);
/* Takes @groups, from plateau_list_groups(), as its records. It sorts as the table of functions. */
PlateauTable *plateau_group_table_new (PlateauResult *result,
                                       PlateauGrouping grouping,
                                       GArray *groups,
                                       guint flags);
/* Takes @calls, which are PlateauCall, as its records. @result is no comparison. */
PlateauTable *plateau_call_table_new (PlateauResult *result, GArray *calls);
/* The rows that @outline, which has a result, shows now. Its records are PlateauOutlineRow. */
PlateauTable *plateau_tree_table_new (const PlateauOutline *outline);

/* Takes @markers, from plateau_list_markers(), as its items. It sorts by "start" and "duration". */
PlateauTable *plateau_marker_table_new (PlateauResult *result, GArray *markers);
/* The same with their fields, for a terminal only. */
PlateauTable *plateau_marker_field_table_new (PlateauResult *result, GArray *markers);
/* It sorts by "count", "total", "name" and, outside a comparison, "max". Groups of thread states
 * are then last. */
PlateauTable *plateau_marker_group_table_new (PlateauResult *result, const GArray *markers);
/* The longest marker of the group that is @item of that table. */
guint32 plateau_marker_group_table_get_marker (const PlateauTable *table, guint32 item);
/* Whether two markers are of one group. */
gboolean plateau_markers_are_alike (const PlateauProfile *profile, guint32 a, guint32 b);
