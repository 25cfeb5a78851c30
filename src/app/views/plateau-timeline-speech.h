/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-timeline-outline.h"

/* What a screen reader says of the timeline: the cursor's row, the range, its weight, and the
 * selected function's part. @data has the rows of @outline, if that has any. */
char *plateau_timeline_dup_speech (const PlateauTimelineOutline *outline,
                                   const PlateauTimelineData *data);
