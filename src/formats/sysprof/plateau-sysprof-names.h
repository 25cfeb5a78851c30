/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* What a Sysprof capture says about addresses: where binaries were loaded, and the names that it
 * embeds. All of that is added first, then finished, and then asked. */
typedef struct _PlateauSysprofNames PlateauSysprofNames;

typedef struct
{
  guint32 pid;
  guint32 path;     /* the builder's string */
  guint32 build_id; /* likewise */
  guint64 start;
  guint64 end;
  guint64 offset;
} PlateauSysprofRegion;

/* @pool owns the result. */
PlateauSysprofNames *plateau_sysprof_names_new (PlateauPool *pool);
void plateau_sysprof_names_add_region (PlateauSysprofNames *names,
                                       const PlateauSysprofRegion *region);
void plateau_sysprof_names_add_fork (PlateauSysprofNames *names, guint32 parent, guint32 child);
void plateau_sysprof_names_add_jit (PlateauSysprofNames *names, guint64 address, guint32 name);
/* A piece of an embedded file. Only those that hold symbols are kept. */
void plateau_sysprof_names_add_chunk (
    PlateauSysprofNames *names, const char *path, const char *data, gsize length, gboolean is_last);
void plateau_sysprof_names_finish (PlateauSysprofNames *names);

/* The builder's frame. */
guint32 plateau_sysprof_names_get_frame (PlateauSysprofNames *names,
                                         guint32 pid,
                                         guint64 address,
                                         gboolean in_kernel);

/* A little-endian number of @size bytes. */
static inline guint64
plateau_sysprof_number (const char *bytes, gsize size)
{
  guint64 number = 0;

  memcpy (&number, bytes, size);
  return GUINT64_FROM_LE (number);
}
