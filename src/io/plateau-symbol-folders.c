/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-symbol-folders.h"

PlateauSymbolFolders
plateau_symbol_folders_new (const PlateauOrigin *origin)
{
  const char *path = origin->file != NULL ? g_file_peek_path (origin->file) : NULL;
  char **named = origin->symbols != NULL ? g_variant_dup_bytestring_array (origin->symbols, NULL)
                                         : g_new0 (char *, 1);

  return (PlateauSymbolFolders){ (const char *const *)named,
                                 path != NULL ? g_path_get_dirname (path) : NULL };
}

void
plateau_symbol_folders_clear (PlateauSymbolFolders *folders)
{
  g_strfreev ((char **)folders->named);
  g_free ((char *)folders->beside);
}
