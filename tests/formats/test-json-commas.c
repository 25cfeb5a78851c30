/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-json-commas.h"

static void
check_block (const char *block)
{
  guint64 expected = 0;

  for (guint i = 0; i < BLOCK_SIZE; i++)
    expected |= (guint64)(block[i] == ',') << i;
  g_assert_cmphex (find_commas (block), ==, expected);
  g_assert_cmphex (find_commas_by_words (block), ==, expected);
}

/* A carry from one byte into the next would show beside a comma. */
static void
test_every_byte_in_every_place (void)
{
  char block[BLOCK_SIZE];

  for (int byte = 0; byte <= G_MAXUINT8; byte++)
    for (guint place = 0; place < BLOCK_SIZE; place++)
      {
        memset (block, byte, sizeof block);
        block[place] = ',';
        check_block (block);
        memset (block, ',', sizeof block);
        block[place] = (char)byte;
        check_block (block);
      }
}

static void
test_random_text_at_every_alignment (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char text[1 << 16];

  for (gsize i = 0; i < sizeof text; i++)
    text[i] = (char)(g_rand_boolean (random) ? ',' : g_rand_int (random));
  for (gsize i = 0; i + BLOCK_SIZE <= sizeof text; i++)
    check_block (text + i);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/json/commas/every-byte-in-every-place", test_every_byte_in_every_place);
  g_test_add_func ("/json/commas/random-text-at-every-alignment",
                   test_random_text_at_every_alignment);
  return g_test_run ();
}
