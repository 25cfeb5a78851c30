/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* For text from a file, whose plain tooltip could run off the screen. NULL or "" shows none. */
void plateau_tooltip_set (gpointer widget, const char *text);
/* @text as such a tooltip shows it: broken into short lines, at spaces if it has any. */
char *plateau_tooltip_wrap (const char *text);
