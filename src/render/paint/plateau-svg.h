/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-picture.h"

#define PLATEAU_SVG_MAX_BYTES 2000000

/* The captioned picture of @viewport, with real text and a title for each box. To stay under the
 * size above it omits titles, then narrow boxes, then rows, and its heading says so. @family may be
 * NULL. */
GBytes *plateau_svg_write (const PlateauPicture *picture,
                           const PlateauViewport *viewport,
                           const char *family);
