/* SPDX-License-Identifier: GPL-3.0-or-later */
#include "plateau-error.h"
#include "plateau-join.h"
#include "plateau-test-load.h"

#define NUMBERS(...)                                                                               \
  (const gint64[]){ __VA_ARGS__ }, G_N_ELEMENTS (((const gint64[]){ __VA_ARGS__ }))

/* The strings of the profiles that these tests write; each function's id is that of its name. */
enum
{
  MAIN = 1,
  WORK,
  MALLOC,
  INNER,
  TYPE,
  UNIT,
  PATTERN,
  LIBRARY,
  WORKER,
  REQUEST,
  N_STRINGS,
};

static void
put_varint (GString *out, guint64 value)
{
  for (; value >= 0x80; value >>= 7)
    g_string_append_c (out, (char)(value | 0x80));
  g_string_append_c (out, (char)value);
}

static void
put_bytes (GString *out, guint field, const char *bytes, gsize length)
{
  put_varint (out, field << 3 | 2);
  put_varint (out, length);
  g_string_append_len (out, bytes, (gssize)length);
}

/* @pairs are field numbers and their values. */
static void
put_numbers (GString *out, const gint64 *pairs, gsize length)
{
  for (gsize i = 0; i + 1 < length; i += 2)
    {
      put_varint (out, pairs[i] << 3);
      put_varint (out, pairs[i + 1]);
    }
}

static void
put_nested (GString *out, guint field, const gint64 *pairs, gsize length)
{
  g_autoptr (GString) message = g_string_new (NULL);

  put_numbers (message, pairs, length);
  put_bytes (out, field, message->str, message->len);
}

/* Its lines are pairs of a function and a line number, the innermost first. */
static void
put_location (GString *out, gint64 id, const gint64 *lines, gsize length)
{
  g_autoptr (GString) location = g_string_new (NULL);

  put_numbers (location, NUMBERS (1, id));
  for (gsize i = 0; i + 1 < length; i += 2)
    put_nested (location, 4, NUMBERS (1, lines[i], 2, lines[i + 1]));
  put_bytes (out, 4, location->str, location->len);
}

/* One sample type, and a location for each function, with the function's id. */
static GString *
profile_new (const char *unit, const char *pattern)
{
  const char *strings[N_STRINGS] = { "",       "main", "work",  "malloc(unsigned long)", "inner",
                                     "cost",   unit,   pattern, "/lib/libz.so.1",        "worker",
                                     "request" };
  GString *out = g_string_new (NULL);

  put_nested (out, 1, NUMBERS (1, TYPE, 2, UNIT));
  for (gsize i = 0; i < N_STRINGS; i++)
    put_bytes (out, 6, strings[i], strlen (strings[i]));
  for (gint64 id = MAIN; id <= INNER; id++)
    {
      put_nested (out, 5, NUMBERS (1, id, 2, id));
      put_location (out, id, NUMBERS (id, 0));
    }
  return out;
}

static PlateauProfile *
load (const GString *bytes)
{
  g_autoptr (GError) error = NULL;
  PlateauProfile *profile = plateau_test_try_load (bytes->str, (gssize)bytes->len, &error);

  g_assert_no_error (error);
  g_assert_cmpstr (profile->format, ==, "pprof");
  return profile;
}

static const char *
get_track_name (const PlateauProfile *profile, guint32 track)
{
  return plateau_profile_string (profile, profile->tracks[track].name);
}

static const PlateauFrame *
find_frame (const PlateauProfile *profile, const char *name, guint32 line)
{
  for (guint32 i = 0; i < profile->n_frames; i++)
    if (g_str_equal (plateau_profile_get_function_name (profile, profile->frames[i].function), name)
        && profile->frames[i].line == line)
      return &profile->frames[i];
  g_error ("No frame %s:%u", name, line);
}

static void
test_go_cpu (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("pprof/cpu.pb.gz");
  guint32 samples = plateau_profile_find_metric (profile, "samples");

  g_assert_null (profile->warnings[0]);
  g_assert_cmpuint (profile->default_metric, ==, 0);
  g_assert_cmpint (profile->metrics[0].clock, ==, PLATEAU_CLOCK_CPU);
  g_assert_cmpuint (profile->metrics[0].counted_by, ==, samples);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 4940e6);
  g_assert_cmpfloat (plateau_test_self (profile, "samples", "compress/flate.matchLen"), ==, 36);
  g_assert_cmpfloat (plateau_test_total (profile, "samples", "main.handle"), ==, 481);

  g_assert_cmpuint (profile->n_tracks, ==, 5);
  g_assert_cmpstr (get_track_name (profile, 0), ==, "No labels");
  g_assert_cmpstr (get_track_name (profile, 2), ==, "worker=1");
  g_assert_cmpfloat (plateau_profile_get_track_total (profile, 2, samples), ==, 128);
}

