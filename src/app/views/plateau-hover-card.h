/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gtk/gtk.h>

#include "plateau-description.h"

/* A tooltip that follows the pointer without delay. It lives inside the widget that it explains. */
#define PLATEAU_TYPE_HOVER_CARD (plateau_hover_card_get_type ())
G_DECLARE_FINAL_TYPE (PlateauHoverCard, plateau_hover_card, PLATEAU, HOVER_CARD, GtkBox)

void plateau_hover_card_set_description (PlateauHoverCard *self,
                                         const PlateauDescription *description);
/* For the parent's size_allocate: puts the card near the pointer, within @width and @height. */
void plateau_hover_card_place (PlateauHoverCard *self, double x, double y, int width, int height);
