/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Which keys run which actions, and the window that lists them. */

/* The keys that work wherever the focus is. */
void plateau_keys_add_to_application (GtkApplication *application);
/* The keys that a text entry, or any other widget with a use for them, gets first. */
void plateau_keys_add_to_window (GtkWidget *window);
/* Has a GtkShortcutsWindow, "help_overlay", with one "section". */
GtkBuilder *plateau_keys_build_overview (void);
