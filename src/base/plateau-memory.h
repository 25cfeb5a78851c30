/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* How many more bytes this process may use: the least that the machine (or PLATEAU_MEMORY_LIMIT),
 * its control groups and its resource limits leave, less a reserve for small allocations. @root is
 * the folder that holds proc and sys. */
gsize plateau_memory_get_room (const char *root);
/* Under `ulimit -v`, makes all threads share one heap: each other heap would take 64 MB of address
 * space that no budget knows of. Call it before threads start. */
void plateau_memory_init (void);