static void
test_last_type_is_the_default (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("pprof/heap.pb.gz");

  g_assert_cmpuint (profile->n_metrics, ==, 4);
  g_assert_cmpuint (profile->n_tracks, ==, 1);
  g_assert_cmpuint (plateau_profile_find_metric (profile, "inuse_space"), ==, 0);
  g_assert_cmpuint (profile->default_metric, ==, 0);
  g_assert_cmpfloat (plateau_test_total (profile, "alloc_objects", NULL), ==, 5809315);
}

static void
test_named_default (void)
{
  g_autoptr (PlateauProfile) profile = plateau_test_load ("pprof/delta-heap-negative-values.pb.gz");

  g_assert_cmpuint (plateau_profile_find_metric (profile, "alloc_space"), ==, 0);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 9216);
}

static void
test_units (void)
{
  static const struct
  {
    const char *name;
    PlateauUnit unit;
    double total;
  } cases[] = {
    { "milliseconds", PLATEAU_UNIT_NANOSECONDS, -3e6 },
    { "us", PLATEAU_UNIT_NANOSECONDS, -3e3 },
    { "KB", PLATEAU_UNIT_BYTES, -3072 },
    { "kbytes", PLATEAU_UNIT_BYTES, -3072 },
    { "Mbyte", PLATEAU_UNIT_BYTES, -3 * 0x1p20 },
    { "petabytes", PLATEAU_UNIT_BYTES, -3 * 0x1p50 },
    { "μs", PLATEAU_UNIT_NANOSECONDS, -3e3 },
    { "hrs", PLATEAU_UNIT_NANOSECONDS, -3 * 3600e9 },
    { "cycles", PLATEAU_UNIT_COUNT, -3 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GString) bytes = profile_new (cases[i].name, "");
      g_autoptr (PlateauProfile) profile = NULL;

      put_nested (bytes, 2, NUMBERS (1, MAIN, 2, -3));
      profile = load (bytes);
      g_assert_cmpint (profile->metrics[0].unit, ==, cases[i].unit);
      g_assert_cmpfloat (plateau_test_self (profile, "cost", "main"), ==, cases[i].total);
    }
}

static void
test_types_of_one_name (void)
{
  g_autoptr (GString) bytes = profile_new ("count", "");
  g_autoptr (PlateauProfile) profile = NULL;

  put_nested (bytes, 1, NUMBERS (1, TYPE, 2, UNIT));
  put_nested (bytes, 2, NUMBERS (1, MAIN, 2, 3, 2, 4));
  profile = load (bytes);
  g_assert_cmpfloat (plateau_test_total (profile, "cost", NULL), ==, 4);
  g_assert_cmpfloat (plateau_test_total (profile, "cost-2", NULL), ==, 3);
}

static void
test_packed_and_unpacked (void)
{
  static const char sample[] = { 0x0a, 2, INNER, WORK, 0x08, MAIN, 0x12, 1, 7 };
  g_autoptr (GString) bytes = profile_new ("count", "");
  g_autoptr (PlateauProfile) profile = NULL;

  put_bytes (bytes, 2, sample, sizeof sample);
  put_nested (bytes, 2, NUMBERS (1, INNER, 1, WORK, 1, MAIN, 2, 1));
  profile = load (bytes);
  g_assert_cmpuint (profile->n_stacks, ==, 3);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "inner"), ==, 8);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "main"), ==, 8);
}

static void
test_inlined_lines (void)
{
  g_autoptr (GString) bytes = profile_new ("count", "");
  g_autoptr (PlateauProfile) profile = NULL;

  put_location (bytes, G_MAXINT64, NUMBERS (INNER, 12, WORK, 34));
  put_nested (bytes, 2, NUMBERS (1, G_MAXINT64, 1, MAIN, 2, 5));
  profile = load (bytes);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "inner"), ==, 5);
  g_assert_true (find_frame (profile, "inner", 12)->inlined);
  g_assert_false (find_frame (profile, "work", 34)->inlined);
}

