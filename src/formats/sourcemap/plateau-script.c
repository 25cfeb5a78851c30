/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-script.h"

#include <string.h>

#include "plateau-bisect.h"

/* How far to look for the tokens of a head, and for the start of a class. */
#define MAX_HEAD 400
#define MAX_CLASS 65536

static gunichar2
char_at (const PlateauScript *self, int offset)
{
  return offset >= 0 && offset < self->length ? self->text[offset] : 0;
}

static gboolean
is_any (const PlateauScript *self, int offset, const char *set)
{
  gunichar2 c = char_at (self, offset);

  return c != 0 && c < 128 && strchr (set, c) != NULL;
}

static gboolean
is_letter (const PlateauScript *self, int offset)
{
  gunichar2 c = char_at (self, offset);

  return c < 128 ? g_ascii_isalnum (c) || c == '_' || c == '$' || c == '#' : g_unichar_isalnum (c);
}

PlateauScript *
plateau_script_new (const char *text, gsize length)
{
  gsize mark = length >= 3 && memcmp (text, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
  g_autofree char *valid = g_utf8_make_valid (text + mark, (gssize)(length - mark));
  PlateauScript *self = g_new0 (PlateauScript, 1);
  glong n_units = 0;

  self->text = g_utf8_to_utf16 (valid, -1, NULL, &n_units, NULL);
  self->length = (int)n_units;
  self->lines = g_array_new (FALSE, FALSE, sizeof (int));
  for (int i = 0; i <= self->length; i++)
    {
      gunichar2 c = i > 0 ? self->text[i - 1] : '\n';

      if (c == '\n' || c == 0x2028 || c == 0x2029 || (c == '\r' && char_at (self, i) != '\n'))
        g_array_append_val (self->lines, i);
    }
  return self;
}

void
plateau_script_free (PlateauScript *self)
{
  if (self == NULL)
    return;
  g_free (self->text);
  g_array_unref (self->lines);
  g_free (self);
}

int
plateau_script_get_offset (const PlateauScript *self, guint32 line, guint32 column)
{
  int start, end;

  if (line >= self->lines->len)
    return -1;
  start = g_array_index (self->lines, int, line);
  end = line + 1 < self->lines->len ? g_array_index (self->lines, int, line + 1) : self->length;
  return column <= (guint32)(end - start) ? start + (int)column : -1;
}

void
plateau_script_get_place (const PlateauScript *self, int offset, guint32 *line, guint32 *column)
{
  *line = PLATEAU_BISECT (i, 1, self->lines->len, g_array_index (self->lines, int, i) > offset) - 1;
  *column = offset - g_array_index (self->lines, int, *line);
}

gboolean
plateau_script_is_inside_word (const PlateauScript *self, int offset)
{
  return is_letter (self, offset - 1) && is_letter (self, offset) && !is_any (self, offset, "#");
}

gboolean
plateau_script_has_word (const PlateauScript *self, int offset, const char *word)
{
  if (plateau_script_is_inside_word (self, offset))
    return FALSE;
  for (; *word != '\0'; word++)
    if (char_at (self, offset++) != (guchar)*word)
      return FALSE;
  return !is_letter (self, offset);
}

static gboolean
has_any_word (const PlateauScript *self, int offset, const char *const *words)
{
  while (*words != NULL && !plateau_script_has_word (self, offset, *words))
    words++;
  return *words != NULL;
}

#define HAS_WORD(self, offset, ...)                                                                \
  has_any_word (self, offset, (const char *const[]){ __VA_ARGS__, NULL })

/* Where the token at @offset ends. A token is a word, or any other single character. */
static int
token_end (const PlateauScript *self, int offset)
{
  int end = offset + 1;

  while (end - offset < MAX_HEAD && plateau_script_is_inside_word (self, end))
    end++;
  return end;
}

static int
next (const PlateauScript *self, int offset)
{
  int at = token_end (self, offset);

  while (at - offset < MAX_HEAD && is_any (self, at, " \t\r\n"))
    at++;
  return at;
}

static int
previous (const PlateauScript *self, int offset)
{
  int at = offset - 1;

  while (offset - at < MAX_HEAD && is_any (self, at, " \t\r\n"))
    at--;
  while (offset - at < MAX_HEAD && plateau_script_is_inside_word (self, at))
    at--;
  return at;
}

gboolean
plateau_script_is_assignment (const PlateauScript *self, int offset, const char *word)
{
  return plateau_script_has_word (self, offset, word) && is_any (self, next (self, offset), "=")
         && !is_any (self, next (self, offset) + 1, "=>");
}

/* The bracket that pairs with the one at @offset, in the direction of @step; else -1. */
static int
find_pair (const PlateauScript *self, int offset, int step, const char *pair, int reach)
{
  for (int at = offset, depth = 0; ABS (at - offset) < reach && char_at (self, at) != 0; at += step)
    {
      /* The ">" of an arrow is no bracket. */
      if (is_any (self, at, ">") && is_any (self, at - 1, "="))
        continue;
      depth += (char_at (self, at) == pair[0]) - (char_at (self, at) == pair[1]);
      if (depth == 0)
        return at;
    }
  return -1;
}

static gboolean
is_arrow (const PlateauScript *self, int offset)
{
  return is_any (self, offset, "=") && is_any (self, offset + 1, ">");
}

static gboolean
is_modifier (const PlateauScript *self, int offset)
{
  return is_any (self, offset, "*")
         || HAS_WORD (self, offset, "function", "async", "static", "get", "set", "export",
                      "default", "public", "private", "protected", "override", "abstract");
}

/* Whether a body follows the parameters at @offset, which tells them from a call's arguments.
 * @arrow says whether it is that of an arrow function. */
static gboolean
has_body (const PlateauScript *self, int offset, gboolean *arrow)
{
  int close = find_pair (self, offset, 1, "()", MAX_CLASS);

  *arrow = close >= 0 && is_arrow (self, next (self, close));
  /* A bracket in a string can hide the pair, and a type or a comment may come before the body. */
  return close < 0 || *arrow || is_any (self, next (self, close), "{:/");
}

/* In "const name: Type = ", the name; else @offset, which is the token before the "=". */
static int
skip_type (const PlateauScript *self, int offset)
{
  for (int at = offset; offset - at < MAX_HEAD && at > 0 && !is_any (self, at, ";{}()=");
       at = previous (self, at))
    if (is_any (self, at, ":"))
      {
        int name = previous (self, at);

        return HAS_WORD (self, previous (self, name), "const", "let", "var", "readonly", "private",
                         "public", "protected", "static")
                   ? name
                   : offset;
      }
    else if (HAS_WORD (self, at, "const", "let", "var"))
      break;
  return offset;
}

static void
set_name (const PlateauScript *self, PlateauScriptHead *head, int name)
{
  head->name = head->owner = name;
  head->name_end = token_end (self, name);
}

/* A function without a name goes by the variable or the key that it is given to. */
static void
read_target (const PlateauScript *self, PlateauScriptHead *head)
{
  int sign = previous (self, head->start);
  int name = previous (self, sign);

  if (is_any (self, sign, "="))
    name = skip_type (self, name);
  else if (!is_any (self, sign, ":") || is_any (self, previous (self, name), "?.")
           || !(is_any (self, previous (self, name), "{,")
                || is_any (self, token_end (self, previous (self, name)), "\r\n")))
    return;
  if (!is_letter (self, name))
    return;

  set_name (self, head, name);
  while (name - head->owner < MAX_HEAD && is_any (self, head->owner - 1, ".")
         && is_letter (self, head->owner - 2))
    head->owner = previous (self, head->owner - 1);
}

static gboolean
read_class_head (const PlateauScript *self, int offset, PlateauScriptHead *head)
{
  int name = next (self, offset);

  head->start = offset;
  head->named = is_letter (self, name) && !HAS_WORD (self, name, "extends");
  if (head->named)
    set_name (self, head, name);
  else
    read_target (self, head);
  return TRUE;
}

gboolean
plateau_script_read_head (const PlateauScript *self, int offset, PlateauScriptHead *head)
{
  gboolean arrow = TRUE;
  int at = offset;
  int before;

  *head = (PlateauScriptHead){ -1, -1, -1, -1 };
  if (offset < 0 || plateau_script_is_inside_word (self, offset))
    return FALSE;

  /* Forward to the parameters, then back over what belongs to them. */
  while (at - offset < MAX_HEAD && is_modifier (self, at) && !is_arrow (self, next (self, at)))
    at = next (self, at);
  if (HAS_WORD (self, at, "class") && !is_any (self, next (self, at), "("))
    return read_class_head (self, at, head);
  if (is_letter (self, at) && !is_arrow (self, next (self, at)))
    at = next (self, at);
  if (is_any (self, at, "<"))
    at = next (self, MAX (at, find_pair (self, at, 1, "<>", MAX_HEAD)));
  if (is_any (self, at, "(") ? !has_body (self, at, &arrow)
                             : !is_letter (self, at) || !is_arrow (self, next (self, at)))
    return FALSE;

  head->start = at;
  before = previous (self, at);
  if (is_any (self, before, ">") && !is_arrow (self, before - 1)
      && find_pair (self, before, -1, "><", MAX_HEAD) >= 0)
    head->start = find_pair (self, before, -1, "><", MAX_HEAD);

  before = previous (self, head->start);
  head->named =
      !arrow && is_letter (self, before)
      && !HAS_WORD (self, before, "function", "async", "default", "if", "for", "while", "switch");
  if (head->named)
    {
      set_name (self, head, before);
      head->start = before;
    }
  while (at - head->start < MAX_HEAD && is_modifier (self, previous (self, head->start)))
    head->start = previous (self, head->start);
  if (!head->named)
    read_target (self, head);
  return TRUE;
}

int
plateau_script_find_class (const PlateauScript *self, int offset)
{
  int brace = offset;

  for (int depth = 1; depth > 0;)
    {
      if (--brace < 0 || offset - brace > MAX_CLASS)
        return -1;
      depth += (char_at (self, brace) == '}') - (char_at (self, brace) == '{');
    }
  for (int at = previous (self, brace);
       at >= 0 && brace - at < MAX_HEAD && !is_any (self, at, ";{}"); at = previous (self, at))
    if (HAS_WORD (self, at, "class"))
      return at;
  return -1;
}

char *
plateau_script_dup_text (const PlateauScript *self, int start, int end)
{
  return g_utf16_to_utf8 (self->text + start, end - start, NULL, NULL, NULL);
}
