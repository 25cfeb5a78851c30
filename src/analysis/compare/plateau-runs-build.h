/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-runs.h"

/* Finds the runs that @query takes in. They have no figures yet. */
PlateauRuns *plateau_runs_new (const PlateauProfile *profile, const PlateauQuery *query);
/* Gives the runs of @upright, a comparison with its plain tree, their figures, and tests them. */
void plateau_runs_measure (PlateauResult *upright, PlateauBudget *budget);
/* Tests the nodes of another tree of that comparison, which has `stack_nodes`. */
void plateau_runs_test_tree (PlateauResult *result, PlateauBudget *budget);
