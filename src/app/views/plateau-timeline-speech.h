/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-timeline-strip.h"

/* Keeps a screen reader told of the range, its weight, and the selected function's part in it. */
void plateau_timeline_strip_add_speech (PlateauTimelineStrip *strip);
