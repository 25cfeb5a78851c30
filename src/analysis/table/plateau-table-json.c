/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-table-json.h"

#include "plateau-table-text.h"

void
plateau_json_write_function (PlateauJsonWriter *json, const PlateauProfile *profile, guint32 index)
{
  const PlateauFunction *function = &profile->functions[index];

  plateau_json_write_string (json, "name", plateau_profile_string (profile, function->name));
  plateau_json_write_string (json, "label", plateau_profile_string (profile, function->label));
  if (plateau_profile_is_root (profile, index))
    return;
  plateau_json_write_string (json, "file", plateau_profile_string (profile, function->file));
  plateau_json_write_integer (json, "line", function->line);
  plateau_json_write_string (
      json, "module", plateau_profile_string (profile, profile->modules[function->module].name));
}

static void
write_fields (PlateauJsonWriter *json, const PlateauProfile *profile, const PlateauMarker *marker)
{
  for (guint32 i = 0; i < marker->n_fields; i++)
    {
      const PlateauField *field = &profile->fields[marker->first_field + i];
      const char *key = plateau_profile_string (profile, field->key);

      if (field->type == PLATEAU_FIELD_STRING)
        plateau_json_write_string (json, key, plateau_profile_string (profile, field->text));
      else if (field->type == PLATEAU_FIELD_JSON)
        plateau_json_write_raw (json, key, plateau_profile_string (profile, field->text));
      else if (field->type == PLATEAU_FIELD_BOOLEAN)
        plateau_json_write_boolean (json, key, field->number != 0);
      else
        plateau_json_write_number (json, key, field->number);
    }
}

static void
write_cell (PlateauJsonWriter *json,
            const PlateauTable *table,
            const PlateauTableColumn *column,
            const PlateauCell *cell)
{
  if (column->type == PLATEAU_CELL_FUNCTION && cell->index == PLATEAU_NONE)
    {
      plateau_json_write_string (json, "name", cell->text);
      plateau_json_write_string (json, "label", cell->text);
    }
  else if (column->type == PLATEAU_CELL_FUNCTION)
    plateau_json_write_function (json, table->profile, cell->index);
  else if (column->type == PLATEAU_CELL_BOOLEAN)
    plateau_json_write_boolean (json, column->key, cell->integer != 0);
  else if (column->type == PLATEAU_CELL_FIELDS)
    {
      plateau_json_begin_object (json, column->key);
      write_fields (json, table->profile, &table->profile->markers[cell->index]);
      plateau_json_end (json);
    }
  else if (column->type < PLATEAU_CELL_NUMBER)
    {
      g_autofree char *text =
          plateau_table_format_cell (table, column->type, cell, PLATEAU_SHOW_JSON);

      plateau_json_write_string (json, column->key, text);
    }
  else if (column->type >= PLATEAU_CELL_CHANGE)
    plateau_json_write_number (json, column->key,
                               column->type == PLATEAU_CELL_BEFORE ? cell->delta.before
                                                                   : cell->delta.after);
  else if (cell->integer != 0)
    plateau_json_write_integer (json, column->key, cell->integer);
  else
    plateau_json_write_number (json, column->key, cell->value);
}

void
plateau_json_write_table (PlateauJsonWriter *json, const char *key, const PlateauTable *table)
{
  plateau_json_begin_array (json, key);
  for (guint row = 0; row < table->rows->len; row++)
    {
      plateau_json_begin_object (json, NULL);
      for (const PlateauTableColumn *column = table->columns; column->get != NULL; column++)
        if (column->shows & PLATEAU_SHOW_JSON)
          {
            g_auto (PlateauCell) cell = column->get (table, plateau_table_get_item (table, row));

            if (!cell.empty)
              write_cell (json, table, column, &cell);
          }
      plateau_json_end (json);
    }
  plateau_json_end (json);
}
