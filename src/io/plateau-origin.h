/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-input.h"

/* Where a profile comes from: a file or a folder, or else a stream such as standard input. */
typedef struct
{
  GFile *file;
  GInputStream *stream;
  const char *stream_name; /* static; NULL for standard input */
  GVariant *symbols; /* "aay": folders with binaries, debug files and source maps; may be NULL */
} PlateauOrigin;

/* What can be known of an origin without opening it. */
typedef struct
{
  GFileType type;      /* G_FILE_TYPE_UNKNOWN if it is missing, and for a stream */
  gboolean can_reload; /* a pipe can be read only once */
  guint64 modified;    /* microseconds since 1970 */
  guint64 inode;
  guint64 size;
  guint etag; /* hashed */
} PlateauStamp;

#define PLATEAU_STAMP_ATTRIBUTES                                                                   \
  "standard::type,standard::size,etag::value,unix::inode,time::modified,time::modified-usec"

/* These take and drop references. The second fits g_array_set_clear_func(). */
PlateauOrigin plateau_origin_copy (const PlateauOrigin *origin);
void plateau_origin_clear (gpointer origin);
/* Adds @folder, a path, to those in which its symbols are looked for. */
void plateau_origin_add_symbols (PlateauOrigin *origin, const char *folder);
char *plateau_origin_dup_name (const PlateauOrigin *origin);

/* These block. */
PlateauInput *
plateau_origin_open (const PlateauOrigin *origin, GCancellable *cancellable, GError **error);
PlateauStamp plateau_origin_get_stamp (const PlateauOrigin *origin, GCancellable *cancellable);

/* @info has PLATEAU_STAMP_ATTRIBUTES. */
PlateauStamp plateau_stamp_from_info (GFileInfo *info);
