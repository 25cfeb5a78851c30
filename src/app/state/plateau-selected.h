/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-analysis.h"

/* What is known about a tab's selection. Each returns NULL, or 0, where there is no such thing. */

const char *plateau_selected_get_module (PlateauAnalysis *analysis);
/* Of the selected call path, else of the function's widest box. */
guint16 plateau_selected_get_category (PlateauAnalysis *analysis);
/* The function's whole name, or the marker's label, else its name. */
char *plateau_selected_dup_name (PlateauAnalysis *analysis);
/* The selected call path, the function's widest one or the marker's cause: a frame per line,
 * innermost first. */
char *plateau_selected_dup_stack (PlateauAnalysis *analysis);
gboolean plateau_selected_has_stack (PlateauAnalysis *analysis);
