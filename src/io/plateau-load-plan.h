/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-folder.h"
#include "plateau-load.h"

typedef struct
{
  PlateauOrigin origin;
  char *name;       /* with as much of its path as tells it from the others */
  char *folder;     /* the name of the folder that it was found in; NULL if it was asked for */
  guint group;      /* the origin that it comes from */
  PlateauSkip skip; /* set while reading */
} PlateauLoadStep;

/* What a load reads once folders are listed, and what it leaves out. */
typedef struct
{
  GArray *steps;
  GPtrArray *skipped[PLATEAU_N_SKIPS]; /* names */
} PlateauLoadPlan;

/* @plan must be cleared even if this fails. Blocks. */
gboolean plateau_load_plan_init (PlateauLoadPlan *plan,
                                 const PlateauOrigin *origins,
                                 guint n_origins,
                                 GCancellable *cancellable,
                                 GError **error);
void plateau_load_plan_clear (PlateauLoadPlan *plan);
/* After reading: fails for a folder without profiles, and for an unrecognised file that is named
 * like the profiles beside it. Else has @builder warn of all that was left out. */
gboolean plateau_load_plan_settle (PlateauLoadPlan *plan, PlateauBuilder *builder, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauLoadPlan, plateau_load_plan_clear)
