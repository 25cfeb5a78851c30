/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include "plateau-json-writer.h"
#include "plateau-table.h"

/* An array with an object for each row, of the columns that show in JSON. Empty cells are left out.
 */
void plateau_json_write_table (PlateauJsonWriter *json, const char *key, const PlateauTable *table);
/* The members "name", "label", "file", "line" and "module". */
void
plateau_json_write_function (PlateauJsonWriter *json, const PlateauProfile *profile, guint32 index);
