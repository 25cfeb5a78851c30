/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"
#include "plateau-protobuf.h"

/* The fields of profile.proto's Profile. */
enum
{
  PPROF_SAMPLE_TYPE = 1,
  PPROF_SAMPLE = 2,
  PPROF_MAPPING = 3,
  PPROF_LOCATION = 4,
  PPROF_FUNCTION = 5,
  PPROF_STRING = 6,
  PPROF_DROP_FRAMES = 7,
  PPROF_KEEP_FRAMES = 8,
  PPROF_TIME_NANOS = 9,
  PPROF_PERIOD_TYPE = 11,
  PPROF_COMMENT = 13,
  PPROF_DEFAULT_SAMPLE_TYPE = 14,
};

/* The fields of a Sample. */
enum
{
  PPROF_SAMPLE_LOCATION = 1,
  PPROF_SAMPLE_VALUE = 2,
  PPROF_SAMPLE_LABEL = 3,
};

/* A field that Plateau adds and other readers skip. In a Profile it has the flags below and comes
 * before the samples; in a Sample, the bits of the values as doubles, if they had to be rounded; in
 * a Function, a number that tells it from others of its name and file. */
#define PPROF_OWN_FIELD 7528

enum
{
  PPROF_OWN_FILE = 1 << 0,
  PPROF_OWN_ESTIMATED = 1 << 1,
  PPROF_OWN_COMPARISON = 1 << 2, /* older releases look for PPROF_BASE_KEY only under this */
  PPROF_OWN_PARTIAL = 1 << 3,
};

#define PPROF_TRACK_KEY "track"
/* With the value "true", this label marks a comparison's samples of BEFORE, which are negated. */
#define PPROF_BASE_KEY "pprof::base"

/* Names, units and files below are indexes into the file's string table. */

typedef struct
{
  guint64 name;
  guint64 unit;
} PprofType;

typedef struct
{
  guint64 start;
  guint64 limit;
  guint64 offset;
  guint64 file;
  guint64 build_id;
} PprofMapping;

typedef struct
{
  guint64 name;
  guint64 file;
  guint64 line;
  guint32 twin;
} PprofFunction;

typedef struct
{
  guint64 function; /* id */
  guint64 line;
} PprofLine;

typedef struct
{
  guint64 mapping; /* id */
  guint64 address;
  guint32 first_line; /* the innermost */
  guint32 n_lines;
} PprofLocation;

typedef struct
{
  PlateauColumn rows;
  gsize n_in_order;   /* the first rows, whose ids count from 1 */
  PlateauMap by_id;   /* the others */
  gsize n_without_id; /* the first rows, whose ids are 0 */
} PprofTable;

/* All of a profile but its samples, which come before what they refer to and get a second pass. */
typedef struct
{
  PlateauBuilder *builder;
  PlateauColumn strings; /* the builder's id for each */
  PlateauColumn types;
  PlateauColumn lines;
  PlateauColumn comments; /* guint64: indexes of strings */
  PprofTable mappings;
  PprofTable functions;
  PprofTable locations;
  PprofType period_type;
  guint64 default_type;
  guint64 drop_frames;
  guint64 keep_frames;
  guint64 own_flags;
} PprofDocument;

/* Returns FALSE if @field is damaged. */
typedef gboolean PprofVisitor (const PlateauMessageField *field, gpointer data);

/* Visits each whole top-level field, from the start of @input. @truncated tells whether a part of
 * another follows those. */
gboolean plateau_pprof_walk (
    PlateauInput *input, PprofVisitor *visit, gpointer data, gboolean *truncated, GError **error);
/* Whether @field has the wire type that a Profile's field of that number must have. */
gboolean plateau_pprof_field_fits (const PlateauMessageField *field);

void plateau_pprof_document_init (PprofDocument *document, PlateauPool *pool);
gboolean plateau_pprof_document_add (PprofDocument *document, const PlateauMessageField *field);
/* After the last field. */
void plateau_pprof_document_finish (PprofDocument *document);
/* Whether a sample type, a function or a mapping names a string past the table. */
gboolean plateau_pprof_document_lacks_strings (const PprofDocument *document);
/* The builder's string. An index past the table gives the empty one, and a warning. */
guint32 plateau_pprof_string (const PprofDocument *document, guint64 index);
const char *plateau_pprof_text (const PprofDocument *document, guint64 index);

/* PLATEAU_NONE if no row has @id. */
static inline guint32
plateau_pprof_table_find_row (const PprofTable *table, guint64 id)
{
  return id - 1 < table->n_in_order ? id - 1 : plateau_map_get (&table->by_id, id);
}

/* NULL if no row has @id. */
gconstpointer plateau_pprof_table_find (const PprofTable *table, guint64 id);
