/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Like g_new() and g_new0(), for an array that is about to be filled. The kernel is asked for all
 * of its pages at once, or for huge ones. On a profile of 1.5 million nodes that saves 70% of the
 * page faults, and 10% of the CPU time of a load and a query. For g_free(). */
#define plateau_pages_new(type, n)                                                                 \
  ((type *)plateau_pages_prepare (g_new (type, n), (n) * sizeof (type)))
#define plateau_pages_new0(type, n)                                                                \
  ((type *)plateau_pages_prepare (g_new0 (type, n), (n) * sizeof (type)))

/* Returns @block, all of which will be written. */
gpointer plateau_pages_prepare (gpointer block, gsize size);
/* For a large @block, which may be NULL, that will be written from its start but maybe not all. */
void plateau_pages_make_huge (gpointer block, gsize size);
