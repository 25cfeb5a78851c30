/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-bundle.h"
#include "plateau-symbol-folders.h"

/* Bytes in a script or a source map. */
#define PLATEAU_MAX_MAP_SIZE (256 << 20)

/* A function as V8 reports it. The line and the column count from 0. */
typedef struct
{
  guint32 function;
  char *name;
  guint32 line;
  guint32 column;
} PlateauScriptFunction;

typedef struct
{
  PlateauScript *script; /* NULL if only the map was found */
  PlateauSourceMap *map;
  PlateauBundle *bundle;
  char *folder; /* the map's */
} PlateauFoundMap;

/* Finds, on this computer, the source map of the script that a profile calls @name, in the build
 * that has these @functions. NULL without an @error if nothing suggests that there is one; the
 * error is G_IO_ERROR_NOT_FOUND if the script names one that is not there. Blocks. */
PlateauFoundMap *plateau_map_search (const char *name,
                                     const GArray *functions,
                                     const PlateauSymbolFolders *folders,
                                     GError **error);
void plateau_found_map_free (PlateauFoundMap *found);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauFoundMap, plateau_found_map_free)