static void
test_unsymbolicated (void)
{
  g_autoptr (GString) bytes = profile_new ("count", "");
  g_autoptr (PlateauProfile) profile = NULL;
  const PlateauMapping *mapping;
  guint32 module;

  put_nested (bytes, 3, NUMBERS (1, 9, 2, 0x70000, 3, 0x80000, 4, 0x1000, 5, LIBRARY, 6, MAIN));
  put_nested (bytes, 4, NUMBERS (1, 50, 2, 9, 3, 0x70a2b));
  put_nested (bytes, 2, NUMBERS (1, 50, 2, 5));
  profile = load (bytes);
  module = profile->functions[find_frame (profile, "0x1a2b", 0)->function].module;
  g_assert_true (
      g_str_has_prefix (plateau_profile_string (profile, profile->modules[module].name), "libz"));

  mapping = &profile->mappings[find_frame (profile, "0x1a2b", 0)->mapping];
  g_assert_cmphex (find_frame (profile, "0x1a2b", 0)->address, ==, 0x70a2b);
  g_assert_cmphex (0x70a2b + mapping->bias, ==, 0x1a2b);
  g_assert_cmpint (mapping->base, ==, PLATEAU_ADDRESS_FILE);
  g_assert_nonnull (strstr (plateau_profile_string (profile, mapping->path), "libz"));
  g_assert_cmpstr (plateau_profile_string (profile, mapping->build_id), ==, "main");
}

static void
test_drop_frames (void)
{
  g_autoptr (GString) bytes = profile_new ("count", "malloc|main|work|inn");
  g_autoptr (PlateauProfile) profile = NULL;

  put_numbers (bytes, NUMBERS (7, PATTERN, 8, WORK));
  put_nested (bytes, 2, NUMBERS (1, INNER, 1, MALLOC, 1, WORK, 1, MAIN, 2, 5));
  put_nested (bytes, 2, NUMBERS (1, INNER, 1, WORK, 1, MAIN, 2, 2));
  profile = load (bytes);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "main"), ==, 7);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "work"), ==, 5);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, "inner"), ==, 2);
}

static void
test_label_with_many_values (void)
{
  g_autoptr (GString) bytes = profile_new ("count", "");
  g_autoptr (PlateauProfile) profile = NULL;

  for (gint64 i = 0; i < 3000; i++)
    {
      g_autofree char *value = g_strdup_printf ("%d", (int)i);
      g_autoptr (GString) sample = g_string_new (NULL);

      put_numbers (sample, NUMBERS (1, MAIN, 2, 1));
      put_nested (sample, 3, NUMBERS (1, REQUEST, 2, N_STRINGS + i));
      put_nested (sample, 3, NUMBERS (1, WORKER, 2, N_STRINGS + i % 3));
      put_bytes (bytes, 2, sample->str, sample->len);
      put_bytes (bytes, 6, value, strlen (value));
    }

  profile = load (bytes);
  g_assert_cmpuint (profile->n_tracks, ==, 3);
  g_assert_cmpstr (get_track_name (profile, 2), ==, "worker=2");
  g_assert_cmpfloat (plateau_profile_get_track_total (profile, 2, 0), ==, 1000);
  g_assert_true (plateau_test_has_warning (profile, "request"));
}

/* Each of 600 samples has @labels: triples of a key, a number of values and a unit. With @text, it
 * has one of two text labels too. */
static PlateauProfile *
load_numbered (gboolean text, const gint64 *labels, gsize length)
{
  g_autoptr (GString) bytes = profile_new ("count", "");

  for (gint64 i = 0; i < 600; i++)
    {
      g_autoptr (GString) sample = g_string_new (NULL);

      put_numbers (sample, NUMBERS (1, MAIN, 2, 1));
      for (gsize k = 0; k + 2 < length; k += 3)
        put_nested (sample, 3, NUMBERS (1, labels[k], 3, i % labels[k + 1] - 1, 4, labels[k + 2]));
      if (text)
        put_nested (sample, 3, NUMBERS (1, TYPE, 2, MAIN + i % 2));
      put_bytes (bytes, 2, sample->str, sample->len);
    }
  return load (bytes);
}

