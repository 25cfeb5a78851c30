/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>

/* Writes one JSON document to standard output as it goes. JsonGenerator needs the whole tree first,
 * and writes whole doubles with a fraction or an exponent.
 *
 * Start from { 0 }. @key is NULL for the root and inside an array. */
typedef struct
{
  guint depth;
  gboolean needs_comma;
} PlateauCliJson;

void plateau_cli_json_begin_object (PlateauCliJson *json, const char *key);
void plateau_cli_json_end_object (PlateauCliJson *json);
void plateau_cli_json_begin_array (PlateauCliJson *json, const char *key);
void plateau_cli_json_end_array (PlateauCliJson *json);
void plateau_cli_json_string (PlateauCliJson *json, const char *key, const char *value);
void plateau_cli_json_integer (PlateauCliJson *json, const char *key, gint64 value);
/* What is not finite is null. */
void plateau_cli_json_number (PlateauCliJson *json, const char *key, double value);
void plateau_cli_json_boolean (PlateauCliJson *json, const char *key, gboolean value);
/* @text is JSON already. */
void plateau_cli_json_raw (PlateauCliJson *json, const char *key, const char *text);
