/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-symbol-folders.h"

/* Gives the JavaScript functions of the one file in @builder the names, files and lines of their
 * sources. A map that will not do is a warning. Blocks. */
void plateau_apply_source_maps (PlateauBuilder *builder, const PlateauSymbolFolders *folders);
