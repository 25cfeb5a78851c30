/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-origin.h"

/* Where binaries, debug files and source maps are looked for, besides the paths in the profile. */
typedef struct
{
  const char *const *named; /* by the user; never NULL */
  const char *beside;       /* the profile's own folder; NULL unless it is a local file */
} PlateauSymbolFolders;

PlateauSymbolFolders plateau_symbol_folders_new (const PlateauOrigin *origin);
void plateau_symbol_folders_clear (PlateauSymbolFolders *folders);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (PlateauSymbolFolders, plateau_symbol_folders_clear)
