/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-fields.h"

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

const PlateauField *
plateau_fields_find (PlateauBuilder *builder, const PlateauColumn *fields, const char *key)
{
  for (gsize i = 0; i < fields->len; i++)
    if (g_str_equal (plateau_text (builder, plateau_column_at (fields, PlateauField, i).key), key))
      return &plateau_column_at (fields, PlateauField, i);
  return NULL;
}

void
plateau_fields_merge (PlateauColumn *column, gsize first)
{
  g_auto (PlateauMap) places = PLATEAU_MAP (column->budget);
  PlateauField *fields = column->data;
  gsize n_kept = first;

  for (gsize i = first; i < column->len; i++)
    {
      guint32 place = plateau_map_intern (&places, fields[i].key, n_kept);

      fields[place < n_kept ? place : n_kept++] = fields[i];
    }
  column->len = n_kept;
}

const PlateauColumn *
plateau_fields_read (PlateauJson *json, PlateauBuilder *builder, PlateauColumn *fields)
{
  fields->len = 0;
  if (plateau_json_peek (json) != PLATEAU_JSON_OBJECT)
    plateau_json_skip (json);
  else
    PLATEAU_JSON_FOR_KEYS (json, key)
      {
        PlateauField field = { .key = plateau_builder_string (builder, key, -1) };

        if (plateau_json_read_field (json, builder, &field))
          plateau_column_push (fields, PlateauField, field);
      }
  return fields;
}

guint32
plateau_fields_get_string (PlateauBuilder *builder, const PlateauColumn *fields, const char *key)
{
  const PlateauField *field = plateau_fields_find (builder, fields, key);

  return field != NULL && field->type == PLATEAU_FIELD_STRING ? field->text : 0;
}

double
plateau_fields_get_number (PlateauBuilder *builder, const PlateauColumn *fields, const char *key)
{
  const PlateauField *field = plateau_fields_find (builder, fields, key);

  return field != NULL && field->type >= PLATEAU_FIELD_BOOLEAN ? field->number : (double)NAN;
}

PlateauJson *
plateau_fields_open (PlateauBuilder *builder, const PlateauColumn *fields, const char *key)
{
  const PlateauField *field = plateau_fields_find (builder, fields, key);
  const char *text = field != NULL && field->type == PLATEAU_FIELD_JSON
                         ? plateau_text (builder, field->text)
                         : "null";

  return plateau_json_new_for_text (text, strlen (text));
}

void
plateau_field_add_metadata (PlateauBuilder *builder, const PlateauField *field, gboolean by_user)
{
  char number[G_ASCII_DTOSTR_BUF_SIZE];
  const char *value;

  if (field->type == PLATEAU_FIELD_JSON)
    return;
  if (field->type == PLATEAU_FIELD_STRING)
    value = plateau_text (builder, field->text);
  else if (field->type == PLATEAU_FIELD_BOOLEAN)
    value = field->number != 0 ? "true" : "false";
  else
    value = g_ascii_formatd (number, sizeof number, "%.16g", field->number);
  plateau_builder_add_metadata (builder, plateau_text (builder, field->key), value,
                                by_user && field->type == PLATEAU_FIELD_STRING);
}

void
plateau_json_read_metadata (PlateauJson *json, PlateauBuilder *builder)
{
  g_auto (PlateauColumn) fields =
      PLATEAU_COLUMN (PlateauField, plateau_builder_get_budget (builder));

  plateau_fields_read (json, builder, &fields);
  for (gsize i = 0; i < fields.len; i++)
    plateau_field_add_metadata (builder, &plateau_column_at (&fields, PlateauField, i), TRUE);
}
