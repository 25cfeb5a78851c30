/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "config.h"

#include <glib/gi18n-lib.h>
#include <math.h>

#include "plateau-error.h"
#include "plateau-json-scanner.h"
#include "plateau-json-words.h"
#include "plateau-limits.h"

#define IS_DIGIT(c) ((guchar)((c) - '0') < 10)
#define ESCAPE_LENGTH ((gsize)6) /* of \uXXXX */

static guint64
get_offset (const PlateauJson *self)
{
  return self->input != NULL ? plateau_input_get_offset (self->input)
                             : (guint64)(self->window->at - self->text);
}

static void
stop (PlateauJson *self)
{
  self->own_window.at = self->own_window.end = "";
  self->window = &self->own_window;
  self->raw = NULL;
}

void
plateau_json_fail (PlateauJson *self, const char *format, ...)
{
  g_autofree char *cause = NULL;
  va_list args;

  if (self->error != NULL)
    return;

  va_start (args, format);
  cause = g_strdup_vprintf (format, args);
  va_end (args);
  self->error_column = get_offset (self) - self->line_offset + 1;
  g_set_error (&self->error, PLATEAU_ERROR, PLATEAU_ERROR_MALFORMED,
               _ ("%s (line %zu, column %zu)"), cause, self->line, self->error_column);
  stop (self);
}

static gboolean
refill (PlateauJson *self)
{
  gboolean added;

  if (self->input == NULL || self->error != NULL)
    return FALSE;

  if (self->raw != NULL)
    plateau_column_append (self->raw, self->raw_start, self->window->at - self->raw_start);
  added = plateau_input_refill (self->input);
  self->raw_start = self->window->at;

  if (!added && !plateau_input_check (self->input, &self->error))
    stop (self);
  return added;
}

static inline gboolean
have (PlateauJson *self, gsize length)
{
  while ((gsize)(self->window->end - self->window->at) < length)
    if (!refill (self))
      return FALSE;
  return TRUE;
}

static void
fail_cut_short (PlateauJson *self)
{
  self->is_cut |= self->error == NULL;
  plateau_json_fail (self, _ ("The JSON is cut short"));
}

void
plateau_json_fail_syntax (PlateauJson *self, const char *cause)
{
  if (have (self, 1))
    plateau_json_fail (self, "%s", cause);
  else
    fail_cut_short (self);
}

int
plateau_json_scan_space (PlateauJson *self)
{
  while (have (self, 1))
    {
      guchar c = *self->window->at;

      if (c != ' ' && c != '\n' && c != '\t' && c != '\r')
        return c;

      self->window->at++;
      if (c == '\n')
        {
          self->line++;
          self->line_offset = get_offset (self);
        }
    }
  return PLATEAU_JSON_END;
}

void
plateau_json_scan_word (PlateauJson *self, const char *word)
{
  for (; *word != '\0'; word++, self->window->at++)
    if (!have (self, 1) || *self->window->at != *word)
      {
        plateau_json_fail_syntax (self, _ ("Expected a JSON value"));
        return;
      }
}

/* The code unit of the \uXXXX that starts here, or -1. */
static int
peek_code_unit (PlateauJson *self)
{
  int unit = 0;

  if (!have (self, ESCAPE_LENGTH) || memcmp (self->window->at, "\\u", 2) != 0)
    return -1;

  for (gsize i = 2; i < ESCAPE_LENGTH; i++)
    {
      int digit = g_ascii_xdigit_value (self->window->at[i]);

      if (digit < 0)
        return -1;
      unit = unit * 16 + digit;
    }
  return unit;
}

static gunichar
scan_escape (PlateauJson *self)
{
  static const char letters[] = "\"\\/bfnrt";
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter;
  int first;
  int second;

  if (!have (self, 2) || (self->window->at[1] == 'u' && !have (self, ESCAPE_LENGTH)))
    {
      fail_cut_short (self);
      return 0;
    }

  letter = memchr (letters, self->window->at[1], sizeof letters - 1);
  if (letter != NULL)
    {
      self->window->at += 2;
      return meanings[letter - letters];
    }

  first = peek_code_unit (self);
  if (first < 0)
    {
      plateau_json_fail (self, _ ("A string has an invalid escape"));
      return 0;
    }

  self->window->at += ESCAPE_LENGTH;
  if ((first & 0xf800) != 0xd800)
    return first;

  /* JavaScript strings may hold half a surrogate pair. */
  second = peek_code_unit (self);
  if (first >= 0xdc00 || second < 0xdc00 || second > 0xdfff)
    return 0xfffd;

  self->window->at += ESCAPE_LENGTH;
  return 0x10000 + ((first & 0x3ff) << 10) + (second & 0x3ff);
}

static void
fail_too_long (PlateauJson *self)
{
  plateau_json_fail (self, _ ("A string or a number is longer than the limit of %d MiB"),
                     (int)(PLATEAU_MAX_TOKEN_LENGTH >> 20));
}

void
plateau_json_scan_string (PlateauJson *self, PlateauColumn *text)
{
  /* One that is passed over takes no memory, and may be a whole system trace. */
  gsize limit = text != NULL || self->raw != NULL ? PLATEAU_MAX_TOKEN_LENGTH : G_MAXSIZE;
  gsize n_bytes = 0;
  gboolean closed = FALSE;

  self->window->at++;
  while (!closed && have (self, 1))
    {
      const char *at = self->window->at;
      const char *end = self->window->end;

      while (end - at >= WORD_SIZE && word_count_plain (word_load (at)) == WORD_SIZE)
        at += WORD_SIZE;
      while (at < end && *at != '"' && *at != '\\' && (guchar)*at >= ' ')
        at++;
      n_bytes += at - self->window->at;
      if (G_UNLIKELY (n_bytes > limit))
        {
          fail_too_long (self);
          return;
        }
      if (text != NULL)
        plateau_column_append (text, self->window->at, at - self->window->at);
      self->window->at = at;
      if (at == end)
        continue;

      if (*at == '"')
        {
          self->window->at++;
          closed = TRUE;
        }
      else if (*at == '\\')
        {
          char utf8[6];
          int length = g_unichar_to_utf8 (scan_escape (self), utf8);

          n_bytes += length;
          if (text != NULL)
            plateau_column_append (text, utf8, length);
        }
      else
        plateau_json_fail (self, _ ("A string holds a control character"));
    }

  if (!closed)
    fail_cut_short (self);
}

