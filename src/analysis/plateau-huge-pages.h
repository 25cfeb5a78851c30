/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Hints that a fresh block will be filled, and returns it. Faulting a large one in by small pages
 * can take longer than computing what goes into it. @block may be NULL. */
gpointer plateau_prefer_huge_pages (gpointer block, gsize size);

#define plateau_huge_new0(type, count)                                                             \
  ((type *)plateau_prefer_huge_pages (g_new0 (type, count), sizeof (type) * (count)))
