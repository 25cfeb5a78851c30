/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* Why an entry of a folder is not one of its profiles. */
typedef enum
{
  PLATEAU_SKIP_NONE,
  PLATEAU_SKIP_HIDDEN, /* also backups and temporary files */
  PLATEAU_SKIP_FOLDER,
  PLATEAU_SKIP_LINK,    /* to another of the folder's profiles */
  PLATEAU_SKIP_OTHER,   /* plainly no profile */
  PLATEAU_SKIP_SIDECAR, /* read along with its profile */
  PLATEAU_N_SKIPS,
} PlateauSkip;

typedef struct
{
  GFile *file;
  char *name;      /* as on disk */
  gint64 modified; /* microseconds since 1970 */
  goffset size;
  PlateauSkip skip;
} PlateauFolderEntry;

/* The PlateauFolderEntry of each file that may be a profile, by name, with run-2 before run-10 in
 * every locale. Goes by names and types, except that a folder of “perf record --threads”, be it
 * @folder or one in it, is listed as its index. Blocks. The other entries are added to
 * *@skipped, a new array, unless that is NULL. */
GArray *
plateau_folder_list (GFile *folder, GArray **skipped, GCancellable *cancellable, GError **error);
/* Whether a file of this name would be listed. */
gboolean plateau_folder_takes_name (const char *name);
/* Whether only profilers write files that end like @name. */
gboolean plateau_folder_is_profile_name (const char *name);
