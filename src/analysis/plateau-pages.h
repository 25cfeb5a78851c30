/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Like g_new() and g_new0(), for an array that is about to be filled. Taking a large one from the
 * kernel in small pages costs more than filling it, so these ask for huge ones. For g_free(). */
#define plateau_pages_new(type, n)                                                                 \
  ((type *)plateau_pages_advise (g_new (type, n), (n) * sizeof (type)))
#define plateau_pages_new0(type, n)                                                                \
  ((type *)plateau_pages_advise (g_new0 (type, n), (n) * sizeof (type)))

/* Returns @block, which may be NULL. */
gpointer plateau_pages_advise (gpointer block, gsize size);
