/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-view-state.h"

/* Translates between the zooms that a view state keeps and places on a picture's axis. */

/* Sets @viewport's from and to. */
void plateau_zoom_apply (PlateauViewState *state,
                         const PlateauPicture *picture,
                         PlateauViewport *viewport);
/* Stores the nearest zoom that fits the picture. */
void plateau_zoom_to_range (PlateauViewState *state,
                            const PlateauPicture *picture,
                            double from,
                            double to);
void plateau_zoom_to_item (PlateauViewState *state,
                           const PlateauPicture *picture,
                           const PlateauItem *item);
/* Zooms or pans only if @item cannot be made out in @viewport, and keeps some of its context. */
void plateau_zoom_to_show (PlateauViewState *state,
                           const PlateauPicture *picture,
                           const PlateauViewport *viewport,
                           const PlateauItem *item);

/* The view @progress of the way from @start to @end, at a steady rate of magnification. */
void plateau_zoom_interpolate (const PlateauViewport *start,
                               const PlateauViewport *end,
                               double progress,
                               PlateauViewport *between);
