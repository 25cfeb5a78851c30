/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-json-runs.h"
#include "plateau-json-steps.h"
#include "plateau-json-words.h"
#include "plateau-json.h"
#include "plateau-limits.h"

#define STRING_ROOM 128

static PlateauJson *
json_new (PlateauBudget *budget)
{
  PlateauJson *self = g_new0 (PlateauJson, 1);

  self->line = 1;
  self->key = self->string = self->nesting = PLATEAU_COLUMN (char, budget);
  return self;
}

PlateauJson *
plateau_json_new (PlateauInput *input)
{
  PlateauJson *self = json_new (plateau_input_get_budget (input));

  self->input = input;
  self->window = plateau_input_get_window (input);
  return self;
}

PlateauJson *
plateau_json_new_for_text (const char *text, gsize length)
{
  PlateauJson *self = json_new (NULL);

  plateau_json_restart (self, text, length);
  return self;
}

void
plateau_json_restart (PlateauJson *self, const char *text, gsize length)
{
  self->input = NULL;
  self->text = text != NULL ? text : "";
  self->own_window = (PlateauInputWindow){ self->text, self->text + length };
  self->window = &self->own_window;
  self->at_first = self->in_null = self->is_truncated = FALSE;
  self->depth = 0;
  self->value_start = NULL;
  plateau_json_set_place (self, 1, 0);
  g_clear_error (&self->error);
}

void
plateau_json_set_place (PlateauJson *self, gsize line, guint64 line_offset)
{
  self->line = line;
  self->line_offset = line_offset;
}

void
plateau_json_get_place (const PlateauJson *self, gsize *line, guint64 *line_offset)
{
  *line = self->line;
  *line_offset = self->line_offset;
}

void
plateau_json_free (PlateauJson *self)
{
  plateau_column_clear (&self->key);
  plateau_column_clear (&self->string);
  plateau_column_clear (&self->nesting);
  g_clear_error (&self->error);
  g_free (self);
}

G_ALWAYS_INLINE static inline PlateauJsonType
peek (PlateauJson *self)
{
  switch (plateau_json_look (self))
    {
    case '{':
      return PLATEAU_JSON_OBJECT;
    case '[':
      return PLATEAU_JSON_ARRAY;
    case '"':
      return PLATEAU_JSON_STRING;
    case '-':
      if (plateau_json_at_non_finite (self))
        return PLATEAU_JSON_NULL;
      return self->error == NULL ? PLATEAU_JSON_NUMBER : PLATEAU_JSON_NONE;
    case '0' ... '9':
      return PLATEAU_JSON_NUMBER;
    case 't':
    case 'f':
      return PLATEAU_JSON_BOOLEAN;
    case 'n':
      return PLATEAU_JSON_NULL;
    case PLATEAU_JSON_END:
      return PLATEAU_JSON_NONE;
    default:
      if (plateau_json_at_non_finite (self))
        return PLATEAU_JSON_NULL;
      plateau_json_fail (self, _ ("Expected a JSON value"));
      return PLATEAU_JSON_NONE;
    }
}

PlateauJsonType
plateau_json_peek (PlateauJson *self)
{
  return peek (self);
}

/* Whether a value of @type is next. If not, takes a null or fails. */
G_ALWAYS_INLINE static inline gboolean
expect (PlateauJson *self, PlateauJsonType type)
{
  static const char *const causes[] = {
    [PLATEAU_JSON_OBJECT] = N_ ("Expected an object"),
    [PLATEAU_JSON_ARRAY] = N_ ("Expected an array"),
    [PLATEAU_JSON_STRING] = N_ ("Expected a string"),
    [PLATEAU_JSON_NUMBER] = N_ ("Expected a number"),
    [PLATEAU_JSON_BOOLEAN] = N_ ("Expected true or false"),
  };
  PlateauJsonType found = peek (self);

  if (found == PLATEAU_JSON_NULL)
    plateau_json_scan_null (self);
  else if (found != type && self->error == NULL)
    plateau_json_fail_syntax (self, _ (causes[type]));
  return found == type;
}

static inline void
enter (PlateauJson *self, PlateauJsonType type)
{
  self->at_first = TRUE;
  self->in_null = !expect (self, type);
  if (self->in_null)
    return;

  if (G_UNLIKELY (++self->depth > PLATEAU_MAX_JSON_DEPTH))
    plateau_json_fail (self, _ ("The JSON is nested too deeply, past the limit of %d levels"),
                       PLATEAU_MAX_JSON_DEPTH);
  else
    self->window->at++;
}

void
plateau_json_enter_object (PlateauJson *self)
{
  enter (self, PLATEAU_JSON_OBJECT);
}

void
plateau_json_enter_array (PlateauJson *self)
{
  enter (self, PLATEAU_JSON_ARRAY);
}

static const char *
terminate (PlateauJson *self, PlateauColumn *text, gsize *length)
{
  gboolean whole = self->error == NULL && plateau_column_append (text, "", 1);

  if (length != NULL)
    *length = whole ? text->len - 1 : 0;
  return whole ? text->data : "";
}

