/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-pane.h"

/* Lets the pointer and the keys choose a range on the timeline @pane, and a click on a name its
 * track. @pick names what is at a point. */
void plateau_timeline_input_add (gpointer pane,
                                 gboolean (*allows_range) (gpointer pane),
                                 PlateauItem (*pick) (gpointer pane, double x, double y));
/* Beyond the margins, the time is outside the profile. */
gint64 plateau_timeline_input_get_time (gpointer pane, double x);