static void
test_numeric_labels (void)
{
  g_autoptr (PlateauProfile) ids =
      load_numbered (FALSE, NUMBERS (WORKER, 3, 0, REQUEST, 7, 0, INNER, 5, UNIT, WORK, 600, 0));
  g_autoptr (PlateauProfile) with_text = load_numbered (TRUE, NUMBERS (WORKER, 3, 0));

  /* “request” is a size to pprof, and the other two have a unit or too many values. */
  g_assert_cmpuint (ids->n_tracks, ==, 3);
  g_assert_cmpstr (get_track_name (ids, 0), ==, "worker=-1");
  g_assert_cmpstr (get_track_name (ids, 1), ==, "worker=0");
  g_assert_cmpfloat (plateau_profile_get_track_total (ids, 2, 0), ==, 200);
  g_assert_cmpuint (with_text->n_tracks, ==, 2);
  g_assert_cmpstr (get_track_name (with_text, 1), ==, "cost=work");
}

static void
test_bad_samples_warn (void)
{
  g_autoptr (GString) bytes = profile_new ("count", "(");
  g_autoptr (PlateauProfile) profile = NULL;

  put_numbers (bytes, NUMBERS (7, PATTERN));
  put_nested (bytes, 2, NUMBERS (1, MAIN, 2, 1));
  put_nested (bytes, 2, NUMBERS (1, 99, 2, 2));
  put_nested (bytes, 2, NUMBERS (1, MAIN, 2, 4, 2, 4));
  profile = load (bytes);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 1);
  g_assert_true (plateau_test_has_warning (profile, "sample 2"));
  g_assert_true (plateau_test_has_warning (profile, "sample 3"));
  g_assert_true (plateau_test_has_warning (profile, "pattern"));
}

static void
test_damage (void)
{
  g_autoptr (GString) bytes = profile_new ("count", "");

  put_nested (bytes, 2, NUMBERS (1, WORK, 1, MAIN, 2, 1));
  for (gsize i = 0; i < bytes->len; i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (plateau_test_try_load (bytes->str, (gssize)i, &error));
      g_assert_true (error->domain == PLATEAU_ERROR);
      if (i == bytes->len - 1)
        g_assert_nonnull (strstr (error->message, "cut short"));
    }

  for (gsize i = 0; i < bytes->len * 8; i++)
    {
      g_autoptr (GString) flipped = g_string_new_len (bytes->str, (gssize)bytes->len);
      g_autoptr (PlateauProfile) profile = NULL;
      g_autoptr (GError) error = NULL;

      flipped->str[i / 8] = (char)(flipped->str[i / 8] ^ 1 << i % 8);
      profile = plateau_test_try_load (flipped->str, (gssize)flipped->len, &error);
      g_assert_true ((profile == NULL) == (error != NULL));
    }
}

static void
test_other_binary_is_not_claimed (void)
{
  g_autoptr (GString) bytes = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  for (gint64 i = 0; i < 100; i++)
    put_nested (bytes, 1, NUMBERS (8, i, 10, 1));
  g_assert_null (plateau_test_try_load (bytes->str, (gssize)bytes->len, &error));
  g_assert_error (error, PLATEAU_ERROR, PLATEAU_ERROR_UNKNOWN_FORMAT);
}

static void
test_cut_between_records (void)
{
  g_autoptr (GString) names = profile_new ("count", "");
  g_autoptr (GString) places = profile_new ("count", "");
  g_autoptr (PlateauProfile) profile = NULL;
  g_autoptr (GError) error = NULL;

  put_nested (names, 2, NUMBERS (1, MAIN, 2, 1));
  put_nested (names, 5, NUMBERS (1, 9, 2, N_STRINGS + 1));
  put_bytes (names, 6, "a", 1);
  g_assert_null (plateau_test_try_load (names->str, (gssize)names->len, &error));
  g_assert_nonnull (strstr (error->message, "string table is incomplete"));

  put_nested (places, 2, NUMBERS (1, 8, 2, 1));
  put_nested (places, 2, NUMBERS (1, 9, 2, 20));
  put_location (places, 8, NUMBERS (MAIN, 0));
  profile = load (places);
  g_assert_true (profile->partial);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 1);
}

static void
test_slow_pattern (void)
{
  g_autoptr (GString) bytes = profile_new ("count", "work|(.?){20}.{20}(x|y)");
  g_autoptr (PlateauProfile) profile = NULL;

  put_numbers (bytes, NUMBERS (7, PATTERN));
  put_nested (bytes, 5, NUMBERS (1, 9, 2, N_STRINGS));
  put_location (bytes, 9, NUMBERS (9, 0));
  put_bytes (bytes, 6, "aaaaaaaaaaaaaaaaaaaaaaaaa", 25);
  put_nested (bytes, 2, NUMBERS (1, WORK, 1, MAIN, 2, 3));
  profile = load (bytes);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "work"), ==, 3);
  g_assert_true (plateau_test_has_warning (profile, "too long"));
}

