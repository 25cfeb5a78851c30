/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

#define PLATEAU_MARSHAL_MAGIC "\x04\x08"

/* A pull reader for Ruby's Marshal 4.8, of any size and depth. As with PlateauJson, the first error
 * is sticky: after it loops end and reads give nil. */
typedef struct _PlateauMarshal PlateauMarshal;

typedef enum
{
  PLATEAU_MARSHAL_NIL,
  PLATEAU_MARSHAL_INTEGER,
  PLATEAU_MARSHAL_TEXT, /* a string or a symbol */
  PLATEAU_MARSHAL_ARRAY,
  PLATEAU_MARSHAL_HASH,
  PLATEAU_MARSHAL_OTHER,
} PlateauMarshalType;

typedef struct
{
  PlateauMarshalType type;
  gint64 integer;
  const char *text; /* lives as long as the reader */
} PlateauMarshalValue;

/* @input is borrowed, and stands at the magic number. */
PlateauMarshal *plateau_marshal_new (PlateauPool *pool, PlateauInput *input);

/* Consumes one value with all that it contains, so this skips too. */
PlateauMarshalValue plateau_marshal_read (PlateauMarshal *marshal);
/* @type is that of an array or a hash. Takes nil for an empty one, and fails on anything else. */
void plateau_marshal_enter (PlateauMarshal *marshal, PlateauMarshalType type);
/* Enters the value if it is of @type, an array or a hash, and else reads it. */
PlateauMarshalValue plateau_marshal_read_or_enter (PlateauMarshal *marshal,
                                                   PlateauMarshalType type);
/* Whether an element, or a key and its value, follows. FALSE on leaving the container. */
gboolean plateau_marshal_next (PlateauMarshal *marshal);
/* Appends the integers that come next in the array being read, up to @most, to a gint64 column. It
 * may stop sooner, even at once: what is left is for the calls above. */
void plateau_marshal_take_integers (PlateauMarshal *marshal, gsize most, PlateauColumn *column);

/* Fails with a translated, constant cause; the reader adds the place. */
void plateau_marshal_fail (PlateauMarshal *marshal, const char *cause);
gboolean plateau_marshal_failed (const PlateauMarshal *marshal);
/* Whether the error is that the input ended. */
gboolean plateau_marshal_is_truncated (const PlateauMarshal *marshal);
gboolean plateau_marshal_check (const PlateauMarshal *marshal, GError **error);
