/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-camera.h"

/* Shows the flame graph, the stack chart or the marker chart, with hover and selection over it. */
#define PLATEAU_TYPE_CANVAS (plateau_canvas_get_type ())
G_DECLARE_FINAL_TYPE (PlateauCanvas, plateau_canvas, PLATEAU, CANVAS, PlateauPane)

PlateauCamera *plateau_canvas_get_camera (PlateauCanvas *self);
/* What is shown, or NULL. */
const PlateauPicture *plateau_canvas_get_picture (PlateauCanvas *self);
/* Free with g_free(). */
char *plateau_canvas_dup_font_family (PlateauCanvas *self);

/* Where the pointer is; a negative @x when it is elsewhere, or should show no tooltip. */
void plateau_canvas_hover (PlateauCanvas *self, double x, double y);
gboolean plateau_canvas_pick (PlateauCanvas *self, double x, double y, PlateauItem *item);
/* The item that the arrow keys move; of kind NONE if there is none. */
const PlateauItem *plateau_canvas_get_cursor_item (PlateauCanvas *self);
/* An item of kind NONE selects nothing. */
void plateau_canvas_select (PlateauCanvas *self, const PlateauItem *item);
/* Zooms to @item, opens or closes the fold, or puts a caller or callee in the middle. */
void plateau_canvas_activate (PlateauCanvas *self, const PlateauItem *item);
/* Selects @item and offers what can be done with it. A negative @x opens the menu at the item. */
void plateau_canvas_show_menu (PlateauCanvas *self, const PlateauItem *item, double x, double y);
void plateau_canvas_step (PlateauCanvas *self, PlateauStep step);
