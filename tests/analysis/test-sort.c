/* SPDX-License-Identifier: GPL-3.0-or-later */
#include <math.h>

#include "plateau-sort.h"

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  guint64 left = ((const PlateauKeyed *)a)->key;
  guint64 right = ((const PlateauKeyed *)b)->key;

  return (left > right) - (left < right);
}

/* GLib's sort is stable too. */
static void
check_sort (guint32 n_entries, guint64 mask)
{
  g_autoptr (GArray) expected = g_array_new (FALSE, FALSE, sizeof (PlateauKeyed));
  g_autofree PlateauKeyed *entries = g_new (PlateauKeyed, n_entries);

  for (guint32 i = 0; i < n_entries; i++)
    {
      guint64 high = (guint32)g_test_rand_int ();

      entries[i] = (PlateauKeyed){ (high << 32 | (guint32)g_test_rand_int ()) & mask, i };
      g_array_append_val (expected, entries[i]);
    }
  g_array_sort (expected, compare_keys);
  plateau_sort_keyed (entries, n_entries);
  for (guint32 i = 0; i < n_entries; i++)
    g_assert_cmpuint (entries[i].item, ==, g_array_index (expected, PlateauKeyed, i).item);
}

static void
test_keyed (void)
{
  static const guint32 sizes[] = { 0, 1, 2, 48, 49, 300, 5000 };
  static const guint64 masks[] = { 0, 1, 0x1ff, 0x8000000100000180, 0x1fff00001fff, G_MAXUINT64 };

  for (gsize size = 0; size < G_N_ELEMENTS (sizes); size++)
    for (gsize mask = 0; mask < G_N_ELEMENTS (masks); mask++)
      check_sort (sizes[size], masks[mask]);
}

static void
test_descending (void)
{
  static const double numbers[] = { HUGE_VAL, -1e300, 2, -1.5, 1, -5e-324, 0 };

  for (gsize i = 1; i < G_N_ELEMENTS (numbers); i++)
    g_assert_cmpuint (plateau_key_by_magnitude (numbers[i - 1]), <,
                      plateau_key_by_magnitude (numbers[i]));
  g_assert_cmpuint (plateau_key_by_magnitude (-0.0), ==, plateau_key_by_magnitude (0));
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/sort/keyed", test_keyed);
  g_test_add_func ("/sort/descending", test_descending);
  return g_test_run ();
}
