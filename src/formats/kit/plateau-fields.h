/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* The members of a small JSON object, such as a marker's data, as a column of PlateauField. */

/* Reads the next value as that of @field. FALSE if it has none to show, as for null. */
gboolean plateau_json_read_field (PlateauJson *json, PlateauBuilder *builder, PlateauField *field);
/* NULL if no field has @key. */
const PlateauField *
plateau_fields_find (PlateauBuilder *builder, const PlateauColumn *fields, const char *key);
/* Of the fields from @first on, each key keeps its first place and its last value. */
void plateau_fields_merge (PlateauColumn *fields, gsize first);
/* Replaces @fields by the members of the next value, none if that is no object. Returns @fields. */
const PlateauColumn *
plateau_fields_read (PlateauJson *json, PlateauBuilder *builder, PlateauColumn *fields);

/* For members that may be missing or of another type. These then give an empty string, NAN and a
 * reader of null. A boolean is 0 or 1. */
guint32
plateau_fields_get_string (PlateauBuilder *builder, const PlateauColumn *fields, const char *key);
double
plateau_fields_get_number (PlateauBuilder *builder, const PlateauColumn *fields, const char *key);
PlateauJson *
plateau_fields_open (PlateauBuilder *builder, const PlateauColumn *fields, const char *key);

/* Keeps @field as the run's metadata, under its key. Arrays and objects are left out. */
void
plateau_field_add_metadata (PlateauBuilder *builder, const PlateauField *field, gboolean by_user);
/* The same for each member of the next value, an object that the user attached. */
void plateau_json_read_metadata (PlateauJson *json, PlateauBuilder *builder);
