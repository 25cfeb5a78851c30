/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-lines.h"
#include "plateau-source-text.h"

/* A table of @lines, which are PlateauLine of @function in ascending order, with the text around
 * them. @source may be NULL. */
GtkWidget *plateau_details_listing_new (const PlateauResult *result,
                                        guint32 function,
                                        const GArray *lines,
                                        const PlateauSourceText *source);
