/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-chrome-value.h"

#define MAX_EXPONENT 1000
#define MAX_SHIFT 18 /* the highest power of ten in a gint64 */
#define DIGITS "0123456789"

/* Keeps the first @n_kept digits, with zeros after the last, and rounds by the next. */
static gboolean
round_digits (const char *at, const char *end, gint64 n_kept, gint64 *value)
{
  *value = 0;
  for (gint64 i = 0; i <= n_kept; i++)
    {
      int digit;

      at += at < end && *at == '.';
      digit = at < end ? *at++ - '0' : 0;
      if (i == n_kept)
        *value += digit >= 5;
      else if (*value < CHROME_LATEST / 10)
        *value = *value * 10 + digit;
      else
        return FALSE;
    }
  return TRUE;
}

gint64
plateau_chrome_parse_time (PlateauJson *json, const char *text)
{
  const char *digits = text + (*text == '-');
  gsize n_whole = strspn (digits, DIGITS);
  const char *end = digits + n_whole;
  gint64 exponent = 0;
  gint64 value = 0;

  if (*text == '\0')
    return CHROME_NO_TIME;
  if (*end == '.')
    end += 1 + strspn (end + 1, DIGITS);

  if (n_whole == 0
      || (*end != '\0'
          && (g_ascii_tolower (*end) != 'e'
              || !g_ascii_string_to_signed (end + 1, 10, -MAX_EXPONENT, MAX_EXPONENT, &exponent,
                                            NULL))))
    plateau_json_fail (json, _ ("A time is not a number"));
  else if (!round_digits (digits, end, (gint64)n_whole + exponent + 3, &value))
    plateau_json_fail (json, _ ("A time is too large to be in microseconds"));
  return digits == text ? value : -value;
}

/* Nearly every time has few enough digits for whole-number arithmetic. FALSE for the others. */
static gboolean
scale_time (const PlateauJsonNumber *number, gint64 *time)
{
  guint64 value = number->digits;
  guint64 divisor = 1;
  int shift = number->exponent;

  if (number->overflowed || number->negative || shift > 0 || shift < -MAX_SHIFT)
    return FALSE;

  for (shift += 3; shift > 0 && value < CHROME_LATEST / 10; shift--)
    value *= 10;
  for (; shift < 0; shift++)
    divisor *= 10;
  if (divisor > 1)
    value = value / divisor + (value % divisor >= divisor / 2);
  *time = (gint64)value;
  return shift == 0 && value < CHROME_LATEST - 10;
}

gint64
plateau_chrome_read_time (PlateauJson *json)
{
  g_autofree char *text = NULL;
  PlateauJsonNumber number;
  gint64 time;

  if (!plateau_json_read_number (json, &number))
    return plateau_chrome_parse_time (json, plateau_json_read_string (json, NULL));
  if (scale_time (&number, &time))
    return time;

  text = g_strndup (number.text, number.length);
  return plateau_chrome_parse_time (json, text);
}

gint64
plateau_chrome_add_times (gint64 a, gint64 b)
{
  return CLAMP (a + b, CHROME_EARLIEST, CHROME_LATEST);
}