/* Returns NULL if there is no digit. */
static inline const char *
take_digits (const char *at, const char *end, guint64 *value, gboolean *overflowed)
{
  const char *start = at;
  guint64 digits = *value;

  /* Below that bound, eight more digits cannot overflow. */
  while (end - at >= WORD_SIZE && digits < G_MAXUINT64 / word_powers_of_ten[WORD_SIZE])
    {
      guint length = word_count_digits (word_load (at));
      guint32 more;

      if (length == 0 || !word_read_digits (word_load (at), length, &more))
        break;
      digits = digits * word_powers_of_ten[length] + more;
      at += length;
      if (length < WORD_SIZE)
        break;
    }

  for (; at < end && IS_DIGIT (*at); at++)
    {
      if (G_UNLIKELY (digits > (G_MAXUINT64 - 9) / 10))
        *overflowed = TRUE;
      digits = digits * 10 + (*at - '0');
    }
  *value = digits;
  return at > start ? at : NULL;
}

/* Returns where the number ends, or NULL if it is not valid. */
static const char *
parse_number (const char *at, const char *end, PlateauJsonNumber *number)
{
  const char *start;
  gint64 exponent = 0;

  *number = (PlateauJsonNumber){ .text = at, .negative = at < end && *at == '-' };
  start = at + number->negative;
  at = take_digits (start, end, &number->digits, &number->overflowed);
  if (at == NULL || (*start == '0' && at - start > 1))
    return NULL;

  if (at < end && *at == '.')
    {
      start = at + 1;
      at = take_digits (start, end, &number->digits, &number->overflowed);
      if (at == NULL)
        return NULL;
      exponent = start - at;
    }

  if (at < end && (*at == 'e' || *at == 'E'))
    {
      gboolean negative = ++at < end && *at == '-';
      guint64 written = 0;

      at += negative || (at < end && *at == '+');
      at = take_digits (at, end, &written, &number->overflowed);
      number->overflowed |= written > G_MAXINT16;
      exponent += (negative ? -1 : 1) * (gint64)MIN (written, G_MAXINT16);
    }

  number->exponent = (int)MAX (exponent, G_MININT);
  return at;
}

/* Brings all that could belong to the number into the window. FALSE if the input ends with it. */
static gboolean
have_whole_number (PlateauJson *self)
{
  static const char others[] = { '+', '-', '.', 'e', 'E' };

  for (gsize i = 0; have (self, i + 1); i++)
    if (!IS_DIGIT (self->window->at[i])
        && memchr (others, self->window->at[i], sizeof others) == NULL)
      return TRUE;
    else if (i == PLATEAU_MAX_TOKEN_LENGTH)
      fail_too_long (self);
  return FALSE;
}

gboolean
plateau_json_scan_number (PlateauJson *self, PlateauJsonNumber *number)
{
  const char *end = parse_number (self->window->at, self->window->end, number);

  if (G_UNLIKELY (end == NULL || end == self->window->end))
    {
      gboolean followed = have_whole_number (self);

      end = parse_number (self->window->at, self->window->end, number);
      /* Within a container, a number that ends the text may have lost digits. */
      if (end == NULL || (!followed && self->depth > 0))
        {
          if (followed)
            plateau_json_fail (self, _ ("A number is not valid"));
          else
            fail_cut_short (self);
          return FALSE;
        }
    }

  number->length = end - number->text;
  self->window->at = end;
  return TRUE;
}

#ifdef __SIZEOF_INT128__
/* The double nearest to a quotient. Neither operand is 0. */
static double
divide (guint64 dividend, guint64 divisor)
{
  int up = __builtin_clzll (dividend);
  int down = __builtin_clzll (divisor);
  __uint128_t wide = (__uint128_t)(dividend << up) << 62;
  gint64 quotient = (gint64)(wide / (divisor << down));

  /* It has bits to spare, so the last can stand for the remainder when it is rounded. */
  quotient |= (__uint128_t)quotient * (divisor << down) != wide;
  return ldexp ((double)quotient, down - up - 62);
}
#endif

double
plateau_json_number_to_double (PlateauJson *self, const PlateauJsonNumber *number)
{
  static const double powers[] = { 1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22 };
  double value = (double)number->digits;

  /* Both operands are exact, so the one rounding gives the nearest double. */
  if (!number->overflowed && number->digits <= G_GUINT64_CONSTANT (1) << 53
      && number->exponent >= -22 && number->exponent <= 22)
    {
      value = number->exponent < 0 ? value / powers[-number->exponent]
                                   : value * powers[number->exponent];
      return number->negative ? -value : value;
    }

#ifdef __SIZEOF_INT128__
  /* Times are often written with all 17 digits. */
  if (!number->overflowed && number->exponent <= 0 && number->exponent >= -19)
    {
      value = divide (number->digits, (guint64)powers[-number->exponent]);
      return number->negative ? -value : value;
    }
#endif

  self->string.len = 0;
  if (!plateau_column_append (&self->string, number->text, number->length)
      || !plateau_column_append (&self->string, "", 1))
    return 0;

  return g_ascii_strtod (self->string.data, NULL);
}
