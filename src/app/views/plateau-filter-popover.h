/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-view-state.h"

/* Adds a transform from a regular expression. */
#define PLATEAU_TYPE_FILTER_POPOVER (plateau_filter_popover_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauFilterPopover, plateau_filter_popover, PLATEAU, FILTER_POPOVER, GtkPopover)

GtkWidget *plateau_filter_popover_new (PlateauViewState *state);
