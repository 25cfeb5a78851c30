/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* A popover that lists the tracks, heaviest first, and chooses one, several or all. */
#define PLATEAU_TYPE_TRACK_CHOOSER (plateau_track_chooser_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauTrackChooser, plateau_track_chooser, PLATEAU, TRACK_CHOOSER, GtkPopover)

GtkWidget *plateau_track_chooser_new (PlateauAnalysis *analysis);
