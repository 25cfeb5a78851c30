/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-picture.h"

/* A picture that explains itself: what @viewport shows, under a heading that says what it is and
 * over the legend. @note ends the heading. It and @family may be NULL. */
PlateauScene *plateau_sheet_layout (const PlateauPicture *picture,
                                    const PlateauViewport *viewport,
                                    const char *note,
                                    const char *family);
/* The height of that scene without a note, at the cost of its heading alone. */
int plateau_sheet_get_height (const PlateauPicture *picture,
                              const PlateauViewport *viewport,
                              const char *family);
/* Makes @viewport no taller than @height, keeping the root, the first track or the function whose
 * callers it shows. */
void plateau_sheet_cut (const PlateauPicture *picture, PlateauViewport *viewport, int height);
