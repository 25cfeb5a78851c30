/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-result.h"

/* The name of a function or a marker behind a dot of its colour. The tooltip has all of it. */
#define PLATEAU_TYPE_NAME_CELL (plateau_name_cell_get_type ())
G_DECLARE_FINAL_TYPE (PlateauNameCell, plateau_name_cell, PLATEAU, NAME_CELL, GtkWidget)

GtkWidget *plateau_name_cell_new (void);
/* Short of room, the name loses its namespace, and then its beginning. */
void plateau_name_cell_set_function (PlateauNameCell *self,
                                     const PlateauResult *result,
                                     guint32 function);
/* The name alone, for a group of markers. */
void plateau_name_cell_set_marker_name (PlateauNameCell *self,
                                        const PlateauProfile *profile,
                                        guint32 marker);
/* With its track beside it, if the profile has several, after @side unless that is NULL. */
void plateau_name_cell_set_marker (PlateauNameCell *self,
                                   const PlateauProfile *profile,
                                   guint32 marker,
                                   const char *side);
