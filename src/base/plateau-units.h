/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>
#include <math.h>

typedef enum
{
  PLATEAU_UNIT_COUNT,
  PLATEAU_UNIT_NANOSECONDS,
  PLATEAU_UNIT_BYTES,
} PlateauUnit;

/* "count", "nanoseconds" or "bytes", as in JSON. */
const char *plateau_unit_get_id (PlateauUnit unit);
/* "ns", "us", "ms", "s" or "bytes": one of them is @factor of @unit. */
gboolean plateau_unit_parse (const char *text, PlateauUnit *unit, double *factor);
/* The same for a file's label, which may also spell the unit out, as in "Nanoseconds". */
gboolean plateau_unit_parse_word (const char *text, PlateauUnit *unit, double *factor);

/* For people, in their locale: "3,304 ms", "0.52 ms", "1.2 MB", "9,249". */
char *plateau_format_value (double value, PlateauUnit unit);
/* The same, in the unit that suits @largest, so that the figures of one column compare. */
char *plateau_format_value_beside (double value, PlateauUnit unit, double largest);
/* "24.2%". Neither a small part nor nearly all is rounded to 0% or 100%. */
char *plateau_format_percent (double part, double whole);
/* A place on a time axis, with the digits that tell apart times @step nanoseconds from another. */
char *plateau_format_time (double nanoseconds, double step);

/* Rounds and saturates to a quarter of the type's range, so that sums and differences of times
 * cannot overflow. NaN is 0. */
static inline gint64
plateau_round_time (double nanoseconds)
{
  const gint64 limit = G_MAXINT64 / 4;
  gint64 whole;

  if (G_UNLIKELY (!(fabs (nanoseconds) < (double)limit)))
    return limit * ((nanoseconds > 0) - (nanoseconds < 0));

  /* As llround(), without a call for each sample. */
  whole = (gint64)nanoseconds;
  return whole + (gint64)((nanoseconds - (double)whole) * 2);
}

/* Whether plateau_round_time() keeps the value: within 73 years of 0. */
static inline gboolean
plateau_time_fits (double nanoseconds)
{
  return fabs (nanoseconds) < 0x1p61;
}
