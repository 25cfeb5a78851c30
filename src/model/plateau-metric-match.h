/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"

/* The one rule for metrics across runs. Each of @metrics, whose strings are the builder's, becomes
 * the builder's metric that measures the same, or a new one with a name of its own. Returns their
 * indexes, of which no two are equal.
 *
 * Runs of one side are added up, so their metrics must agree in name, unit and clock. If @compares,
 * they are only set against the builder's, and the nearest will do: @first_choice, their default,
 * is served first. */
guint32 *plateau_match_metrics (PlateauBuilder *builder,
                                const PlateauMetric *metrics,
                                guint32 n_metrics,
                                guint32 first_choice,
                                gboolean compares);
