/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* All that uses GtkSourceView. A build without it shows plain text. Call these in their order. */

void plateau_highlight_init (void);
/* Reads the lists of languages and colors, once. Blocks. */
void plateau_highlight_load (void);
/* Its colors follow the light or dark style. */
GtkTextView *plateau_highlight_new_view (void);
/* @file_name says what the language is; it need not exist, and NULL means none. */
void plateau_highlight_set_text (GtkTextView *view, const char *text, const char *file_name);
