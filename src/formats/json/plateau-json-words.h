/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#include <glib.h>
#include <string.h>

/* Looks at eight bytes of text at once. The first is the word's lowest. */

#define WORD_SIZE 8
#define EACH_BYTE(byte) (G_GUINT64_CONSTANT (0x0101010101010101) * (byte))

static const guint32 word_powers_of_ten[WORD_SIZE + 1] = { 1,       10,       100,
                                                           1000,    10000,    100000,
                                                           1000000, 10000000, 100000000 };

static inline guint64
word_load (const char *at)
{
  guint64 word;

  memcpy (&word, at, sizeof word);
  return GUINT64_FROM_LE (word);
}

/* How many bytes come before the first that has its top bit set in @marks. */
static inline guint
word_count_unmarked (guint64 marks)
{
  marks &= EACH_BYTE (0x80);
  return marks != 0 ? (guint)__builtin_ctzll (marks) / 8 : WORD_SIZE;
}

/* How many digits @word starts with. */
static inline guint
word_count_digits (guint64 word)
{
  guint64 values = word ^ EACH_BYTE ('0');

  return word_count_unmarked ((values + EACH_BYTE (0x80 - 10)) | values);
}

/* How many bytes come before the first quote, backslash or control character. */
static inline guint
word_count_plain (guint64 word)
{
  /* Flipping one bit puts the quote right after the control characters. */
  return word_count_unmarked (
      (((word ^ EACH_BYTE (2)) - EACH_BYTE (0x21)) | ((word ^ EACH_BYTE ('\\')) - EACH_BYTE (1)))
      & ~word);
}

/* Whether the first @length bytes, from 1 to 8, are digits; if so, @value is their number. */
static inline gboolean
word_read_digits (guint64 word, gsize length, guint32 *value)
{
  guint64 digits = (word ^ EACH_BYTE ('0')) << (64 - 8 * length);

  if (((digits + EACH_BYTE (0x80 - 10)) | digits) & EACH_BYTE (0x80))
    return FALSE;

  /* Neighbours are joined to pairs, fours and eights. */
  digits = (digits * (10 << 8 | 1) >> 8) & G_GUINT64_CONSTANT (0x00ff00ff00ff00ff);
  digits = (digits * (100 << 16 | 1) >> 16) & G_GUINT64_CONSTANT (0x0000ffff0000ffff);
  *value = digits * (G_GUINT64_CONSTANT (10000) << 32 | 1) >> 32;
  return TRUE;
}

/* Reads the whole number that the word at @at starts with. Returns how many digits it has: 0 if
 * there are over seven, or JSON does not allow them. */
static inline guint
word_read_number (const char *at, guint32 *value)
{
  guint64 word = word_load (at);
  guint length = word_count_digits (word);

  if (length == 0 || length == WORD_SIZE || (*at == '0' && length > 1))
    return 0;
  return word_read_digits (word, length, value) ? length : 0;
}
