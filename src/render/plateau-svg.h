/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-picture.h"

/* @scene, which was laid out from @picture, with real text and a title for each box. */
GBytes *
plateau_svg_write (const PlateauScene *scene, const PlateauPicture *picture, const char *family);
