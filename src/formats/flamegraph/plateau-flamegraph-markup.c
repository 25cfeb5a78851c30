/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-flamegraph-markup.h"

#define SPACE " \t\r\n"
#define MAX_ENTITY_LENGTH 12
/* The rest of a longer tag, such as an image with its data inline, is not kept. */
#define MAX_TAG_LENGTH 65536

void
plateau_markup_init (PlateauMarkup *self, PlateauInput *input)
{
  *self = (PlateauMarkup){
    .input = input,
    .window = plateau_input_get_window (input),
    .line = 1,
    .tag = PLATEAU_COLUMN (char, NULL),
    .text = PLATEAU_COLUMN (char, plateau_input_get_budget (input)),
  };
}

void
plateau_markup_clear (PlateauMarkup *self)
{
  plateau_column_clear (&self->tag);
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

/* Adds to the text what an ampersand before @bytes stands for, and returns how many of them that
 * took. What is no entity stays as it is written. */
static gsize
decode_entity (PlateauMarkup *self, const char *bytes, gsize length)
{
  static const char *const names[] = { "lt", "gt", "amp", "quot", "apos" };
  const char *end = length > 0 ? memchr (bytes, ';', MIN (length, MAX_ENTITY_LENGTH)) : NULL;
  char name[MAX_ENTITY_LENGTH] = "";
  char character[6];
  gboolean is_hex;
  guint64 code = 0;

  if (end != NULL)
    memcpy (name, bytes, end - bytes);
  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    if (g_ascii_strcasecmp (name, names[i]) == 0)
      code = (guchar) "<>&\"'"[i];

  is_hex = g_ascii_tolower (name[1]) == 'x';
  if (name[0] == '#')
    g_ascii_string_to_unsigned (name + 1 + is_hex, is_hex ? 16 : 10, 1, G_MAXINT32, &code, NULL);
  if (code == 0 || !g_unichar_validate ((gunichar)code))
    {
      plateau_column_push (&self->text, char, '&');
      return 0;
    }

  plateau_column_append (&self->text, character, g_unichar_to_utf8 ((gunichar)code, character));
  return end + 1 - bytes;
}

static char *
end_text (PlateauMarkup *self)
{
  static char nothing[] = "";

  return plateau_column_append (&self->text, "", 1) ? self->text.data : nothing;
}

char *
plateau_markup_read_text (PlateauMarkup *self)
{
  gboolean is_literal = FALSE;
  int c;

  self->text.len = 0;
  while ((c = look (self)) >= 0)
    {
      if ((c == '<' || c == ']') && plateau_markup_take (self, is_literal ? "]]>" : "<![CDATA["))
        {
          is_literal = !is_literal;
          continue;
        }
      if (c == '<' && !is_literal)
        break;

      plateau_markup_next_byte (self);
      if (c == '&' && !is_literal)
        {
          gsize length;
          const char *bytes = plateau_input_peek (self->input, MAX_ENTITY_LENGTH, &length);

          plateau_input_consume (self->input, decode_entity (self, bytes, length));
        }
      else if (c != '\0')
        plateau_column_push (&self->text, char, (char)c);
    }
  return end_text (self);
}

/* After the opening bracket. FALSE if the input ends within the tag. */
static gboolean
read_tag (PlateauMarkup *self)
{
  gboolean is_declaration = look (self) == '!';
  int previous = 0;
  int quote = 0;
  int c;

  self->tag.len = 0;
  while ((c = plateau_markup_next_byte (self)) >= 0 && (quote != 0 || c != '>'))
    {
      if (c == quote)
        quote = 0;
      else if (quote == 0 && (c == '"' || c == '\'') && (previous == '=' || is_declaration))
        quote = c;

      if (!g_ascii_isspace (c))
        previous = c;
      if (self->tag.len < MAX_TAG_LENGTH && c != '\0')
        plateau_column_push (&self->tag, char, (char)c);
    }
  plateau_column_push (&self->tag, char, '\0');
  return c >= 0;
}

gboolean
plateau_markup_next_tag (PlateauMarkup *self)
{
  int c;

  while ((c = plateau_markup_next_byte (self)) >= 0)
    {
      if (c != '<')
        continue;

      c = look (self);
      if (c == '!' && plateau_markup_take (self, "!--"))
        plateau_markup_skip_past (self, "-->");
      else if (c == '!' && plateau_markup_take (self, "![CDATA["))
        plateau_markup_skip_past (self, "]]>");
      else if (g_ascii_isalpha (c) || c == '/' || c == '!' || c == '?')
        return read_tag (self);
    }
  return FALSE;
}

gboolean
plateau_markup_tag_is (const PlateauMarkup *self, const char *name)
{
  const char *tag = self->tag.data;

  for (; *name != '\0'; name++, tag++)
    if (*tag == '\0' || (*tag | ' ') != *name)
      return FALSE;
  return *tag == '\0' || *tag == '/' || g_ascii_isspace (*tag);
}

gboolean
plateau_markup_tag_is_empty (const PlateauMarkup *self)
{
  return g_str_has_suffix (self->tag.data, "/");
}

const char *
plateau_markup_find_attribute (const PlateauMarkup *self, const char *name)
{
  const char *at = self->tag.data;

  for (at += strcspn (at, SPACE); *at != '\0';)
    {
      const char *key = at + strspn (at, SPACE);
      gsize length = strcspn (key, SPACE "=");
      const char *quote;

      at = key + length + strspn (key + length, SPACE);
      if (*at != '=')
        continue;

      at += 1 + strspn (at + 1, SPACE);
      quote = *at == '"' ? "\"" : *at == '\'' ? "'" : NULL;
      at += quote != NULL;
      if (strncmp (key, name, length) == 0 && name[length] == '\0')
        return at;

      at += strcspn (at, quote != NULL ? quote : SPACE);
      at += *at != '\0';
    }
  return NULL;
}

char *
plateau_markup_read_attribute (PlateauMarkup *self, const char *name)
{
  const char *at = plateau_markup_find_attribute (self, name);
  const char *end;

  if (at == NULL)
    return NULL;

  self->text.len = 0;
  end = at + strcspn (at, at[-1] == '"' ? "\"" : at[-1] == '\'' ? "'" : SPACE);
  for (; at < end; at++)
    if (*at == '&')
      at += decode_entity (self, at + 1, end - at - 1);
    else
      plateau_column_push (&self->text, char, *at);
  return end_text (self);
}

gboolean
plateau_markup_has_attribute (const PlateauMarkup *self, const char *name, const char *value)
{
  const char *found = plateau_markup_find_attribute (self, name);

  return found != NULL && g_str_has_prefix (found, value)
         && strchr ("\"'" SPACE, found[strlen (value)]) != NULL;
}
