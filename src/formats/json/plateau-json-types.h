/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-column.h"
#include "plateau-input.h"

/* What the pull reader in plateau-json.h shares with the scanner under it. */

typedef struct _PlateauJson PlateauJson;

/* A valid number, in the window until the next read. */
typedef struct
{
  const char *text;
  gsize length;
  guint64 digits;
  int exponent; /* the value is digits * 10^exponent */
  gboolean negative;
  gboolean overflowed; /* digits and exponent are of no use */
} PlateauJsonNumber;

/* A null in a column of 32-bit numbers. */
#define PLATEAU_JSON_NARROW_NULL G_MININT32

/* Fails with a translated cause; the reader adds the place. */
void plateau_json_fail (PlateauJson *json, const char *format, ...) G_GNUC_PRINTF (2, 3);
