/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* How many more bytes the system would let this process use, less a reserve for all that is not
 * claimed. G_MAXUINT64 where there is no limit. @root is the folder that holds proc and sys. */

/* Free memory, caches that can be dropped, and half of the free swap space. */
guint64 plateau_system_get_machine_room (const char *root);
/* Under the limits of its control group and those above it, in version 1 or 2. */
guint64 plateau_system_get_group_room (const char *root);
/* Under RLIMIT_AS and RLIMIT_DATA. */
guint64 plateau_system_get_process_room (void);
