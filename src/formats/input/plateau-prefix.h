/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-column.h"

/* The text of the stack that was read last. Neighbouring stacks share most of their frames, and an
 * importer need not read those again. */
typedef struct
{
  PlateauColumn text;  /* char */
  PlateauColumn steps; /* PlateauPrefixStep */
} PlateauPrefix;

/* What was known after a frame and its separator. It must follow from the bytes before @next. */
typedef struct
{
  gsize next;
  guint32 stack;
  guint32 key; /* the importer's own name for the frame */
} PlateauPrefixStep;

#define PLATEAU_PREFIX(budget)                                                                     \
  ((PlateauPrefix){ PLATEAU_COLUMN (char, budget), PLATEAU_COLUMN (PlateauPrefixStep, budget) })

/* Makes @text the current one, and returns the last step that holds for it too; failing that, one
 * at offset 0 with PLATEAU_NONE for the rest. */
PlateauPrefixStep plateau_prefix_resume (PlateauPrefix *prefix, const char *text, gsize length);
void plateau_prefix_clear (PlateauPrefix *prefix);

static inline void
plateau_prefix_add_step (PlateauPrefix *prefix, PlateauPrefixStep step)
{
  plateau_column_push (&prefix->steps, PlateauPrefixStep, step);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauPrefix, plateau_prefix_clear)
