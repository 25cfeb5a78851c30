/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* Everything that Plateau copies goes through these, which are safe for any size. */
void plateau_clipboard_set_text (const char *text);
void plateau_clipboard_set_image (GdkTexture *image);
