/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <gio/gio.h>

/* Makes "remote:///PATH" a file as GVfs has them, with the content of the local PATH. It has no
 * path, its streams cannot seek, and whatever would wait for a server fails the test if it is asked
 * on the main thread. Names that hold "unwatched" have no monitor; "unmounted" ones cannot be read.
 */
void remote_register (void);
char *remote_dup_uri (GFile *local);
/* How many of their monitors are alive. */
int remote_count_monitors (void);
