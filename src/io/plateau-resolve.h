/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-origin.h"
#include "plateau-rewrite.h"

/* Improves the frames of the one file in @builder from what is on this computer. What cannot be
 * read is a warning. Blocks. */
void plateau_resolve_frames (PlateauBuilder *builder, const PlateauOrigin *origin);
/* Whether that may take long, as it reads binaries. */
gboolean plateau_resolve_is_slow (PlateauBuilder *builder, const PlateauOrigin *origin);
