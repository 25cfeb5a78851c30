/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-listing.h"

/* Shows a text in a language, with figures in the gutter and a tint on each line that has weight.
 * Make one only after plateau_highlight_load(). */
#define PLATEAU_TYPE_LISTING_VIEW (plateau_listing_view_get_type ())
G_DECLARE_FINAL_TYPE (PlateauListingView, plateau_listing_view, PLATEAU, LISTING_VIEW, GtkWidget)

/* Takes @listing, which has a row. @file_name says what the language is, and may be NULL. Returns
 * whether the text is another; if not, the cursor and the scroll position stay. */
gboolean
plateau_listing_view_set (PlateauListingView *self, PlateauListing *listing, const char *file_name);
const PlateauListing *plateau_listing_view_get (PlateauListingView *self);
/* The row with the cursor. */
guint32 plateau_listing_view_get_row (PlateauListingView *self);
/* Puts the cursor on @row, and that in the middle. */
void plateau_listing_view_go_to (PlateauListingView *self, guint32 row);
