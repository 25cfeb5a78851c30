/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* Where the most weight ends, each under the user's own function that led there. */
#define PLATEAU_TYPE_HOT_SPOT_PAGE (plateau_hot_spot_page_get_type ())
G_DECLARE_FINAL_TYPE (PlateauHotSpotPage, plateau_hot_spot_page, PLATEAU, HOT_SPOT_PAGE, GtkWidget)

GtkWidget *plateau_hot_spot_page_new (PlateauAnalysis *analysis);
