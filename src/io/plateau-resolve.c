/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-resolve.h"

#include "plateau-symbol-folders.h"

static void
run_passes (PlateauBuilder *builder, const PlateauSymbolFolders *folders)
{
}

void
plateau_resolve_frames (PlateauBuilder *builder, const PlateauOrigin *origin)
{
  static const char *const none[] = { NULL };
  g_autofree const char **folders =
      origin->symbols != NULL ? g_variant_get_bytestring_array (origin->symbols, NULL) : NULL;
  const char *path = origin->file != NULL ? g_file_peek_path (origin->file) : NULL;
  g_autofree char *beside = path != NULL ? g_path_get_dirname (path) : NULL;

  run_passes (builder, &(PlateauSymbolFolders){ folders != NULL ? folders : none, beside });
}
