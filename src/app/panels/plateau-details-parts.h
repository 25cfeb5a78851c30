/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

/* The small pieces that the sections of the details card share. No text here is markup. */

/* A selectable, wrapping paragraph at the end of @box; nothing if @text is empty. */
void plateau_details_add_text (GtkWidget *box, const char *text, const char *css_class);
GtkWidget *plateau_details_heading_new (const char *text, float xalign);
/* @action may be NULL. */
GtkWidget *plateau_details_button_new (const char *label, const char *tooltip, const char *action);
/* A list whose rows are activated by one click, and never look selected. */
GtkListBox *plateau_details_list_new (const char *accessible_name);
GtkWidget *
plateau_details_list_add (GtkListBox *list, GtkWidget *child, const char *accessible_name);
/* A row that offers the @n_more rows that are left out. */
GtkWidget *plateau_details_list_add_more (GtkListBox *list, guint n_more);
void plateau_details_list_empty (GtkListBox *list);
/* Focuses a widget that was just added, and scrolls to it once it has a place. */
void plateau_details_focus (GtkWidget *widget);
/* Hides figures that belong to the last selection, while the focus and the layout stay. */
void plateau_details_set_stale (GtkWidget *widget, gboolean stale);
