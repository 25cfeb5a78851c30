/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-profile.h"

/* Per metric of @after, the one of @before that measures alike, or PLATEAU_NONE. No two have the
 * same match. The arrays stand in for the profiles' own metrics. */
guint32 *plateau_match_metrics (const PlateauProfile *before,
                                const PlateauMetric *metrics_before,
                                const PlateauProfile *after,
                                const PlateauMetric *metrics_after);
