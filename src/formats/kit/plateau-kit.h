/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-error.h"
#include "plateau-pool.h"

/* What every importer needs, so that each holds only what is particular to its format.
 *
 * A truncated file: add what is whole, and call plateau_builder_set_partial() with the place.
 * plateau_format_import() then warns, or fails if nothing was whole. */

/* Sets a PlateauError, and is FALSE. */
#define plateau_fail(error, code, ...)                                                             \
  (g_set_error (error, PLATEAU_ERROR, code, __VA_ARGS__), FALSE)

#define PLATEAU_COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* The text of one of the builder's strings. */
static inline const char *
plateau_text (PlateauBuilder *builder, guint32 string)
{
  return plateau_strings_get (plateau_builder_get_strings (builder), string);
}

/* For a map of counts, or of rows counted from 1. */
static inline guint32
plateau_map_get_or_zero (const PlateauMap *map, guint64 key)
{
  guint32 value = plateau_map_get (map, key);

  return value != PLATEAU_NONE ? value : 0;
}

/* 0, which stands for an unknown line, for a number that is none. */
static inline guint32
plateau_to_line (double number)
{
  return number > 0 && number <= G_MAXINT32 ? (guint32)number : 0;
}

/* Reads a string, or a number as it is written, into @builder's strings. */
static inline guint32
plateau_json_read_interned (PlateauJson *json, PlateauBuilder *builder)
{
  gsize length = 0;
  const char *text = plateau_json_read_string (json, &length);

  return plateau_builder_string (builder, text, (gssize)length);
}

/* Reads the digits of @base, 10 or 16, that start at @at. @end is NULL for a text that ends in a
 * NUL. Returns what follows the digits, or NULL if there are none or they overflow. */
static inline const char *
plateau_scan_digits (const char *at, const char *end, guint base, guint64 *value)
{
  const char *start = at;
  guint64 number = 0;

  *value = 0;
  for (; at != end && (base == 16 ? g_ascii_isxdigit (*at) : (guchar)(*at - '0') < 10); at++)
    if (__builtin_mul_overflow (number, base, &number)
        || __builtin_add_overflow (number, *at <= '9' ? *at - '0' : (*at | ' ') - 'a' + 10,
                                   &number))
      return NULL;
  *value = number;
  return at > start ? at : NULL;
}

/* For text formats, at the line that @input read last. */
gboolean plateau_fail_at_line (PlateauInput *input, const char *cause, GError **error);
void plateau_warn_at_line (PlateauInput *input, PlateauBuilder *builder, const char *message);

/* @parent with one more frame, of a stand-in such as "(unknown)". */
guint32 plateau_add_named_stack (PlateauBuilder *builder, guint32 parent, const char *name);

/* The metric "time", with the title that suits @clock. */
guint32 plateau_add_time_metric (PlateauBuilder *builder, PlateauClock clock);
/* A table in order of time, whose rows have a time and a count of samples. */
PlateauSampleWriter *
plateau_add_timed_table (PlateauBuilder *builder, guint32 track, PlateauClock clock);
