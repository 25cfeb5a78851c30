/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-json-field.h"

static guint32
read_structure (PlateauJson *json, PlateauBuilder *builder)
{
  g_auto (PlateauColumn) text = PLATEAU_COLUMN (char, plateau_builder_get_budget (builder));

  plateau_json_read_compact (json, &text);
  return plateau_builder_string (builder, text.data, (gssize)text.len);
}

gboolean
plateau_json_read_field (PlateauJson *json, PlateauBuilder *builder, PlateauField *field)
{
  switch (plateau_json_peek (json))
    {
    case PLATEAU_JSON_STRING:
      field->type = PLATEAU_FIELD_STRING;
      field->text = plateau_json_read_interned (json, builder);
      return TRUE;
    case PLATEAU_JSON_NUMBER:
      field->type = PLATEAU_FIELD_NUMBER;
      field->number = plateau_json_read_unbounded (json);
      if (!isfinite (field->number))
        {
          field->type = PLATEAU_FIELD_STRING;
          field->text =
              plateau_builder_string (builder, field->number > 0 ? "Infinity" : "-Infinity", -1);
          field->number = 0;
        }
      return TRUE;
    case PLATEAU_JSON_BOOLEAN:
      field->type = PLATEAU_FIELD_BOOLEAN;
      field->number = plateau_json_read_boolean (json);
      return TRUE;
    case PLATEAU_JSON_OBJECT:
    case PLATEAU_JSON_ARRAY:
      field->type = PLATEAU_FIELD_JSON;
      field->text = read_structure (json, builder);
      return TRUE;
    default:
      plateau_json_skip (json);
      return FALSE;
    }
}
