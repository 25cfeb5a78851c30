/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* Pops up what can be done with the selection, at a place in @widget. Select first. @extra, unless
 * NULL, is a further section. It needs no layout code in @widget. */
void plateau_selection_menu_popup (
    GtkWidget *widget, PlateauAnalysis *analysis, double x, double y, GMenuModel *extra);
