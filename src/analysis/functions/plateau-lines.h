/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

typedef struct
{
  guint32 line; /* 0 for the frames that have none */
  double self;
  double total; /* each sample once, however often its stack passes the line */
  /* In a comparison those are AFTER's, and these BEFORE's, both as a PlateauDelta has them. */
  double self_before;
  double total_before;
} PlateauLine;

/* Numbers the instruction at which @frame was sampled or, with a @callee, at which it called that.
 */
typedef struct
{
  guint32 (*locate) (const PlateauFrame *frame, const PlateauFrame *callee, gpointer data);
  gpointer data;
} PlateauLocator;

/* The lines of @function that have weight, as PlateauLine in ascending order. Their self adds up to
 * the function's: what a transform hid belongs to the line that called it. A comparison
 * pairs the lines of its sides by number, so a line that an edit moved is listed twice. Blocks. */
GArray *plateau_list_lines (const PlateauResult *result, guint32 function);
/* The same by the numbers that @locator gives. An instruction runs whoever it was inlined from, so
 * self includes that of the calls that were inlined into @function. */
GArray *plateau_list_instructions (const PlateauResult *result,
                                   guint32 function,
                                   const PlateauLocator *locator);
/* Whether the transforms of @result, which is upright, leave the last frame of @stack its line. */
gboolean plateau_stack_keeps_line (const PlateauResult *result, guint32 stack);
