/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* A bar that says what was skipped or repaired in a file. @warnings is not empty. */
GtkWidget *plateau_warning_bar_new (char *const *warnings);
