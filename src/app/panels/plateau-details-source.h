/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-analysis.h"

/* The selected function's weight per line, beside its text. It works only while it is shown. */
#define PLATEAU_TYPE_DETAILS_SOURCE (plateau_details_source_get_type ())
G_DECLARE_FINAL_TYPE (PlateauDetailsSource, plateau_details_source, PLATEAU, DETAILS_SOURCE, GtkBox)

GtkWidget *plateau_details_source_new (PlateauAnalysis *analysis);
