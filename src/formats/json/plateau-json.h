/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <math.h>

#include "plateau-json-types.h"

/* A pull reader for JSON of any size, nested up to PLATEAU_MAX_JSON_DEPTH. It exists because
 * json-glib builds a tree of the whole text, which was measured at about twenty times the file's
 * size in memory; this reader needs only the input's window.
 *
 * It mends the slips that profilers make, and warns the input's builder of them: a number in
 * quotes, NaN and infinities (which become null), and backslashes or control characters that are
 * not escaped. The text that it copies is valid JSON.
 *
 * The first error is sticky: after it loops end and reads give 0 or "", so an importer reads
 * straight through and calls plateau_json_finish() once.
 *
 *   PLATEAU_JSON_FOR_KEYS (json, key)
 *     if (g_str_equal (key, "name"))
 *       name = plateau_json_read_string (json, &length);
 */

typedef enum
{
  PLATEAU_JSON_NONE, /* the end of the input, or an error */
  PLATEAU_JSON_OBJECT,
  PLATEAU_JSON_ARRAY,
  PLATEAU_JSON_STRING,
  PLATEAU_JSON_NUMBER,
  PLATEAU_JSON_BOOLEAN,
  PLATEAU_JSON_NULL,
} PlateauJsonType;

/* Starts at @input's position and leaves it after the last value read. @input is borrowed. */
PlateauJson *plateau_json_new (PlateauInput *input);
/* @text is borrowed. */
PlateauJson *plateau_json_new_for_text (const char *text, gsize length);
/* Reads another text, and forgets any error. Cheaper than a new reader. */
void plateau_json_restart (PlateauJson *json, const char *text, gsize length);
void plateau_json_free (PlateauJson *json);
/* For JSON within other text: the current line, and the offset at which it starts. */
void plateau_json_set_place (PlateauJson *json, gsize line, guint64 line_offset);
void plateau_json_get_place (const PlateauJson *json, gsize *line, guint64 *line_offset);

PlateauJsonType plateau_json_peek (PlateauJson *json);
/* These take null for an empty container, and fail on any other type. */
void plateau_json_enter_object (PlateauJson *json);
void plateau_json_enter_array (PlateauJson *json);
/* NULL, or FALSE, on leaving the container. A key is valid until the next key is read, which
 * skips its value if that was left unread. */
const char *plateau_json_next_key (PlateauJson *json);
/* The same, but fails if one of the @unique keys, at most 32 and then NULL, comes again. @seen
 * starts at 0. */
const char *
plateau_json_next_unique_key (PlateauJson *json, const char *const *unique, guint32 *seen);
gboolean plateau_json_next_element (PlateauJson *json);
/* For a top-level array that is written as a log: it may end in a comma, and lack its bracket. */
gboolean plateau_json_next_element_or_end (PlateauJson *json);

#define PLATEAU_JSON_FOR_ELEMENTS(json)                                                            \
  for (plateau_json_enter_array (json); plateau_json_next_element (json);)
#define PLATEAU_JSON_FOR_KEYS(json, key)                                                           \
  for (const char *(key) = (plateau_json_enter_object (json), plateau_json_next_key (json));       \
       (key) != NULL; (key) = plateau_json_next_key (json))
/* The further arguments are the keys that must not come twice. */
#define PLATEAU_JSON_FOR_UNIQUE_KEYS(json, key, ...)                                               \
  for (guint32 seen_ = (plateau_json_enter_object (json), 0), once_ = 1; once_ != 0; once_ = 0)    \
    for (const char *(key); ((key) = plateau_json_next_unique_key (                                \
                                 json, (const char *const[]){ __VA_ARGS__, NULL }, &seen_))        \
                            != NULL;)

/* These take null too, and then give @if_null, "" or FALSE. */
double plateau_json_read_double (PlateauJson *json, double if_null);
gint64 plateau_json_read_int (PlateauJson *json, gint64 if_null);
gboolean plateau_json_read_boolean (PlateauJson *json);
/* Gives an infinity for a number that is too large, where the others fail. */
double plateau_json_read_unbounded (PlateauJson *json);
/* Unescaped, NUL-terminated, maybe not UTF-8, valid until the next call. A number is taken too, as
 * it is written. @length may be NULL. */
const char *plateau_json_read_string (PlateauJson *json, gsize *length);
/* A number with its exact digits. FALSE if another value is next, which is then left to read. */
gboolean plateau_json_read_number (PlateauJson *json, PlateauJsonNumber *number);
void plateau_json_skip (PlateauJson *json);
/* Appends the next value's own text to a column of char. */
void plateau_json_read_raw (PlateauJson *json, PlateauColumn *text);
/* The same into an empty column, without the white space between tokens. */
void plateau_json_read_compact (PlateauJson *json, PlateauColumn *text);

/* The fast paths: append a whole array (null for none) to a column. On an error, it has
 * the elements before that. */
void plateau_json_read_doubles (PlateauJson *json, PlateauColumn *column); /* null: NAN */
/* guint32; null and negative numbers are PLATEAU_NONE. */
void plateau_json_read_indexes (PlateauJson *json, PlateauColumn *column);

/* A column of numbers starts as one of gint32, and turns into one of double when a value needs it.
 */
void plateau_json_read_numbers (PlateauJson *json, PlateauColumn *column);
void plateau_json_push_number (PlateauColumn *column, double value);

/* NAN for null. */
static inline double
plateau_json_number_at (const PlateauColumn *column, gsize index)
{
  gint32 narrow;

  if (column->item_size == sizeof (double))
    return plateau_column_at (column, double, index);
  narrow = plateau_column_at (column, gint32, index);
  return narrow != PLATEAU_JSON_NARROW_NULL ? narrow : (double)NAN;
}

/* Fails because the key that was just read has come before. */
void plateau_json_fail_repeated_key (PlateauJson *json);
gboolean plateau_json_failed (const PlateauJson *json);
/* Whether the error is only that the text ends early. What was read before it is whole. */
gboolean plateau_json_is_truncated (const PlateauJson *json);
/* Reports the first error, if there was one. */
gboolean plateau_json_check (PlateauJson *json, GError **error);
/* The same, and anything but white space after the value is an error too. */
gboolean plateau_json_finish (PlateauJson *json, GError **error);
/* The same, but a truncated text only marks @builder's run as partial. */
gboolean plateau_json_finish_partial (PlateauJson *json, PlateauBuilder *builder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (PlateauJson, plateau_json_free)