/* Adds a function for each of @ids, named "main", "work" and so on, and a sample in the second. */
static PlateauProfile *
load_with_function_ids (const gint64 *ids, gsize n_ids, gint64 id_of_work)
{
  g_autoptr (GString) bytes = g_string_new (NULL);

  put_nested (bytes, 1, NUMBERS (1, MAIN));
  put_bytes (bytes, 6, "", 0);
  put_bytes (bytes, 6, "main", 4);
  put_bytes (bytes, 6, "work", 4);
  for (gsize i = 0; i < n_ids; i++)
    put_nested (bytes, 5, NUMBERS (1, ids[i], 2, MAIN + (gint64)i));
  put_location (bytes, 1, NUMBERS (id_of_work - 1, 0));
  put_location (bytes, 2, NUMBERS (id_of_work, 0));
  put_nested (bytes, 2, NUMBERS (1, 2, 1, 1, 2, 5));
  return load (bytes);
}

static void
test_functions_without_ids (void)
{
  g_autoptr (PlateauProfile) by_place = load_with_function_ids (NUMBERS (0, 0), 2);
  g_autoptr (PlateauProfile) from_zero = load_with_function_ids (NUMBERS (0, 1), 1);

  g_assert_cmpfloat (plateau_test_self (by_place, NULL, "work"), ==, 5);
  g_assert_cmpfloat (plateau_test_total (by_place, NULL, "main"), ==, 5);
  g_assert_true (plateau_test_has_warning (by_place, "without an id"));
  g_assert_cmpfloat (plateau_test_self (from_zero, NULL, "work"), ==, 5);
  g_assert_cmpfloat (plateau_test_total (from_zero, NULL, "main"), ==, 5);
  g_assert_null (from_zero->warnings[0]);
}

static void
test_sample_without_locations (void)
{
  g_autoptr (GString) bytes = profile_new ("count", "");
  g_autoptr (PlateauProfile) profile = NULL;

  put_nested (bytes, 2, NUMBERS (1, MAIN, 2, 1));
  put_nested (bytes, 2, NUMBERS (2, 0));
  put_nested (bytes, 2, NUMBERS (2, 3));
  profile = load (bytes);
  g_assert_cmpfloat (plateau_test_total (profile, NULL, NULL), ==, 4);
  g_assert_cmpfloat (plateau_test_self (profile, NULL, "[no stack]"), ==, 3);
  g_assert_true (plateau_test_has_warning (profile, "(sample 3)"));
}

/* The types are "cost" and then "worker", which makes that the file's default. */
static PlateauProfile *
load_with_last_values (gint64 in_main, gint64 in_work)
{
  g_autoptr (GString) bytes = profile_new ("bytes", "");

  put_nested (bytes, 1, NUMBERS (1, WORKER, 2, UNIT));
  put_nested (bytes, 2, NUMBERS (1, MAIN, 2, 7, 2, in_main));
  put_nested (bytes, 2, NUMBERS (1, WORK, 2, 0, 2, in_work));
  return load (bytes);
}

static void
test_default_of_zeros (void)
{
  g_autoptr (PlateauProfile) zeros = load_with_last_values (0, 0);
  g_autoptr (PlateauProfile) cancelling = load_with_last_values (2, -2);
  g_autoptr (PlateauProfile) leaking = load_with_last_values (5, 0);
  g_autoptr (PlateauProfile) same = plateau_profile_join (zeros, zeros, NULL, NULL);
  g_autoptr (PlateauProfile) grown = plateau_profile_join (zeros, leaking, NULL, NULL);

  g_assert_cmpfloat (plateau_test_self (zeros, NULL, "main"), ==, 7);
  g_assert_cmpfloat (plateau_test_self (cancelling, NULL, "main"), ==, 2);
  g_assert_cmpuint (same->default_metric, ==, plateau_profile_find_metric (same, "cost"));
  g_assert_cmpuint (grown->default_metric, ==, plateau_profile_find_metric (grown, "worker"));
}

