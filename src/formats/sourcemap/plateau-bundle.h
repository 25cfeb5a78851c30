/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-script.h"
#include "plateau-source-map.h"

/* A generated script with its source map: what the functions and lines that V8 reports were in the
 * sources. Lines and columns count from 0. */
typedef struct _PlateauBundle PlateauBundle;

/* Both are borrowed. @script is NULL if only the map was found. */
PlateauBundle *plateau_bundle_new (const PlateauSourceMap *map, const PlateauScript *script);
void plateau_bundle_free (PlateauBundle *bundle);

/* Whether the map's segments lie at the script's tokens. */
gboolean plateau_bundle_fits_map (const PlateauBundle *bundle);
/* Whether a function of that @name can start there. If not, another build was recorded. */
gboolean plateau_bundle_fits_function (const PlateauBundle *bundle,
                                       const char *name,
                                       guint32 line,
                                       guint32 column);
/* Where that function starts in its source, or NULL if it has none. @original is its name there,
 * or NULL if that is not known. */
const PlateauMapSegment *plateau_bundle_find_function (
    PlateauBundle *bundle, const char *name, guint32 line, guint32 column, char **original);
/* The one line of @source that all of the script's @line came from; else PLATEAU_NONE. */
guint32 plateau_bundle_find_line (PlateauBundle *bundle, guint32 line, guint32 source);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauBundle, plateau_bundle_free)
