/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <adwaita.h>

#include "plateau-page.h"

#define PLATEAU_TYPE_WINDOW (plateau_window_get_type ())
G_DECLARE_FINAL_TYPE (PlateauWindow, plateau_window, PLATEAU, WINDOW, AdwApplicationWindow)

PlateauWindow *plateau_window_new (GtkApplication *application);
/* Opens @origins together, in a new tab. */
PlateauPage *
plateau_window_open (PlateauWindow *self, const PlateauOrigin *origins, guint n_origins);
/* Shows @loader in a new tab. */
PlateauPage *plateau_window_add (PlateauWindow *self, PlateauLoader *loader);
/* NULL if there is no such tab. */
PlateauPage *plateau_window_get_nth_page (PlateauWindow *self, int position);
/* NULL without tabs. */
PlateauPage *plateau_window_get_page (PlateauWindow *self);
/* @text is not markup. */
void plateau_window_show_toast (PlateauWindow *self, const char *text);
