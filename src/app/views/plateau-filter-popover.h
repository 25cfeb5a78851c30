/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Adds a transform from a regular expression, in the pane that holds it. */
#define PLATEAU_TYPE_FILTER_POPOVER (plateau_filter_popover_get_type ())
G_DECLARE_FINAL_TYPE (
    PlateauFilterPopover, plateau_filter_popover, PLATEAU, FILTER_POPOVER, GtkPopover)
