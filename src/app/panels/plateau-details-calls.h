/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* The callers and callees of the selected function, as lists to walk. */
#define PLATEAU_TYPE_DETAILS_CALLS (plateau_details_calls_get_type ())
G_DECLARE_FINAL_TYPE (PlateauDetailsCalls, plateau_details_calls, PLATEAU, DETAILS_CALLS, GtkBox)

GtkWidget *plateau_details_calls_new (PlateauAnalysis *analysis);
