/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-resolve.h"

#include "plateau-source-maps.h"
#include "plateau-symbol-folders.h"
#include "plateau-symbols.h"

static void
run_passes (PlateauBuilder *builder, const PlateauSymbolFolders *folders)
{
  plateau_apply_source_maps (builder, folders);
}

void
plateau_resolve_frames (PlateauBuilder *builder, const PlateauOrigin *origin)
{
  g_auto (PlateauSymbolFolders) folders = plateau_symbol_folders_new (origin);

  plateau_symbols_apply (builder, &folders);
  run_passes (builder, &folders);
}
