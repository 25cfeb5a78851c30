/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* The query's markers, in groups or one by one, filtered and sorted off the main thread. */
#define PLATEAU_TYPE_MARKER_PAGE (plateau_marker_page_get_type ())
G_DECLARE_FINAL_TYPE (PlateauMarkerPage, plateau_marker_page, PLATEAU, MARKER_PAGE, GtkWidget)

GtkWidget *plateau_marker_page_new (PlateauAnalysis *analysis);
