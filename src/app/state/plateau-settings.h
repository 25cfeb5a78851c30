/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* The application's one GSettings, borrowed. */
GSettings *plateau_settings_get (void);

/* The files opened last, newest first, as GFile. */
GPtrArray *plateau_settings_dup_recent_files (void);
void plateau_settings_add_recent_file (GFile *file);
void plateau_settings_remove_recent_file (GFile *file);

/* Remembers whether the module of that name is the user's code, in every profile. */
void plateau_settings_mark_module (const char *name, gboolean own);
