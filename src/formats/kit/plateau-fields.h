/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-kit.h"

/* The fields of a marker, as a column of PlateauField. */

/* Reads the next value as that of @field. FALSE if it has none to show, as for null. */
gboolean plateau_json_read_field (PlateauJson *json, PlateauBuilder *builder, PlateauField *field);
/* The first of @n_fields from @first on that has @key, or NULL. */
const PlateauField *plateau_fields_find (PlateauBuilder *builder,
                                         const PlateauColumn *fields,
                                         gsize first,
                                         gsize n_fields,
                                         const char *key);
/* Of the fields from @first on, each key keeps its first place and its last value. */
void plateau_fields_merge (PlateauColumn *fields, gsize first);
