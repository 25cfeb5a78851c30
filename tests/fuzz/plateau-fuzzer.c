/* SPDX-License-Identifier: GPL-3.0-or-later */
/* What libFuzzer calls. It leaves options that start with two dashes to us. */
#include <locale.h>
#include <stdlib.h>

#include "plateau-fuzz.h"

int LLVMFuzzerInitialize (int *argc, char ***argv);
int LLVMFuzzerTestOneInput (const guint8 *data, gsize size);
gsize LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize room, guint seed);
gsize LLVMFuzzerMutate (guint8 *data, gsize size, gsize room);

static const PlateauFuzzTarget *target;
static gboolean all_variations;

/* GLib's own way to die is a trap, for which libFuzzer saves no input. */
static GLogWriterOutput
abort_on_warning (GLogLevelFlags level, const GLogField *fields, gsize n_fields, gpointer data)
{
  if (level & (G_LOG_LEVEL_ERROR | G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING))
    {
      g_log_writer_standard_streams (level, fields, n_fields, data);
      abort ();
    }
  return G_LOG_WRITER_HANDLED;
}

int
LLVMFuzzerInitialize (int *argc, char ***argv)
{
  for (int i = 1; i < *argc; i++)
    {
      const char *argument = (*argv)[i];

      all_variations |= g_str_equal (argument, "--all-variations");
      for (const PlateauFuzzTarget *each = plateau_fuzz_targets; each->name != NULL; each++)
        if (g_str_has_prefix (argument, "--target=")
            && g_str_equal (argument + strlen ("--target="), each->name))
          target = each;
    }
  if (target == NULL)
    {
      g_printerr ("Give --target=NAME, with the name of a folder in tests/fuzz/seeds\n");
      exit (2);
    }

  setlocale (LC_ALL, "C.UTF-8");
  g_log_set_writer_func (abort_on_warning, NULL, NULL);
  return 0;
}

int
LLVMFuzzerTestOneInput (const guint8 *data, gsize size)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (data, size);
  guint chosen = g_bytes_hash (bytes) % PLATEAU_FUZZ_N_VARIATIONS;

  for (guint i = 0; i < PLATEAU_FUZZ_N_VARIATIONS; i++)
    if ((all_variations || i == chosen) && !plateau_fuzz_run (target, (const char *)data, size, i))
      break;
  return 0;
}

/* Most changes to bytes only break the syntax. Half of ours put another number in a number's place,
 * which reaches the code behind the parser. */
gsize
LLVMFuzzerCustomMutator (guint8 *data, gsize size, gsize room, guint seed)
{
  g_auto (GStrv) numbers =
      g_strsplit ("0 1 2 3 4 7 -1 -2 0.5 255 65536 1000000 2147483647 2147483648 4294967294 "
                  "4294967295 4294967296 9007199254740993 9223372036854775807 -9223372036854775808 "
                  "18446744073709551615 9e9 9e12 -9e12 9e15 4e18 1e30 1e308 -1e308 1e999 1e-9 "
                  "1e-300 5e-324 null \"\" [] {}",
                  " ", -1);
  g_autoptr (GRand) dice = g_rand_new_with_seed (seed);
  const char *number = numbers[g_rand_int (dice) % g_strv_length (numbers)];
  gsize length = strlen (number);
  gsize start = g_rand_int (dice) % (size + 1);
  gsize end;

  while (start < size && !g_ascii_isdigit (data[start]))
    start++;
  if (start == size || size + length > room || g_rand_boolean (dice))
    return LLVMFuzzerMutate (data, size, room);

  for (end = start; end < size && (g_ascii_isdigit (data[end]) || data[end] == '.');)
    end++;
  while (start > 0 && (g_ascii_isdigit (data[start - 1]) || data[start - 1] == '.'))
    start--;
  memmove (data + start + length, data + end, size - end);
  for (gsize i = 0; i < length; i++)
    data[start + i] = number[i];
  return size - (end - start) + length;
}
