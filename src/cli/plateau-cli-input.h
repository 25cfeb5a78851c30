/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-load.h"

/* Parses @args and leaves only the files in it, of which there is one at least. */
gboolean plateau_cli_parse (GOptionContext *context, char ***args, GError **error);
/* Merges @paths, with progress on a terminal. */
PlateauProfile *plateau_cli_load_quietly (char *const *paths, GError **error);
void plateau_cli_tell_warnings (const PlateauProfile *profile);
/* Both of those. */
PlateauProfile *plateau_cli_load (char *const *paths, GError **error);
/* A name with a colon in it is a path, unless it looks like "scheme://". */
GFile *plateau_cli_file_new (const char *path);
