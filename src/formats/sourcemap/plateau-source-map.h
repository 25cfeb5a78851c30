/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-column.h"

/* Where a run of generated code came from. Lines and columns count from 0, in UTF-16 units. */
typedef struct
{
  guint32 line;
  guint32 column;
  guint32 source; /* index; PLATEAU_NONE for code that the bundler made up */
  guint32 source_line;
  guint32 source_column;
  guint32 name; /* text */
} PlateauMapSegment;

typedef struct
{
  guint32 root;    /* text: "sourceRoot" */
  guint32 url;     /* text */
  guint32 content; /* text */
  gboolean ignored;
} PlateauMapSource;

/* A source map (ECMA-426), with the sections of an index map joined. Members marked "text" are
 * for plateau_source_map_text(); 0 is the empty one. */
typedef struct
{
  PlateauBudget budget;   /* its own, so that too large a map does not end the load */
  PlateauColumn segments; /* in the order of the generated code */
  PlateauColumn sources;
  PlateauColumn texts;
} PlateauSourceMap;

PlateauSourceMap *plateau_source_map_parse (const char *data, gsize size, GError **error);
void plateau_source_map_free (PlateauSourceMap *map);
/* The index of the first segment that starts at this place or after it. */
guint32 plateau_source_map_bisect (const PlateauSourceMap *map, guint32 line, guint32 column);
/* NULL unless there is a segment of that @index, and it is on @line. */
const PlateauMapSegment *
plateau_source_map_get_on_line (const PlateauSourceMap *map, guint32 index, guint32 line);
/* The path or URL of a source, for a map that lies in @folder. */
char *plateau_source_map_dup_file (const PlateauSourceMap *map, guint32 source, const char *folder);

static inline const char *
plateau_source_map_text (const PlateauSourceMap *map, guint32 text)
{
  return &plateau_column_at (&map->texts, char, text);
}

static inline const PlateauMapSource *
plateau_source_map_get_source (const PlateauSourceMap *map, guint32 source)
{
  return &plateau_column_at (&map->sources, PlateauMapSource, source);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauSourceMap, plateau_source_map_free)
