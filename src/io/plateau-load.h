/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

#include "plateau-profile.h"

/* A file, or else a stream such as standard input. */
typedef struct
{
  GFile *file;
  GInputStream *stream;
  const char *stream_name; /* static; NULL for standard input */
} PlateauOrigin;

/* Called on the loading thread. @fraction is negative while the size is unknown. */
typedef void (*PlateauProgressFunc) (double fraction, gpointer user_data);

/* Reads @origins into one profile, a run for each file. A folder stands for the profiles in it.
 * Blocks. Each error names its file. */
PlateauProfile *plateau_load (const PlateauOrigin *origins,
                              guint n_origins,
                              PlateauProgressFunc progress,
                              gpointer user_data,
                              GCancellable *cancellable,
                              GError **error);
PlateauProfile *plateau_load_file (GFile *file, GCancellable *cancellable, GError **error);
/* Whether @bytes are in a format that can be read. Blocks. */
gboolean plateau_load_recognizes (GBytes *bytes);

/* Drops a PlateauOrigin's references; fits g_array_set_clear_func(). */
void plateau_origin_clear (gpointer origin);
char *plateau_origin_dup_name (const PlateauOrigin *origin);
/* What the user can do about an error from plateau_load(); NULL if there is nothing to add. */
const char *plateau_load_get_advice (const GError *error);
