/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-flamegraph-markup.h"

#define SPACE " \t\r\n"
#define MAX_ENTITY_LENGTH 12
/* The rest of a longer value, such as an inline image, is not kept. */
#define MAX_VALUE_LENGTH 65536

void
plateau_markup_init (PlateauMarkup *self, PlateauInput *input)
{
  *self = (PlateauMarkup){
    .input = input,
    .window = plateau_input_get_window (input),
    .line = 1,
    .text = PLATEAU_COLUMN (char, plateau_input_get_budget (input)),
  };
}

void
plateau_markup_clear (PlateauMarkup *self)
{
  plateau_column_clear (&self->text);
}

static int
look (PlateauMarkup *self)
{
  if (self->window->at == self->window->end && !plateau_input_refill (self->input))
    return -1;
  return (guchar)*self->window->at;
}

int
plateau_markup_next_byte (PlateauMarkup *self)
{
  int c = look (self);

  if (c >= 0)
    self->window->at++;
  if (c == '\n')
    {
      self->line++;
      self->line_offset = plateau_input_get_offset (self->input);
    }
  return c;
}

gboolean
plateau_markup_sees (PlateauMarkup *self, const char *word)
{
  int first = look (self);
  const char *bytes;
  gsize length;

  if (first != word[0] && (first | ' ') != (word[0] | ' '))
    return FALSE;

  bytes = plateau_input_peek (self->input, strlen (word), &length);
  return length >= strlen (word) && g_ascii_strncasecmp (bytes, word, strlen (word)) == 0;
}

gboolean
plateau_markup_take (PlateauMarkup *self, const char *word)
{
  if (!plateau_markup_sees (self, word))
    return FALSE;

  plateau_input_consume (self->input, strlen (word));
  return TRUE;
}

void
plateau_markup_skip_space (PlateauMarkup *self)
{
  while (g_ascii_isspace (look (self)))
    plateau_markup_next_byte (self);
}

void
plateau_markup_skip_past (PlateauMarkup *self, const char *word)
{
  while (look (self) >= 0 && !plateau_markup_take (self, word))
    plateau_markup_next_byte (self);
}

/* After an ampersand. What is no entity stays as it is written. */
static void
read_entity (PlateauMarkup *self)
{
  static const char *const names[] = { "lt;", "gt;", "amp;", "quot;", "apos;" };
  gsize length;
  const char *bytes = plateau_input_peek (self->input, MAX_ENTITY_LENGTH, &length);
  const char *end = memchr (bytes, ';', MIN (length, MAX_ENTITY_LENGTH));
  guint64 code = '&';
  char character[6];

  if (end != NULL && *bytes == '#')
    {
      gboolean is_hex = g_ascii_tolower (bytes[1]) == 'x';
      char *number_end;
      guint64 number = g_ascii_strtoull (bytes + 1 + is_hex, &number_end, is_hex ? 16 : 10);

      if (number_end == end && number > 0 && number <= G_MAXINT32
          && g_unichar_validate ((gunichar)number) && !g_ascii_isspace (bytes[1 + is_hex]))
        {
          code = number;
          self->window->at = end + 1;
        }
    }
  else
    for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
      if (plateau_markup_take (self, names[i]))
        {
          code = (guchar) "<>&\"'"[i];
          break;
        }
  plateau_column_append (&self->text, character, g_unichar_to_utf8 ((gunichar)code, character));
}

/* Appends decoded text to the buffer, up to a byte of @stops or the end. */
static void
read_until (PlateauMarkup *self, const char *stops, gsize max_length)
{
  gsize start = self->text.len;

  while (look (self) >= 0)
    {
      const char *run = self->window->at;
      const char *at = run;
      gboolean keeps = self->text.len - start < max_length;
      int c;

      /* The fast path: letters, digits and a few marks are never special. */
      while (at < self->window->end
             && ((guchar)*at > '>' || (*at >= '(' && *at <= ';' && *at != '/')))
        at++;
      plateau_column_append (&self->text, run, keeps ? at - run : 0);
      self->window->at = at;

      c = look (self);
      if (c < 0 || (c != '\0' && strchr (stops, c) != NULL))
        return;
      if (plateau_markup_next_byte (self) == '&' && keeps)
        read_entity (self);
      else if (c != '\0' && keeps)
        plateau_column_push (&self->text, char, (char)c);
    }
}

char *
plateau_markup_read_text (PlateauMarkup *self)
{
  static char nothing[] = "";

  self->text.len = 0;
  for (read_until (self, "<", G_MAXSIZE); plateau_markup_take (self, "<![CDATA[");
       read_until (self, "<", G_MAXSIZE))
    for (int c; !plateau_markup_take (self, "]]>") && (c = plateau_markup_next_byte (self)) >= 0;)
      plateau_column_append (&self->text, &(char){ (char)c }, c != '\0');
  return plateau_column_append (&self->text, "", 1) ? self->text.data : nothing;
}

/* FALSE if memory has run out. */
static gboolean
read_word (PlateauMarkup *self, const char *stops)
{
  read_until (self, stops, MAX_VALUE_LENGTH);
  return plateau_column_append (&self->text, "", 1);
}

static gboolean
read_attribute (PlateauMarkup *self)
{
  char quote[2] = "";

  read_word (self, SPACE "=/>");
  plateau_markup_skip_space (self);
  if (!plateau_markup_take (self, "="))
    return plateau_column_append (&self->text, "", 1);

  plateau_markup_skip_space (self);
  if (look (self) != '"' && look (self) != '\'')
    return read_word (self, SPACE ">");

  quote[0] = (char)plateau_markup_next_byte (self);
  return read_word (self, quote) && plateau_markup_take (self, quote);
}

/* After the opening bracket. FALSE if the input ends within the tag. */
static gboolean
read_tag (PlateauMarkup *self)
{
  gboolean ok;

  self->text.len = 0;
  plateau_column_push (&self->text, char, (char)plateau_markup_next_byte (self));
  for (ok = read_word (self, SPACE "/>"); ok && look (self) >= 0; ok = read_attribute (self))
    {
      plateau_markup_skip_space (self);
      self->is_empty = plateau_markup_take (self, "/");
      if (plateau_markup_take (self, ">"))
        return TRUE;
    }
  return FALSE;
}

gboolean
plateau_markup_next_tag (PlateauMarkup *self)
{
  for (int c; (c = plateau_markup_next_byte (self)) >= 0;)
    if (c != '<')
      continue;
    else if (g_ascii_isalpha (look (self)) || look (self) == '/')
      return read_tag (self);
    else if (plateau_markup_take (self, "!--"))
      plateau_markup_skip_past (self, "-->");
    else if (plateau_markup_take (self, "![CDATA["))
      plateau_markup_skip_past (self, "]]>");
  return FALSE;
}

gboolean
plateau_markup_tag_is (const PlateauMarkup *self, const char *name)
{
  const char *tag = self->text.data;

  return (*tag | ' ') == *name && g_ascii_strcasecmp (tag, name) == 0;
}

const char *
plateau_markup_get_attribute (const PlateauMarkup *self, const char *name)
{
  const char *end = (char *)self->text.data + self->text.len;
  const char *word = self->text.data;

  for (guint i = 0; word < end; i++)
    {
      const char *next = word + strlen (word) + 1;

      if (i % 2 == 1 && next < end && g_str_equal (word, name))
        return next;
      word = next;
    }
  return NULL;
}