static void
test_diff_base (void)
{
  g_autoptr (PlateauProfile) after = plateau_test_load ("pprof/diff-base.pb.gz");

  g_assert_nonnull (after->baseline);
  g_assert_cmpfloat (plateau_test_total (after->baseline, NULL, NULL), ==, 2000e6);
  g_assert_cmpfloat (plateau_test_self (after->baseline, NULL, "parse"), ==, 1000e6);
  g_assert_cmpfloat (plateau_test_self (after, NULL, "parse"), ==, 1100e6);
  g_assert_cmpfloat (plateau_test_self (after, NULL, "emit"), ==, 950e6);
  g_assert_cmpuint (after->n_tracks, ==, 1);
  g_assert_cmpstr (get_track_name (after->baseline, 0), ==, get_track_name (after, 0));
}

static void
test_comparison_warns_of_both_sides (void)
{
  g_autoptr (GString) bytes = profile_new ("true", "pprof::base");
  g_autoptr (GString) base = g_string_new (NULL);
  g_autoptr (PlateauProfile) after = NULL;
  g_autoptr (PlateauProfile) joined = NULL;

  put_numbers (base, NUMBERS (1, MAIN, 2, -2));
  put_nested (base, 3, NUMBERS (1, PATTERN, 2, UNIT));
  put_bytes (bytes, 2, base->str, base->len);
  put_nested (bytes, 2, NUMBERS (1, MAIN, 2, 3));
  put_nested (bytes, 2, NUMBERS (1, 99, 2, 4));
  after = load (bytes);
  joined = plateau_profile_join (after->baseline, after, NULL, NULL);
  g_assert_true (plateau_test_has_warning (joined, "sample 3"));
}

static void
assert_joined (const GString *first, const GString *second)
{
  g_autoptr (GString) bytes = g_string_new_len (first->str, (gssize)first->len);
  g_autoptr (GError) error = NULL;

  g_string_append_len (bytes, second->str, (gssize)second->len);
  g_assert_null (plateau_test_try_load (bytes->str, (gssize)bytes->len, &error));
  g_assert_nonnull (strstr (error->message, "several pprof profiles joined"));
}

static void
test_joined_files (void)
{
  g_autoptr (GString) busy = profile_new ("count", "");
  g_autoptr (GString) idle = profile_new ("count", "");

  put_nested (busy, 2, NUMBERS (1, MAIN, 2, 1));
  assert_joined (busy, busy);

  put_numbers (idle, NUMBERS (9, 1000));
  put_numbers (busy, NUMBERS (9, 2000));
  assert_joined (idle, busy);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/import/pprof/go-cpu", test_go_cpu);
  g_test_add_func ("/import/pprof/last-type-is-the-default", test_last_type_is_the_default);
  g_test_add_func ("/import/pprof/named-default", test_named_default);
  g_test_add_func ("/import/pprof/units", test_units);
  g_test_add_func ("/import/pprof/types-of-one-name", test_types_of_one_name);
  g_test_add_func ("/import/pprof/packed-and-unpacked", test_packed_and_unpacked);
  g_test_add_func ("/import/pprof/inlined-lines", test_inlined_lines);
  g_test_add_func ("/import/pprof/unsymbolicated", test_unsymbolicated);
  g_test_add_func ("/import/pprof/drop-frames", test_drop_frames);
  g_test_add_func ("/import/pprof/label-with-many-values", test_label_with_many_values);
  g_test_add_func ("/import/pprof/numeric-labels", test_numeric_labels);
  g_test_add_func ("/import/pprof/bad-samples-warn", test_bad_samples_warn);
  g_test_add_func ("/import/pprof/damage", test_damage);
  g_test_add_func ("/import/pprof/other-binary-is-not-claimed", test_other_binary_is_not_claimed);
  g_test_add_func ("/import/pprof/cut-between-records", test_cut_between_records);
  g_test_add_func ("/import/pprof/slow-pattern", test_slow_pattern);
  g_test_add_func ("/import/pprof/functions-without-ids", test_functions_without_ids);
  g_test_add_func ("/import/pprof/sample-without-locations", test_sample_without_locations);
  g_test_add_func ("/import/pprof/default-of-zeros", test_default_of_zeros);
  g_test_add_func ("/import/pprof/diff-base", test_diff_base);
  g_test_add_func ("/import/pprof/comparison-warns-of-both-sides",
                   test_comparison_warns_of_both_sides);
  g_test_add_func ("/import/pprof/joined-files", test_joined_files);
  return g_test_run ();
}
