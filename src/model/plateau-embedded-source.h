/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"

/* The text of a source file as it was when the program was built, where a source map holds it.
 * Of several texts of one @file, the last is kept. */
void plateau_builder_embed_source (PlateauBuilder *builder, const char *file, const char *text);
/* NULL if there is none. */
const char *plateau_profile_get_embedded_source (const PlateauProfile *profile, const char *file);
