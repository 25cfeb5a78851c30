/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Makes the allocator give large blocks back when they are freed. Call it before threads start. */
void plateau_discard_init (void);
/* Calls @destroy on a worker once the main loop is idle. By then the widgets have let go, so the
 * last reference to a large profile or result is not dropped on the main thread. */
void plateau_discard (gpointer data, GDestroyNotify destroy);
/* The same, and then hands the heap's free pages back to the system. */
void plateau_discard_and_trim (gpointer data, GDestroyNotify destroy);
