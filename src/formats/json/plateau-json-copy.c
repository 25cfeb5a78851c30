/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>

#include "plateau-json-scanner.h"

/* json-glib recurses, and takes some twenty times the text's size outside the memory budget. */
#define MAX_NODE_DEPTH 128
#define MAX_NODE_SIZE ((gsize)64 << 20)
#define NODE_GROWTH 20

static gsize
copy_value (PlateauJson *self, PlateauColumn *text)
{
  gsize depth;

  plateau_json_look (self);
  self->raw = text;
  self->raw_start = self->window->at;
  depth = plateau_json_skip_value (self);
  if (self->error == NULL)
    plateau_column_append (text, self->raw_start, self->window->at - self->raw_start);
  self->raw = NULL;
  return depth;
}

void
plateau_json_read_raw (PlateauJson *self, PlateauColumn *text)
{
  copy_value (self, text);
}

/* Drops the white space between tokens. */
static void
compact (PlateauColumn *column)
{
  char *text = column->data;
  gboolean quoted = FALSE;
  gboolean escaped = FALSE;
  gsize length = 0;

  for (gsize i = 0; i < column->len; i++)
    {
      char c = text[i];

      if (quoted || !g_ascii_isspace (c))
        text[length++] = c;
      if (c == '"' && !escaped)
        quoted = !quoted;
      escaped = c == '\\' && !escaped;
    }
  column->len = length;
}

void
plateau_json_read_compact (PlateauJson *self, PlateauColumn *text)
{
  copy_value (self, text);
  compact (text);
}

JsonNode *
plateau_json_read_node (PlateauJson *self)
{
  g_auto (PlateauColumn) text = PLATEAU_COLUMN (char, self->string.budget);
  g_autoptr (JsonParser) parser = NULL;
  g_autoptr (GError) error = NULL;
  g_autofree char *valid = NULL;

  /* Inside an array, since older json-glib mishandles some bare scalars. */
  plateau_column_push (&text, char, '[');
  if (copy_value (self, &text) > MAX_NODE_DEPTH)
    plateau_json_fail (self, _ ("A value is nested too deeply, past the limit of %d levels"),
                       MAX_NODE_DEPTH);
  if (text.len > MAX_NODE_SIZE)
    plateau_json_fail (self, _ ("A value is too large, past the limit of %d MiB"),
                       (int)(MAX_NODE_SIZE >> 20));
  else if (!plateau_column_append (&text, "]", 1)
           || !plateau_budget_charge (text.budget, text.len * NODE_GROWTH))
    plateau_json_fail (self, _ ("A value is too large"));
  else
    plateau_budget_release (text.budget, text.len * NODE_GROWTH);
  if (self->error != NULL)
    return NULL;

  valid = g_utf8_make_valid (text.data, (gssize)text.len);
  parser = json_parser_new ();
  if (!json_parser_load_from_data (parser, valid, -1, &error))
    {
      plateau_json_fail (self, _ ("A value could not be read: %s"), error->message);
      return NULL;
    }
  return json_array_dup_element (json_node_get_array (json_parser_get_root (parser)), 0);
}
