/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-result.h"

/* The index behind the stack chart: a lane for each of a result's tracks that has ordered samples.
 * Immutable and reference counted. */
typedef struct _PlateauChart PlateauChart;

/* Blocks; NULL if cancelled. */
PlateauChart *plateau_chart_new (PlateauResult *result, GCancellable *cancellable);
PlateauChart *plateau_chart_ref (PlateauChart *chart);
void plateau_chart_unref (PlateauChart *chart);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauChart, plateau_chart_unref)