/* Takes a string that has no escape, lies in the window and fits the room that @text has; that is
 * nearly every one. It replaces what @text held, and is followed by a NUL. @text may be NULL. */
static inline gboolean
take_plain_string (PlateauInputWindow *window, PlateauColumn *text)
{
  const char *start = window->at + 1;
  gsize room = MIN ((gsize)(window->end - start), text != NULL ? text->capacity : G_MAXSIZE);
  char *copy = text != NULL ? text->data : NULL;

  for (gsize length = 0; length + WORD_SIZE <= room; length += WORD_SIZE)
    {
      guint n_plain = word_count_plain (word_load (start + length));

      if (copy != NULL)
        memcpy (copy + length, start + length, WORD_SIZE);
      if (n_plain == WORD_SIZE)
        continue;

      length += n_plain;
      if (start[length] != '"')
        return FALSE;
      if (copy != NULL)
        {
          copy[length] = '\0';
          text->len = length;
        }
      window->at = start + length + 1;
      return TRUE;
    }
  return FALSE;
}

/* Reads the string that starts here over what @text held. */
static inline const char *
take_string (PlateauJson *self, PlateauColumn *text, gsize *length)
{
  if (take_plain_string (self->window, text))
    {
      if (length != NULL)
        *length = text->len;
      return text->data;
    }

  text->len = 0;
  plateau_column_reserve (text, STRING_ROOM);
  plateau_json_scan_string (self, text);
  return terminate (self, text, length);
}

static inline void
skip_string (PlateauJson *self)
{
  if (!take_plain_string (self->window, NULL))
    plateau_json_scan_string (self, NULL);
}

/* Takes a whole number of up to seven digits, without a sign. */
static inline gboolean
take_short_number (PlateauInputWindow *window, guint32 *value)
{
  const char *at = window->at;
  guint length = window->end - at >= WORD_SIZE ? word_read_number (at, value) : 0;

  if (length == 0 || at[length] == '.' || (at[length] | 0x20) == 'e')
    return FALSE;

  window->at += length;
  return TRUE;
}

static inline const char *
scan_key (PlateauJson *self, PlateauColumn *key)
{
  const char *text = NULL;

  if (plateau_json_look (self) != '"')
    plateau_json_fail_syntax (self, _ ("Expected a key in quotes"));
  else if (key != NULL)
    text = take_string (self, key, NULL);
  else
    skip_string (self);

  if (!take (self, ':'))
    plateau_json_fail_syntax (self, _ ("Expected “:”"));
  return self->error == NULL ? text : NULL;
}

const char *
plateau_json_next_key (PlateauJson *self)
{
  const char *key;

  if (self->window->at == self->value_start)
    plateau_json_skip (self);
  self->value_start = NULL;
  if (!next_member (self, '}'))
    return NULL;

  key = scan_key (self, &self->key);
  plateau_json_look (self);
  self->value_start = self->window->at;
  return key;
}

void
plateau_json_fail_repeated_key (PlateauJson *self)
{
  plateau_json_fail (self, _ ("The key “%s” comes twice"), (const char *)self->key.data);
}

const char *
plateau_json_next_unique_key (PlateauJson *self, const char *const *unique, guint32 *seen)
{
  const char *key = plateau_json_next_key (self);

  for (guint i = 0; key != NULL && unique[i] != NULL; i++)
    if (g_str_equal (key, unique[i]))
      {
        if (*seen & 1U << i)
          plateau_json_fail_repeated_key (self);
        *seen |= 1U << i;
      }
  return self->error == NULL ? key : NULL;
}

gboolean
plateau_json_next_element (PlateauJson *self)
{
  return next_member (self, ']');
}

gboolean
plateau_json_next_element_or_end (PlateauJson *self)
{
  return plateau_json_look (self) != PLATEAU_JSON_END && next_member (self, ']')
         && plateau_json_look (self) != PLATEAU_JSON_END && !leave (self, ']');
}

/* FALSE for null, and on an error. */
static inline gboolean
take_number (PlateauJson *self, PlateauJsonNumber *number)
{
  if (G_UNLIKELY (plateau_json_look (self) == '"'))
    {
      gsize length;
      const char *text = plateau_json_read_string (self, &length);

      return plateau_json_parse_quoted_number (self, text, length, number);
    }
  return expect (self, PLATEAU_JSON_NUMBER) && plateau_json_scan_number (self, number);
}

static inline double
read_double (PlateauJson *self, double if_null, gboolean bounded)
{
  PlateauJsonNumber number;
  guint32 whole;
  double value;

  if (take_short_number (self->window, &whole))
    return whole;
  if (!take_number (self, &number))
    return self->error == NULL ? if_null : 0;

  value = plateau_json_number_to_double (self, &number);
  if (G_LIKELY (isfinite (value)) || !bounded)
    return value;

  plateau_json_fail (self, _ ("A number is too large"));
  return 0;
}

