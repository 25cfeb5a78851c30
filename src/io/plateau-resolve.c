/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-resolve.h"

#include "plateau-source-maps.h"
#include "plateau-symbol-folders.h"
#include "plateau-symbols.h"

void
plateau_resolve_frames (PlateauBuilder *builder, const PlateauOrigin *origin)
{
  g_auto (PlateauSymbolFolders) folders = plateau_symbol_folders_new (origin);

  plateau_symbols_apply (builder, &folders);
  plateau_apply_source_maps (builder, &folders);
}

gboolean
plateau_resolve_is_slow (PlateauBuilder *builder, const PlateauOrigin *origin)
{
  g_auto (PlateauSymbolFolders) folders = plateau_symbol_folders_new (origin);

  return plateau_symbols_are_wanted (builder, &folders);
}
