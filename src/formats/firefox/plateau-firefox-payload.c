/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-firefox-payload.h"
#include "plateau-json-field.h"
#include "plateau-map.h"

/* A cause is {"stack": row}, or a tiny embedded thread whose first sample has the row. */
static gboolean
parse_cause (const PlateauColumn *text, gboolean embedded, guint32 *cause)
{
  g_autoptr (PlateauJson) json = plateau_json_new_for_text (text->data, text->len);
  gboolean found = !embedded && text->len == strlen ("{}");
  const char *key;

  plateau_json_enter_object (json);
  while ((key = plateau_json_next_key (json)))
    if (embedded && g_str_equal (key, "samples"))
      {
        g_auto (FirefoxTable) samples = { 0 };

        plateau_firefox_table_init (&samples, text->budget);
        plateau_firefox_table_read (&samples, json);
        *cause = firefox_index (&samples, FIREFOX_STACK, 0);
        found = TRUE;
      }
    else if (!embedded && g_str_equal (key, "stack"))
      {
        *cause = firefox_to_index (plateau_json_read_double (json, -1));
        found = TRUE;
      }
    else
      plateau_json_skip (json);
  return found && !plateau_json_failed (json);
}

/* FALSE if the value is the cause, which is no field. */
static gboolean
read_structure (FirefoxPayload *payload,
                PlateauBuilder *builder,
                PlateauJson *json,
                PlateauField *field)
{
  g_auto (PlateauColumn) text = PLATEAU_COLUMN (char, plateau_builder_get_budget (builder));
  const char *key = plateau_strings_get (plateau_builder_get_strings (builder), field->key);
  gboolean embedded = g_str_equal (key, "stack");

  plateau_json_read_compact (json, &text);
  if (text.len == 0
      || ((embedded || g_str_equal (key, "cause"))
          && parse_cause (&text, embedded, &payload->cause)))
    return FALSE;

  field->type = PLATEAU_FIELD_JSON;
  field->text = plateau_builder_string (builder, text.data, (gssize)text.len);
  return TRUE;
}

static gboolean
read_value (FirefoxPayload *payload,
            PlateauBuilder *builder,
            PlateauJson *json,
            PlateauField *field)
{
  PlateauJsonType type = plateau_json_peek (json);

  if (type == PLATEAU_JSON_OBJECT || type == PLATEAU_JSON_ARRAY)
    return read_structure (payload, builder, json, field);
  return plateau_json_read_field (json, builder, field);
}

gboolean
plateau_firefox_payload_parse (FirefoxPayload *payload,
                               PlateauBuilder *builder,
                               PlateauJson *json,
                               const char *text,
                               gsize length,
                               PlateauColumn *fields)
{
  const char *key;

  *payload = (FirefoxPayload){ .cause = PLATEAU_NONE, .first_field = fields->len };
  if (text == NULL)
    return TRUE;

  plateau_json_restart (json, text, length);
  plateau_json_enter_object (json);
  while ((key = plateau_json_next_key (json)))
    {
      PlateauField field = { 0 };

      if (g_str_equal (key, "type") && plateau_json_peek (json) == PLATEAU_JSON_STRING)
        {
          payload->type =
              plateau_builder_string (builder, plateau_json_read_string (json, NULL), -1);
          continue;
        }

      field.key = plateau_builder_string (builder, key, -1);
      if (read_value (payload, builder, json, &field))
        plateau_column_push (fields, PlateauField, field);
    }

  payload->n_fields = fields->len - payload->first_field;
  return !plateau_json_failed (json);
}

FirefoxPayload
plateau_firefox_payload_merge (const FirefoxPayload *start,
                               const FirefoxPayload *end,
                               PlateauColumn *fields)
{
  const FirefoxPayload *parts[] = { start, end };
  g_auto (PlateauMap) places = PLATEAU_MAP (fields->budget);
  FirefoxPayload merged = {
    .type = end->type != 0 ? end->type : start->type,
    .cause = end->cause != PLATEAU_NONE ? end->cause : start->cause,
    .first_field = fields->len,
  };

  for (guint p = 0; p < G_N_ELEMENTS (parts); p++)
    for (guint32 i = 0; i < parts[p]->n_fields; i++)
      {
        PlateauField field = plateau_column_at (fields, PlateauField, parts[p]->first_field + i);
        guint32 place = plateau_map_intern (&places, field.key, fields->len);

        if (place < fields->len)
          plateau_column_at (fields, PlateauField, place) = field;
        else
          plateau_column_push (fields, PlateauField, field);
      }

  merged.n_fields = fields->len - merged.first_field;
  return merged;
}

const PlateauField *
plateau_firefox_find_field (const FirefoxMeta *meta,
                            const PlateauField *fields,
                            gsize n_fields,
                            const char *key)
{
  for (gsize i = 0; i < n_fields; i++)
    if (g_str_equal (firefox_text (meta, fields[i].key), key))
      return &fields[i];
  return NULL;
}
