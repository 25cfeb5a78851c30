/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-probe.h"

#include "plateau-json.h"
#include "plateau-limits.h"

#define HEAD_SIZE ((gsize)64 << 10)
#define MAX_HEAD_SIZE (PLATEAU_MAX_LINE_LENGTH + 1)
/* An object with more keys, or longer ones, holds data, and says nothing about the format. */
#define MAX_KEYS 256
#define MAX_KEY_LENGTH 64
#define MAX_LINES_ABOVE_JSON 20

typedef struct
{
  PlateauProbe *probe;
  PlateauJson *json;
  PlateauMatcher *match;
} Walk;

gboolean
plateau_probe_has (const PlateauProbe *probe, const char *path)
{
  return g_hash_table_contains (probe->paths, path);
}

gboolean
plateau_probe_starts_with (const PlateauProbe *probe, const char *magic)
{
  return g_str_has_prefix (probe->head, magic);
}

/* Records a key. This and the walk functions return TRUE once the format is decided. */
static gboolean
meet (Walk *walk, const char *parent, const char *key)
{
  g_hash_table_add (walk->probe->paths,
                    parent != NULL ? g_strdup_printf ("%s.%.*s", parent, MAX_KEY_LENGTH, key)
                                   : g_strdup (key));
  walk->probe->format = walk->match (walk->probe);
  return walk->probe->format != NULL;
}

static gboolean
walk_inner_object (Walk *walk, const char *parent)
{
  const char *key;

  if (plateau_json_peek (walk->json) != PLATEAU_JSON_OBJECT)
    {
      plateau_json_skip (walk->json);
      return FALSE;
    }

  plateau_json_enter_object (walk->json);
  for (gsize i = 0; (key = plateau_json_next_key (walk->json)) != NULL; i++)
    {
      if (i < MAX_KEYS && meet (walk, parent, key))
        return TRUE;
      plateau_json_skip (walk->json);
    }
  return FALSE;
}

static gboolean
walk_value (Walk *walk, const char *key)
{
  gboolean is_array = plateau_json_peek (walk->json) == PLATEAU_JSON_ARRAY;
  gboolean has_content = TRUE;

  if (is_array)
    {
      plateau_json_enter_array (walk->json);
      has_content = plateau_json_next_element (walk->json);
    }
  if (has_content && walk_inner_object (walk, key))
    return TRUE;
  if (!plateau_json_failed (walk->json) && meet (walk, key, ""))
    return TRUE;

  while (is_array && has_content && plateau_json_next_element (walk->json))
    plateau_json_skip (walk->json);
  return FALSE;
}

static gboolean
walk_member (Walk *walk, const char *name)
{
  g_autofree char *key = g_strndup (name, MAX_KEY_LENGTH);

  if (!g_str_equal (key, "$schema") || plateau_json_peek (walk->json) != PLATEAU_JSON_STRING)
    return meet (walk, NULL, key) || walk_value (walk, key);

  g_free (walk->probe->schema);
  walk->probe->schema = g_strdup (plateau_json_read_string (walk->json, NULL));
  return meet (walk, NULL, key);
}

static gboolean
walk_document (Walk *walk)
{
  const char *key;

  if (plateau_json_peek (walk->json) == PLATEAU_JSON_ARRAY)
    return walk_value (walk, "");

  plateau_json_enter_object (walk->json);
  for (gsize i = 0; (key = plateau_json_next_key (walk->json)) != NULL; i++)
    if (i >= MAX_KEYS)
      plateau_json_skip (walk->json);
    else if (walk_member (walk, key))
      return TRUE;
  return FALSE;
}

static const char *
skip_space (const char *at, const char *end)
{
  while (at < end && (*at == ' ' || *at == '\t' || *at == '\r' || *at == '\n'))
    at++;
  return at;
}

/* A bracket alone says little: folded stacks start with "{main}" or "[unknown]". */
static gboolean
starts_like_json (const char *text, const char *end)
{
  const char *first = skip_space (text, end);
  const char *second;

  if (first == end || (*first != '{' && *first != '['))
    return FALSE;

  second = skip_space (first + 1, end);
  return second == end || strchr (*first == '{' ? "\"}" : "\"{[", *second) != NULL;
}

const char *
plateau_probe_find_json_line (const PlateauProbe *probe, gsize *line_number)
{
  const char *end = probe->head + probe->length;
  const char *line = probe->head;

  for (*line_number = 1; *line_number <= MAX_LINES_ABOVE_JSON + 1; ++*line_number)
    {
      if ((*line == '{' || *line == '[') && starts_like_json (line, end))
        return line;
      line = memchr (line, '\n', end - line);
      if (line == NULL)
        break;
      line++;
    }
  return NULL;
}

/* Sniffers see only line feeds. Binary data, which has low bytes, stays as it is. */
static void
convert_line_endings (char *head, gsize length)
{
  if (memchr (head, '\0', length) != NULL || !plateau_text_has_bare_returns (head, length))
    return;

  for (gsize i = 0; i < length; i++)
    if ((guchar)head[i] < '\t')
      return;
  for (gsize i = 0; i < length; i++)
    if (head[i] == '\r' && head[i + 1] != '\n')
      head[i] = '\n';
}

static gboolean
has_line_ending (const char *bytes, gsize length)
{
  return memchr (bytes, '\n', length) != NULL || memchr (bytes, '\r', length) != NULL;
}

static char *
read_head (PlateauInput *input, PlateauProbe *probe)
{
  const char *bytes;
  char *head;

  for (gsize wanted = HEAD_SIZE;; wanted = MIN (wanted * 4, MAX_HEAD_SIZE))
    {
      bytes = plateau_input_peek (input, wanted, &probe->length);
      probe->is_whole = probe->length < wanted && plateau_input_get_truncation (input) == 0;
      probe->length = MIN (probe->length, wanted);
      probe->is_json = starts_like_json (bytes, bytes + probe->length);

      if (probe->length < wanted || probe->is_json || wanted == MAX_HEAD_SIZE
          || has_line_ending (bytes + wanted / 2, wanted / 2)
          || memchr (bytes, '\0', wanted) != NULL)
        break;
    }

  head = g_malloc (probe->length + 1);
  memcpy (head, bytes, probe->length);
  head[probe->length] = '\0';
  convert_line_endings (head, probe->length);
  return head;
}

gboolean
plateau_probe_run (PlateauProbe *self, PlateauInput *input, PlateauMatcher *match, GError **error)
{
  g_autoptr (PlateauJson) json = plateau_json_new (input);

  self->paths = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  self->head = read_head (input, self);
  if (!plateau_input_check (input, error))
    return FALSE;

  self->format = match (self);
  return self->format != NULL || !self->is_json || walk_document (&(Walk){ self, json, match })
         || plateau_json_check (json, error);
}

void
plateau_probe_clear (PlateauProbe *self)
{
  g_free (self->head);
  g_free (self->schema);
  g_clear_pointer (&self->paths, g_hash_table_unref);
}
