/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* A card about the selection. Its natural height shows everything; given less, it scrolls. */
#define PLATEAU_TYPE_DETAILS (plateau_details_get_type ())
G_DECLARE_FINAL_TYPE (PlateauDetails, plateau_details, PLATEAU, DETAILS, GtkWidget)

GtkWidget *plateau_details_new (PlateauAnalysis *analysis);