double
plateau_json_read_double (PlateauJson *self, double if_null)
{
  return read_double (self, if_null, TRUE);
}

double
plateau_json_read_unbounded (PlateauJson *self)
{
  return read_double (self, 0, FALSE);
}

gint64
plateau_json_read_int (PlateauJson *self, gint64 if_null)
{
  PlateauJsonNumber number;
  guint32 whole;
  double value;

  if (take_short_number (self->window, &whole))
    return whole;
  if (!take_number (self, &number))
    return self->error == NULL ? if_null : 0;
  if (!number.overflowed && number.exponent == 0 && number.digits <= G_MAXINT64)
    return number.negative ? -(gint64)number.digits : (gint64)number.digits;

  value = plateau_json_number_to_double (self, &number);
  if (value != floor (value))
    plateau_json_fail (self, _ ("Expected a whole number"));
  else if (value < -0x1p63 || value >= 0x1p63)
    plateau_json_fail (self, _ ("A number is too large"));
  return self->error == NULL ? (gint64)value : 0;
}

gboolean
plateau_json_read_number (PlateauJson *self, PlateauJsonNumber *number)
{
  return peek (self) == PLATEAU_JSON_NUMBER && plateau_json_scan_number (self, number);
}

gboolean
plateau_json_read_boolean (PlateauJson *self)
{
  gboolean value;

  if (!expect (self, PLATEAU_JSON_BOOLEAN))
    return FALSE;

  value = *self->window->at == 't';
  plateau_json_scan_word (self, value ? "true" : "false");
  return value && self->error == NULL;
}

const char *
plateau_json_read_string (PlateauJson *self, gsize *length)
{
  PlateauJsonNumber number;

  if (plateau_json_look (self) == '"')
    return take_string (self, &self->string, length);

  self->string.len = 0;
  if (peek (self) == PLATEAU_JSON_NUMBER)
    {
      if (plateau_json_scan_number (self, &number))
        plateau_column_append (&self->string, number.text, number.length);
    }
  else
    expect (self, PLATEAU_JSON_STRING);
  return terminate (self, &self->string, length);
}

/* Takes a scalar, or the opening of a container. */
static void
skip_token (PlateauJson *self)
{
  PlateauJsonType type = peek (self);
  PlateauJsonNumber number;
  guint32 whole;

  switch (type)
    {
    case PLATEAU_JSON_OBJECT:
    case PLATEAU_JSON_ARRAY:
      plateau_column_push (&self->nesting, char, type == PLATEAU_JSON_OBJECT ? '}' : ']');
      enter (self, type);
      break;
    case PLATEAU_JSON_STRING:
      skip_string (self);
      break;
    case PLATEAU_JSON_NUMBER:
      if (!take_short_number (self->window, &whole))
        plateau_json_scan_number (self, &number);
      break;
    case PLATEAU_JSON_BOOLEAN:
    case PLATEAU_JSON_NULL:
      plateau_json_read_boolean (self);
      break;
    case PLATEAU_JSON_NONE:
      plateau_json_fail_syntax (self, _ ("Expected a JSON value"));
      break;
    }
}

static inline gboolean
starts_long_value (PlateauJson *self)
{
  int c = plateau_json_look (self);

  return c == '{' || c == '[' || c == '"';
}

void
plateau_json_skip (PlateauJson *self)
{
  self->nesting.len = 0;
  skip_token (self);
  while (self->nesting.len > 0 && self->error == NULL)
    {
      char closer = plateau_column_at (&self->nesting, char, self->nesting.len - 1);

      if (!next_member (self, closer))
        {
          self->nesting.len--;
          continue;
        }

      if (closer == '}')
        scan_key (self, NULL);
      else if (!starts_long_value (self))
        plateau_json_run_skip (self->window);
      skip_token (self);
    }
}

gboolean
plateau_json_failed (const PlateauJson *self)
{
  return self->error != NULL;
}

gboolean
plateau_json_is_truncated (const PlateauJson *self)
{
  return self->is_truncated;
}

gboolean
plateau_json_check (PlateauJson *self, GError **error)
{
  /* What was dropped for want of memory can look like any other fault. */
  if (self->string.budget != NULL && !plateau_budget_check (self->string.budget, error))
    return FALSE;

  if (self->error != NULL)
    g_propagate_error (error, g_error_copy (self->error));
  return self->error == NULL;
}

gboolean
plateau_json_finish (PlateauJson *self, GError **error)
{
  if (plateau_json_look (self) != PLATEAU_JSON_END)
    plateau_json_fail (self, _ ("There is more text after the JSON"));
  return plateau_json_check (self, error);
}

gboolean
plateau_json_finish_partial (PlateauJson *self, PlateauBuilder *builder, GError **error)
{
  if (!self->is_truncated)
    return plateau_json_finish (self, error) && plateau_builder_check (builder, error);

  plateau_builder_set_partial (builder, _ ("line %zu, column %zu"), self->line, self->error_column);
  return plateau_builder_check (builder, error);
}
