/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-fields.h"

#define CHROME_NO_TIME G_MININT64
#define CHROME_LATEST (G_MAXINT64 / 4)
#define CHROME_EARLIEST (-CHROME_LATEST)

/* Microseconds, as a number or a string, in nanoseconds; null is CHROME_NO_TIME. The digits never
 * pass through a double, which cannot hold a time since 1970 to the nanosecond. */
gint64 plateau_chrome_read_time (PlateauJson *json);
/* The same for text that @json has just read. */
gint64 plateau_chrome_parse_time (PlateauJson *json, const char *text);
/* Of two times that are in the range of plateau_round_time(), and in that range again. */
gint64 plateau_chrome_add_times (gint64 a, gint64 b);

/* For a literal @name, this compiles to a few comparisons and no call. */
G_ALWAYS_INLINE static inline gboolean
chrome_is (const char *key, const char *name)
{
  gsize size = strlen (name) + 1;

#pragma GCC unroll 16
  for (gsize i = 0; i < size; i++)
    if (key[i] != name[i])
      return FALSE;
  return TRUE;
}
