/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-builder.h"
#include "plateau-json.h"

/* Reads the next value as that of a marker's @field. FALSE if it has none to show, as for null. */
gboolean plateau_json_read_field (PlateauJson *json, PlateauBuilder *builder, PlateauField *field);

/* Reads a string, or a number as it is written, into @builder's strings. */
static inline guint32
plateau_json_read_interned (PlateauJson *json, PlateauBuilder *builder)
{
  gsize length = 0;
  const char *text = plateau_json_read_string (json, &length);

  return plateau_builder_string (builder, text, (gssize)length);
}
