/* SPDX-License-Identifier: GPL-3.0-or-later */
#pragma once

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "plateau-json-words.h"

#define BLOCK_SIZE 64

/* find_commas() for any processor. */
static inline guint64
find_commas_by_words (const char *block)
{
  guint64 commas = 0;

  for (guint i = 0; i < BLOCK_SIZE; i += WORD_SIZE)
    {
      guint64 others = word_load (block + i) ^ EACH_BYTE (',');
      guint64 marks =
          ~(((others & EACH_BYTE (0x7f)) + EACH_BYTE (0x7f)) | others) & EACH_BYTE (0x80);

      commas |= marks * G_GUINT64_CONSTANT (0x0002040810204081) >> 56 << i;
    }
  return commas;
}

/* A bit for each comma in the block. Finding them first lets the processor convert several numbers
 * at once, since none waits for the length of the one before. */
static inline guint64
find_commas (const char *block)
{
#ifdef __SSE2__
  guint64 commas = 0;

  for (guint i = 0; i < BLOCK_SIZE; i += sizeof (__m128i))
    commas |= (guint64)_mm_movemask_epi8 (
                  _mm_cmpeq_epi8 (_mm_loadu_si128 ((const void *)(block + i)), _mm_set1_epi8 (',')))
              << i;
  return commas;
#else
  return find_commas_by_words (block);
#endif
}
