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
#define MAX_PATH_LENGTH ((gsize)4096)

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
  g_set_error (&self->error, PLATEAU_ERROR,
               self->is_truncated ? PLATEAU_ERROR_TRUNCATED : PLATEAU_ERROR_MALFORMED,
               _ ("%s (line %zu, column %zu)"), cause, self->line, self->error_column);
  stop (self);
}

static void
warn (PlateauJson *self, const char *message)
{
  PlateauBuilder *builder = self->input != NULL ? plateau_input_get_builder (self->input) : NULL;

  if (builder != NULL && self->error == NULL)
    plateau_builder_warn (builder, message, _ ("line %zu, column %zu"), self->line,
                          (gsize)(get_offset (self) - self->line_offset + 1));
}

/* Consumes @length bytes that are not JSON. A copy of the text gets @valid in their place. */
static void
mend (PlateauJson *self, gsize length, const char *valid)
{
  if (self->raw != NULL)
    {
      plateau_column_append (self->raw, self->raw_start, self->window->at - self->raw_start);
      plateau_column_append (self->raw, valid, strlen (valid));
    }
  self->window->at += length;
  self->raw_start = self->window->at;
}

static gboolean
refill (PlateauJson *self)
{
  gboolean at_value = self->window->at == self->value_start;
  gboolean added;

  if (self->input == NULL || self->error != NULL)
    return FALSE;

  if (self->raw != NULL)
    plateau_column_append (self->raw, self->raw_start, self->window->at - self->raw_start);
  added = plateau_input_refill (self->input);
  self->raw_start = self->window->at;
  self->value_start = at_value ? self->window->at : NULL;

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
fail_truncated (PlateauJson *self)
{
  self->is_truncated |= self->error == NULL;
  plateau_json_fail (self, _ ("The JSON is cut short"));
}

void
plateau_json_fail_syntax (PlateauJson *self, const char *cause)
{
  if (have (self, 1))
    plateau_json_fail (self, "%s", cause);
  else
    fail_truncated (self);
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

gsize
plateau_json_measure_non_finite (PlateauJson *self)
{
  static const char *const words[] = { "infinity", "inf", "nan" };
  gsize sign = *self->window->at == '-';

  if (!have (self, sign + 1) || !g_ascii_isalpha (self->window->at[sign]))
    return 0;

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    for (gsize n = 0;; n++)
      if (words[i][n] == '\0')
        return sign + n;
      else if (!have (self, sign + n + 1))
        {
          fail_truncated (self);
          return 0;
        }
      else if (g_ascii_tolower (self->window->at[sign + n]) != words[i][n])
        break;
  return 0;
}

void
plateau_json_scan_null (PlateauJson *self)
{
  gsize length = plateau_json_at_non_finite (self) ? plateau_json_measure_non_finite (self) : 0;

  if (length == 0)
    {
      plateau_json_scan_word (self, "null");
      return;
    }

  warn (self, _ ("A NaN or an infinity was read as a missing value"));
  mend (self, length, "null");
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

static const char escape_letters[] = "\"\\/bfnrt";

/* Whether the backslash at @offset starts no escape of JSON's. FALSE if the text ends first. */
static gboolean
is_stray_backslash (PlateauJson *self, gsize offset)
{
  if (!have (self, offset + 2))
    return FALSE;
  if (self->window->at[offset + 1] != 'u')
    return memchr (escape_letters, self->window->at[offset + 1], sizeof escape_letters - 1) == NULL;

  for (gsize i = offset + 2; i < offset + ESCAPE_LENGTH && have (self, i + 1); i++)
    if (!g_ascii_isxdigit (self->window->at[i]))
      return TRUE;
  return FALSE;
}

/* Looks through the rest of the string, as far as a path can reach. */
static gboolean
find_stray_backslash (PlateauJson *self)
{
  for (gsize i = 0; i < MAX_PATH_LENGTH && have (self, i + 1) && self->window->at[i] != '"'; i++)
    if (self->window->at[i] == '\\' && is_stray_backslash (self, i++))
      return TRUE;
  return FALSE;
}

/* What is known of the string that is being read. */
typedef struct
{
  gboolean is_kept;
  gboolean was_searched; /* for a stray backslash */
  gboolean is_path;      /* it has one */
  gboolean has_control;
} StringState;

/* Some writers do not escape Windows paths. One stray backslash shows that, and then the \n in
 * "torch\nn\module.py" is no line feed either. */
static gboolean
is_literal_backslash (PlateauJson *self, StringState *string)
{
  char next = (char)(have (self, 2) ? self->window->at[1] : '\0');
  gboolean is_ambiguous = next != 'u' && g_ascii_isalpha (next);
  gboolean is_stray = is_stray_backslash (self, 0);

  if (!is_stray && is_ambiguous && string->is_kept && !string->was_searched)
    {
      string->was_searched = TRUE;
      is_stray = find_stray_backslash (self);
    }
  if (is_stray && !string->is_path)
    warn (self, _ ("Backslashes that are not escaped were kept as they are"));
  string->is_path |= is_stray;
  return self->error == NULL && (is_stray || (is_ambiguous && string->is_path));
}

static gunichar
scan_escape (PlateauJson *self, StringState *string)
{
  static const char meanings[] = "\"\\/\b\f\n\r\t";
  const char *letter;
  int first;
  int second;

  if (is_literal_backslash (self, string))
    {
      mend (self, 1, "\\\\");
      return '\\';
    }

  letter = have (self, 2) ? strchr (escape_letters, self->window->at[1]) : NULL;
  if (letter != NULL)
    {
      self->window->at += 2;
      return meanings[letter - escape_letters];
    }

  first = peek_code_unit (self);
  if (first < 0)
    {
      fail_truncated (self);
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

static gunichar
scan_control (PlateauJson *self, StringState *string)
{
  guchar c = *self->window->at;
  char escape[ESCAPE_LENGTH + 1];

  /* Zeros are what a crash leaves in a file, and no writer's slip. */
  if (c == '\0')
    {
      plateau_json_fail (self, _ ("A string holds a zero byte"));
      return 0;
    }

  if (!string->has_control)
    warn (self, _ ("A control character that is not escaped was kept as it is"));
  string->has_control = TRUE;
  g_snprintf (escape, sizeof escape, "\\u%04x", c);
  mend (self, 1, escape);
  if (c == '\n')
    {
      self->line++;
      self->line_offset = get_offset (self);
    }
  return c;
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
  StringState string = { .is_kept = text != NULL || self->raw != NULL };
  gsize limit = string.is_kept ? PLATEAU_MAX_TOKEN_LENGTH : G_MAXSIZE;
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
      else
        {
          char utf8[6];
          int length =
              g_unichar_to_utf8 ((*at == '\\' ? scan_escape : scan_control) (self, &string), utf8);

          n_bytes += length;
          if (text != NULL)
            plateau_column_append (text, utf8, length);
        }
    }

  if (!closed)
    fail_truncated (self);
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
            fail_truncated (self);
          return FALSE;
        }
    }

  number->length = end - number->text;
  self->window->at = end;
  return TRUE;
}

gboolean
plateau_json_parse_quoted_number (PlateauJson *self,
                                  const char *text,
                                  gsize length,
                                  PlateauJsonNumber *number)
{
  if (parse_number (text, text + length, number) != text + length)
    {
      plateau_json_fail (self, _ ("Expected a number"));
      return FALSE;
    }

  number->length = length;
  warn (self, _ ("A number in quotes was read as a number"));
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

  if (number->text == self->string.data)
    return g_ascii_strtod (number->text, NULL);

  self->string.len = 0;
  if (!plateau_column_append (&self->string, number->text, number->length)
      || !plateau_column_append (&self->string, "", 1))
    return 0;

  return g_ascii_strtod (self->string.data, NULL);
}
