/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-picture.h"

/* A picture that explains itself: what @viewport shows, under a heading that says what it is and
 * over the legend. @family may be NULL. */
PlateauScene *plateau_sheet_layout (const PlateauPicture *picture,
                                    const PlateauViewport *viewport,
                                    const char *family);
