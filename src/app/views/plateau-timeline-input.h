/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-timeline-strip.h"

/* Lets the pointer and the keys choose a range, and a click on a name its track. */
void plateau_timeline_strip_add_input (PlateauTimelineStrip *strip);
