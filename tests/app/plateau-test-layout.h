/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-test-desk.h"

/* GNOME's own defaults, but for the font, which may not be installed. */
void desk_use_default_look (void);
void desk_set_width (PlateauWindow *window, int width);
/* Sets the width, and fails if the window needs more or a label lies beyond it. */
void desk_assert_fits (PlateauWindow *window, int width);
/* Among those on screen. NULL if there is none. */
GtkWidget *desk_find_label (PlateauWindow *window, const char *text);
/* FALSE past the last page of the side panel. */
gboolean desk_show_panel_page (PlateauPage *page, guint index);
