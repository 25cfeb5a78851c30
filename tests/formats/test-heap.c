/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-test-load.h"

#define HEAPTRACK "heaptrack"
#define MASSIF "massif"

static const PlateauFrame *
find_frame (const PlateauProfile *profile, const char *name)
{
  for (guint32 i = 0; i < profile->n_frames; i++)
    if (plateau_profile_function_is_called (profile, profile->frames[i].function, name))
      return &profile->frames[i];
  g_assert_not_reached ();
}

/* The small seed of a fuzz target, with the first @from replaced unless that is NULL. */
static char *
read_changed (const char *name, const char *from, const char *to)
{
  g_autofree char *text = NULL;
  GString *changed;

  g_assert_true (g_file_get_contents (
      g_test_get_filename (G_TEST_DIST, "fuzz", "seeds", name, "small", NULL), &text, NULL, NULL));
  changed = g_string_new (text);
  if (from != NULL)
    g_assert_cmpuint (g_string_replace (changed, from, to, 1), ==, 1);
  return g_string_free (changed, FALSE);
}

static PlateauProfile *
load_changed (const char *name, const char *from, const char *to)
{
  g_autofree char *text = read_changed (name, from, to);

  return plateau_test_load_text (text);
}

static void
assert_refused (const char *name, const char *from, const char *to, int code, const char *part)
{
  g_autofree char *text = read_changed (name, from, to);

  plateau_test_assert_refused (text, code, part);
}

static void
test_recordings (void)
{
  g_autoptr (PlateauProfile) heaptrack = plateau_test_load ("heaptrack/indexer.gz");
  g_autoptr (PlateauProfile) massif = plateau_test_load ("massif/cart.out.gz");

  g_assert_null (heaptrack->warnings[0]);
  g_assert_cmpfloat (plateau_test_self (heaptrack, NULL, NULL), ==, 84337);
  g_assert_cmpfloat (plateau_test_self (heaptrack, "leaked", "rank_documents"), ==, 6000);
  g_assert_cmpfloat (plateau_test_self (heaptrack, "allocated", NULL), ==, 409544);
  g_assert_cmpfloat (plateau_test_self (heaptrack, "temporary", "tokenize"), ==, 1173);

  g_assert_null (massif->warnings[0]);
  g_assert_false (massif->has_times);
  g_assert_cmpfloat (plateau_test_self (massif, NULL, NULL), ==, 1425754);
  g_assert_cmpfloat (plateau_test_total (massif, NULL, "main"), ==, 1316250);
  g_assert_false (find_frame (massif, "shop::category_tree(int)")->inlined);
}

static void
test_heaptrack (void)
{
  g_autoptr (PlateauProfile) profile = load_changed (HEAPTRACK, NULL, NULL);
  const PlateauCounter *heap = &profile->counters[0];

  /* Not the 30 bytes that this stack has at its own peak. */
  g_assert_cmpfloat (plateau_test_self (profile, "peak", "0x50"), ==, 10);
  g_assert_cmpfloat (plateau_test_self (profile, "peak", "page"), ==, 200);
  g_assert_cmpfloat (plateau_test_total (profile, "peak", "grow"), ==, 200);
  g_assert_cmpfloat (plateau_test_total (profile, "peak", "_start"), ==, 0);
  g_assert_cmpfloat (plateau_test_self (profile, "leaked", NULL), ==, 30);
  g_assert_cmpfloat (plateau_test_self (profile, "allocated", NULL), ==, 240);
  g_assert_cmpfloat (plateau_test_self (profile, "allocations", NULL), ==, 6);
  g_assert_cmpfloat (plateau_test_self (profile, "temporary", NULL), ==, 1);
  g_assert_true (find_frame (profile, "page")->inlined);
  g_assert_cmpuint (find_frame (profile, "grow")->line, ==, 30);

  g_assert_cmpint (profile->duration, ==, 30000000);
  g_assert_cmpfloat (heap->value[0], ==, 210);
  g_assert_cmpfloat (heap->value[heap->n_points - 1], ==, 30);
  g_assert_cmpfloat (profile->counters[1].value[0], ==, 8192);
}

