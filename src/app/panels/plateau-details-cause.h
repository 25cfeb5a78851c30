/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* The stack that caused the selected marker, innermost frame first. */
#define PLATEAU_TYPE_DETAILS_CAUSE (plateau_details_cause_get_type ())
G_DECLARE_FINAL_TYPE (PlateauDetailsCause, plateau_details_cause, PLATEAU, DETAILS_CAUSE, GtkBox)

GtkWidget *plateau_details_cause_new (PlateauAnalysis *analysis);
