/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-json-scanner.h"
#include "plateau-json.h"

void
plateau_json_read_raw (PlateauJson *self, PlateauColumn *text)
{
  plateau_json_look (self);
  self->raw = text;
  self->raw_start = self->window->at;
  plateau_json_skip (self);
  if (self->error == NULL)
    plateau_column_append (text, self->raw_start, self->window->at - self->raw_start);
  self->raw = NULL;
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
  plateau_json_read_raw (self, text);
  compact (text);
}