static void
test_heaptrack_variants (void)
{
  g_autoptr (PlateauProfile) old = plateau_test_load_text (
      "v 10100 2\nA\ns /a\ns a b\ni 1 1 2\nt 1 0\na 8 1\n- 0\n+ 0\nZ 1\n# strings: 2\n");

  g_assert_cmpfloat (plateau_test_self (old, "leaked", "a b"), ==, 8);
  g_assert_true (plateau_test_has_warning (old, "attached"));
  g_assert_true (plateau_test_has_warning (old, "not allocated"));
  g_assert_true (plateau_test_has_warning (old, "unknown kind"));

  assert_refused (HEAPTRACK, "X ./app", "x 4 /app", PLATEAU_ERROR_UNSUPPORTED, "--interpret");
  assert_refused (HEAPTRACK, "10400 3", "20000 4", PLATEAU_ERROR_UNSUPPORTED, "version 4");
  assert_refused (HEAPTRACK, "t 2 1", "t 2 2", PLATEAU_ERROR_MALFORMED, "Line 17");
  assert_refused (HEAPTRACK, "+ 1", "+ 2", PLATEAU_ERROR_MALFORMED, "Line 25");
  assert_refused (HEAPTRACK, "# ips: 5", "v 10400 3", PLATEAU_ERROR_MALFORMED, "Line 37");
}

static void
test_massif (void)
{
  g_autoptr (PlateauProfile) profile = load_changed (MASSIF, NULL, NULL);
  g_autoptr (PlateauProfile) unmarked = load_changed (MASSIF, "=peak", "=detailed");
  g_autoptr (PlateauProfile) outgrown = load_changed (MASSIF, "heap_B=0", "heap_B=2000");

  g_assert_null (profile->warnings[0]);
  g_assert_cmpfloat (plateau_test_self (profile, "peak", "page"), ==, 800);
  g_assert_cmpfloat (plateau_test_total (profile, "peak", "grow(int (*)())"), ==, 800);
  g_assert_cmpfloat (plateau_test_self (profile, "peak", "(below threshold)"), ==, 4);
  g_assert_cmpfloat (plateau_test_self (profile, "last", "main"), ==, 50);
  g_assert_true (find_frame (profile, "page")->inlined);
  g_assert_cmpuint (find_frame (profile, "libz.so+0x4a0")->address, ==, 0x4a0);
  g_assert_true (profile->has_times);
  g_assert_cmpint (profile->duration, ==, 9000000);
  g_assert_cmpfloat (profile->counters[0].value[1], ==, 900);

  g_assert_cmpfloat (plateau_test_self (unmarked, "peak", NULL), ==, 900);
  g_assert_true (plateau_test_has_warning (unmarked, "largest detailed"));
  g_assert_true (plateau_test_has_warning (outgrown, "largest detailed"));

  assert_refused (MASSIF, "n0: 96", "n0: 101", PLATEAU_ERROR_MALFORMED, "Line 24");
  assert_refused (MASSIF, "n3:", "n4:", PLATEAU_ERROR_MALFORMED, "Line 27");
  plateau_test_assert_refused ("desc: a\ncmd: b\ntime_unit: i\nsnapshot=0\nheap_tree=empty\n",
                               PLATEAU_ERROR_UNSUPPORTED, "--detailed-freq");
}

static void
test_cuts (gconstpointer name)
{
  g_autofree char *text = read_changed (name, NULL, NULL);
  gboolean is_massif = g_str_equal (name, MASSIF);
  guint n_partial = 0;

  for (const char *end = text; *end != '\0'; end++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (PlateauProfile) profile = plateau_test_try_load (text, end - text, &error);
      double peak;

      if (profile == NULL || !g_str_equal (profile->format, is_massif ? "massif" : "heaptrack"))
        continue;
      peak = plateau_test_self (profile, "peak", NULL);
      n_partial += profile->partial;
      if (is_massif)
        g_assert_cmpfloat (peak, ==, 900);
      else
        g_assert_true (profile->partial ? peak == 100 || peak == 200 || peak == 210
                                        : end > strstr (text, "# strings"));
    }
  g_assert_cmpuint (n_partial, >, 40);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/heap/recordings", test_recordings);
  g_test_add_func ("/heap/heaptrack", test_heaptrack);
  g_test_add_func ("/heap/heaptrack-variants", test_heaptrack_variants);
  g_test_add_func ("/heap/massif", test_massif);
  g_test_add_data_func ("/heap/heaptrack-cuts", HEAPTRACK, test_cuts);
  g_test_add_data_func ("/heap/massif-cuts", MASSIF, test_cuts);
  return g_test_run ();
}
