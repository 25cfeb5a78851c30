/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* What a screen reader says of the timeline: the range, its weight, and the selected function's
 * part. */
char *plateau_timeline_dup_speech (PlateauPane *pane);
